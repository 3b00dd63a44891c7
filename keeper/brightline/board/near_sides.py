"""The near side of a covered square that a wall or door cuts, which shows with its room."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import ceil, dist, floor
from typing import NamedTuple

from keeper.brightline.board.cutting import (
    WALLS_REMEMBERED,
    Polygon,
    clipped,
    is_on_the_grid,
    side,
    stretches,
)
from keeper.brightline.board.lines import WALL, Stretch, comes_between, middle_of
from keeper.brightline.board.shapes import full_rows, segments_of
from keeper.brightline.model.board import LIFTED, Board, Fog, Point, Segment, Square
from keeper.core.caching import Same

# In squares. Drawn maps set their doors a little into the wall.
_WALL_DEPTH = 0.05
_LEAST_AREA = 0.005


class NearSide(NamedTuple):
    """A square in two parts: a convex one that shows, and the pieces that don't."""

    shown: Polygon
    hidden: tuple[Polygon, ...]

    @property
    def edges(self) -> list[Segment]:
        return list(map(Segment, self.shown, (*self.shown[1:], *self.shown[:1])))

    @property
    def area(self) -> float:
        return sum(side(each, (0, 0)) for each in self.edges) / 2

    def touches(self, point: Point) -> bool:
        """Return whether a point is in the part that shows, or on its edge."""
        return all(side(each, point) >= -_WALL_DEPTH * dist(*each) for each in self.edges)


@lru_cache(maxsize=4)
def _lines_by_square(
    lines: tuple[str, ...], columns: int, rows: int
) -> dict[Square, list[Segment]]:
    """Return the parts of some lines that are in each square, or on its edge."""
    found = defaultdict(list)
    for segment in segments_of(lines):
        for each in stretches(segment, columns, rows):
            x, y = each.middle
            for square in {(floor(x), floor(y)), (ceil(x) - 1, ceil(y) - 1)}:
                found[square].append(each)
    return {square: sorted(each) for square, each in found.items()}


@lru_cache(maxsize=WALLS_REMEMBERED)
def _seen_from(beside: Square, square: Square, walls: tuple[Segment, ...]) -> NearSide | None:
    """Return what is on the near side of every wall, unless none hides the square's middle."""
    ends = middle_of(beside), middle_of(square)
    if not any(comes_between(Stretch.of(each.line, WALL), *ends) for each in walls):
        return None
    (left, top), eye = square, (beside[0] + 0.5, beside[1] + 0.5)
    shown: list[Point] = [(left, top), (left + 1, top), (left + 1, top + 1), (left, top + 1)]
    hidden = []
    for wall in walls:
        if abs(side(wall, eye)) < _WALL_DEPTH * dist(*wall):
            # There is no telling which side of it is the near one.
            return None
        start, end = wall if side(wall, eye) > 0 else wall[::-1]
        if not is_on_the_grid(wall) and len(behind := clipped(shown, Segment(end, start))) >= 3:
            hidden.append(tuple(behind))
        shown = clipped(shown, Segment(start, end))
    near = NearSide(tuple(shown), tuple(hidden))
    return near if near.area >= _LEAST_AREA else None


@lru_cache(maxsize=4)
def _near_sides(key: Same[Board], fog: Fog) -> dict[Square, NearSide]:
    board = key.value
    lines = (*board.walls, *(each.line for each in board.doors))
    walls = _lines_by_square(lines, board.columns, board.rows)

    def views_of(square: Square) -> Iterator[NearSide | None]:
        x, y = square
        for beside in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if board.has(beside) and fog.is_lifted(beside):
                yield _seen_from(beside, square, (*walls[square], *walls.get(beside, ())))

    found = {}
    for square, inside in walls.items():
        if all(map(is_on_the_grid, inside)) or not board.has(square) or fog.is_lifted(square):
            continue
        if views := [each for each in views_of(square) if each]:
            found[square] = max(views, key=lambda each: each.area)
    return dict(sorted(found.items()))


def near_sides(board: Board, fog: Fog | None) -> Mapping[Square, NearSide]:
    """Return the covered squares of which the players see the part before a wall or door."""
    return _near_sides(Same(board), fog) if fog else {}


def with_near_sides(board: Board, fog: Fog | None) -> tuple[Fog | None, tuple[Polygon, ...]]:
    """Return the fog to draw, without the squares that partly show, and their hidden pieces."""
    near = near_sides(board, fog)
    if not (fog and near):
        return fog, ()
    rows = [list(each) for each in full_rows(fog, board.columns, board.rows)]
    for column, row in near:
        rows[row][column] = LIFTED
    pieces = tuple(piece for each in near.values() for piece in each.hidden)
    return Fog(rows=tuple(map("".join, rows))), pieces
