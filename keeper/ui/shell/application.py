"""Qt's application object. It is made before the rest of Keeper is loaded."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QImage
from PySide6.QtWidgets import QApplication, QWidget

from keeper.core.bundled import bundled

# One style on every system, chosen here because asking later costs a hundredth of a second.
QT_ARGUMENTS = ["keeper", "-style", "Fusion"]
_SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, _SCREENS))


class Application(QApplication):
    file_opened = Signal(object)

    def __init__(self) -> None:
        super().__init__(QT_ARGUMENTS)
        # The first name has Qt connect to the desktop, which it can do while Keeper loads.
        QWidget().setAccessibleName("Keeper")
        # The first text has Qt search the system's fonts. In a picture, it can use another core.
        self.finding_fonts = Thread(target=QImage, args=[str(bundled("icons/letter.svg"))])
        self.finding_fonts.start()

    def event(self, event: QEvent) -> bool:
        # This is how macOS says "Open with".
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit([Path(event.file())])
        return super().event(event)
