"""Drawing and erasing a board's walls, fences, doors and zones."""

from collections.abc import Callable, Iterable
from functools import partial
from math import dist, floor
from typing import Literal, NamedTuple

from keeper.brightline.model.board import (
    MOST_DOORS,
    MOST_WALLS,
    MOST_ZONES,
    Board,
    Door,
    DoorState,
    Point,
    Segment,
    Square,
    Zone,
)
from keeper.core.errors import KeeperError
from keeper.core.record import with_item, without_item

LineKind = Literal["wall", "fence"]
# These three are in squares. Anything shorter than the first is a slip of the hand.
SHORTEST_LINE = 0.05
SAME_LINE = 0.01
# Doors whose ends are this near, in squares, are worked as one.
_STACKED = 0.1
# An imported wall is seldom just on the grid, and a door that is drawn this near still cuts it.
DOOR_CUTS_WITHIN = 0.3

# A part of a line, as two shares of the way from its start to its end.
_Span = tuple[float, float]
_Cutter = Callable[[Segment], _Span | None]


class _Bounds(NamedTuple):
    """A rectangle, which may have no width or no height."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def between(cls, a: Point, b: Point, margin: float = 0) -> "_Bounds":
        """Return the rectangle with those opposite corners, grown by a margin."""
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        return cls(left - margin, top - margin, right + margin, bottom + margin)


class Part(NamedTuple):
    """One thing that is drawn on a board, and its place in the board's list of them."""

    kind: Literal["wall", "fence", "door", "zone", "party start"]
    place: int = 0


def _along(segment: Segment, share: float) -> Point:
    """Return the point that is that share of the way along a segment."""
    (x1, y1), (x2, y2) = segment
    return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share


def _share_at(segment: Segment, point: Point) -> float:
    """Return how far along a segment a point lies, which is from 0 to 1 if it is beside it."""
    (x1, y1), (x2, y2) = segment
    squared = (x2 - x1) ** 2 + (y2 - y1) ** 2
    return ((point[0] - x1) * (x2 - x1) + (point[1] - y1) * (y2 - y1)) / squared if squared else 0


def _gap(segment: Segment, point: Point) -> float:
    """Return the distance from a point to the nearest part of a segment."""
    return dist(point, _along(segment, min(1, max(0, _share_at(segment, point)))))


def _span_under(stroke: Segment, within: float, line: Segment) -> _Span | None:
    """Return the part of a line that a stroke runs along, no further from it than `within`."""
    first, last = sorted(_share_at(line, end) for end in stroke)
    first, last = max(first, 0), min(last, 1)
    ends = _along(line, first), _along(line, last)
    if first >= last or any(_gap(stroke, end) > within for end in ends):
        return None
    # A short piece of a wall that crosses the stroke is near it too, but doesn't run along it.
    run = abs(_share_at(stroke, ends[0]) - _share_at(stroke, ends[1])) * dist(*stroke)
    return (first, last) if run > 0.8 * dist(*ends) > SAME_LINE else None


def _span_in(box: _Bounds, line: Segment) -> _Span | None:
    """Return the part of a line that is in a box or on its edge."""
    first, last = 0.0, 1.0
    for axis, (low, high) in enumerate(((box.left, box.right), (box.top, box.bottom))):
        start, change = line.start[axis], line.end[axis] - line.start[axis]
        if change:
            enters, leaves = sorted(((low - start) / change, (high - start) / change))
            first, last = max(first, enters), min(last, leaves)
        elif not low <= start <= high:
            return None
    return (first, last) if first < last else None


def _near(lines: Iterable[str], box: _Bounds) -> list[tuple[int, Segment]]:
    """Return the place and the segment of each line whose own rectangle touches a box."""
    left, top, right, bottom = box
    found = []
    for place, segment in enumerate(map(Segment.of, lines)):
        (x1, y1), (x2, y2) = segment
        if (x1 < left and x2 < left) or (x1 > right and x2 > right):
            continue
        if not ((y1 < top and y2 < top) or (y1 > bottom and y2 > bottom)):
            found.append((place, segment))
    return found


def _rest(line: Segment, span: _Span) -> list[Segment]:
    """Return what is left of a line without that part of it."""
    pieces = Segment(line.start, _along(line, span[0])), Segment(_along(line, span[1]), line.end)
    return [each for each in pieces if dist(*each) > SAME_LINE]


def _cut(lines: tuple[str, ...], box: _Bounds, cutter: _Cutter) -> tuple[list[str], list[Segment]]:
    """Return the lines without the parts near a box that `cutter` finds, and those parts."""
    kept, taken = list(lines), []
    for place, segment in reversed(_near(lines, box)):
        if span := cutter(segment):
            kept[place : place + 1] = [each.line for each in _rest(segment, span)]
            taken.append(Segment(_along(segment, span[0]), _along(segment, span[1])))
    return kept, taken


def _with_lists(board: Board, **lists: list[str] | list[Door] | list[Zone]) -> Board:
    """Return the board with those lists. Raise KeeperError if one is over its limit."""
    limits = {"walls": MOST_WALLS, "fences": MOST_WALLS, "doors": MOST_DOORS, "zones": MOST_ZONES}
    for name, items in lists.items():
        if len(items) > limits[name]:
            raise KeeperError(f"A board has room for {limits[name]:,} {name}. Erase some first.")
    return board.but(**lists)


def with_line(board: Board, stroke: Segment, kind: LineKind) -> Board:
    """Return the board with a wall or a fence, which replaces any under it and leaves doors be."""
    if dist(*stroke) < SHORTEST_LINE:
        return board
    box, under = _Bounds.between(*stroke, SAME_LINE), partial(_span_under, stroke, SAME_LINE)
    pieces = [stroke.line]
    for _, door in _near((each.line for each in board.doors), box):
        pieces, _ = _cut(tuple(pieces), box, partial(_span_under, door, SAME_LINE))
    walls, fences = _cut(board.walls, box, under)[0], _cut(board.fences, box, under)[0]
    (walls if kind == "wall" else fences).extend(pieces)
    return _with_lists(board, walls=walls, fences=fences)


def with_new_door(board: Board, stroke: Segment, state: DoorState) -> Board:
    """Return the board with a door, which cuts the wall or fence under it and replaces any door.

    A door in a fence can be seen through.
    """
    if dist(*stroke) < SHORTEST_LINE:
        return board
    box = _Bounds.between(*stroke, DOOR_CUTS_WITHIN)
    under = partial(_span_under, stroke, DOOR_CUTS_WITHIN)
    walls, from_walls = _cut(board.walls, box, under)
    fences, from_fences = _cut(board.fences, box, under)
    doors: list[Door] = []
    taken = from_walls + from_fences
    is_in_fence = bool(from_fences)
    for door in board.doors:
        segment = Segment.of(door.line)
        if span := under(segment):
            doors += (door.but(line=each.line) for each in _rest(segment, span))
            taken.append(Segment(_along(segment, span[0]), _along(segment, span[1])))
            is_in_fence |= door.see_through
        else:
            doors.append(door)
    # The door meets the cut ends exactly, or sight would leak round it.
    cut_ends = [end for each in taken for end in each]
    start, end = (_nearest(each, cut_ends) for each in stroke)
    line = Segment(start, end) if dist(start, end) >= SHORTEST_LINE else stroke
    doors.append(Door(line=line.line, state=state, see_through=is_in_fence and not from_walls))
    return _with_lists(board, walls=walls, fences=fences, doors=doors)


def _nearest(point: Point, others: list[Point]) -> Point:
    """Return the nearest of the others if a door would reach it, or else the point itself."""
    near = [each for each in others if dist(each, point) <= DOOR_CUTS_WITHIN]
    return min(near, key=partial(dist, point), default=point)


def side_near(point: Point) -> Segment:
    """Return the side of a square that is nearest to a point."""
    x, y = point
    if abs(x - round(x)) < abs(y - round(y)):
        return Segment((round(x), floor(y)), (round(x), floor(y) + 1))
    return Segment((floor(x), round(y)), (floor(x) + 1, round(y)))


def part_at(board: Board, point: Point, within: float) -> Part | None:
    """Return the nearest line `within` reach of a point, or else the party start or zone there."""
    box = _Bounds.between(point, point, within)
    lines: dict[Literal["door", "fence", "wall"], Iterable[str]] = {
        "door": (each.line for each in board.doors),
        "fence": board.fences,
        "wall": board.walls,
    }
    gaps = [
        (_gap(segment, point), Part(kind, place))
        for kind, each in lines.items()
        for place, segment in _near(each, box)
    ]
    if gaps and min(gaps)[0] <= within:
        return min(gaps)[1]
    square = floor(point[0]), floor(point[1])
    if square == board.party_start:
        return Part("party start")
    place = zone_at(board, square)
    return None if place is None else Part("zone", place)


def zone_at(board: Board, square: Square) -> int | None:
    """Return the place of the topmost zone that has a square, if any does."""
    return max((place for place, zone in enumerate(board.zones) if zone.has(square)), default=None)


def line_of(board: Board, part: Part) -> Segment | None:
    """Return the segment of a wall, a fence or a door, or None for any other part."""
    if part.kind == "door":
        return Segment.of(board.doors[part.place].line)
    lines = {"wall": board.walls, "fence": board.fences}.get(part.kind)
    return Segment.of(lines[part.place]) if lines else None


def doors_stacked_on(board: Board, place: int) -> list[int]:
    """Return the places of a door and of any that lie just on it, as some maps' doors do."""
    ends = Segment.of(board.doors[place].line)

    def is_on_it(start: Point, end: Point) -> bool:
        return max(dist(start, ends.start), dist(end, ends.end)) <= _STACKED

    segments = enumerate(Segment.of(each.line) for each in board.doors)
    return [at for at, (a, b) in segments if is_on_it(a, b) or is_on_it(b, a)]


def without_part(board: Board, part: Part) -> Board:
    """Return the board without one wall, fence, door or zone, or without its party start."""
    if part.kind == "party start":
        return board.but(party_start=None)
    if part.kind == "door":
        stack = doors_stacked_on(board, part.place)
        return board.but(doors=[each for at, each in enumerate(board.doors) if at not in stack])
    field = f"{part.kind}s"
    return board.but(**{field: without_item(getattr(board, field), part.place)})


def without_lines_in(board: Board, a: Point, b: Point) -> Board:
    """Return the board without the doors, and parts of walls and fences, between two corners."""
    box = _Bounds.between(a, b)
    inside = partial(_span_in, box)
    return _with_lists(
        board,
        walls=_cut(board.walls, box, inside)[0],
        fences=_cut(board.fences, box, inside)[0],
        doors=[each for each in board.doors if not inside(Segment.of(each.line))],
    )


def spanning(zone: Zone, a: Square, b: Square) -> Zone:
    """Return the zone with those squares at two opposite corners."""
    corner = min(a[0], b[0]), min(a[1], b[1])
    return zone.but(corner=corner, columns=abs(a[0] - b[0]) + 1, rows=abs(a[1] - b[1]) + 1)


def last_square(zone: Zone) -> Square:
    """Return the square at a zone's bottom right."""
    return zone.corner[0] + zone.columns - 1, zone.corner[1] + zone.rows - 1


def shifted(board: Board, zone: Zone, across: int, down: int) -> Zone:
    """Return the zone moved by so many squares, but no further than the board's edges."""
    left = max(0, min(zone.corner[0] + across, board.columns - zone.columns))
    top = max(0, min(zone.corner[1] + down, board.rows - zone.rows))
    return zone.but(corner=(left, top))


def with_new_zone(board: Board, a: Square, b: Square) -> Board:
    """Return the board with a zone on top, from one square to another, under an unused name."""
    taken = {each.name for each in board.zones}
    names = (f"Zone {number}" for number in range(1, len(taken) + 2))
    zone = Zone(name=next(each for each in names if each not in taken), corner=a)
    return _with_lists(board, zones=[*board.zones, spanning(zone, a, b)])


def with_zone(board: Board, place: int, zone: Zone) -> Board:
    """Return the board with this zone instead of the one at that place."""
    return board.but(zones=with_item(board.zones, place, zone))


def resized(board: Board, columns: int, rows: int) -> Board:
    """Return the board at another size, with its zones and party start cut to fit.

    Lines that are left outside are kept, and come back if it grows again.
    """
    board = board.but(columns=columns, rows=rows)
    zones = []
    for zone in board.zones:
        if board.has(zone.corner):
            right, bottom = last_square(zone)
            last = min(right, columns - 1), min(bottom, rows - 1)
            zones.append(spanning(zone, zone.corner, last))
    start = board.party_start
    return board.but(zones=zones, party_start=start if start and board.has(start) else None)
