"""What is in the way on a board: of sight, and of a step.

It is worked out once for a board, and a door's change keeps the work that the walls took.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from keeper.brightline.board.lines import (
    FENCE,
    UNIT,
    WALL,
    Lines,
    Spot,
    Stretch,
    comes_between,
    middle_of,
)
from keeper.brightline.model.board import Board, Square

# The straight steps come first, so that they win a tie.
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_BOARDS_KEPT = 6

Drawn = tuple[str, ...]


class Obstacles:
    """Those of a board's lines that are in the way of one thing, such as sight."""

    def __init__(self, size: tuple[int, int], lines: Lines, parts: frozenset[int]) -> None:
        self.columns, self.rows = size
        self._lines = lines
        self._parts = parts
        self._steps: dict[Square, list[Square]] = {}

    @cached_property
    def stretches(self) -> frozenset[Stretch]:
        return frozenset(each for each in self._lines.all if each.part_of in self._parts)

    def outward_from(self, spot: Spot) -> Iterator[tuple[int, list[Stretch]]]:
        """Yield them in batches, each with its reach, as `Lines.outward_from` does."""
        for reach, batch in self._lines.outward_from(spot):
            yield reach, [each for each in batch if each.part_of in self._parts]

    def are_between(self, one: Square, other: Square) -> bool:
        """Return whether any comes between the middles of two squares."""
        start, end = middle_of(one), middle_of(other)
        return any(
            each.part_of in self._parts and comes_between(each, start, end)
            for each in self._lines.along(start, end)
        )

    def steps_from(self, square: Square) -> list[Square]:
        """Return the squares of the board that touch a square, and aren't parted from it."""
        if square not in self._steps:
            self._steps[square] = self._find_steps(square)
        return self._steps[square]

    def _find_steps(self, square: Square) -> list[Square]:
        column, row = square
        start = middle_of(square)
        steps = [
            ((column + across, row + down), (start[0] + across * UNIT, start[1] + down * UNIT))
            for across, down in _STEPS
            if 0 <= column + across < self.columns and 0 <= row + down < self.rows
        ]
        for each in self._lines.around(start, UNIT):
            if each.part_of in self._parts:
                steps = [step for step in steps if not comes_between(each, start, step[1])]
        return [reached for reached, _ in steps]

    def rings_round(self, square: Square) -> Iterator[list[Square]]:
        """Yield a square, then those that are one step from it, then two, and so on."""
        reached = {square}
        ring = [square]
        while ring:
            yield ring
            touching = dict.fromkeys(step for each in ring for step in self.steps_from(each))
            ring = [each for each in touching if each not in reached]
            reached.update(ring)


@lru_cache(maxsize=_BOARDS_KEPT)
def _lines(size: tuple[int, int], walls: Drawn, fences: Drawn, doors: Drawn) -> Lines:
    stretches = [
        *(Stretch.of(line, WALL) for line in walls),
        *(Stretch.of(line, FENCE) for line in fences),
        *(Stretch.of(line, index) for index, line in enumerate(doors)),
    ]
    # In the editor, a board differs from the last by one stroke.
    return Lines(*size, stretches, like=_recent[0].lines if _recent else None)


_obstacles = lru_cache(maxsize=3 * _BOARDS_KEPT)(Obstacles)


class Layout:
    """A board's obstacles. Boards that differ only in other things share the same objects."""

    def __init__(self, board: Board) -> None:
        self.board = board
        size = (board.columns, board.rows)
        self.lines = _lines(size, board.walls, board.fences, tuple(e.line for e in board.doors))

        def obstacles(parts: Iterable[int]) -> Obstacles:
            return _obstacles(size, self.lines, frozenset(parts))

        doors = range(len(board.doors))
        closed = [index for index in doors if board.doors[index].state != "open"]
        opaque = [index for index in closed if not board.doors[index].see_through]
        self.to_sight = obstacles([WALL, *opaque])
        self.to_steps = obstacles([WALL, FENCE, *closed])


_recent: deque[Layout] = deque(maxlen=_BOARDS_KEPT)


def layout_of(board: Board) -> Layout:
    """Return a board's layout. For one of the last few board objects, that takes no work."""
    # A copy, because another thread may be adding to it.
    for each in _recent.copy():
        if each.board is board:
            return each
    layout = Layout(board)
    _recent.appendleft(layout)
    return layout
