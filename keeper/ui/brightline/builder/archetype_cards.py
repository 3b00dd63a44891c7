"""Choosing an archetype from a grid of cards, each with a few numbers to compare."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.building import from_archetype
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.catalog import Catalog
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Archetype
from keeper.brightline.model.traits import name_of
from keeper.core.appearance import Appearance, badge_of
from keeper.core.words import dotted, matches, signed
from keeper.ui.widgets.controls import Text, show_if
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.icons import draw_icon
from keeper.ui.widgets.layout import Flow, Scroll, column
from keeper.ui.widgets.painted import CENTRE, Painted, draw_box, draw_text
from keeper.ui.widgets.theme import GAP, PAD, Type, colour, font, metrics, px, text_width

if TYPE_CHECKING:
    from PySide6.QtGui import QMouseEvent, QPainter

_WRAPPED = Qt.TextFlag.TextWordWrap
_WIDTH = 208
_BAND_HEIGHT = 44
_FIGURES_HEIGHT = 44


def _figures_of(sheet: Sheet) -> tuple[tuple[str, str], ...]:
    """Return the numbers that a card compares, each with its caption."""
    attack = _hardest_attack(sheet)
    return (
        (signed(attack.bonus.value) if attack.bonus else "Auto", "To hit"),
        (str(attack.dc.value), "DC"),
        (str(sheet.defences["evade"].value), "Evade"),
        (str(sheet.defences["durability"].value), "Durability"),
    )


def _hardest_attack(sheet: Sheet) -> Attack:
    """Return the attack of the highest rank. Between equals, it is the one hardest to resist."""
    return max(sheet.attacks, key=lambda attack: (attack.rank.value, attack.dc.value))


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
            (about, "small", "text"),
            (powers, "small", "muted"),
        )
        self.words = " ".join([archetype.name, archetype.summary, about, powers, edges])
        self._brings = f"Powers: {powers}\nEdges: {edges}"
        text_height = sum(self._text_height(text, kind) + 6 for text, kind, _ in self._blocks)
        self.tallest = px(_BAND_HEIGHT + _FIGURES_HEIGHT) + PAD + text_height

    def show_sheet(self, sheet: Sheet) -> None:
        """Show the numbers of a hero who has this archetype's suggested build."""
        attack = _hardest_attack(sheet)
        lines = (
            f"With the suggested build at Scale {sheet.hero.scale}:",
            f"{attack.name}: {attack.text}",
            dotted(*(f"{name_of(key)} {total.value}" for key, total in sheet.defences.items())),
            f"Initiative {signed(sheet.initiative.value)}",
            self._brings,
        )
        self.show_content(self.content._replace(figures=_figures_of(sheet)), "\n".join(lines))

    def _text_height(self, text: str, kind: Type) -> int:
        """Return the height of that text when it is wrapped to the card's width, up to a limit."""
        room = QRect(0, 0, px(_WIDTH) - 2 * GAP, 10_000)
        return min(px(130), metrics(kind).boundingRect(room, _WRAPPED, text).height())

    def sizeHint(self) -> QSize:
        return QSize(px(_WIDTH), self.tallest)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._go_on()

    def draw(self, painter: QPainter) -> None:
        """Draw the name and emblem on a coloured band, over the numbers and the description."""
        on = self.isChecked()
        line = "accent_line" if on or self.hovered else "line"
        draw_box(painter, self.rect(), "accent_wash" if on else "card", line, width=2 if on else 1)
        side = px(_BAND_HEIGHT)
        band = QRect(4, 4, self.width() - 8, side)
        draw_box(painter, band, self._badge.colour)
        emblem = QRect(band.left(), band.top(), side, side)
        draw_icon(painter, emblem, self._badge.emblem, "accent", 0.6)
        name = band.adjusted(side, 0, -px(30), 0)
        draw_text(painter, name, self.content.name, "figure", "on_header")
        if on:
            mark = QRect(name.right(), band.top(), px(30), side)
            draw_icon(painter, mark, "circle-check", "on_header", 0.42)
        self._draw_figures(painter, band.bottom() + 3)
        area = self.rect().adjusted(GAP, 0, -GAP, 0)
        top = band.bottom() + px(_FIGURES_HEIGHT) + 6
        for text, kind, ink in self._blocks:
            height = self._text_height(text, kind)
            painter.setFont(font(kind))
            painter.setPen(colour(ink))
            painter.drawText(QRect(GAP, top, area.width(), height), _WRAPPED, text)
            top += height + 6

    def _draw_figures(self, painter: QPainter, top: int) -> None:
        """Draw each number over its caption, with the spare width shared between them."""
        figures = self.content.figures
        widths = [max(px(26), text_width("small", caption)) for _, caption in figures]
        spare = (self.width() - GAP - sum(widths)) // max(1, len(figures))
        left = GAP // 2
        for (figure, caption), width in zip(figures, widths, strict=True):
            number = QRect(left, top, width + spare, px(26))
            draw_text(painter, number, figure, "figure", "text", align=CENTRE)
            below = QRect(left, top + px(24), width + spare, px(16))
            draw_text(painter, below, caption, "small", "muted", align=CENTRE)
            left += width + spare


class ArchetypeCards(QWidget):
    """A searchable grid of archetypes, of which at most one is selected.

    Its owner places the `search` box.
    """

    chosen = Signal()

    def __init__(self, catalog: Catalog, go_on: Callable[[], object]) -> None:
        super().__init__()
        self.search = line_field("Search archetypes", "Search by name or power")
        self._scale: int | None = None
        self._cards = [ArchetypeCard(*each, catalog, go_on) for each in catalog.archetypes.items()]
        self._group = QButtonGroup(self)
        tallest = max(card.tallest for card in self._cards)
        for card in self._cards:
            card.tallest = tallest
            self._group.addButton(card)
        self._none = Text("No archetype matches. Clear the search, or Skip.", tone="muted")
        cards = Scroll(column(self._none, Flow(*self._cards, gap=GAP), None))
        self.setLayout(column(cards))
        self._group.buttonToggled.connect(lambda: self.chosen.emit())
        self.search.textChanged.connect(self._filter)

    @property
    def current(self) -> str | None:
        """The reference of the selected archetype, if there is one."""
        return next((card.ref for card in self._cards if card.isChecked()), None)

    def show_figures(self, hero: Hero) -> None:
        """Show each archetype's numbers at this hero's Scale, with the homebrew that they have."""
        if hero.scale != self._scale:
            self._scale = hero.scale
            blank = Hero(name=hero.name, scale=hero.scale, homebrew=hero.homebrew)
            for card in self._cards:
                card.show_sheet(sheet_of(from_archetype(blank, card.ref)))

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
