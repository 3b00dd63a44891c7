"""A short message at the foot of the window."""

from __future__ import annotations

from collections.abc import Callable

from PySide6 import QtGui
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.theme import GAP, PAD, px, text_width


def announce(widget: QWidget, text: str) -> None:
    """Have screen readers say this text, since they don't notice text that merely appears."""
    if QtGui.QAccessible.isActive():
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, text))


class Toast(QFrame):
    """A message that goes after a few seconds, and may offer Undo."""

    def __init__(self, window: QWidget, undo: Callable[[], object]) -> None:
        super().__init__(window)
        self.setObjectName("toast")
        self.text = Text(wrap=True)
        self._button = button("Undo", undo, "small")
        self.setLayout(row((self.text, 1), self._button, pad=GAP + 2))
        self._timer = QTimer(self, singleShot=True, interval=7_000)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str, undoable: bool = False) -> None:
        """Show a message in place of any other, and announce it to screen readers."""
        room = self.window().rect()
        self.text.say(text)
        self._button.setVisible(undoable)
        wanted = text_width("body", text) + px(100 if undoable else 36)
        width = min(wanted, px(620), room.width() - 2 * PAD)
        self.resize(width, self.heightForWidth(width))
        self.move((room.width() - width) // 2, room.height() - self.height() - 2 * PAD)
        self.show()
        self.raise_()
        self._timer.start()
        announce(self, text)

    def withdraw_undo(self) -> None:
        """Hide a message that offers Undo, which after another edit would undo the wrong one."""
        if not self._button.isHidden():
            self.hide()
