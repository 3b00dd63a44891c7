"""`keeper` and `python -m keeper`."""

import gc
import os
import sys

from keeper.cli import is_command
from keeper.core.collector import resume_collecting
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

        resume_collecting()
        status = run(arguments)
        # Or Python would search everything for rubbish on its way out.
        gc.freeze()
        return status
    import_pyside()
    from keeper.ui.shell.application import Application, has_screen  # noqa: PLC0415

    if not has_screen():
        print("keeper: There is no screen to open a window on. See keeper --help.", file=sys.stderr)
        return 2
    app = Application()
    from keeper.ui.shell.app import open_window  # noqa: PLC0415

    return open_window(app, arguments)


if __name__ == "__main__":
    sys.exit(main())
