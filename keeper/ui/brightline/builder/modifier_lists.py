"""The Build dialog's two columns of Boosts and Limits, and their filter."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from keeper.brightline.build.powers import SIDES, Modifier, Side
from keeper.brightline.text.descriptions import gist
from keeper.core.words import matches
from keeper.ui.widgets.controls import Text, show_if
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.layout import Card, ResponsiveRow, Scroll, column
from keeper.ui.widgets.painted import TickRow
from keeper.ui.widgets.rule_links import link_rule

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent

_NOUNS = {"boosts": "Boost", "limits": "Limit"}


def _words_of(modifier: Modifier) -> str:
    """Return all that the filter looks in for a Boost or Limit."""
    rule = modifier.rule
    return f"{modifier.title} {gist(modifier.ref, rule)} {rule.description}"


class ModifierLists(QWidget):
    """A tick box for each Boost and Limit on offer. A click on one calls `toggle`."""

    def __init__(self, offered: Iterable[Modifier], toggle: Callable[[Modifier], object]) -> None:
        super().__init__()
        self.filter = line_field("Filter", "Filter Boosts and Limits, by name or by what they do")
        self.ticks = [(modifier, TickRow()) for modifier in offered]
        for modifier, tick in self.ticks:
            tick.clicked.connect(partial(lambda each, *_: toggle(each), modifier))
            link_rule(tick, f"{_NOUNS[modifier.side].lower()}:{modifier.ref}")
        self._none = {
            side: Text(f"No {_NOUNS[side]} matches.", tone="muted", wrap=True) for side in SIDES
        }
        cards = ResponsiveRow(*map(self._card, SIDES), stack_below=420)
        self.setLayout(column(self.filter, (cards, 1)))
        self.filter.textChanged.connect(self._show_matches)

    def _card(self, side: Side) -> Card:
        """Return the column for one side, which is "boosts" or "limits"."""
        ticks = [tick for modifier, tick in self.ticks if modifier.side == side]
        self._none[side].hide()
        return Card(side.title(), (Scroll(column(self._none[side], *ticks, None, gap=0)), 1))

    def _show_matches(self, query: str) -> None:
        """Show only the Boosts and Limits that match, and say where there are none."""
        found = [modifier for modifier, _ in self.ticks if matches(query, _words_of(modifier))]
        for modifier, tick in self.ticks:
            show_if(tick, modifier in found)
        for side, label in self._none.items():
            show_if(label, bool(query) and all(each.side != side for each in found))

    def _tick_the_match(self) -> None:
        """Click the only row that the filter names, or else the only one that it leaves."""
        shown = [(modifier, tick) for modifier, tick in self.ticks if not tick.isHidden()]
        by_name = [tick for modifier, tick in shown if matches(self.filter.text(), modifier.title)]
        found = by_name or [tick for _, tick in shown]
        if len(found) == 1:
            found[0].click()
            self.filter.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """While there is a filter, have Enter tick its match and Escape clear it.

        They would otherwise close the dialog.
        """
        is_filtering = self.filter.hasFocus() and bool(self.filter.text())
        if is_filtering and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._tick_the_match()
        elif is_filtering and event.key() == Qt.Key.Key_Escape:
            self.filter.clear()
        else:
            super().keyPressEvent(event)
