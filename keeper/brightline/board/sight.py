"""What can be seen from a square.

Sight runs from the middle of one square to the middle of another. A wall or a shut door that so
much as touches that line blocks it.
"""

from bisect import bisect_left
from functools import lru_cache
from math import atan2, pi

from keeper.brightline.board.layout import Obstacles, layout_of
from keeper.brightline.board.lines import Spot, Stretch, comes_between, middle_of
from keeper.brightline.board.masks import Mask, mask_of, squares_in
from keeper.brightline.model.board import Board, Square

# Angles only choose which squares to test exactly, so they are widened by more than any rounding.
_SLACK = 1e-9
_ALL_ROUND = (-2 * pi, 2 * pi)


def can_see(board: Board, a: Square, b: Square) -> bool:
    """Return whether two squares of the board can be seen from each other."""
    return board.has(a) and board.has(b) and not layout_of(board).to_sight.are_between(a, b)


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


@lru_cache(maxsize=512)
def _view(obstacles: Obstacles, square: Square) -> Mask:
    """Return the squares that the obstacles don't hide from a square.

    The squares are sorted by angle, so each wall tests only those in its own direction. The nearest
    walls go first, and leave few for the rest to test.
    """
    columns, rows = obstacles.columns, obstacles.rows
    eye = x, y = middle_of(square)
    in_sight = sorted(
        (atan2(row - square[1], column - square[0]), middle_of((column, row)), (column, row))
        for column in range(columns)
        for row in range(rows)
    )
    angles = [each[0] for each in in_sight]

    def how_far(each: Stretch) -> int:
        return abs(each.x1 + each.x2 - 2 * x) + abs(each.y1 + each.y2 - 2 * y)

    for stretch in sorted(obstacles.stretches, key=how_far):
        for low, high in _angles_behind(stretch, eye):
            first, last = bisect_left(angles, low), bisect_left(angles, high)
            if first == last:
                continue
            left = [e for e in in_sight[first:last] if not comes_between(stretch, eye, e[1])]
            if len(left) < last - first:
                in_sight[first:last] = left
                angles[first:last] = [each[0] for each in left]
    return mask_of(columns, rows, (each[2] for each in in_sight))


def view_from(board: Board, square: Square) -> Mask:
    """Return the mask of what can be seen from a square. Asking again takes no work."""
    return _view(layout_of(board).to_sight, square) if board.has(square) else 0


def squares_seen_from(board: Board, square: Square) -> frozenset[Square]:
    """Return every square that can be seen from a square, with that one."""
    return squares_in(board, view_from(board, square))
