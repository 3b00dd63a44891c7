"""Keeping the keys that are typed while a dialog is still being made."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from keeper.ui.widgets.dialog import Dialog

_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class _KeyCatcher(QObject):
    """Collects a window's key presses, and keeps them, its shortcuts and its clicks from it."""

    def __init__(self) -> None:
        super().__init__()
        self.presses: list[QKeyEvent] = []

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return event.type() in _CLICKS
        if event.type() == QEvent.Type.KeyPress:
            self.presses.append(
                QKeyEvent(event.type(), event.key(), event.modifiers(), event.text())
            )
        event.accept()
        return True


def present_with_early_keys(dialog: Dialog, parent: QWidget) -> None:
    """Show a dialog, and give it the keys that are waiting for the window of `parent`.

    Qt drops a window's waiting keys once a dialog blocks it, so they are collected first.
    """
    # The slow part of showing it is done now, so that keys typed meanwhile are collected too.
    dialog.ensurePolished()
    dialog.adjustSize()
    dialog.winId()
    window = parent.window().windowHandle()
    catcher = _KeyCatcher()
    window.installEventFilter(catcher)
    QApplication.processEvents()
    window.removeEventFilter(catcher)
    dialog.present()
    for press in catcher.presses:
        if dialog.isVisible():
            QApplication.sendEvent(dialog.focusWidget() or dialog, press)
