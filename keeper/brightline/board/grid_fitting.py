"""Fitting a board's grid to the squares in its picture.

A grid is tried out in the board's present squares. Only `with_grid` changes the board.
"""

import re
from math import ceil, dist, floor, remainder
from typing import NamedTuple

from keeper.brightline.board.drawing import SHORTEST_LINE, spanning
from keeper.brightline.model.board import (
    COVERED,
    LIFTED,
    LONGEST_SIDE,
    Board,
    Fog,
    MapPicture,
    Point,
    Segment,
    Square,
    Zone,
)
from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.core.errors import KeeperError

# Along a picture's longer side, when its name gives no size.
USUAL_SQUARES = 30
# A size in a name is believed if it gives squares that are this nearly square.
_MOST_STRETCH = 1.04
_SIZE_IN_NAME = re.compile(r"(?<![0-9])([0-9]{1,3}) ?[x×] ?([0-9]{1,3})(?![0-9])", re.IGNORECASE)
_FURTHEST = 9_999
# Scaling a picture down can leave this much of a square over.
_SLIVER = 0.03


class Grid(NamedTuple):
    """A grid of squares: a point where two of its lines cross, and the side of a square."""

    crossing: Point = (0, 0)
    side: float = 1


def size_in_name(name: str, width: int, height: int) -> tuple[int, int] | None:
    """Return the columns and rows in a name such as "Docks 30x20", if they suit the pixels."""
    for found in _SIZE_IN_NAME.finditer(name):
        a, b = int(found[1]), int(found[2])
        if not (1 < a <= LONGEST_SIDE and 1 < b <= LONGEST_SIDE):
            continue
        for columns, rows in ((a, b), (b, a)):
            if 1 / _MOST_STRETCH < (width / columns) / (height / rows) < _MOST_STRETCH:
                return columns, rows
    return None


def board_on_picture(stored_as: str, width: int, height: int, file_name: str) -> Board:
    """Return a board that is a picture of so many pixels, under a first guess at its grid."""
    scale = USUAL_SQUARES / max(width, height)
    columns, rows = size_in_name(file_name, width, height) or (width * scale, height * scale)
    picture = MapPicture(name=stored_as, columns=columns, rows=rows)
    return Board(columns=max(1, round(columns)), rows=max(1, round(rows)), picture=picture)


def grid_over(a: Point, b: Point, squares: int) -> Grid:
    """Return the grid that has so many squares along the longer side of a drag from a to b."""
    return Grid(a, max(abs(a[0] - b[0]), abs(a[1] - b[1])) / squares)


def grid_across(picture: MapPicture, squares: int) -> Grid:
    """Return the grid that has so many squares across the whole picture."""
    return Grid(picture.corner, picture.columns / squares)


def tidied(picture: MapPicture, grid: Grid, squares: int, within: float) -> Grid:
    """Return a grid that fills the picture with whole squares, if a dragged one is as good as that.

    Most maps are cut on their grid, and no hand drags to the pixel. The drag was over so many
    squares, and each of its ends may be out by `within`.
    """
    about = round(picture.columns / grid.side)
    for columns in sorted(range(max(1, about - 3), about + 4), key=lambda n: abs(n - about)):
        corner, side = grid_across(picture, columns)
        x, y = (
            edge + round((dragged - edge) / side) * side
            for dragged, edge in zip(grid.crossing, corner, strict=True)
        )
        is_whole = abs(remainder(picture.rows / side, 1)) < _SLIVER
        is_as_long = abs(side - grid.side) * squares <= 1.5 * within
        if is_whole and is_as_long and dist((x, y), grid.crossing) <= within:
            return Grid((x, y), side)
    return grid


def far_crossing(picture: MapPicture, grid: Grid) -> tuple[int, int]:
    """Return how many squares across and down from its own the grid's furthest crossing is."""

    def furthest(axis: int, length: float) -> int:
        before = (grid.crossing[axis] - picture.corner[axis]) / grid.side
        after = length / grid.side - before
        # One on the picture's very edge could be neither seen nor grabbed.
        steps = max(1, floor(max(before, after) - 0.25))
        return steps if after >= before else -steps

    return furthest(0, picture.columns), furthest(1, picture.rows)


def crossing_at(grid: Grid, steps: tuple[int, int]) -> Point:
    """Return the crossing that is so many squares across and down from the grid's own."""
    return grid.crossing[0] + steps[0] * grid.side, grid.crossing[1] + steps[1] * grid.side


def shifted(grid: Grid, by: Point) -> Grid:
    """Return the grid slid that far across and down."""
    return Grid((grid.crossing[0] + by[0], grid.crossing[1] + by[1]), grid.side)


def stretched(grid: Grid, steps: tuple[int, int], to: Point) -> Grid:
    """Return the grid scaled about its own crossing, to bring another as near as it can to `to`."""
    across, down = steps
    reach = (to[0] - grid.crossing[0]) * across + (to[1] - grid.crossing[1]) * down
    return Grid(grid.crossing, reach / (across**2 + down**2)) if reach > 0 else grid


def _first_corner(picture: MapPicture, grid: Grid) -> Point:
    """Return the top left of the board that a grid makes. Under half a square is cropped off."""
    x, y = (
        crossing - round((crossing - edge) / grid.side) * grid.side
        for crossing, edge in zip(grid.crossing, picture.corner, strict=True)
    )
    return x, y


def size_of(picture: MapPicture, grid: Grid) -> tuple[int, int]:
    """Return the columns and rows of the board that a grid makes of a picture."""
    left, top = _first_corner(picture, grid)
    columns = (picture.corner[0] + picture.columns - left) / grid.side
    rows = (picture.corner[1] + picture.rows - top) / grid.side
    return max(1, round(columns)), max(1, round(rows))


def why_not_grid(picture: MapPicture, grid: Grid) -> str:
    """Return why a grid can't be a picture's, or "" if it can."""
    columns, rows = size_of(picture, grid)
    if max(columns, rows) <= LONGEST_SIDE:
        return ""
    return (
        f"That makes {columns:,} by {rows:,} squares, and a board has up to {LONGEST_SIDE} "
        "each way. Make the squares larger."
    )


class _Refit(NamedTuple):
    """Carries places over from the old squares to the new."""

    corner: Point
    side: float
    columns: int
    rows: int

    def point(self, old: Point) -> Point:
        x, y = ((old[axis] - self.corner[axis]) / self.side for axis in (0, 1))
        return max(-_FURTHEST, min(x, _FURTHEST)), max(-_FURTHEST, min(y, _FURTHEST))

    def line(self, old: str) -> str:
        """Return a line in the new squares. An end that was on a corner goes to the nearest."""
        ends = Segment.of(old)
        exact = Segment(*map(self.point, ends))
        snapped = [
            (round(new[0]), round(new[1])) if was[0] % 1 == was[1] % 1 == 0 else new
            for was, new in zip(ends, exact, strict=True)
        ]
        return (Segment(*snapped) if dist(*snapped) >= SHORTEST_LINE else exact).line

    def square(self, old: Square) -> Square:
        x, y = self.point((old[0] + 0.5, old[1] + 0.5))
        return self._on_board(floor(x), floor(y))

    def _on_board(self, column: int, row: int) -> Square:
        return max(0, min(column, self.columns - 1)), max(0, min(row, self.rows - 1))

    def zone(self, old: Zone) -> Zone:
        left, top = self.point(old.corner)
        right, bottom = self.point((old.corner[0] + old.columns, old.corner[1] + old.rows))
        first = round(left), round(top)
        last = max(first[0], ceil(right - 1.5)), max(first[1], ceil(bottom - 1.5))
        return spanning(old, self._on_board(*first), self._on_board(*last))

    def token(self, old: Combatant) -> Combatant:
        return old.but(
            square=old.square and self.square(old.square),
            prepared_square=old.prepared_square and self.square(old.prepared_square),
        )

    def fog(self, old: Fog) -> Fog:
        prepared = None if old.prepared is None else self._fog_rows(Fog(rows=old.prepared))
        return Fog(rows=self._fog_rows(old), prepared=prepared)

    def _fog_rows(self, old: Fog) -> tuple[str, ...]:
        """Return rows that are lifted wherever the middle of a new square was lifted before."""
        columns = [floor(self.corner[0] + (at + 0.5) * self.side) for at in range(self.columns)]
        rows = [floor(self.corner[1] + (at + 0.5) * self.side) for at in range(self.rows)]
        lines = (
            "".join(LIFTED if x >= 0 and old.is_lifted((x, y)) else COVERED for x in columns)
            for y in rows
        )
        return tuple(lines)


def with_grid(encounter: Encounter, grid: Grid) -> Encounter:
    """Return the encounter with a new grid. Everything keeps its place on the picture.

    Raise KeeperError if the board has no picture, or would have too many squares.
    """
    board = encounter.board
    if board is None or board.picture is None:
        raise KeeperError("The board has no picture to fit a grid to.")
    picture = board.picture
    if grid == Grid():
        return encounter
    if why_not := why_not_grid(picture, grid):
        raise KeeperError(why_not)
    refit = _Refit(_first_corner(picture, grid), grid.side, *size_of(picture, grid))
    fitted = Board(
        columns=refit.columns,
        rows=refit.rows,
        picture=picture.but(
            corner=[round(each, 4) + 0 for each in refit.point(picture.corner)],
            columns=round(picture.columns / grid.side, 4),
            rows=round(picture.rows / grid.side, 4),
        ),
        walls=tuple(map(refit.line, board.walls)),
        fences=tuple(map(refit.line, board.fences)),
        doors=tuple(each.but(line=refit.line(each.line)) for each in board.doors),
        zones=tuple(map(refit.zone, board.zones)),
        party_start=board.party_start and refit.square(board.party_start),
    )
    combatants = [refit.token(each) for each in encounter.combatants]
    fog = refit.fog(encounter.fog) if encounter.fog else None
    return encounter.but(board=fitted, fog=fog, combatants=combatants)
