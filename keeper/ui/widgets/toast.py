"""A passing word at the foot of the window."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.theme import GAP, PAD, metrics, px


def announce(widget: QWidget, text: str) -> None:
    """For screen readers, which don't notice text that merely appears."""
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Toast(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("toast")
        self.text = Text(wrap=True)
        self._undo: Callable[[], object] | None = None
        self._button = button("Undo", self.take_back, "small")
        self.setLayout(row((self.text, 1), self._button, pad=GAP + 2))
        self._timer = QTimer(self, singleShot=True, interval=7_000)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str, undo: Callable[[], object] | None = None) -> None:
        room = self.window().rect()
        self._undo = undo
        self.text.say(text)
        self._button.setVisible(undo is not None)
        wanted = metrics("body").horizontalAdvance(text) + px(100 if undo else 36)
        width = min(wanted, px(620), room.width() - 2 * PAD)
        self.resize(width, self.heightForWidth(width))
        self.move((room.width() - width) // 2, room.height() - self.height() - 2 * PAD)
        self.show()
        self.raise_()
        self._timer.start()
        announce(self, text)

    def withdraw_undo(self) -> None:
        """After another edit, its Undo would take back the wrong one."""
        if self._undo:
            self._undo = None
            self.hide()

    @property
    def can_take_back(self) -> bool:
        """Until the next edit, and not only for as long as it is in sight."""
        return self._undo is not None

    def take_back(self) -> bool:
        """Whether it was offering an Undo."""
        undo, self._undo = self._undo, None
        if undo:
            self.hide()
            undo()
        return undo is not None
