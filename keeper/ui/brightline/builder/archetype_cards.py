"""The builder's second step: choosing an archetype from a grid of cards."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from keeper.brightline.model.catalog import Catalog
from keeper.brightline.model.pack import Archetype
from keeper.core.appearance import Appearance, badge_of
from keeper.core.words import dotted, matches
from keeper.ui.widgets.controls import Text, explain, show_if
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.icons import draw_icon
from keeper.ui.widgets.layout import Flow, Scroll, column, row
from keeper.ui.widgets.painted import RIGHT, Painted, draw_box, draw_text
from keeper.ui.widgets.theme import GAP, PAD, Type, colour, font, metrics, px

if TYPE_CHECKING:
    from PySide6.QtGui import QMouseEvent, QPainter

_WRAPPED = Qt.TextFlag.TextWordWrap
_WIDTH = 262


class ArchetypeCard(Painted):
    """A button that describes one archetype. A double click calls `go_on`."""

    def __init__(
        self, ref: str, archetype: Archetype, catalog: Catalog, go_on: Callable[[], object]
    ) -> None:
        super().__init__(archetype.name)
        self.ref = ref
        self._go_on = go_on
        self._badge = badge_of(Appearance(), archetype.colour or "steel", archetype.icon)
        self.setCheckable(True)
        # Powers are listed without their ranks, which depend on the Scale.
        powers = ", ".join(dict.fromkeys(catalog.powers[e.power].name for e in archetype.powers))
        edges = ", ".join(catalog.edges[each.edge].name for each in archetype.edges)
        about = dotted(catalog.origin(ref), archetype.description or archetype.summary)
        # Each paragraph's text, type and colour.
        self._blocks: tuple[tuple[str, Type, str], ...] = (
            (about, "body", "text"),
            (powers, "small", "muted"),
        )
        self.words = " ".join([archetype.name, archetype.summary, about, powers, edges])
        explain(self, f"Powers: {powers}\nEdges: {edges}")
        text_height = sum(self._text_height(text, kind) + 6 for text, kind, _ in self._blocks)
        self.tallest = px(68) + text_height + 4

    def _text_height(self, text: str, kind: Type) -> int:
        """Return the height of that text when it is wrapped to the card's width, up to a limit."""
        room = QRect(0, 0, px(_WIDTH) - 2 * PAD, 10_000)
        return min(px(130), metrics(kind).boundingRect(room, _WRAPPED, text).height())

    def sizeHint(self) -> QSize:
        return QSize(px(_WIDTH), self.tallest)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._go_on()

    def draw(self, painter: QPainter) -> None:
        """Draw the name and emblem on a coloured band, and the description and powers below."""
        on = self.isChecked()
        line = "accent_line" if on or self.hovered else "line"
        draw_box(painter, self.rect(), "accent_wash" if on else "card", line, width=2 if on else 1)
        band = QRect(4, 4, self.width() - 8, px(56))
        draw_box(painter, band, self._badge.colour)
        draw_icon(
            painter,
            QRect(band.left(), band.top(), px(56), px(56)),
            self._badge.emblem,
            "accent",
            0.6,
        )
        name = band.adjusted(px(56), 0, -GAP, 0)
        label_width = draw_text(
            painter, name, "Selected" if on else "", "small", "on_header", align=RIGHT
        )
        draw_text(
            painter, name.adjusted(0, 0, -label_width, 0), self.content.name, "number", "on_header"
        )
        area = self.rect().adjusted(PAD, 0, -PAD, 0)
        top = px(68)
        for text, kind, ink in self._blocks:
            height = self._text_height(text, kind)
            painter.setFont(font(kind))
            painter.setPen(colour(ink))
            painter.drawText(QRect(PAD, top, area.width(), height), _WRAPPED, text)
            top += height + 6


class ArchetypeCards(QWidget):
    """A searchable grid of archetypes, of which at most one is selected."""

    chosen = Signal()

    def __init__(self, catalog: Catalog, go_on: Callable[[], object]) -> None:
        super().__init__()
        self.search = line_field("Search archetypes", "Search by name or power")
        self._cards = [ArchetypeCard(*each, catalog, go_on) for each in catalog.archetypes.items()]
        self._group = QButtonGroup(self)
        tallest = max(card.tallest for card in self._cards)
        for card in self._cards:
            card.tallest = tallest
            self._group.addButton(card)
        self._none = Text("No archetype matches. Clear the search, or Skip.", tone="muted")
        about = Text(
            "Each brings powers and Edges, and a suggested build for the next step.", tone="muted"
        )
        cards = Scroll(column(self._none, Flow(*self._cards, gap=GAP), None))
        self.setLayout(column(row((self.search, 1), (about, 2), gap=PAD), (cards, 1)))
        self._group.buttonToggled.connect(lambda: self.chosen.emit())
        self.search.textChanged.connect(self._filter)

    @property
    def current(self) -> str | None:
        """The reference of the selected archetype, if there is one."""
        return next((card.ref for card in self._cards if card.isChecked()), None)

    def reset(self, ref: str | None) -> None:
        """Clear the search and select that archetype, or none."""
        self.search.clear()
        self._filter("")
        self._group.setExclusive(False)
        for card in self._cards:
            card.setChecked(card.ref == ref)
        self._group.setExclusive(True)

    def _filter(self, query: str) -> None:
        """Show the cards that match by name or, if none does, by their other text.

        A lone match is selected.
        """
        by_name = [card for card in self._cards if matches(query, card.content.name)]
        found = by_name or [card for card in self._cards if matches(query, card.words)]
        for card in self._cards:
            card.setVisible(card in found)
        if len(found) == 1:
            found[0].setChecked(True)
        show_if(self._none, not found)
