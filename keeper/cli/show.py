"""`keeper show` and `keeper check`."""

import json
from argparse import Namespace

from keeper.brightline.sheet import sheet_of
from keeper.cli.facts import hero_facts
from keeper.cli.run import Run
from keeper.printing.hero_sheet import hero_printout
from keeper.printing.options import PrintOptions
from keeper.printing.text import as_plain_text
from keeper.sharing.export import shareable


def show(run: Run, options: Namespace) -> None:
    for count, (_, kept) in enumerate(run.files(options.paths)):
        sheet = sheet_of(kept)
        if options.json:
            run.say(json.dumps(hero_facts(sheet)))
        else:
            run.say(
                ("\n" if count else "")
                + as_plain_text(hero_printout(shareable([kept], PrintOptions())[0], resting=False))
            )


def check(run: Run, options: Namespace) -> None:
    for path, kept in run.files(options.paths):
        sheet = sheet_of(kept)
        problems, advice = sheet.problems, sheet.advice
        if problems:
            run.answer_no()
        for line in (*(problems or ["No problems."]), *(f"Advice: {each}" for each in advice)):
            run.say(f"{path}: {line}")
