"""Starting the window."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from keeper.core.bundled import bundled
from keeper.ui.common.widgets import explain_on_focus
from keeper.ui.main_window import MainWindow

_SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def prepare(app: QApplication) -> None:
    app.setApplicationName("Keeper")
    app.setDesktopFileName("keeper")
    app.setWindowIcon(QIcon(str(bundled("icons/keeper.svg"))))
    app.focusChanged.connect(explain_on_focus)


def settle_in() -> None:
    """What starting up has made will last, so the collector need never walk it again."""
    gc.freeze()
    gc.enable()


def open_window(arguments: Sequence[str]) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, _SCREENS)):
        print("keeper: There is no screen to open a window on. See keeper --help.", file=sys.stderr)
        return 2
    app = QApplication(sys.argv[:1])
    prepare(app)
    window = MainWindow([Path(each) for each in arguments])
    window.show()
    settle_in()
    # Python runs these when the library is next looked at, and closing saves every edit.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: window.close())
    return app.exec()
