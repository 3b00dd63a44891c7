"""What can be seen from a square.

Sight runs from the middle of one square to the middle of another. A wall or a shut door that so
much as touches that line blocks it.
"""

from bisect import bisect_left
from functools import lru_cache
from math import atan2, pi

from keeper.brightline.board.layout import Obstacles, layout_of
from keeper.brightline.board.lines import UNIT, Spot, Stretch, comes_between, middle_of
from keeper.brightline.board.masks import Mask, mask_of
from keeper.brightline.model.board import Board, Square

# Angles only choose which squares to test exactly, so they are widened by more than any rounding.
_SLACK = 1e-9
_ALL_ROUND = (-2 * pi, 2 * pi)
# An attack's setup asks about every foe, and few have moved since the last.
_are_between = lru_cache(maxsize=1024)(Obstacles.are_between)


def can_see(board: Board, a: Square, b: Square) -> bool:
    """Return whether two squares of the board can be seen from each other."""
    return board.has(a) and board.has(b) and not _are_between(layout_of(board).to_sight, a, b)


def _angles_behind(stretch: Stretch, eye: Spot) -> tuple[tuple[float, float], ...]:
    """Return the ranges of angles in which a stretch may hide something from the eye."""
    x1, y1, x2, y2, _ = stretch
    x, y = eye
    low, high = atan2(y1 - y, x1 - x), atan2(y2 - y, x2 - x)
    if low > high:
        low, high = high, low
    if eye in ((x1, y1), (x2, y2)) or abs(high - low - pi) < _SLACK:
        # The eye is on it.
        return (_ALL_ROUND,)
    if high - low < pi:
        return ((low - _SLACK, high + _SLACK),)
    return (_ALL_ROUND[0], low + _SLACK), (high - _SLACK, _ALL_ROUND[1])


@lru_cache(maxsize=2)
def _middles(columns: int, rows: int) -> list[Spot]:
    """Return the middle of each square on a board of that size."""
    return [middle_of((column, row)) for column in range(columns) for row in range(rows)]


class _InSight:
    """The squares that nothing has yet hidden from an eye, each as its middle.

    They are sorted by angle, so that a wall tests only those in its own direction.
    """

    def __init__(self, columns: int, rows: int, square: Square) -> None:
        self.eye = eye_x, eye_y = middle_of(square)
        middles = _middles(columns, rows)
        angles = [atan2(y - eye_y, x - eye_x) for x, y in middles]
        order = sorted(range(len(middles)), key=angles.__getitem__)
        self._kept = [middles[at] for at in order]
        self._angles = [angles[at] for at in order]

    def hide_behind(self, stretch: Stretch) -> None:
        """Drop the squares that a stretch hides."""
        eye, kept, angles = self.eye, self._kept, self._angles
        for low, high in _angles_behind(stretch, eye):
            first = bisect_left(angles, low)
            if first == len(angles) or angles[first] >= high:
                continue
            last = bisect_left(angles, high)
            left = [at for at in range(first, last) if not comes_between(stretch, eye, kept[at])]
            kept[first:last] = [kept[at] for at in left]
            angles[first:last] = [angles[at] for at in left]

    def is_within(self, reach: int) -> bool:
        """Return whether every square is that near to the eye, both across and down."""
        eye_x, eye_y = self.eye
        return all(abs(x - eye_x) < reach and abs(y - eye_y) < reach for x, y in self._kept)

    @property
    def squares(self) -> list[Square]:
        return [(x // UNIT, y // UNIT) for x, y in self._kept]


@lru_cache(maxsize=512)
def _view(obstacles: Obstacles, square: Square) -> Mask:
    """Return the squares that the obstacles don't hide from a square.

    The nearest walls go first, and those beyond all that is still in sight are never looked at.
    """
    in_sight = _InSight(obstacles.columns, obstacles.rows, square)
    for reach, stretches in obstacles.outward_from(in_sight.eye):
        for each in stretches:
            in_sight.hide_behind(each)
        if in_sight.is_within(reach):
            break
    return mask_of(obstacles.columns, obstacles.rows, in_sight.squares)


def view_from(board: Board, square: Square) -> Mask:
    """Return the mask of what can be seen from a square. Asking again takes no work."""
    return _view(layout_of(board).to_sight, square) if board.has(square) else 0
