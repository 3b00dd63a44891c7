"""The part of a board that the fog has left, with no trace of the rest."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import ceil, floor

from keeper.brightline.board.cutting import WALLS_REMEMBERED, stretches
from keeper.brightline.board.near_sides import NearSide, near_sides
from keeper.brightline.board.shapes import Box, box_of, full_rows, segments_of
from keeper.brightline.model.board import (
    LIFTED,
    MOST_DOORS,
    MOST_WALLS,
    Board,
    Door,
    Fog,
    Point,
    Segment,
    Square,
    Zone,
)
from keeper.core.caching import Same

# A string for each row of a board, with a character for each square.
Rows = Sequence[str]


def rows_of(board: Board, fog: Fog | None) -> tuple[str, ...]:
    """Return a character for each square of a board. With no fog, every one is lifted."""
    if fog is None:
        return (LIFTED * board.columns,) * board.rows
    return full_rows(fog, board.columns, board.rows)


def is_lifted(rows: Rows, square: Square) -> bool:
    """Return whether a square is on the board and lifted."""
    column, row = square
    return 0 <= row < len(rows) and 0 <= column < len(rows[row]) and rows[row][column] == LIFTED


def lifted_box(rows: Rows, within: Box) -> Box | None:
    """Return the smallest rectangle round the lifted squares of an area, or None if it has none."""
    left, top, right, bottom = map(int, (within.left, within.top, within.right, within.bottom))
    spans = [
        (at, row.find(LIFTED, left, right), row.rfind(LIFTED, left, right) + 1)
        for at, row in enumerate(rows[top:bottom], top)
        if LIFTED in row[left:right]
    ]
    if not spans:
        return None
    downs, starts, ends = zip(*spans, strict=True)
    return Box(min(starts), downs[0], max(ends) - min(starts), downs[-1] + 1 - downs[0])


@lru_cache(maxsize=WALLS_REMEMBERED)
def _line_of(start: Point, end: Point) -> str:
    return Segment(start, end).line


def _borders_lifted(point: Point, rows: Rows) -> bool:
    """Return whether a point is in a lifted square, or on its edge."""
    x, y = point
    return is_lifted(rows, (floor(x), floor(y))) or is_lifted(rows, (ceil(x) - 1, ceil(y) - 1))


def _is_near_lifted(segment: Segment, rows: Rows) -> bool:
    """Return whether any square within one of those round a segment is lifted."""
    (x1, y1), (x2, y2) = segment
    left, right = max(0, ceil(min(x1, x2)) - 2), max(0, floor(max(x1, x2)) + 2)
    top, bottom = max(0, ceil(min(y1, y2)) - 2), max(0, floor(max(y1, y2)) + 2)
    return any(LIFTED in row[left:right] for row in rows[top:bottom])


def _lifted_lines(segment: Segment, rows: Rows, near: Mapping[Square, NearSide]) -> list[str]:
    """Return the parts of a segment that are in or beside lifted squares, as saved lines.

    Each runs from left to right, so that none tells which way the whole was drawn.
    """
    if not _is_near_lifted(segment, rows):
        return []
    parts: list[Segment] = []
    is_joined = False
    for each in stretches(segment, len(rows[0]), len(rows)):
        x, y = each.middle
        part = near.get((floor(x), floor(y)))
        is_shown = _borders_lifted((x, y), rows) or bool(part and part.touches((x, y)))
        if is_shown:
            parts.append(Segment(parts.pop().start, each.end) if is_joined else each)
        is_joined = is_shown
    return [_line_of(*each) for each in parts]


@lru_cache(maxsize=4)
def _lifted_walls(
    lines: tuple[str, ...], rows: tuple[str, ...], near: tuple[tuple[Square, NearSide], ...]
) -> list[str]:
    """Return the lifted parts of walls or fences, in an order that tells nothing of the rest."""
    by_square = dict(near)
    parts = {part for each in segments_of(lines) for part in _lifted_lines(each, rows, by_square)}
    return sorted(parts)[:MOST_WALLS]


def _lifted_doors(doors: Sequence[Door], rows: Rows, near: Mapping[Square, NearSide]) -> list[Door]:
    """Return the doors beside lifted squares, with the locked ones merely shut."""
    parts = {
        (line, "open" if each.state == "open" else "shut", each.see_through)
        for each in doors
        for line in _lifted_lines(Segment.of(each.line), rows, near)
    }
    return [
        Door.model_validate({"line": line, "state": state, "see_through": see_through})
        for line, state, see_through in sorted(parts)[:MOST_DOORS]
    ]


def _lifted_zones(zones: Sequence[Zone], rows: Rows) -> Iterator[Zone]:
    """Yield each zone that has lifted squares, shrunk to fit round them and with no hazard."""
    for each in zones:
        if box := lifted_box(rows, box_of(each)):
            left, top, width, height = map(int, box)
            yield Zone(
                name=each.name, corner=(left, top), columns=width, rows=height, colour=each.colour
            )


@lru_cache(maxsize=4)
def _lifted_part(key: Same[Board], fog: Fog | None) -> tuple[Board, Fog | None]:
    board = key.value
    rows, near = rows_of(board, fog), near_sides(board, fog)
    part = Board(
        columns=board.columns,
        rows=board.rows,
        walls=tuple(_lifted_walls(board.walls, rows, tuple(near.items()))),
        fences=tuple(_lifted_walls(board.fences, rows, tuple(near.items()))),
        doors=tuple(_lifted_doors(board.doors, rows, near)),
        zones=tuple(_lifted_zones(board.zones, rows)),
    )
    return part, Fog(rows=rows) if fog else None


def lifted_part(board: Board, fog: Fog | None) -> tuple[Board, Fog | None]:
    """Return the board as the players know it, and its fog. Asking again gives the same objects.

    It has no picture, since that shows the whole map. `players_picture` gives their part of that.
    """
    return _lifted_part(Same(board), fog)
