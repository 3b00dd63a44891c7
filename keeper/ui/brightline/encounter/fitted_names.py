"""Fitting a combatant's name to a width, without losing the number that tells copies apart."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from keeper.ui.widgets.controls import Elided
from keeper.ui.widgets.theme import Type, metrics, set_type, text_width

_NUMBERS = re.compile(r"( #?\d+)?( × \d+)?$")
# The types that a card's name can have, from the largest.
_KINDS: tuple[Type, ...] = ("number", "figure", "strong")


def name_within(name: str, width: int, sizes: QFontMetrics | None = None) -> str:
    """Return a name shortened to fit a width, keeping any copy's number or squad's size."""
    sizes = sizes or metrics("strong")
    if sizes.horizontalAdvance(name) <= width:
        return name
    numbers = found[0] if (found := _NUMBERS.search(name)) else ""
    stem, room = name.removesuffix(numbers), width - sizes.horizontalAdvance(numbers)
    cut = sizes.elidedText(stem, Qt.TextElideMode.ElideRight, room)
    whole_words = stem[: len(cut)].rpartition(" ")[0]
    return f"{whole_words}…{numbers}" if whole_words else cut + numbers


class FittedName(Elided):
    """A name in the largest type that shows it whole. It is cut only in the smallest."""

    def __init__(self) -> None:
        super().__init__("", _KINDS[0])

    def fitted(self) -> str:
        fitting = (each for each in _KINDS if text_width(each, self.whole) <= self.width())
        kind = next(fitting, _KINDS[-1])
        if kind != self._kind:
            self._kind = kind
            set_type(self, kind)
        return name_within(self.whole, self.width(), metrics(kind))
