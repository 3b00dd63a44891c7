"""`keeper show` and `keeper check`."""

import json
from argparse import Namespace

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.authoring import pack_problems
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.burnbryte.character import Character
from keeper.cli.facts import facts_of
from keeper.cli.run import Run
from keeper.kinds import SavedFile
from keeper.printing.job import job_of
from keeper.printing.options import PrintOptions
from keeper.printing.text import as_plain_text
from keeper.sharing.export import shareable


def show(run: Run, options: Namespace) -> None:
    for count, (_, kept) in enumerate(run.files(options.paths)):
        if options.json:
            run.say(json.dumps(facts_of(kept)))
        else:
            job = job_of(shareable([kept], PrintOptions()), "sheet", resting=False)
            run.say("\n" * bool(count) + "\n\n".join(map(as_plain_text, job.printouts)))


def _findings(kept: SavedFile) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Its problems, and any advice."""
    if isinstance(kept, Hero):
        sheet = sheet_of(kept)
        return sheet.problems, sheet.advice
    if isinstance(kept, Pack):
        return tuple(pack_problems(kept)), ()
    return tuple(kept.problems if isinstance(kept, Character) else ()), ()


def check(run: Run, options: Namespace) -> None:
    for path, kept in run.files(options.paths):
        problems, advice = _findings(kept)
        if problems:
            run.answer_no()
        for line in (*(problems or ["No problems."]), *(f"Advice: {each}" for each in advice)):
            run.say(f"{path}: {line}")
