"""Cards in as many columns as there is room for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QTimer, Signal

from keeper.ui.widgets.layout import Scroll, column, row
from keeper.ui.widgets.theme import GAP, px

if TYPE_CHECKING:
    from PySide6.QtGui import QResizeEvent, QShowEvent
    from PySide6.QtWidgets import QWidget


class Arrangement(NamedTuple):
    """Which cards go in which column, when there is at least a certain width."""

    least_width: int
    # Each column's share of the width, and its cards.
    columns: Sequence[tuple[int, Sequence[QWidget]]]

    @property
    def cards(self) -> set[QWidget]:
        return {card for _, cards in self.columns for card in cards}


class CardColumns(Scroll):
    """A scrolling page of cards, which it rearranges as its width changes."""

    rearranged = Signal()

    def __init__(self, arrangements: Sequence[Arrangement], parent: QWidget) -> None:
        """Take the arrangements widest first. Raise ValueError unless all have the same cards.

        A card with no place would float over the others as soon as it showed itself.
        """
        if any(each.cards != arrangements[0].cards for each in arrangements):
            raise ValueError("Every arrangement must place every card.")
        self._arrangements = arrangements
        self._columns = [column(None) for _ in arrangements[0].columns]
        self._row = row(*self._columns, pad=GAP)
        self._shown: Arrangement | None = None
        super().__init__(self._row, parent=parent)
        self._arrange(parent.window().width() - px(480))

    @property
    def is_widest(self) -> bool:
        """Whether the cards are in the first arrangement."""
        return self._shown is self._arrangements[0]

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
        self._shown = wanted
        for at, box in enumerate(self._columns):
            share, cards = wanted.columns[at] if at < len(wanted.columns) else (0, ())
            self._row.setStretch(at, share)
            for place, card in enumerate(cards):
                box.insertWidget(place, card)
        self.rearranged.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Before it is shown, its size is only Qt's placeholder.
        if self.isVisible():
            self._arrange(self.width())
        super().resizeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, lambda: self._arrange(self.width()))
