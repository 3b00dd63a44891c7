"""Cards in as many columns as there is room for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QTimer

from keeper.ui.widgets.controls import show_if
from keeper.ui.widgets.layout import Scroll, Slot, column, row
from keeper.ui.widgets.theme import GAP, px

if TYPE_CHECKING:
    from PySide6.QtGui import QResizeEvent, QShowEvent
    from PySide6.QtWidgets import QWidget


class Arrangement(NamedTuple):
    """Which cards go in which column, when there is at least a certain width."""

    least_width: int
    # Each column's share of the width, and its cards.
    columns: Sequence[tuple[int, Sequence[QWidget]]]


class Lazy(Slot):
    """A card that is made only if it is ever shown."""

    def __init__(self, make: Callable[[], QWidget]) -> None:
        super().__init__()
        self._make: Callable[[], QWidget] | None = make

    def showEvent(self, event: QShowEvent) -> None:
        """Make the card, the first time that it is shown."""
        if make := self._make:
            self._make = None
            self.hold((make(), 1))


class CardColumns(Scroll):
    """A scrolling page of cards, which it rearranges as its width changes."""

    def __init__(
        self, arrangements: Sequence[Arrangement], growing: Sequence[QWidget], parent: QWidget
    ) -> None:
        """Take the arrangements widest first.

        In each column, the first card that `growing` lists takes the spare height.
        """
        self._arrangements = arrangements
        self._growing = growing
        placed = [{card for _, cards in e.columns for card in cards} for e in arrangements]
        # The cards that only some arrangements have room for.
        self._optional = set.union(*placed) - set.intersection(*placed)
        self._columns = [column() for _ in arrangements[0].columns]
        self._row = row(*self._columns, pad=GAP)
        self._shown: Arrangement | None = None
        super().__init__(self._row, parent=parent)
        for card in self._optional:
            card.setParent(self.widget())
        self._arrange(parent.window().width() - px(420))

    def _arrangement_for(self, width: int) -> Arrangement:
        """Return the widest arrangement that fits, or else the narrowest."""
        fitting = (each for each in self._arrangements if width >= px(each.least_width))
        return next(fitting, self._arrangements[-1])

    def _empty_columns(self) -> None:
        """Take every card out of its column, without deleting it."""
        if self._shown is None:
            return
        for box, (_, cards) in zip(self._columns, self._shown.columns, strict=False):
            for card in cards:
                box.removeWidget(card)

    def _arrange(self, width: int) -> None:
        """Move the cards into the arrangement for this width, if they aren't in it already."""
        wanted = self._arrangement_for(width)
        if wanted is self._shown:
            return
        self._empty_columns()
        for card in self._optional:
            show_if(card, any(card in cards for _, cards in wanted.columns))
        self._shown = wanted
        for at, box in enumerate(self._columns):
            share, cards = wanted.columns[at] if at < len(wanted.columns) else (0, ())
            self._row.setStretch(at, share)
            grows = next((each for each in self._growing if each in cards), None)
            for card in cards:
                box.addWidget(card, int(card is grows))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Before it is shown, its size is only Qt's placeholder.
        if self.isVisible():
            self._arrange(self.width())
        super().resizeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, lambda: self._arrange(self.width()))
