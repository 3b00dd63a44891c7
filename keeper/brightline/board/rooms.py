"""The room that a square is in, as a GM would point it out."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

from keeper.brightline.board.layout import Obstacles, layout_of
from keeper.brightline.board.lines import FENCE, UNIT, WALL, WIDEST_GAP, Lines, Spot, Stretch
from keeper.brightline.model.board import Board, Square

WIDEST_DOORWAY = 2 * UNIT + WIDEST_GAP
# A shorter line is part of a curve or of furniture, and points nowhere in particular.
_SHORTEST_WALL = UNIT // 2


def _offset(start: Spot, end: Spot, spot: Spot) -> tuple[float, float]:
    """Return how far a spot is beyond the end of a line, and how far to one side."""
    length = dist(start, end)
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = spot[0] - end[0], spot[1] - end[1]
    return x * across + y * down, y * across - x * down


def _far_sides(lines: Lines, start: Spot, end: Spot) -> Iterator[Spot]:
    """Yield where a wall that stops at `end` may take up again, across a doorway."""
    near = {each for each in lines.around(end, WIDEST_DOORWAY) if set(each.ends) != {start, end}}
    is_loose = _is_loose(lines, end)
    for each in near:
        (ahead1, aside1), (ahead2, aside2) = (_offset(start, end, at) for at in each.ends)
        if max(abs(aside1), abs(aside2)) <= WIDEST_GAP and max(ahead1, ahead2) > WIDEST_GAP:
            # It is in line with this wall.
            yield each.ends[0] if ahead1 < ahead2 else each.ends[1]
        elif is_loose and aside1 * aside2 <= 0 and aside1 != aside2:
            ahead = ahead1 + (ahead2 - ahead1) * aside1 / (aside1 - aside2)
            if ahead > 0:
                share = ahead / dist(start, end)
                x, y = (to + round((to - at) * share) for at, to in zip(start, end, strict=True))
                yield x, y
        elif is_loose:
            # Two walls stop short of the corner that they would make.
            ends = zip(each.ends, (ahead1, ahead2), strict=True)
            yield from (at for at, ahead in ends if ahead > 0 and _is_loose(lines, at))


def _is_loose(lines: Lines, end: Spot) -> bool:
    return len({e for e in lines.around(end, 2) if dist(e.nearest_to(end), end) <= 2}) == 1


def _doorways(lines: Lines) -> Iterator[Stretch]:
    """Yield a stretch across each gap in a wall or fence that is no wider than a doorway."""
    for each in lines.all:
        if each.part_of in (WALL, FENCE) and dist(*each.ends) >= _SHORTEST_WALL:
            for start, end in (each.ends, each.ends[::-1]):
                sides = sorted((dist(end, at), at) for at in _far_sides(lines, start, end))
                if sides and 0 < sides[0][0] <= WIDEST_DOORWAY:
                    yield Stretch.between(end, sides[0][1], WALL)


@lru_cache(maxsize=2)
def _room_edges(size: tuple[int, int], lines: Lines) -> Obstacles:
    edges = [each._replace(part_of=WALL) for each in (*lines.all, *_doorways(lines))]
    return Obstacles(size, Lines(*size, edges), frozenset([WALL]))


def _reached(edges: Obstacles, square: Square, barred: set[Square]) -> set[Square]:
    """Return the squares that can be reached from one without entering any that is barred."""
    reached, waiting = {square}, [square]
    while waiting:
        steps = [e for e in edges.steps_from(waiting.pop()) if e not in reached and e not in barred]
        reached.update(steps)
        waiting += steps
    return reached


def room_at(board: Board, square: Square) -> frozenset[Square]:
    """Return the squares of a square's room: up to walls, fences, doors and doorways.

    Outdoors, which is wherever the board's edge can be reached, a zone is a room of its own. Open
    ground takes a hazard's zone with it, since a hole in it would give the hazard away.
    """
    if not board.has(square):
        return frozenset()
    edges = _room_edges((board.columns, board.rows), layout_of(board).lines)
    room = _reached(edges, square, set())
    if not any(x in (0, board.columns - 1) or y in (0, board.rows - 1) for x, y in room):
        return frozenset(room)
    if zones := [each for each in board.zones if each.has(square)]:
        return frozenset(filter(min(zones, key=lambda e: e.columns * e.rows).has, room))
    barred = {at for each in board.zones if not each.hazard for at in filter(each.has, room)}
    return frozenset(_reached(edges, square, barred) if barred else room)
