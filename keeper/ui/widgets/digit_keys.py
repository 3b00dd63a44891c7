"""Starting to type a die from wherever the focus is."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

# No die starts with 0, which a board has its own use for.
_FIRST_DIGITS = "123456789"


def digit_keys(
    owner: QWidget, context: Qt.ShortcutContext, take: Callable[[str], object]
) -> list[QShortcut]:
    """Return shortcuts that give `take` a die's first digit, while `owner` is in sight.

    Qt leaves the key to a field that takes text or numbers. Lists and combo boxes don't get it.
    """

    def unless_in_a_menu(digit: str) -> None:
        if QApplication.activePopupWidget() is None:
            take(digit)

    shortcuts = [
        QShortcut(QKeySequence(digit), owner, partial(unless_in_a_menu, digit))
        for digit in _FIRST_DIGITS
    ]
    for each in shortcuts:
        each.setContext(context)
    return shortcuts
