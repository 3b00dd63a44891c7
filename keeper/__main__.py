"""`keeper` and `python -m keeper`."""

import gc
import os
import sys

from keeper.cli import is_command
from keeper.deferred import DEFERRED, defer_imports, import_pyside


def main() -> int:
    arguments = sys.argv[1:]
    # Keeper uses no pydantic plug-in, and looking for them reads every installed package's files.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    # Starting makes many objects and no rubbish. Each side switches the collector on again.
    gc.disable()
    defer_imports(DEFERRED)
    # Each side is imported only if it runs, and only now that deferring is on.
    if is_command(arguments):
        from keeper.cli.main import run  # noqa: PLC0415

        gc.freeze()
        gc.enable()
        return run(arguments)
    import_pyside()
    from keeper.ui.shell.app import open_window  # noqa: PLC0415

    return open_window(arguments)


if __name__ == "__main__":
    sys.exit(main())
