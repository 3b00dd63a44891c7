"""`keeper advise`."""

import json
from argparse import Namespace
from pathlib import Path

from keeper.brightline.analysis.advice import Advice, advice_for
from keeper.brightline.analysis.plans import Plan, plans_for
from keeper.brightline.analysis.plans.plan import for_planning
from keeper.brightline.analysis.rating import rating_of
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.text.advice import price_text
from keeper.brightline.text.plans import plans_heading
from keeper.brightline.text.rating import summary_text
from keeper.cli.run import Run
from keeper.core.errors import KeeperError
from keeper.core.words import plain_number
from keeper.storage.campaigns import campaign_of
from keeper.storage.file_format import encode
from keeper.storage.files import load
from keeper.storage.library import library_root
from keeper.storage.packs import Packs
from keeper.storage.settings import load_settings


def _packs_for(path: Path) -> list[Pack]:
    """Return the homebrew that a hero's campaign allows, or else all that is switched on."""
    settings = load_settings()
    packs = Packs(library_root(settings), switched_off=lambda: settings.packs_off)
    return packs.in_use(campaign_of(path))


def _facts(found: Advice | Plan) -> dict[str, object]:
    """Return a suggestion or a plan as it is in the JSON."""
    facts = {
        "text": found.text,
        "gain": found.gain,
        "cost": plain_number(found.cost),
        "hero": json.loads(encode(found.hero)),
    }
    return {"name": found.name} | facts if isinstance(found, Plan) else facts


def _say_plans(run: Run, hero: Hero, plans: list[Plan]) -> None:
    run.say(plans_heading(hero, plans))
    for plan in plans:
        run.say(f"\n{plan.name} ({price_text(plan.cost)}). {plan.gain}.")
        for line in plan.changes:
            run.say(f"  {line}")


def _say_advice(run: Run, hero: Hero, advice: list[Advice]) -> None:
    for each in advice:
        run.say(f"{each.text} ({price_text(each.cost)}). {each.gain}.")
    if not advice:
        run.say(plans_heading(hero, []))


def advise(run: Run, options: Namespace) -> None:
    """Print a hero's problems, the purchases, plans or repairs for them, and their rating.

    Raise KeeperError if the file isn't a hero. With --json, print only the changes.
    """
    if not isinstance(hero := load(options.hero), Hero):
        raise KeeperError(f"{options.hero}: Advice is for a Brightline hero.")
    if options.scale is not None:
        if not 1 <= options.scale <= 20:
            raise KeeperError("--scale: A Scale is 1 to 20.")
        hero = hero.but(scale=options.scale)
    packs = _packs_for(options.hero)
    plans = plans_for(hero, packs=packs) if options.plans else []
    advice = [] if options.plans else advice_for(hero, packs)
    if options.json:
        run.say(json.dumps([*map(_facts, plans), *map(_facts, advice)]))
        return
    for problem in sheet_of(hero).problems:
        run.say(problem)
    if options.plans:
        _say_plans(run, hero, plans)
    else:
        _say_advice(run, hero, advice)
    rating = rating_of(sheet_of(for_planning(hero)))
    run.say(f"\n{summary_text(hero, rating)}")
