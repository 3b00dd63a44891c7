"""The middle of the player view: whoever is up, a moment, the deeds and what the GM shows."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, cos, pi, sin

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPolygonF

from keeper.brightline.text.fight_moments import Moment
from keeper.brightline.text.player_view import PlayerViewRow, ShownClock, ShownPortrait
from keeper.ui.brightline.encounter.player_drawing.lettering import (
    draw_fitted,
    draw_line,
    sized,
    wrapped,
)
from keeper.ui.brightline.encounter.player_drawing.seats import draw_face
from keeper.ui.widgets.icons import draw_icon
from keeper.ui.widgets.painted import CENTRE, draw_box
from keeper.ui.widgets.pictures import stored_picture
from keeper.ui.widgets.theme import colour

CLOCKS_IN_A_ROW = 3
MOST_CLOCK_ROWS = 3
BRIGHT_DEEDS = 2
RAYS = 18
_MOMENT_ICONS = {"down": "angles-down", "victory": "trophy", "defeat": "heart-crack"}


def _draw_panel(painter: QPainter, area: QRect, tint: str, unit: int) -> QPainterPath:
    """Draw a rounded panel that fades from a colour into the dark, and return its outline."""
    fade = QLinearGradient(area.topLeft(), area.bottomRight())
    fade.setColorAt(0, colour(tint))
    fade.setColorAt(0.6, colour("header_raised"))
    outline = QPainterPath()
    outline.addRoundedRect(QRectF(area), unit / 2, unit / 2)
    painter.fillPath(outline, fade)
    return outline


def _square_and_words(area: QRect) -> tuple[QRect, QRect]:
    """Return a square at the panel's left, and the place for words beside it."""
    side = int(min(area.height() * 0.76, area.width() * 0.32))
    gap = side // 7
    square = QRect(area.left() + gap, area.center().y() - side // 2, side, side)
    left = square.right() + gap
    return square, QRect(left, square.top(), area.right() - gap - left, side)


def _band(area: QRect, top: float, height: float) -> QRect:
    """Return a strip across an area. Its top and height are shares of the area's height."""
    whole = area.height()
    return QRect(area.left(), area.top() + int(whole * top), area.width(), int(whole * height))


def draw_turn(painter: QPainter, area: QRect, seats: Sequence[PlayerViewRow], unit: int) -> None:
    """Draw whoever is up, large, with their conditions and who follows them."""
    seat = next((each for each in seats if each.has_turn), None)
    if seat is None:
        return
    _draw_panel(painter, area, seat.badge.colour or "header_line", unit)
    square, words = _square_and_words(area)
    rim = max(1, square.width() // 70)
    ring = square.adjusted(-rim, -rim, rim, rim)
    draw_box(painter, ring, "accent", radius=int(ring.width() / (8 if seat.portrait else 4.5)))
    draw_face(painter, square, seat.portrait, seat.badge)
    if not seat.state:
        words.translate(0, words.height() // 10)
    draw_line(painter, _band(words, 0.06, 0.13), "Up now", "heading", "accent")
    draw_line(painter, _band(words, 0.18, 0.38), seat.name, "title", "on_header")
    draw_fitted(painter, _band(words, 0.58, 0.24), seat.state, "on_header", words.height() * 0.12)
    if after := next((each for each in seats if each.is_next), None):
        place = _band(words, 0.82 if seat.state else 0.62, 0.12)
        draw_line(painter, place, f"Next is {after.name}.", "body", "on_colour")


def _around(middle: QPointF, radius: float, turns: float) -> QPointF:
    """Return the point at that distance, and that share of a turn clockwise from the top."""
    return middle + QPointF(sin(2 * pi * turns), -cos(2 * pi * turns)) * radius


def _draw_rays(painter: QPainter, outline: QPainterPath, middle: QPointF, reach: float) -> None:
    """Draw faint rays from a point, inside an outline."""
    glow = QColor(colour("on_header"))
    glow.setAlphaF(0.06)
    painter.save()
    painter.setClipPath(outline)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    for at in range(RAYS):
        edges = (_around(middle, reach, (at + half) / RAYS) for half in (0, 0.5))
        painter.drawPolygon(QPolygonF([middle, *edges]))
    painter.restore()


def draw_moment(painter: QPainter, area: QRect, moment: Moment, unit: int, grown: float) -> None:
    """Draw a moment. Its rays and badge have `grown` from 0 to 1, but its words never wait."""
    tint = "header_line" if moment.is_good_for_heroes else "header_down"
    outline = _draw_panel(painter, area, tint, unit)
    square, words = _square_and_words(area)
    middle = QRectF(square).center()
    _draw_rays(painter, outline, middle, (area.width() + area.height()) * grown)
    ink = "accent" if moment.is_good_for_heroes else "on_header"
    radius = square.height() * (0.4 + 0.15 * grown)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(ink))
    painter.drawPolygon(QPolygonF([_around(middle, radius, at / 6) for at in range(6)]))
    if icon := _MOMENT_ICONS.get(moment.kind):
        draw_icon(painter, square, icon, "on_accent", 0.48)
    else:
        draw_line(painter, _band(square, 0.18, 0.6), "20", "title", "on_accent", align=CENTRE)
    draw_line(painter, _band(words, 0.04, 0.48), moment.title.upper(), "title", ink)
    draw_fitted(painter, _band(words, 0.56, 0.48), moment.sentence, "on_header", unit * 1.5)


def draw_deeds(painter: QPainter, area: QRect, latest_first: Sequence[str], unit: int) -> None:
    """Draw as many of the latest deeds as fit, in the order in which they happened."""
    lines, room = [], area.height()
    for at, text in enumerate(latest_first):
        is_bright = at < BRIGHT_DEEDS
        face = sized("strong", unit * 1.25) if is_bright else sized("body", unit * 1.05)
        layout, height = wrapped(text, face, area.width())
        if height > room:
            break
        room -= height + unit // 4
        lines.append((layout, height, "on_header" if is_bright else "header_muted"))
    if latest_first and not lines:
        draw_fitted(painter, area, latest_first[0], "on_header", unit * 1.25)
    top = area.top()
    for layout, height, ink in reversed(lines):
        painter.setPen(colour(ink))
        layout.draw(painter, QPointF(area.left(), top))
        top += height + unit // 4


def draw_clocks(painter: QPainter, area: QRect, clocks: Sequence[ShownClock], unit: int) -> int:
    """Draw the clocks along the top of the area, and return the height that they took."""
    if not clocks:
        return 0
    columns = max(min(len(clocks), CLOCKS_IN_A_ROW), ceil(len(clocks) / MOST_CLOCK_ROWS))
    width, height = (area.width() + unit) // columns, unit * 14 // 5
    for at, clock in enumerate(clocks):
        row, column = divmod(at, columns)
        cell = QRect(area.left() + column * width, area.top() + row * height, width - unit, height)
        draw_line(painter, _band(cell, 0, 0.55), clock.text, "strong", "on_header")
        track = _band(cell, 0.62, 0.16)
        draw_box(painter, track, "header_line", radius=track.height() // 2)
        track.setWidth(round(track.width() * clock.spent))
        draw_box(painter, track, "accent", radius=track.height() // 2)
    return ceil(len(clocks) / columns) * height


def draw_passage(painter: QPainter, area: QRect, text: str, unit: int) -> None:
    """Draw read-aloud text, as large as lets all of it fit."""
    _draw_panel(painter, area, "header_raised", unit)
    margin = 2 * unit
    room = area.adjusted(margin, unit, -margin, -unit)
    place = draw_fitted(painter, room, text, "on_header", unit * 2.2, centred=True)
    rule = QRect(place.left() - unit, place.top(), max(2, unit // 5), place.height())
    draw_box(painter, rule, "accent", radius=unit // 10)


def draw_picture(painter: QPainter, area: QRect, picture: QImage) -> None:
    """Draw the whole of a picture, as large as fits."""
    size = picture.size().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio)
    place = QRect(area.topLeft(), size)
    place.moveCenter(area.center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(place, picture)


def draw_shown_portrait(painter: QPainter, area: QRect, shown: ShownPortrait, unit: int) -> None:
    """Draw a portrait uncropped, or else the emblem, above any name."""
    _draw_panel(painter, area, shown.badge.colour or "header_line", unit)
    room = area.adjusted(unit, unit, -unit, -unit)
    if shown.name:
        draw_line(painter, _band(room, 0.83, 0.18), shown.name, "title", "on_header", align=CENTRE)
        room = _band(room, 0, 0.81)
    if picture := stored_picture(shown.portrait):
        draw_picture(painter, room, picture)
    else:
        side = min(room.width(), room.height())
        square = QRect(room.center().x() - side // 2, room.center().y() - side // 2, side, side)
        draw_face(painter, square, "", shown.badge)
