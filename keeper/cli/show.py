"""`keeper show` and `keeper check`."""

import json
from argparse import Namespace

from keeper.brightline.sheet import sheet_of
from keeper.cli.hero_text import hero_facts, hero_lines
from keeper.cli.run import Run


def show(run: Run, options: Namespace) -> None:
    for count, (_, kept) in enumerate(run.files(options.paths)):
        sheet = sheet_of(kept)
        if options.json:
            run.say(json.dumps(hero_facts(sheet)))
        else:
            run.say(("\n" if count else "") + "\n".join(hero_lines(sheet)))


def check(run: Run, options: Namespace) -> None:
    for path, kept in run.files(options.paths):
        sheet = sheet_of(kept)
        problems, advice = sheet.problems, sheet.advice
        if problems:
            run.answer_no()
        for line in (*(problems or ["No problems."]), *(f"Advice: {each}" for each in advice)):
            run.say(f"{path}: {line}")
