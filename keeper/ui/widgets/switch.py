"""A switch that slides between on and off."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QSizePolicy

from keeper.ui.widgets.painted import Painted, draw_box
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter


class Switch(Painted):
    """A switch that a click only asks to flip. Its owner sets it, with `setChecked`."""

    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def nextCheckState(self) -> None:
        """Stay as it is, because the rules may refuse the change."""

    def sizeHint(self) -> QSize:
        return QSize(px(38), px(24))

    def draw(self, painter: QPainter) -> None:
        is_on = self.isChecked()
        track = self.rect().adjusted(px(3), px(3), -px(3), -px(3))
        radius = track.height() // 2
        if is_on:
            draw_box(painter, track, "link", radius=radius)
        else:
            draw_box(painter, track, "tile", "muted", radius=radius)
        side = track.height() - 2 * px(3)
        left = track.right() + 1 - px(3) - side if is_on else track.left() + px(3)
        knob = QRect(left, track.top() + px(3), side, side)
        draw_box(painter, knob, "card" if is_on else "muted", radius=side // 2)
