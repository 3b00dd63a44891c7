"""The combatants: in turn order during a fight, and side by side outside one."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRect

from keeper.brightline.text.player_view import PlayerViewRow
from keeper.core.appearance import Badge
from keeper.ui.brightline.encounter.player_drawing.lettering import draw_line, sized, wrapped
from keeper.ui.brightline.play.status_marks import draw_star
from keeper.ui.widgets.painted import CENTRE, draw_box
from keeper.ui.widgets.pictures import STORED_SIDE
from keeper.ui.widgets.portraits import draw_portrait, thumbnail
from keeper.ui.widgets.theme import colour

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter, QTextLayout

FEWEST_ROWS = 8
MOST_ROWS = 16
MOST_IN_ONE_COLUMN = 12
MOST_COLUMNS = 3
MOST_STARS = 5
# Below this size in pixels, a tile can't be read.
LEAST_WIDTH, LEAST_HEIGHT = 130, 28
# The share of the window's width that the order takes, by its number of columns.
_ORDER_SHARES = {1: 0.26, 2: 0.38, 3: 0.5}
_THUMBNAIL_SIDE = 200
# The size of conditions that take several lines, as a share of a plain tile's height.
_WRAPPED_TYPE = 0.29
# On one line they shrink no further than this, and are then cut.
_LEAST_SHRUNK = 0.88
# Beside a board it has one narrow column, so that the board is large and never changes size.
SHARE_BESIDE_A_BOARD = 0.2


def draw_face(painter: QPainter, area: QRect, portrait: str, badge: Badge) -> None:
    """Draw a portrait or an emblem in a square of any size."""
    side = STORED_SIDE if area.height() > _THUMBNAIL_SIDE else _THUMBNAIL_SIDE
    draw_portrait(painter, area, thumbnail(portrait, badge.framing, side), badge)


def _columns_for(count: int) -> int:
    return 1 if count <= MOST_IN_ONE_COLUMN else min(MOST_COLUMNS, max(2, ceil(count / MOST_ROWS)))


def order_share(seats: Sequence[PlayerViewRow]) -> float:
    """Return the share of the window's width that these seats take in turn order."""
    return _ORDER_SHARES[_columns_for(len(seats))]


def _state_of(seat: PlayerViewRow) -> str:
    return seat.state if seat.has_turn else seat.detail


def _wrapped_state(seat: PlayerViewRow, width: int, height: int) -> tuple[QTextLayout, int]:
    """Return a tile's conditions in lines, and how much taller than `height` they make it."""
    face = sized("body", height * _WRAPPED_TYPE)
    layout, tall = wrapped(_state_of(seat), face, width - height - max(2, height // 11))
    return layout, tall - tall // max(1, layout.lineCount())


def _draw_seat(painter: QPainter, area: QRect, seat: PlayerViewRow, more: int) -> None:
    """Draw one combatant's tile, which reaches `more` below the area for their conditions."""
    ground, ink, quiet = "header_raised", "on_header", "header_muted"
    if seat.has_turn:
        ground, ink, quiet = "accent", "on_accent", "on_accent"
    elif seat.is_down:
        ground, quiet = "header_down", "on_header"
    height = area.height()
    tile = area.adjusted(0, 0, 0, more)
    draw_box(painter, tile, ground, "header_muted" if seat.is_next else "", radius=height // 7)
    inset = max(2, height // 11)
    side = height - 2 * inset
    face = QRect(area.left() + inset, area.top() + inset, side, side)
    draw_face(painter, face, seat.portrait, seat.badge)
    name = QRect(area.left() + height, face.top(), area.width() - height - inset, side * 3 // 5)
    if more:
        painter.setPen(colour(quiet))
        _wrapped_state(seat, area.width(), height)[0].draw(painter, QPointF(name.bottomLeft()))
    elif below := _state_of(seat):
        rest = QRect(name.left(), name.bottom() + 1, name.width(), side * 9 // 20)
        draw_line(painter, rest, below, "body", quiet, least=_LEAST_SHRUNK)
    else:
        name.setHeight(side * 4 // 5)
        name.moveTop(face.top() + side // 12)
    star = side * 3 // 10
    for _ in range(min(seat.shine, MOST_STARS, name.width() // max(1, 4 * star))):
        place = QRect(name.right() - star, name.center().y() - star // 2, star, star)
        draw_star(painter, place, ink if seat.has_turn else "accent")
        name.setRight(place.left() - 2)
    draw_line(painter, name, seat.name, "title", ink)


def _from_the_turn(seats: Sequence[PlayerViewRow]) -> list[PlayerViewRow]:
    """Return the seats in the order in which they act, starting with whoever is up."""
    turn = next((at for at, each in enumerate(seats) if each.has_turn), 0)
    return [*seats[turn:], *seats[:turn]]


def draw_order(
    painter: QPainter, area: QRect, seats: Sequence[PlayerViewRow], most_columns: int = MOST_COLUMNS
) -> None:
    """Draw the turn order down one to three columns. If it is too long, draw who acts soonest."""
    columns = max(1, min(_columns_for(len(seats)), most_columns, area.width() // LEAST_WIDTH))
    most_rows = max(1, min(MOST_ROWS, area.height() // LEAST_HEIGHT))
    if (beyond := len(seats) - columns * most_rows) > 0:
        area = area.adjusted(0, 0, 0, -LEAST_HEIGHT // 2)
        foot = QRect(area.left(), area.bottom(), area.width(), LEAST_HEIGHT * 2 // 3)
        draw_line(painter, foot, f"and {beyond} more", "body", "header_muted")
        seats = _from_the_turn(seats)[:-beyond]
    rows = max(min(FEWEST_ROWS, most_rows), ceil(len(seats) / columns))
    # In a narrow window, tall tiles would leave no room for the names.
    height = min(area.height() // rows, area.width() // columns * 3 // 10)
    gap = max(2, height // 10)
    width = (area.width() + gap) // columns
    for column in range(columns):
        in_column = seats[column * rows : (column + 1) * rows]
        tile = QRect(area.left() + column * width, area.top(), width - gap, height - gap)
        spare = area.height() - len(in_column) * height
        for seat in in_column:
            more = _wrapped_state(seat, tile.width(), tile.height())[1]
            more = more if more <= spare else 0
            _draw_seat(painter, tile, seat, more)
            tile.translate(0, height + more)
            spare -= more


def _draw_standing(painter: QPainter, area: QRect, seat: PlayerViewRow) -> None:
    """Draw a large portrait with the name, conditions and Shine below it."""
    width = area.width()
    side = width * 4 // 5
    draw_face(
        painter, QRect(area.left() + width // 10, area.top(), side, side), seat.portrait, seat.badge
    )
    line = QRect(
        area.left() + width // 40, area.top() + side + width // 30, width * 19 // 20, width // 5
    )
    draw_line(painter, line, seat.name, "title", "on_header", align=CENTRE)
    line = QRect(line.left(), line.bottom(), line.width(), width // 8)
    if seat.state:
        draw_line(painter, line, seat.state, "body", "header_muted", align=CENTRE)
        line.translate(0, line.height())
    stars, star = min(seat.shine, MOST_STARS), width // 10
    left = line.center().x() - stars * star // 2
    for at in range(stars):
        draw_star(painter, QRect(left + at * star, line.top() + star // 4, star, star), "accent")


def draw_company(painter: QPainter, area: QRect, seats: Sequence[PlayerViewRow]) -> None:
    """Draw everyone side by side, in as many rows as makes them largest."""
    tallness = 1.36

    def width_in(columns: int) -> int:
        rows = ceil(len(seats) / columns)
        return int(min(area.width() / max(4, columns), area.height() / rows / tallness))

    columns = max(range(len(seats), 0, -1), key=width_in)
    rows = [seats[at : at + columns] for at in range(0, len(seats), columns)]
    width = width_in(columns)
    height = int(width * tallness)
    top = area.center().y() - len(rows) * height // 2
    for down, row in enumerate(rows):
        left = area.center().x() - len(row) * width // 2
        for across, seat in enumerate(row):
            cell = QRect(left + across * width, top + down * height, width, height)
            _draw_standing(painter, cell, seat)
