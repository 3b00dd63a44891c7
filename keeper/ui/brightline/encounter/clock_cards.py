"""The clocks at the foot of the turn order."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize

from keeper.brightline.model.shown import Shown
from keeper.core.words import counted
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import show_if
from keeper.ui.widgets.layout import Scroll, column, discard
from keeper.ui.widgets.painted import RIGHT, Content, Painted, draw_box, draw_text
from keeper.ui.widgets.theme import GAP, px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter
    from PySide6.QtWidgets import QWidget

# More clocks than this scroll.
MOST_IN_SIGHT = 2


class _ClockBar(Painted):
    """A clock's name and the rounds that it has left, over a bar of those that have gone."""

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(28))

    def draw(self, painter: QPainter) -> None:
        content = self.content
        words = QRect(0, 0, self.width(), px(20))
        took = draw_text(painter, words, content.value, "small", content.ink, align=RIGHT)
        draw_text(painter, words.adjusted(0, 0, -took - 4, 0), content.name, "strong", "text")
        track = QRect(0, px(21), self.width(), px(6))
        draw_box(painter, track, "line", radius=3)
        track.setWidth(round(track.width() * (content.bar or 0)))
        draw_box(painter, track, content.fill, radius=3)


class ClockCards(CardFrame):
    """Each of the encounter's clocks, with a link that shows it to the players."""

    def __init__(self, controller: EncounterController) -> None:
        super().__init__()
        self._controller = controller
        self._clocks: list[tuple[_ClockBar, QWidget]] = []
        self._box = column(gap=0)
        self._box.setContentsMargins(GAP, 4, GAP, 0)
        self.setLayout(column(Scroll(self._box)))

    def sizeHint(self) -> QSize:
        count = len(self._clocks)
        each = self._box.sizeHint().height() / max(1, count)
        return QSize(px(120), round(each * min(count, MOST_IN_SIGHT + 0.5)) + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(120), px(30))

    def _shown(self, at: int) -> Shown | None:
        """Return the clock at that place as a thing to show, or None if it has gone."""
        encounter = self._controller.encounter
        return Shown.clock(encounter, at) if at < len(encounter.clocks) else None

    def _hold(self, count: int) -> None:
        """Have a bar and a link for just that many clocks."""
        while len(self._clocks) > count:
            for each in self._clocks.pop():
                discard(each)
        for at in range(len(self._clocks), count):
            link = self._controller.show_link(partial(self._shown, at), f"clock {at + 1}")
            self._clocks.append((_ClockBar(acts=False), link))
            for each in self._clocks[-1]:
                self._box.addWidget(each)
                show_if(each, True)
        self.updateGeometry()

    def refresh(self) -> None:
        """Show the clocks as they stand in this round."""
        encounter = self._controller.encounter
        if len(encounter.clocks) != len(self._clocks):
            self._hold(len(encounter.clocks))
        for clock, (bar, _) in zip(encounter.clocks, self._clocks, strict=True):
            left = clock.left_in(encounter.round)
            content = Content(
                clock.name,
                counted(left, "round") if left else "Time is up",
                ink="muted" if left else "bad",
                bar=1 - left / clock.rounds,
                fill="accent_line" if left else "rung_4",
            )
            bar.show_content(content, clock.text_in(encounter.round))
        show_if(self, bool(self._clocks))
