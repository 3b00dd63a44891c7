"""The rounded box that holds a group of rows, such as a form's or a suite's powers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGroupBox

from keeper.ui.widgets.card_frame import RADIUS
from keeper.ui.widgets.layout import Part, column, row
from keeper.ui.widgets.painted import draw_box
from keeper.ui.widgets.theme import GAP

if TYPE_CHECKING:
    from PySide6.QtCore import QEvent


class GroupBox(QGroupBox):
    """A box whose heading goes in `head`, and whose rows go below that in `body`.

    A box inside a tinted one should not be `tinted`. `name` is what a screen reader calls it.
    """

    def __init__(self, name: str, *parts: Part, tinted: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setObjectName("group")
        self._fill = "panel" if tinted else "card"
        self._outline = "edge"
        self.setContentsMargins(0, 0, 0, 0)
        self.head = row(gap=6)
        self.body = column(self.head, *parts, gap=0)
        self.body.setContentsMargins(GAP, 4, GAP, 4)
        self.setLayout(self.body)

    def set_outline(self, name: str) -> None:
        """Draw the outline in that colour of the theme."""
        self._outline = name
        self.update()

    def changeEvent(self, event: QEvent) -> None:
        """Drop the margins that Qt adds for a title and a frame whenever the style changes."""
        super().changeEvent(event)
        self.setContentsMargins(0, 0, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_box(painter, self.rect(), self._fill, self._outline, radius=RADIUS)
