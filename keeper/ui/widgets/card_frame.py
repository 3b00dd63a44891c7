"""The rounded panel that most things sit on."""

from __future__ import annotations

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout

from keeper.ui.widgets.painted import draw_box
from keeper.ui.widgets.theme import colour

RADIUS = 8
# A change this far inside the card can't touch its outline.
_CLEAR = RADIUS // 2


class CardFrame(QFrame):
    """A rounded panel with an outline.

    It draws itself, because a style sheet would draw the whole outline again for any change inside.
    """

    def __init__(self, layout: QLayout | None = None, outline: str = "line") -> None:
        super().__init__()
        self._outline = outline
        self.setContentsMargins(1, 1, 1, 1)
        if layout:
            self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, dirty = self.rect(), event.rect()
        with QPainter(self) as painter:
            if area.adjusted(_CLEAR, _CLEAR, -_CLEAR, -_CLEAR).contains(dirty):
                painter.fillRect(dirty, colour("card"))
            else:
                draw_box(painter, area, "card", self._outline, radius=RADIUS)
