"""Speaking to screen readers."""

from collections.abc import Callable, Iterable

from PySide6 import QtGui
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from keeper.core.words import sentence

# What is about to be said, in order, and the window that says each.
_unsaid: dict[str, QWidget] = {}


def announce(widget: QWidget, text: str) -> None:
    """Have screen readers say this text, since they don't notice text that merely appears.

    It is said once the present action is over, as a move of the focus would cut it short. Text that
    one action gives twice is said once.
    """
    if text and QtGui.QAccessible.isActive():
        _unsaid[text] = widget.window()
        QTimer.singleShot(0, _say_all)


def _say_all() -> None:
    unsaid = _unsaid.copy()
    _unsaid.clear()
    for text, window in unsaid.items():
        if isValid(window):
            QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(window, text))


class Announcer:
    """Announces whichever of a widget's `lines` are new. With no screen reader it reads none."""

    def __init__(self, widget: QWidget, lines: Callable[[], Iterable[str]]) -> None:
        self._widget = widget
        self._lines = lines
        self._said: list[str] = []

    def refresh(self) -> None:
        """Look at the lines once the present action is over, so that only its end is told."""
        if QtGui.QAccessible.isActive():
            QTimer.singleShot(0, self._widget, self._say_new)

    def _say_new(self) -> None:
        if self._widget.isVisible():
            before, self._said = set(self._said), list(filter(None, self._lines()))
            new = (sentence(each) for each in self._said if each not in before)
            announce(self._widget, " ".join(new))
