"""Qt's application object."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

# One style on every system, chosen here because asking later costs a hundredth of a second.
QT_ARGUMENTS = ["keeper", "-style", "Fusion"]
_SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def has_screen() -> bool:
    """Return whether the environment names a display or a Qt platform. Off Linux, always True."""
    return sys.platform != "linux" or any(map(os.environ.get, _SCREENS))


class Application(QApplication):
    """The Qt application, which also tells of files that macOS asks Keeper to open."""

    file_opened = Signal(object)

    def __init__(self) -> None:
        super().__init__(QT_ARGUMENTS)

    def event(self, event: QEvent) -> bool:
        """Emit `file_opened` if macOS asks to open a file, and pass every event on to Qt."""
        # This is how macOS says "Open with".
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit([Path(event.file())])
        return super().event(event)
