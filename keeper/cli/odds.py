"""`keeper odds`."""

import json
import os
from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from keeper.brightline.analysis.odds import attack_odds, usable_attacks
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.action_rules.attack import attack_obstacle
from keeper.brightline.play.aiming import facing
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.play.scene import Scene
from keeper.cli.run import Run
from keeper.core.errors import KeeperError, unknown
from keeper.core.words import id_of
from keeper.storage.campaigns import campaign_of, house_rules
from keeper.storage.files import load
from keeper.storage.settings import load_settings


def _fighter_named(run: Run, given: str) -> Fighter:
    """Return the fighter that an argument names: a file, or a bundled villain.

    Raise KeeperError if it names neither, or the file isn't a hero or a villain.
    """
    if not os.path.isfile(given) and id_of(given) in bestiary():  # noqa: PTH113 (it never raises)
        return fighter_of(bestiary()[id_of(given)])
    if not os.path.lexists(given) and not given.lower().endswith(".json"):
        names = [each.name for each in bestiary().values()]
        raise KeeperError(unknown("file or bundled villain", given, names))
    if not isinstance(kept := load(Path(given)), Hero | Villain):
        raise KeeperError(f"{given}: Odds are between Brightline heroes and villains.")
    return fighter_of(run.shown(Path(given), kept))


def odds(run: Run, options: Namespace) -> None:
    """Print the chance of each outcome of each of one character's attacks on another."""
    if not (sides := run.both(partial(_fighter_named, run), options.attacker, options.target)):
        return
    attacker, target = sides[0], replace(sides[1], key=1)
    files = filter(os.path.isfile, (options.attacker, options.target))
    campaigns = (campaign_of(Path(each)) for each in files)
    scene = Scene(
        (attacker, target), house_rules(next(filter(None, campaigns), None), load_settings())
    )
    found = [
        (each, attack_odds(scene, attacker, each, target))
        for each in usable_attacks(scene, attacker)
    ]
    if options.json:
        facts = [
            {"name": a.name, "miss": o.miss, "resisted": o.resisted, "failed_by": o.failed_by}
            for a, o in found
        ]
        run.say(json.dumps(facts, default=float))
        return
    run.say(f"{attacker.name} against {target.name}" + ("" if found else ": no attacks"))
    for attack, chances in found:
        run.say(f"\n{attack.name}: {facing(attacker, attack, target)[0].text}")
        for outcome in chances.outcomes:
            run.say(f"  {float(outcome.chance):7.2%}  {outcome.label}")
    for bar in filter(None, (attack_obstacle(attacker, each) for each in attacker.attacks)):
        if not bar.can_overrule:
            run.say(f"\n{bar.reason}")
