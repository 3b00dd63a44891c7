"""`keeper` and `python -m keeper`."""

import sys

from keeper.cli import COMMANDS


def main() -> int:
    arguments = sys.argv[1:]
    # Each side is imported only if it runs: commands need no Qt, and the window starts sooner.
    if arguments and (arguments[0] in COMMANDS or arguments[0].startswith("-")):
        from keeper.cli.main import run

        return run(arguments)
    from keeper.ui.app import open_window

    return open_window(arguments)


if __name__ == "__main__":
    sys.exit(main())
