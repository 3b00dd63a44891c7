"""Draws a board's ground, doors and fog, with a painter whose unit is one square.

Each function is given the `area` that needs drawing, in squares, and skips what is outside it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import ceil, floor

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from keeper.brightline.board import shapes
from keeper.brightline.board.shapes import BOARD_COLOURS, Box, DoorShape, Ground, ZoneShape
from keeper.brightline.model.board import LONGEST_SIDE, MOST_WALLS, Segment
from keeper.core.caching import cached_by_identity
from keeper.ui.brightline.encounter.board_drawing.map_image import MapImage
from keeper.ui.brightline.encounter.board_drawing.pens import faded, in_pixels, pen_of, side_of
from keeper.ui.widgets.icons import draw_icon
from keeper.ui.widgets.theme import colour, font

# Walls are sorted into blocks of this many squares a side.
BLOCK = 8
# Below these sides of a square, in pixels, the grid, the labels and a door's lock are left out.
LEAST_FOR_GRID, LEAST_FOR_LABELS, LEAST_FOR_LOCKS = 6, 9, 16
# A label's height in squares, and its least and most in pixels.
LABEL_SIZE = 0.54, 11, 30
WIDEST_LABEL = 7


def _blocks(low: float, high: float) -> range:
    """Return the blocks that a stretch touches. One at each end has all that is beyond."""
    first, last = (floor(max(-1, min(each, LONGEST_SIDE)) / BLOCK) for each in (low, high))
    return range(first, last + 1)


@lru_cache(maxsize=MOST_WALLS)
def _line_and_blocks(segment: Segment) -> tuple[QLineF, tuple[tuple[int, int], ...]]:
    """Return a segment as Qt draws it, and the blocks that it may cross."""
    (x1, y1), (x2, y2) = segment
    blocks = product(_blocks(min(x1, x2), max(x1, x2)), _blocks(min(y1, y2), max(y1, y2)))
    return QLineF(x1, y1, x2, y2), tuple(blocks)


@cached_by_identity
def _by_block(segments: tuple[Segment, ...]) -> dict[tuple[int, int], dict[int, QLineF]]:
    """Return the segments that may cross each block, by their places."""
    found: dict[tuple[int, int], dict[int, QLineF]] = defaultdict(dict)
    for at, (line, blocks) in enumerate(map(_line_and_blocks, segments)):
        for block in blocks:
            found[block][at] = line
    return dict(found)


def _lines_in(segments: tuple[Segment, ...], area: QRectF) -> list[QLineF]:
    """Return the segments that may show in the area."""
    blocks = _by_block(segments)
    found: dict[int, QLineF] = {}
    for across in _blocks(area.left() - 0.5, area.right() + 0.5):
        for down in _blocks(area.top() - 0.5, area.bottom() + 0.5):
            found |= blocks.get((across, down), {})
    return list(found.values())


def _draw_grid(painter: QPainter, area: QRectF) -> None:
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
    lines = [QLineF(x, top, x, bottom) for x in range(floor(left), ceil(right) + 1)]
    lines += [QLineF(left, y, right, y) for y in range(floor(top), ceil(bottom) + 1)]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(QPen(faded(BOARD_COLOURS.grid, shapes.GRID_OPACITY), 0))
    painter.drawLines(lines)


def _draw_walls(painter: QPainter, ground: Ground, area: QRectF) -> None:
    """Draw the fences and then the walls, each with a pale edge if it is on a picture."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for segments, ink, width, dashed in (
        (ground.fences, BOARD_COLOURS.fence, shapes.FENCE_WIDTH, True),
        (ground.walls, BOARD_COLOURS.wall, shapes.WALL_WIDTH, False),
    ):
        if lines := _lines_in(segments, area):
            pixels = max(1.5, width * side_of(painter))
            if ground.picture:
                opacity, wider = (1, 3) if ground.is_being_drawn else (0.45, 1.5)
                painter.setPen(pen_of(painter, faded(BOARD_COLOURS.halo, opacity), pixels + wider))
                painter.drawLines(lines)
            painter.setPen(pen_of(painter, ink, pixels, dashed=dashed))
            painter.drawLines(lines)


def draw_label(
    painter: QPainter, zone: ZoneShape, *, on_picture: bool, over_fog: bool = False
) -> None:
    """Draw a zone's name in its middle, or just below it if it doesn't fit there."""
    side, box = side_of(painter), zone.label_box
    share, least, most = LABEL_SIZE
    face = QFont(font("strong"))
    face.setPixelSize(round(max(least, min(most, side * share))))
    sizes = QFontMetricsF(face)
    room = (box.width if zone.label_is_upright else box.height) * side
    name = " ".join(zone.name.split())
    name = sizes.elidedText(name, Qt.TextElideMode.ElideRight, max(room, WIDEST_LABEL * side))
    width = sizes.horizontalAdvance(name)
    is_outside = width > room and zone.label_is_upright
    with in_pixels(painter) as to_pixels:
        painter.translate(to_pixels.map(QPointF(*box.middle)))
        if is_outside:
            painter.translate(0, (box.height * side + sizes.height()) / 2 + 2)
        if not zone.label_is_upright:
            painter.rotate(-90)
        start = QPointF(-width / 2, (sizes.ascent() - sizes.descent()) / 2)
        if on_picture or is_outside:
            letters = QPainterPath()
            letters.addText(start, face, name)
            edge = QPen(faded(BOARD_COLOURS.halo, 0.85 if on_picture or over_fog else 0.5), 3)
            edge.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(letters, edge)
        painter.setFont(face)
        painter.setPen(colour(zone.ink))
        painter.drawText(start, name)


def _draw_hazard_sign(painter: QPainter, zone: ZoneShape) -> None:
    """Draw a dashed red edge inside a zone, and a warning sign in its first square."""
    box, inset = QRectF(*zone.box), 0.12
    painter.setPen(pen_of(painter, faded(BOARD_COLOURS.harm, 0.75), 1.5, dashed=True))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box.adjusted(inset, inset, -inset, -inset))
    with in_pixels(painter) as to_pixels:
        place = to_pixels.mapRect(QRectF(box.left() + 0.2, box.top() + 0.2, 0.7, 0.7)).toRect()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(BOARD_COLOURS.halo))
        painter.drawRoundedRect(place, 3, 3)
        draw_icon(painter, place, "triangle-exclamation", BOARD_COLOURS.harm, 0.75)


def _draw_party_start(painter: QPainter, square: tuple[int, int]) -> None:
    place = QRectF(*square, 1, 1)
    painter.setPen(pen_of(painter, BOARD_COLOURS.party_start, 1.5, dashed=True))
    painter.setBrush(faded(BOARD_COLOURS.halo, 0.5))
    painter.drawRoundedRect(place.adjusted(0.08, 0.08, -0.08, -0.08), 0.2, 0.2)
    with in_pixels(painter) as to_pixels:
        draw_icon(
            painter, to_pixels.mapRect(place).toRect(), "flag", BOARD_COLOURS.party_start, 0.45
        )


def draw_ground(
    painter: QPainter,
    ground: Ground,
    picture: MapImage | None,
    area: QRectF,
    *,
    labels: bool = True,
) -> None:
    """Draw the floor, picture, zones, grid, fences, walls, any `labels` and party start."""
    board, side = QRectF(*ground.box), side_of(painter)
    if not board.intersects(area):
        return
    painter.save()
    painter.setClipRect(board, Qt.ClipOperation.IntersectClip)
    painter.fillRect(board, colour(BOARD_COLOURS.floor))
    if picture and ground.picture:
        place = QRectF(*ground.picture.box)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        pixels = place.width() * side * painter.device().devicePixelRatio()
        painter.drawImage(place, picture.at_width(pixels))
    for zone in ground.zones:
        painter.fillRect(QRectF(*zone.box), faded(zone.fill, zone.opacity))
    if side >= LEAST_FOR_GRID:
        _draw_grid(painter, area & board)
    _draw_walls(painter, ground, area)
    near = area.adjusted(-WIDEST_LABEL / 2, -WIDEST_LABEL / 2, WIDEST_LABEL / 2, WIDEST_LABEL / 2)
    for zone in ground.zones:
        if zone.hazard and side >= LEAST_FOR_GRID and near.intersects(QRectF(*zone.box)):
            _draw_hazard_sign(painter, zone)
        if labels and side >= LEAST_FOR_LABELS and near.intersects(QRectF(*zone.label_box)):
            draw_label(painter, zone, on_picture=bool(ground.picture))
    if ground.party_start and near.contains(QPointF(*ground.party_start)):
        _draw_party_start(painter, ground.party_start)
    painter.restore()


def draw_door(painter: QPainter, door: DoorShape) -> None:
    """Draw a shut door as a bar, an open one as its two posts, and a locked one with a lock."""
    side = side_of(painter)
    line = QLineF(*door.segment.start, *door.segment.end)
    spans = ((0.0, 0.2), (0.8, 1.0)) if door.state == "open" else ((0.03, 0.97),)
    bars = [QLineF(line.pointAt(start), line.pointAt(end)) for start, end in spans]
    width = max(3, shapes.DOOR_WIDTH * side)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for ink, pixels in ((BOARD_COLOURS.wall, width + 2), (door.colour, width)):
        pen = pen_of(painter, ink, pixels)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(pen)
        painter.drawLines(bars)
    if door.state == "locked" and side >= LEAST_FOR_LOCKS:
        with in_pixels(painter) as to_pixels:
            place = QRect(0, 0, round(side * 0.52), round(side * 0.52))
            place.moveCenter(to_pixels.map(line.center()).toPoint())
            painter.setPen(QPen(colour(BOARD_COLOURS.halo), 1))
            painter.setBrush(colour(door.colour))
            painter.drawEllipse(place)
            draw_icon(painter, place, "lock", BOARD_COLOURS.halo, 0.6)


def draw_doors(painter: QPainter, ground: Ground, area: QRectF) -> None:
    """Draw the doors, cut off at the board's edge."""
    left, top, right, bottom = area.left() - 1, area.top() - 1, area.right() + 1, area.bottom() + 1
    painter.save()
    painter.setClipRect(QRectF(*ground.box), Qt.ClipOperation.IntersectClip)
    for door in ground.doors:
        (x1, y1), (x2, y2) = door.segment
        is_across = max(x1, x2) >= left and min(x1, x2) <= right
        if is_across and max(y1, y2) >= top and min(y1, y2) <= bottom:
            draw_door(painter, door)
    painter.restore()


@cached_by_identity
def _rectangles(boxes: Sequence[Box]) -> list[QRectF]:
    return [QRectF(*each) for each in boxes]


def draw_fog(painter: QPainter, fog: Sequence[Box], *, solid: bool = False) -> None:
    """Shade what is covered, or with `solid` blot it out."""
    if fog:
        # Smooth edges would leave a seam where two rectangles meet.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(BOARD_COLOURS.fog, 1 if solid else shapes.GM_FOG_OPACITY))
        painter.drawRects(_rectangles(fog))
