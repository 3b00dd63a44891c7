"""`keeper advise`."""

import json
from argparse import Namespace

from keeper.brightline.analysis.advice import advice_for
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.advice import nothing_to_advise, price_text
from keeper.cli.run import Run
from keeper.core.errors import KeeperError
from keeper.core.words import plain_number
from keeper.storage.file_format import encode
from keeper.storage.files import load


def advise(run: Run, options: Namespace) -> None:
    """Print a hero's problems and the changes that would improve them.

    Raise KeeperError if the file isn't a hero. With --json, print only the changes.
    """
    if not isinstance(hero := load(options.hero), Hero):
        raise KeeperError(f"{options.hero}: Advice is for a Brightline hero.")
    advice = advice_for(hero)
    if options.json:
        facts = [
            {
                "text": e.text,
                "gain": e.gain,
                "cost": plain_number(e.cost),
                "hero": json.loads(encode(e.hero)),
            }
            for e in advice
        ]
        run.say(json.dumps(facts))
        return
    for problem in sheet_of(hero).problems:
        run.say(problem)
    for each in advice:
        run.say(f"{each.text} ({price_text(each.cost)}). {each.gain}.")
    if not advice:
        run.say(nothing_to_advise(sheet_of(hero)))
