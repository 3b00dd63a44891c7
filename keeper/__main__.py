"""`keeper` and `python -m keeper`."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from keeper.cli import asks_for_seats, is_command


@contextmanager
def _loading() -> Iterator[None]:
    """Keep the garbage collector from searching what the block loads, then or later.

    Modules last as long as the program does, so looking through them finds nothing to free.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def main() -> int:
    """Run a command, or else open the window, and return the exit status."""
    arguments = sys.argv[1:]
    # Keeper uses no pydantic plug-in, and looking for them reads every installed package's files.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    # Each side is imported only if it runs, so that a command loads no Qt.
    seats = None
    if asks_for_seats(arguments):
        from keeper.cli.run import UNUSABLE  # noqa: PLC0415
        from keeper.cli.seats import read_seats_request  # noqa: PLC0415

        seats, arguments = read_seats_request(arguments), []
        if seats is None:
            return UNUSABLE
    elif is_command(arguments):
        with _loading():
            from keeper.cli.main import run  # noqa: PLC0415

        return run(arguments)

    with _loading():
        # These come before Qt, because PySide reads the source of every module imported after it.
        from keeper.storage.library import library_root  # noqa: PLC0415
        from keeper.storage.settings import load_settings  # noqa: PLC0415
        from keeper.ui.shell.app import run_window  # noqa: PLC0415

    return run_window(library_root(load_settings()), arguments, seats)


if __name__ == "__main__":
    sys.exit(main())
