"""`keeper diff`."""

from argparse import Namespace

from keeper.cli.run import Run
from keeper.core.errors import KeeperError
from keeper.sharing.compare import compare
from keeper.storage.files import load


def diff(run: Run, options: Namespace) -> None:
    sides = []
    for path in (options.old, options.new):
        try:
            sides.append(load(path))
        except KeeperError as error:
            run.fail(error)
    if len(sides) < 2:
        return
    old, new = sides
    if old.kind != new.kind:
        raise KeeperError(f"{options.new}: It is a {new.kind} file, and the other a {old.kind}.")
    comparison = compare(old, new)
    run.say(comparison.text or "No differences.")
    if comparison.lines:
        run.answer_no()
