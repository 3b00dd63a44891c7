"""Checks an installed Keeper, from a scratch folder: its commands, and its window."""

import os
import subprocess
import sys
from pathlib import Path

ONE_PIXEL = "UklGRhwAAABXRUJQVlA4TBAAAAAvAAAAAAdQwChg/wMR0f8A"


def main() -> None:
    here = Path.cwd()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    for name in ("KEEPER_LIBRARY", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        os.environ[name] = str(here / name.lower())
    keeper = Path(sys.executable).with_name("keeper")
    # A map of one square, whose picture is one pixel of WebP.
    size = '"resolution": {"map_size": {"x": 1, "y": 1}}'
    (here / "map.uvtt").write_text(f'{{{size}, "image": "{ONE_PIXEL}"}}')
    for command in (
        "new --archetype brick --name Dana -o dana.json",
        "check dana.json",
        "export dana.json -o dana.pdf",
        "import map.uvtt --into maps",
    ):
        subprocess.run([keeper, *command.split()], check=True)

    from PySide6.QtWidgets import QApplication

    from keeper.ui.shell.main_window import MainWindow

    app = QApplication([])
    window = MainWindow([here / "dana.json"])
    window.show()
    app.processEvents()
    if not (window.workspace.pages.page and window.close()):
        sys.exit("The installed window did not open the hero.")


if __name__ == "__main__":
    main()
