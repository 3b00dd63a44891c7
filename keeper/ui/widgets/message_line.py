"""Keeper's latest message, in the spare room beside the menus, where it covers nothing."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QFrame, QMenuBar, QWidget

from keeper.core.words import sentence
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Elided, button
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.theme import GAP, PAD, text_width

SHOWN_FOR_MS = 12_000


class MessageLine(QFrame):
    """One line that goes after a while. It may offer Undo, and More if it doesn't fit.

    It lies in `bar`, between any menus and `before`, and is in no layout, so nothing moves for it.
    """

    # The button that has the focus is about to go, so something else should take it.
    focus_released = Signal()

    def __init__(self, bar: QWidget, before: QWidget, undo: Callable[[], object]) -> None:
        super().__init__(bar)
        self.setObjectName("message")
        self._bar, self._before = bar, before
        self._message = ""
        self.text = Elided()
        self._more = button("More", self._show_whole, "link", name="Read the whole message")
        self._undo = button("Undo", undo, "link")
        self._box = row((self.text, 1), self._more, self._undo, gap=4)
        self._box.setContentsMargins(GAP, 0, GAP, 0)
        self.setLayout(self._box)
        self._timer = QTimer(self, singleShot=True, interval=SHOWN_FOR_MS)
        self._timer.timeout.connect(self._expire)
        # It runs until the action that gave the message has finished.
        self._same_action = QTimer(self, singleShot=True, interval=0)
        self.hide()
        before.installEventFilter(self)

    def say(self, text: str, undoable: bool = False) -> None:
        """Show a message in place of any other, and announce it to screen readers.

        An empty one only takes the last down.
        """
        if not text:
            self._withdraw()
            return
        self._release_focus()
        self._message = sentence(text)
        self.text.say(" ".join(self._message.splitlines()))
        self._undo.setVisible(undoable)
        self._place()
        self.show()
        self._timer.start()
        self._same_action.start()
        announce(self, self._message)

    def _place(self) -> None:
        """Take as much of the bar's spare room as the message needs."""
        left = PAD
        if isinstance(self._bar, QMenuBar):
            left += max(self._bar.actionGeometry(each).right() for each in self._bar.actions())
        room = self._before.x() - GAP - left
        wanted = text_width("body", self.text.whole) + 3 * GAP
        if not self._undo.isHidden():
            wanted += self._undo.sizeHint().width()
        self._more.setVisible(wanted > room)
        self.setGeometry(left, 1, min(wanted, room), self._bar.height() - 2)

    def _show_whole(self) -> None:
        tell(self, "Message", self._message)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize) and not self.isHidden():
            self._place()
        return False

    def withdraw_undo(self) -> None:
        """Hide a message that offers Undo, which after another edit would undo the wrong one."""
        if not self._undo.isHidden():
            self._withdraw()

    def withdraw_stale(self) -> None:
        """Hide a message that an earlier action gave."""
        if not self._same_action.isActive():
            self._withdraw()

    def _expire(self) -> None:
        """Hide the message, or wait longer if the user has tabbed to one of its buttons."""
        if self._holds_focus:
            self._timer.start()
        else:
            self.hide()

    @property
    def _holds_focus(self) -> bool:
        return self.window().focusWidget() in (self._more, self._undo)

    def _release_focus(self) -> None:
        if self._holds_focus:
            self.focus_released.emit()

    def _withdraw(self) -> None:
        self._release_focus()
        self.hide()
