"""The board on the player view: the lifted part, framed for a TV, and the ring that points."""

from __future__ import annotations

from math import floor

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from keeper.brightline.board.framing import frame_of
from keeper.brightline.board.labels import with_labels_clear
from keeper.brightline.board.shapes import BOARD_COLOURS, Box, PictureShape
from keeper.brightline.model.board import Point
from keeper.brightline.text.board_shapes import BoardShapes
from keeper.ui.brightline.encounter.board_drawing.ground_painter import (
    LEAST_FOR_LABELS,
    draw_doors,
    draw_fog,
    draw_ground,
    draw_label,
)
from keeper.ui.brightline.encounter.board_drawing.map_image import MapImage
from keeper.ui.brightline.encounter.board_drawing.pens import draw_ring, faded, side_of
from keeper.ui.brightline.encounter.board_drawing.token_painter import draw_tokens
from keeper.ui.widgets.theme import colour

# The room round the frame, in squares, for the marks of tokens at its edge.
MARGIN = 0.3
# The radius of the light under whoever is up, in squares.
GLOW = 0.78
# The ring closes in over the first part of its time, and fades over the last.
CLOSING, FADING = 0.15, 0.35


def _to_pixels(frame: Box, area: QRect) -> QTransform:
    """Return the transform that fits a frame of squares into an area, in whole pixels a square."""
    side = area.height() / (frame.height + 2 * MARGIN)
    side = floor(side) if side >= 8 else side
    x, y = frame.middle
    left, top = area.width() / 2 - x * side, area.height() / 2 - y * side
    return QTransform(side, 0, 0, side, round(left), round(top))


def _draw_shadows(painter: QPainter, board: BoardShapes) -> None:
    """Blot out what is behind a wall in the squares that it cuts through."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    # The outline closes the seam between two that meet.
    painter.setPen(QPen(colour(BOARD_COLOURS.fog), 0))
    painter.setBrush(colour(BOARD_COLOURS.fog))
    for each in board.shadows:
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in each]))


def _draw_backdrop(painter: QPainter, board: BoardShapes, area: QRectF) -> None:
    """Draw all but the tokens. Doors and names go over the fog, so that they show whole."""
    ground, picture = board.ground, None
    if pixels := board.pixels:
        size = pixels.width, pixels.height
        image = QImage(pixels.rgb, *size, 3 * pixels.width, QImage.Format.Format_RGB888)
        picture = MapImage(image.convertToFormat(QImage.Format.Format_RGB32))
        ground = ground._replace(picture=PictureShape("", pixels.box))
    draw_ground(painter, ground, picture, area, labels=False)
    draw_fog(painter, board.fog, solid=True)
    _draw_shadows(painter, board)
    draw_doors(painter, ground, area)
    for zone in ground.zones if side_of(painter) >= LEAST_FOR_LABELS else ():
        if board.is_lifted(zone.label_box.middle):
            draw_label(painter, zone, on_picture=bool(ground.picture), over_fog=True)


def _draw_glows(painter: QPainter, board: BoardShapes) -> None:
    """Light the ground under whoever is up, since a ring alone is lost across a room."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(BOARD_COLOURS.turn_ring, 0.55))
    for each in board.tokens:
        if each.has_turn:
            painter.drawEllipse(QPointF(*each.middle), GLOW, GLOW)


class BoardStage:
    """Draws the players' board. What is under the tokens is kept, as a turn leaves it alone."""

    def __init__(self) -> None:
        self._backdrop = QImage()
        self._drawn_for: object = None

    def _backdrop_for(
        self, board: BoardShapes, area: QRect, to_pixels: QTransform, ratio: float
    ) -> QImage:
        """Return the backdrop at the area's size, which is drawn again only if it has changed."""
        wanted = board._replace(tokens=()), area.size(), to_pixels, ratio
        if wanted != self._drawn_for:
            image = QImage(area.size() * ratio, QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(ratio)
            image.fill(colour(BOARD_COLOURS.fog))
            whole = QRectF(0, 0, area.width(), area.height())
            with QPainter(image) as painter:
                painter.setWorldTransform(to_pixels)
                _draw_backdrop(painter, board, to_pixels.inverted()[0].mapRect(whole))
            self._backdrop, self._drawn_for = image, wanted
        return self._backdrop

    def draw(
        self, painter: QPainter, area: QRect, board: BoardShapes, ring: tuple[Point, float] | None
    ) -> None:
        """Draw the players' board in that area.

        `ring` is where the GM is pointing, if anywhere, and how far its ring has faded.
        """
        if area.isEmpty():
            return
        vital = [each.square for each in board.tokens if each.has_turn]
        vital = vital or [each.square for each in board.tokens if each.is_hero]
        squares = [each.square for each in board.tokens]
        board = board._replace(ground=with_labels_clear(board.ground, squares))
        lifted, aspect = board.lifted or board.ground.box, area.width() / area.height()
        frame = frame_of(lifted, squares, vital, aspect)
        if ring and not frame.has(ring[0]):
            frame = frame_of(lifted, squares, [(floor(ring[0][0]), floor(ring[0][1]))], aspect)
        to_pixels = _to_pixels(frame, area)
        backdrop = self._backdrop_for(board, area, to_pixels, painter.device().devicePixelRatio())
        painter.save()
        painter.drawImage(area.topLeft(), backdrop)
        painter.setClipRect(area)
        painter.setWorldTransform(to_pixels * QTransform.fromTranslate(area.left(), area.top()))
        _draw_glows(painter, board)
        draw_tokens(painter, board.tokens)
        if ring:
            point, gone = ring
            radius = max(to_pixels.m11(), area.height() / 24) * (1 + 2 * max(0, 1 - gone / CLOSING))
            draw_ring(painter, point, radius, min(1, (1 - gone) / FADING))
        painter.restore()
        _round_corners(painter, area)


def _round_corners(painter: QPainter, area: QRect) -> None:
    """Paint the window's own colour over an area's corners."""
    corners, radius = QPainterPath(), area.height() / 50
    corners.setFillRule(Qt.FillRule.OddEvenFill)
    corners.addRect(QRectF(area))
    corners.addRoundedRect(QRectF(area), radius, radius)
    painter.fillPath(corners, colour("header"))
