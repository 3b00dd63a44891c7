"""Draws the columns' letters and the rows' numbers along the top and the left of a board."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt

from keeper.brightline.board.shapes import Ground
from keeper.brightline.board.squares import column_name
from keeper.ui.brightline.encounter.board_drawing.pens import in_pixels
from keeper.ui.widgets.painted import CENTRE
from keeper.ui.widgets.theme import colour, font, px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

TYPE_SIZE = 10
# The room that the numbers need at the left, and the letters at the top.
LEFT_EDGE, TOP_EDGE = 18, 14


def _named(count: int, start: float, side: float, low: float, high: float) -> list[int]:
    """Return the columns or rows that lie between two pixels, thinned out if they are crowded."""
    spaced = range(0, count, ceil(px(TOP_EDGE) / side))
    return [at for at in spaced if low <= start + (at + 0.5) * side <= high]


def draw_edge_names(painter: QPainter, ground: Ground, room: QRectF, area: QRectF) -> None:
    """Name the squares beside the part of a board that is in `room`, which is in pixels."""
    with in_pixels(painter) as to_pixels:
        board, side = to_pixels.mapRect(QRectF(*ground.box)), to_pixels.m11()
        seen = board & room
        if seen.isEmpty() or seen.contains(to_pixels.mapRect(area)):
            return
        painter.fillRect(QRectF(0, 0, room.right(), room.top()), colour("page"))
        painter.fillRect(QRectF(0, 0, room.left(), room.bottom()), colour("page"))
        painter.setFont(font("small"))
        face = painter.font()
        face.setPixelSize(px(TYPE_SIZE))
        painter.setFont(face)
        painter.setPen(colour("muted"))
        flags, wide, tall = CENTRE | Qt.TextFlag.TextDontClip, px(LEFT_EDGE), px(TOP_EDGE)
        for at in _named(ground.columns, board.left(), side, seen.left(), seen.right()):
            place = QRectF(board.left() + at * side, seen.top() - tall, side, tall)
            painter.drawText(place, flags, column_name(at))
        for at in _named(ground.rows, board.top(), side, seen.top(), seen.bottom()):
            place = QRectF(seen.left() - wide, board.top() + at * side, wide, side)
            painter.drawText(place, flags, str(at + 1))
