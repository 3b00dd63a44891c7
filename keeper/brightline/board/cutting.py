"""Cutting lines at the grid, and squares along lines."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor

from keeper.brightline.model.board import Point, Segment

# A stretch shorter than this, in squares, only grazes a corner.
_SHORTEST = 0.002
# Each move cuts the same walls again, so the work on each is kept.
WALLS_REMEMBERED = 16_384
Polygon = tuple[Point, ...]


def _along(segment: Segment, share: float) -> Point:
    (x1, y1), (x2, y2) = segment
    return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share


def _crossings(start: float, end: float, size: int) -> list[float]:
    """Return the shares of the way from start to end at which a board's grid lines are crossed."""
    low, high = min(start, end), max(start, end)
    lines = range(max(0, floor(low) + 1), min(size + 1, ceil(high)))
    return [(each - start) / (end - start) for each in lines]


@lru_cache(maxsize=WALLS_REMEMBERED)
def stretches(segment: Segment, columns: int, rows: int) -> tuple[Segment, ...]:
    """Return a segment from left to right, cut at each grid line of a board that size."""
    (x1, y1), (x2, y2) = segment = Segment(*sorted(segment))
    shares = sorted({0, 1, *_crossings(x1, x2, columns), *_crossings(y1, y2, rows)})
    return tuple(
        Segment(start, end)
        for start, end in pairwise(_along(segment, each) for each in shares)
        if abs(end[0] - start[0]) + abs(end[1] - start[1]) >= _SHORTEST
    )


def side(segment: Segment, point: Point) -> float:
    """Return a number whose sign tells which side of a segment's line a point is on."""
    (x1, y1), (x2, y2) = segment
    return (x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1)


def clipped(polygon: Sequence[Point], edge: Segment) -> list[Point]:
    """Return the part of a convex polygon that is on an edge's positive side."""
    kept = []
    for here, there in zip(polygon, [*polygon[1:], *polygon[:1]], strict=True):
        near, far = side(edge, here), side(edge, there)
        if near >= 0:
            kept.append(here)
        if near * far < 0:
            share = near / (near - far)
            kept.append(
                (here[0] + (there[0] - here[0]) * share, here[1] + (there[1] - here[1]) * share)
            )
    return kept


def is_on_the_grid(segment: Segment) -> bool:
    (x1, y1), (x2, y2) = segment
    return x1 == x2 == floor(x1) or y1 == y2 == floor(y1)
