"""`keeper show` and `keeper check`."""

import json
from argparse import Namespace
from functools import partial

from keeper.brightline.model.hero import Hero
from keeper.cli.facts import facts_of
from keeper.cli.run import Run
from keeper.core.errors import KeeperError
from keeper.kinds import KINDS
from keeper.printing.job import job_of
from keeper.printing.text import as_plain_text
from keeper.sharing.audiences import seen_by
from keeper.storage.campaigns import campaign_of
from keeper.storage.scene_pictures import find_picture


def show(run: Run, options: Namespace) -> None:
    """Print each file as a GM may see it, as text or as JSON."""
    for count, (path, kept) in enumerate(run.files(options.paths)):
        seen = seen_by(run.shown(path, kept), "gm")
        if options.json:
            run.say(json.dumps(facts_of(seen)))
        else:
            job = job_of([seen], "sheet", resting=False, find_picture=partial(find_picture, path))
            run.say(("\n" if count else "") + "\n\n".join(map(as_plain_text, job.printouts)))


def check(run: Run, options: Namespace) -> None:
    """Print each file's problems and advice. The exit status is 1 if any has a problem."""
    for path, kept in run.files(options.paths):
        problems, advice = KINDS[kept.kind].problems(kept), KINDS[kept.kind].advice(kept)
        try:
            if isinstance(kept, Hero) and (campaign := campaign_of(path)):
                problems = [*problems, *campaign.problems_with(kept)]
        except KeeperError as error:
            run.fail(error)
        if problems:
            run.answer_no()
        for line in problems or ["No problems."]:
            run.say(f"{path}: {line}")
        for line in advice:
            run.say(f"{path}: Advice: {line}")
