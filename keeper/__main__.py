"""`keeper` and `python -m keeper`."""

import builtins
import gc
import os
import sys

from keeper.cli import is_command


def main() -> int:
    arguments = sys.argv[1:]
    # Keeper uses no pydantic plug-in, and looking for them reads every installed package's files.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    # Starting makes many objects and no rubbish. Each side switches the collector on again.
    gc.disable()
    # Each side is imported only if it runs: commands need no Qt, and the window starts sooner.
    if is_command(arguments):
        from keeper.cli.main import run

        gc.freeze()
        gc.enable()
        return run(arguments)
    import PySide6.QtCore  # noqa: F401

    # PySide hooks every import, and reads its source, for a feature that Keeper doesn't use.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from keeper.ui.shell.app import open_window

    return open_window(arguments)


if __name__ == "__main__":
    sys.exit(main())
