"""A board's walls, fences and doors as lines that can be looked up by place.

They are measured in whole thousandths of a square, so that "touches" is exact.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from keeper.brightline.model.board import MOST_WALLS, Segment, Square

UNIT = 1_000
# What a line is part of. Any other number is a door's index.
WALL, FENCE = -2, -1
# A loose end is joined to whatever is this near. Drawn maps leave such gaps beside their doors.
WIDEST_GAP = 300
_CELL = 2 * UNIT
# This bounds the work where thousands of walls are heaped in one place.
_MOST_TRIED_FOR_A_GAP = 100

Spot = tuple[int, int]


class Stretch(NamedTuple):
    """One straight line. Its first end is the left one, or else the upper."""

    x1: int
    y1: int
    x2: int
    y2: int
    part_of: int

    @classmethod
    def between(cls, one: Spot, other: Spot, part_of: int) -> "Stretch":
        """Return the stretch with those ends, in either order."""
        return cls(*min(one, other), *max(one, other), part_of)

    @staticmethod
    @lru_cache(maxsize=MOST_WALLS)
    def of(line: str, part_of: int) -> "Stretch":
        """Return the stretch that a saved line describes."""
        (x1, y1), (x2, y2) = Segment.of(line)
        start, end = (round(x1 * UNIT), round(y1 * UNIT)), (round(x2 * UNIT), round(y2 * UNIT))
        return Stretch.between(start, end, part_of)

    @property
    def ends(self) -> tuple[Spot, Spot]:
        return (self.x1, self.y1), (self.x2, self.y2)

    def nearest_to(self, spot: Spot) -> tuple[float, float]:
        """Return its point that is nearest to a spot."""
        across, down = self.x2 - self.x1, self.y2 - self.y1
        along = ((spot[0] - self.x1) * across + (spot[1] - self.y1) * down) / (across**2 + down**2)
        along = min(1, max(0, along))
        return self.x1 + along * across, self.y1 + along * down


def middle_of(square: Square) -> Spot:
    return square[0] * UNIT + UNIT // 2, square[1] * UNIT + UNIT // 2


def comes_between(stretch: Stretch, one: Spot, other: Spot) -> bool:
    """Return whether a stretch crosses or touches the straight way between two spots.

    A spot that is exactly on it counts as just above it, or else just to its right. So a square
    that a wall runs through is always on one side of that wall.
    """
    x1, y1, x2, y2, _ = stretch
    px, py = one
    qx, qy = other
    across, down = x2 - x1, y2 - y1
    if (across * (py - y1) > down * (px - x1)) == (across * (qy - y1) > down * (qx - x1)):
        return False
    across, down = qx - px, qy - py
    return (across * (y1 - py) - down * (x1 - px)) * (across * (y2 - py) - down * (x2 - px)) <= 0


class Lines:
    """The stretches on a board of some size, with the small gaps between them closed."""

    def __init__(
        self, columns: int, rows: int, stretches: Sequence[Stretch], like: "Lines | None" = None
    ) -> None:
        """Index the stretches. What was worked out for `like` is used wherever it is the same."""
        self._last_cell = (columns * UNIT // _CELL, rows * UNIT // _CELL)
        if like and like._last_cell != self._last_cell:
            like = None
        self._drawn = dict.fromkeys(stretches)
        self._cells_of: dict[Stretch, tuple[Spot, ...]] = {}
        self._joins_at: dict[tuple[Spot, int], tuple[Stretch, ...]] = {}
        self._in_cell: defaultdict[Spot, list[Stretch]] = defaultdict(list)
        self.all: list[Stretch] = []
        known_cells = like._cells_of if like else {}
        for each in self._drawn:
            self._add(each, known_cells.get(each))
        for each in dict.fromkeys(list(self._joins(like))):
            self._add(each, known_cells.get(each))

    def _add(self, stretch: Stretch, cells: tuple[Spot, ...] | None) -> None:
        """Keep a stretch, unless it has no length or is off the board. Its cells may be known."""
        if cells is None:
            start, end = stretch.ends
            cells = () if start == end else tuple(self._cells_along(stretch))
        self._cells_of[stretch] = cells
        if cells:
            self.all.append(stretch)
        for cell in cells:
            self._in_cell[cell].append(stretch)

    def _cells_along(self, stretch: Stretch) -> Iterator[Spot]:
        """Yield each cell of the board that a stretch touches, and perhaps one beside it."""
        x1, y1, x2, y2, _ = stretch
        last_column, last_row = self._last_cell
        for column in range(max(0, x1 // _CELL), min(last_column, x2 // _CELL) + 1):
            top, bottom = y1, y2
            if x1 != x2:
                top = y1 + (max(x1, column * _CELL) - x1) * (y2 - y1) // (x2 - x1)
                bottom = y1 + (min(x2, (column + 1) * _CELL) - x1) * (y2 - y1) // (x2 - x1)
            if top > bottom:
                top, bottom = bottom, top
            for row in range(max(0, top // _CELL), min(last_row, bottom // _CELL) + 1):
                yield column, row

    def _cells_unlike(self, like: "Lines") -> set[Spot]:
        """Return the cells in or beside which a stretch has been drawn or erased since `like`."""
        changed = self._drawn.keys() ^ like._drawn.keys()
        cells = {cell for e in changed for cell in self._cells_of.get(e, like._cells_of.get(e, ()))}
        return {(x + a, y + b) for x, y in cells for a in (-1, 0, 1) for b in (-1, 0, 1)}

    def _joins(self, like: "Lines | None") -> Iterator[Stretch]:
        """Yield a stretch across each small gap at a loose end."""
        known, changed = (like._joins_at, self._cells_unlike(like)) if like else ({}, set())
        uses = Counter((end, each.part_of) for each in self.all for end in each.ends)
        for loose, count in uses.items():
            if count > 1:
                continue
            end, part_of = loose
            joins = known.get(loose)
            if joins is None or (end[0] // _CELL, end[1] // _CELL) in changed:
                joins = tuple(self._joins_from(end, part_of))
            self._joins_at[loose] = joins
            yield from joins

    def _joins_from(self, end: Spot, part_of: int) -> Iterator[Stretch]:
        """Yield a stretch from a loose end to each line near it. One at a door opens with it."""
        for other in self.around(end, WIDEST_GAP)[:_MOST_TRIED_FOR_A_GAP]:
            x, y = other.nearest_to(end)
            gap = hypot(x - end[0], y - end[1])
            if 0 < gap <= WIDEST_GAP:
                # It goes a little beyond, so that rounding can't leave it short.
                beyond = round(x + 2 * (x - end[0]) / gap), round(y + 2 * (y - end[1]) / gap)
                yield Stretch.between(end, beyond, max(part_of, other.part_of))

    def around(self, spot: Spot, reach: int) -> list[Stretch]:
        """Return the stretches that may come within `reach` of a spot, across and down."""
        left, right, top, bottom = (
            spot[0] - reach,
            spot[0] + reach,
            spot[1] - reach,
            spot[1] + reach,
        )
        return [
            each
            for column in range(left // _CELL, right // _CELL + 1)
            for row in range(top // _CELL, bottom // _CELL + 1)
            for each in self._in_cell.get((column, row), ())
            if each.x1 <= right
            and each.x2 >= left
            and (each.y1 <= bottom or each.y2 <= bottom)
            and (each.y1 >= top or each.y2 >= top)
        ]

    def outward_from(self, spot: Spot) -> Iterator[tuple[int, set[Stretch]]]:
        """Yield the stretches in batches, the nearest to a spot first.

        With each batch is a reach: no later stretch comes that near, both across and down.
        """
        column, row = spot[0] // _CELL, spot[1] // _CELL
        last_column, last_row = self._last_cell
        given: set[Stretch] = set()
        for ring in range(max(column, row, last_column - column, last_row - row) + 1):
            batch: set[Stretch] = set()
            for step in range(-ring, ring + 1):
                for across, down in ((step, -ring), (step, ring), (-ring, step), (ring, step)):
                    batch.update(self._in_cell.get((column + across, row + down), ()))
            batch -= given
            given |= batch
            yield ring * _CELL, batch

    def along(self, one: Spot, other: Spot) -> Iterator[Stretch]:
        """Yield the stretches that may come between two spots, some of them more than once."""
        for cell in self._cells_along(Stretch.between(one, other, WALL)):
            yield from self._in_cell.get(cell, ())
