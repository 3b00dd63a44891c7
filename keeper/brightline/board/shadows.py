"""The parts of lifted squares that lie behind a wall, and so belong to a room still in the fog."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import filterfalse, product
from math import floor

from keeper.brightline.board.cutting import (
    WALLS_REMEMBERED,
    Polygon,
    clipped,
    is_on_the_grid,
    side,
    stretches,
)
from keeper.brightline.board.lifted_part import (
    Rows,
    is_lifted,
    rows_of,
)
from keeper.brightline.board.shapes import segments_of
from keeper.brightline.model.board import COVERED, Board, Fog, Point, Segment, Square
from keeper.core.caching import Same

# A square's middle that is nearer than this to a wall is taken to be on it.
_ON_THE_WALL = 0.01


def _covered_middles(square: Square, rows: Rows) -> tuple[Point, ...]:
    """Return the middle of each covered square that touches this one."""
    column, row = square
    return tuple(
        (x + 0.5, y + 0.5)
        for x, y in product(range(column - 1, column + 2), range(row - 1, row + 2))
        if 0 <= y < len(rows) and rows[y][x : x + 1] == COVERED
    )


@lru_cache(maxsize=WALLS_REMEMBERED)
def _shadow(wall: Segment, square: Square, covered: tuple[Point, ...]) -> Polygon:
    """Return what a stretch of wall hides of its square from the middle, if fog lies that way."""
    left, top = square
    middle = left + 0.5, top + 0.5
    length = abs(wall.end[0] - wall.start[0]) + abs(wall.end[1] - wall.start[1])
    is_on_it = abs(side(wall, middle)) < _ON_THE_WALL * length
    # Turn the wall so that its far side is the positive one.
    nearness = -sum(side(wall, each) for each in covered) if is_on_it else side(wall, middle)
    if nearness > 0:
        wall = Segment(wall.end, wall.start)
    if not any(side(wall, each) > 0 for each in covered):
        return ()
    part = clipped([(left, top), (left + 1, top), (left + 1, top + 1), (left, top + 1)], wall)
    if not is_on_it:
        part = clipped(clipped(part, Segment(wall.start, middle)), Segment(middle, wall.end))
    return tuple(part)


def _each_shadow(board: Board, rows: Rows) -> Iterator[Polygon]:
    shut = (Segment.of(e.line) for e in board.doors if e.state != "open" and not e.see_through)
    for wall in filterfalse(is_on_the_grid, (*segments_of(board.walls), *shut)):
        for each in stretches(wall, board.columns, board.rows):
            square = floor(each.middle[0]), floor(each.middle[1])
            if is_lifted(rows, square) and (covered := _covered_middles(square, rows)):
                yield _shadow(each, square, covered)


@lru_cache(maxsize=4)
def _shadows(key: Same[Board], fog: Fog) -> tuple[Polygon, ...]:
    found = _each_shadow(key.value, rows_of(key.value, fog))
    return tuple(each for each in found if len(each) >= 3)


def shadows_of(board: Board, fog: Fog | None) -> tuple[Polygon, ...]:
    """Return the shapes to draw as fog too, where a wall cuts a square at the edge of the fog."""
    return _shadows(Same(board), fog) if fog else ()
