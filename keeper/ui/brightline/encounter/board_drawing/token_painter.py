"""Draws tokens, with a painter whose unit is one square."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from math import ceil, floor, sqrt
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QFont, QImage, QPainter, QPen, QTransform

from keeper.brightline.board.shapes import BOARD_COLOURS
from keeper.brightline.model.board import Point, Square
from keeper.brightline.text.board_shapes import TokenShape
from keeper.ui.brightline.encounter.board_drawing.pens import PICKED, faded, in_pixels
from keeper.ui.widgets.icons import draw_icon
from keeper.ui.widgets.painted import CENTRE
from keeper.ui.widgets.portraits import thumbnail
from keeper.ui.widgets.theme import LIGHT, colour, font

# The room round a token for its rings, as a share of its width.
MARGIN = 0.3
# A token narrower than this many pixels has no room for its marks' figures.
LEAST_FOR_FIGURES = 17
# A token narrower than this has room for only one condition, and a copy's number replaces its M.
LEAST_FOR_ALL_MARKS = 28
UNSEEN_OPACITY, FAINT_OPACITY = 0.62, 0.3
# It draws part of a token, given the circle of its body.
Part = Callable[[QPainter, QRectF, TokenShape], None]


class Spot(NamedTuple):
    """Where a token is drawn, in squares."""

    token: TokenShape
    middle: Point
    # Its share of a whole token's width.
    share: float = 1

    @property
    def area(self) -> QRectF:
        """All that drawing it can touch."""
        reach = 0.5 + MARGIN + 0.1
        return QRectF(self.middle[0] - reach, self.middle[1] - reach, 2 * reach, 2 * reach)


def spots_of(tokens: Iterable[TokenShape]) -> list[Spot]:
    """Return each token's spot, in the same order. Those on one square share it out."""
    tokens = list(tokens)
    keys_on: dict[Square, list[int]] = defaultdict(list)
    for each in sorted(tokens, key=lambda token: token.key):
        keys_on[each.square].append(each.key)
    spots = []
    for each in tokens:
        keys = keys_on[each.square]
        across = ceil(sqrt(len(keys)))
        row, column = divmod(keys.index(each.key), across)
        # Two stand corner to corner, which leaves each more room.
        row = column if len(keys) == 2 else row
        share = min(1, 1.35 / across)
        step = (1 - share) / max(1, across - 1)
        left, top = each.square[0] + column * step, each.square[1] + row * step
        spots.append(Spot(each, (left + share / 2, top + share / 2), share))
    return spots


def _circle(middle: QPointF, width: float) -> QRectF:
    return QRectF(middle.x() - width / 2, middle.y() - width / 2, width, width)


def _draw_disc(painter: QPainter, place: QRectF, fill: str, edge: float = 0) -> None:
    painter.setPen(QPen(colour(BOARD_COLOURS.token_ring), edge) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(colour(fill))
    painter.drawEllipse(place)


def _draw_face(painter: QPainter, face: QRectF, token: TokenShape) -> None:
    """Draw the portrait or the emblem, which is grey and crossed out for someone who is Down."""
    _draw_disc(painter, face, LIGHT.muted if token.is_down else token.badge.colour)
    if portrait := thumbnail(token.portrait, token.badge.framing):
        if token.is_down:
            portrait = portrait.convertToFormat(QImage.Format.Format_Grayscale8)
        pixels = max(1, round(face.width() * painter.device().devicePixelRatio()))
        brush = QBrush(portrait.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation))
        scale = face.width() / pixels
        brush.setTransform(QTransform(scale, 0, 0, scale, face.left(), face.top()))
        painter.setBrush(brush)
        painter.drawEllipse(face)
    else:
        ink = LIGHT.resisted if token.is_down else BOARD_COLOURS.emblem
        draw_icon(painter, face.toAlignedRect(), token.badge.emblem, ink, 0.56)
    if token.is_down:
        inset = face.width() * 0.28
        cross = face.adjusted(inset, inset, -inset, -inset)
        painter.setPen(QPen(colour(BOARD_COLOURS.emblem), inset / 2.4, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(cross.topLeft(), cross.bottomRight())
        painter.drawLine(cross.topRight(), cross.bottomLeft())


def _draw_body(painter: QPainter, body: QRectF, token: TokenShape) -> None:
    """Draw the face in its ring, which is amber on their turn and dashed while they are unseen."""
    ring = max(1.5, body.width() * (0.11 if token.has_turn else 0.08))
    ink = BOARD_COLOURS.turn_ring if token.has_turn else BOARD_COLOURS.token_ring
    face = body.adjusted(ring, ring, -ring, -ring)
    if token.is_unseen:
        painter.setOpacity(UNSEEN_OPACITY)
        _draw_face(painter, face.adjusted(-ring / 2, -ring / 2, ring / 2, ring / 2), token)
        painter.setOpacity(1)
        pen = QPen(colour(ink), ring, c=Qt.PenCapStyle.FlatCap)
        pen.setDashPattern([1.8, 1.3])
        painter.setPen(pen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(body.adjusted(ring / 2, ring / 2, -ring / 2, -ring / 2))
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(BOARD_COLOURS.wall, 0.35))
    painter.drawEllipse(body.adjusted(-0.8, -0.4, 0.8, 1.6))
    _draw_disc(painter, body, ink)
    _draw_face(painter, face, token)


def _draw_figure(painter: QPainter, place: QRectF, text: str, ink: str) -> None:
    face = QFont(font("figure"))
    face.setPixelSize(max(1, round(place.height() * (0.85 if len(text) < 3 else 0.6))))
    painter.setFont(face)
    painter.setPen(colour(ink))
    painter.drawText(place.translated(0, -place.height() / 20), CENTRE, text)


def _draw_number(painter: QPainter, place: QRectF, number: str) -> None:
    """Draw a copy's number on a white square, which is nothing like Dinged's red disc."""
    painter.setPen(QPen(colour(BOARD_COLOURS.wall), 1))
    painter.setBrush(colour(BOARD_COLOURS.halo))
    painter.drawRect(place)
    _draw_figure(painter, place, number, BOARD_COLOURS.wall)


def _draw_marks(painter: QPainter, body: QRectF, token: TokenShape) -> None:
    """Draw Dinged at the top right, conditions at the top left, and Mook and the number below.

    They keep to the corners of the token's own square, so they never cover a neighbour's.
    """
    has_room, has_all = body.width() >= LEAST_FOR_FIGURES, body.width() >= LEAST_FOR_ALL_MARKS
    width = max(body.width() * 0.34, min(11, body.width() * 0.48))
    edge = max(0.8, width / 14)
    reach = (body.width() - width - max(1.5, edge)) / 2

    def corner(across: float, down: float) -> QRectF:
        return _circle(body.center() + QPointF(across, down) * reach, width)

    def mark(across: float, down: float, fill: str) -> QRectF:
        _draw_disc(painter, place := corner(across, down), fill, edge)
        return place

    if has_room and token.number:
        _draw_number(painter, corner(1, 1), token.number)
    if token.is_down:
        return
    if has_room and token.is_mook and (has_all or not token.number):
        _draw_figure(painter, mark(-1, 1, LIGHT.muted), "M", BOARD_COLOURS.emblem)
    for at, icon in reversed(list(enumerate(token.icons[: 2 if has_all else 1]))):
        is_harm = at == 0 and bool(token.harm)
        place = mark(-1, at - 1, BOARD_COLOURS.harm if is_harm else BOARD_COLOURS.condition)
        if has_room:
            draw_icon(painter, place.toAlignedRect(), icon, BOARD_COLOURS.emblem, 0.56)
    if token.dinged_mark:
        place = mark(1, -1, BOARD_COLOURS.harm)
        if has_room:
            _draw_figure(painter, place, token.dinged_mark, BOARD_COLOURS.emblem)


def _draw_selected_body(painter: QPainter, body: QRectF, token: TokenShape) -> None:
    ring = max(2, body.width() * 0.07)
    painter.setPen(QPen(colour(PICKED), ring))
    painter.drawEllipse(_circle(body.center(), body.width() + ring + 1))
    _draw_body(painter, body, token)


@lru_cache(maxsize=400)
def _image_of(draw: Part, token: TokenShape, width: int, ratio: float) -> QImage:
    """Return part of a token that is `width` pixels across, with a clear margin round it."""
    margin = ceil(width * MARGIN)
    side = ceil((width + 2 * margin) * ratio)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter, QRectF(margin, margin, width, width), token)
    return image


def _whole_width(side: float) -> float:
    """Return the width in pixels of a token that has a square of that side to itself."""
    return floor(side)


def draw_halo(painter: QPainter, spot: Spot, ink: str) -> None:
    """Draw a ring just outside a token. It goes underneath the tokens."""
    with in_pixels(painter) as to_pixels:
        width = _whole_width(to_pixels.m11()) * spot.share
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(colour(ink), max(4, width * 0.14)))
        painter.drawEllipse(_circle(to_pixels.map(QPointF(*spot.middle)), width + 2))


def _has_marks(token: TokenShape) -> bool:
    return bool(token.dinged_mark or token.icons or token.is_mook or token.number)


def draw_spots(
    painter: QPainter,
    spots: Sequence[Spot],
    selected: Collection[int] = (),
    faint: Collection[int] = (),
) -> None:
    """Draw tokens at their spots, and then their marks, so that no neighbour covers one.

    Those whose keys are in `selected` are ringed, and those in `faint` are nearly clear.
    """
    parts: list[tuple[Part, Spot]] = [
        (_draw_selected_body if each.token.key in selected else _draw_body, each) for each in spots
    ]
    parts += [(_draw_marks, each) for each in spots if _has_marks(each.token)]
    with in_pixels(painter) as to_pixels:
        side, left, top = to_pixels.m11(), to_pixels.dx(), to_pixels.dy()
        ratio = painter.device().devicePixelRatio()
        whole = _whole_width(side)
        for draw, (token, (across, down), share) in parts:
            width = max(3, round(whole * share))
            reach = width / 2 + ceil(width * MARGIN)
            painter.setOpacity(FAINT_OPACITY if token.key in faint else 1)
            painter.drawImage(
                round(left + across * side - reach),
                round(top + down * side - reach),
                _image_of(draw, token, width, ratio),
            )


def draw_tokens(painter: QPainter, tokens: Iterable[TokenShape]) -> None:
    """Draw all of those tokens, with none selected."""
    draw_spots(painter, spots_of(tokens))
