"""Starting the window."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from keeper.brightline.model.catalog import core
from keeper.storage.library import library_root
from keeper.storage.settings import load_settings
from keeper.ui.shell.crash_handler import on_exception
from keeper.ui.shell.main_window import MainWindow
from keeper.ui.shell.single_instance import SingleInstance
from keeper.ui.widgets.controls import explain_on_focus
from keeper.ui.widgets.fields import leave_shortcuts_on_focus

# One style on every system, chosen here because asking later costs a hundredth of a second.
QT_ARGUMENTS = ["keeper", "-style", "Fusion"]
_SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


class _Application(QApplication):
    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        # This is how macOS says "Open with".
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit([Path(event.file())])
        return super().event(event)


def prepare(app: QApplication) -> None:
    app.setApplicationName("Keeper")
    app.setDesktopFileName("keeper")
    app.focusChanged.connect(explain_on_focus)
    leave_shortcuts_on_focus(app)


def freeze_start_up_objects() -> None:
    """What starting up has made will last, so the collector need never walk it again."""
    gc.freeze()
    # One edit makes a few thousand objects, nearly all gone by its end.
    gc.set_threshold(5_000)
    gc.enable()


def open_window(arguments: Sequence[str]) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, _SCREENS)):
        print("keeper: There is no screen to open a window on. See keeper --help.", file=sys.stderr)
        return 2
    paths, app = [Path(each) for each in arguments], _Application(QT_ARGUMENTS)
    instance = SingleInstance(library_root(load_settings()))
    if instance.hand_over(paths):
        return 0
    prepare(app)
    # First, so that a hero's schema is built from its parts and not from nothing.
    core()
    window = MainWindow(paths)
    sys.excepthook = partial(on_exception, window, window.session.documents)
    app.file_opened.connect(window.open_from_outside)
    instance.listen(window.open_from_outside)
    window.show()
    freeze_start_up_objects()
    app.commitDataRequest.connect(window.session.documents.save_all)
    # Python runs a handler at the next timer, which is the save itself if an edit is waiting.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        if number := getattr(signal, name, None):
            # Queued, because a handler can interrupt anything, a save included.
            signal.signal(number, lambda *_: QTimer.singleShot(0, window, window.shut_down))
    status = app.exec()
    instance.close()
    return status
