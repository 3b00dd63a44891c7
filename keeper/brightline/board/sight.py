"""What can be seen from a square.

Sight runs from the middle of one square to the middle of another. A wall or a shut door that so
much as touches that line blocks it.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from math import atan2, pi
from typing import NamedTuple

from keeper.brightline.board.layout import Obstacles, layout_of
from keeper.brightline.board.lines import UNIT, Spot, Stretch, comes_between, middle_of
from keeper.brightline.board.masks import Mask, mask_of
from keeper.brightline.model.board import Board, Square

# Angles only choose which squares to test exactly, so they are widened by more than any rounding.
_SLACK = 1e-9
_ALL_ROUND = (-2 * pi, 2 * pi)
_VIEWS_KEPT = 64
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

    They are sorted by angle, so that a wall tests only those in its own direction. `hiders` has
    each stretch that has hidden any.
    """

    def __init__(self, square: Square, middles: Sequence[Spot]) -> None:
        self.eye = eye_x, eye_y = middle_of(square)
        self.hiders: set[Stretch] = set()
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
            if len(left) < last - first:
                self.hiders.add(stretch)
                kept[first:last] = [kept[at] for at in left]
                angles[first:last] = [angles[at] for at in left]

    def is_within(self, reach: int) -> bool:
        """Return whether every square is that near to the eye, both across and down."""
        eye_x, eye_y = self.eye
        return all(abs(x - eye_x) < reach and abs(y - eye_y) < reach for x, y in self._kept)

    @property
    def middles(self) -> tuple[Spot, ...]:
        return tuple(self._kept)


class _View(NamedTuple):
    """The middles in sight of a square, and stretches that are enough to hide all the others."""

    obstacles: Obstacles
    square: Square
    middles: tuple[Spot, ...]
    hiders: frozenset[Stretch]

    def can_be_narrowed_to(self, obstacles: Obstacles) -> bool:
        """Return whether all that it hides is sure to be hidden by those obstacles too."""
        size = self.obstacles.columns, self.obstacles.rows
        return size == (obstacles.columns, obstacles.rows) and self.hiders <= obstacles.stretches


def _new_view(obstacles: Obstacles, square: Square) -> _View:
    """Return the view from a square.

    The nearest walls go first, and those beyond all that is still in sight are never looked at.
    """
    in_sight = _InSight(square, _middles(obstacles.columns, obstacles.rows))
    for reach, stretches in obstacles.outward_from(in_sight.eye):
        for each in stretches:
            in_sight.hide_behind(each)
        if in_sight.is_within(reach):
            break
    return _View(obstacles, square, in_sight.middles, frozenset(in_sight.hiders))


def _narrowed(view: _View, obstacles: Obstacles) -> _View:
    """Return a view without what is behind the stretches that these obstacles add to its own."""
    in_sight = _InSight(view.square, view.middles)
    for each in obstacles.stretches - view.obstacles.stretches:
        in_sight.hide_behind(each)
    return _View(obstacles, view.square, in_sight.middles, view.hiders | in_sight.hiders)


_recent: deque[_View] = deque(maxlen=_VIEWS_KEPT)


@lru_cache(maxsize=512)
def _view(obstacles: Obstacles, square: Square) -> Mask:
    """Return the squares that the obstacles don't hide from a square.

    One wall or door changes little of most views, so an earlier one is narrowed if it can be.
    """
    # A copy, because another thread may be adding to it.
    from_there = (each for each in _recent.copy() if each.square == square)
    earlier = next((each for each in from_there if each.can_be_narrowed_to(obstacles)), None)
    view = _narrowed(earlier, obstacles) if earlier else _new_view(obstacles, square)
    _recent.appendleft(view)
    squares = ((x // UNIT, y // UNIT) for x, y in view.middles)
    return mask_of(obstacles.columns, obstacles.rows, squares)


def view_from(board: Board, square: Square) -> Mask:
    """Return the mask of what can be seen from a square. Asking again takes no work."""
    return _view(layout_of(board).to_sight, square) if board.has(square) else 0
