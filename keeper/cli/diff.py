"""`keeper diff`."""

from argparse import Namespace

from keeper.cli.run import Run
from keeper.core.errors import KeeperError
from keeper.sharing.compare import compare
from keeper.storage.files import load


def diff(run: Run, options: Namespace) -> None:
    """Print what differs between two files. The exit status is 1 if anything does.

    Raise KeeperError if they are different kinds of file.
    """
    if not (sides := run.both(load, options.old, options.new)):
        return
    old, new = sides
    if old.kind != new.kind:
        raise KeeperError(f"{options.new}: It is a {new.kind} file, and the other a {old.kind}.")
    comparison = compare(old, new)
    run.say(comparison.text or "No differences.")
    if comparison.lines:
        run.answer_no()
