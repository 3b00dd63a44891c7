"""`keeper` and `python -m keeper`."""

import builtins
import gc
import os
import sys

from keeper.cli import is_command
from keeper.deferred import defer_imports


def main() -> int:
    arguments = sys.argv[1:]
    # Keeper uses no pydantic plug-in, and looking for them reads every installed package's files.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    # Starting makes many objects and no rubbish. Each side switches the collector on again.
    gc.disable()
    defer_imports()
    # Each side is imported only if it runs, and only now that deferring is on.
    if is_command(arguments):
        from keeper.cli.main import run  # noqa: PLC0415

        gc.freeze()
        gc.enable()
        return run(arguments)
    import PySide6.QtCore  # noqa: F401, PLC0415

    # PySide hooks every import, and reads its source, for a feature that Keeper doesn't use.
    # With the hook in place the start benchmark takes 36 ms and 9 MB more.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from keeper.ui.shell.app import open_window  # noqa: PLC0415

    return open_window(arguments)


if __name__ == "__main__":
    sys.exit(main())
