"""Lines, squares and labels for a painter whose unit is one square.

Widths and text are in pixels, so they stay the same at any zoom.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from keeper.brightline.board.shapes import BOARD_COLOURS, merged_boxes
from keeper.brightline.model.board import Point, Square
from keeper.ui.widgets.painted import CENTRE, draw_box, draw_text
from keeper.ui.widgets.theme import LIGHT, colour, metrics, px, text_width

# The board is light in both themes, so what is drawn over it takes the light theme's colours.
INK, WARNING, PICKED, ACCENT = LIGHT.header, LIGHT.bad, LIGHT.focus, LIGHT.accent
WHITE = BOARD_COLOURS.halo
WIDEST_TAG = 420


def side_of(painter: QPainter) -> float:
    """Return the side of a square, in pixels."""
    return painter.worldTransform().m11()


def middle_of(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def faded(ink: str, opacity: float) -> QColor:
    """Return a colour at an opacity from 0 to 1."""
    made = QColor(colour(ink))
    made.setAlphaF(opacity)
    return made


def pen_of(painter: QPainter, ink: str | QColor, pixels: float, *, dashed: bool = False) -> QPen:
    """Return a pen that is that many pixels wide."""
    pen = QPen(colour(ink) if isinstance(ink, str) else ink, pixels / side_of(painter))
    if dashed:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern([2.4, 1.5])
    return pen


@contextmanager
def in_pixels(painter: QPainter) -> Iterator[QTransform]:
    """Have the painter draw in pixels for a while, and yield the transform from squares to them."""
    to_pixels = painter.worldTransform()
    painter.save()
    painter.setWorldTransform(QTransform())
    try:
        yield to_pixels
    finally:
        painter.restore()


def draw_line(
    painter: QPainter, points: Sequence[Point], ink: str, *, dashed: bool = False
) -> None:
    """Draw a line through the points, with a pale edge so that it shows on any ground."""
    line = [QPointF(*each) for each in points]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for pen in (pen_of(painter, faded(WHITE, 0.6), 6), pen_of(painter, ink, 3, dashed=dashed)):
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.drawPolyline(line)


def draw_dot(painter: QPainter, point: Point, ink: str, pixels: float = 4) -> None:
    """Draw a dot of that radius, with a pale edge."""
    radius = pixels / side_of(painter)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen_of(painter, WHITE, 1.5))
    painter.setBrush(colour(ink))
    painter.drawEllipse(QPointF(*point), radius, radius)


def draw_ring(painter: QPainter, point: Point, pixels: float, opacity: float = 1) -> None:
    """Draw the ring with which the GM points, at that radius."""
    radius = pixels / side_of(painter)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ink, width in ((INK, 8), (ACCENT, 4.5)):
        painter.setPen(pen_of(painter, faded(ink, opacity), width))
        painter.drawEllipse(QPointF(*point), radius, radius)


def outline_square(painter: QPainter, square: Square, ink: str = PICKED) -> None:
    """Draw a line round one square."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for each, width in ((WHITE, 4.5), (ink, 2.5)):
        painter.setPen(pen_of(painter, each, width))
        painter.drawRect(QRectF(*square, 1, 1))


class Patch:
    """Some squares, made ready to be drawn as one tinted shape with an outline."""

    def __init__(self, squares: Collection[Square] = ()) -> None:
        self.squares = held = frozenset(squares)
        columns = 1 + max((column for column, _ in held), default=0)
        rows = [[" "] * columns for _ in range(1 + max((row for _, row in held), default=0))]
        self._edges: list[QLineF] = []
        for x, y in held:
            rows[y][x] = "x"
            for step in (0, 1):
                if (x - 1 + 2 * step, y) not in held:
                    self._edges.append(QLineF(x + step, y, x + step, y + 1))
                if (x, y - 1 + 2 * step) not in held:
                    self._edges.append(QLineF(x, y + step, x + 1, y + step))
        self._boxes = [QRectF(*each) for each in merged_boxes(map("".join, rows), "x")]

    def draw(self, painter: QPainter, ink: str, opacity: float = 0.28) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        tint = faded(ink, opacity)
        for box in self._boxes:
            painter.fillRect(box, tint)
        if self._edges:
            painter.setPen(pen_of(painter, ink, 2))
            painter.drawLines(self._edges)


def tag_size(text: str) -> QSize:
    """Return the size in pixels of the pill for a line of text."""
    width = min(text_width("strong", text) + px(18), px(WIDEST_TAG))
    return QSize(width, metrics("strong").height() + px(6))


def draw_tag(painter: QPainter, point: Point, text: str, fill: str = INK) -> None:
    """Draw a line of text on a pill whose middle is at the point, or as near as fits the view."""
    with in_pixels(painter) as to_pixels:
        room = painter.window().adjusted(2, 2, -2, -2)
        middle = to_pixels.map(QPointF(*point)).toPoint()
        if not room.adjusted(-px(60), -px(60), px(60), px(60)).contains(middle):
            return
        size = tag_size(text)
        pill = QRect(0, 0, min(size.width(), room.width()), size.height())
        pill.moveCenter(middle)
        pill.moveLeft(max(room.left(), min(pill.left(), room.right() - pill.width())))
        pill.moveTop(max(room.top(), min(pill.top(), room.bottom() - pill.height())))
        draw_box(painter, pill, fill, WHITE, radius=pill.height() // 2)
        draw_text(painter, pill.adjusted(px(6), 0, -px(6), 0), text, "strong", WHITE, align=CENTRE)


def draw_tag_above(painter: QPainter, square: Square, text: str, fill: str = INK) -> None:
    """Draw a tag just above a square, clear of any token on it."""
    draw_tag(painter, (square[0] + 0.5, square[1] - px(20) / side_of(painter)), text, fill)
