"""What a Universal VTT file says of its size, walls and portals, and the board that they make."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json

from keeper.brightline.model.board import (
    LONGEST_SIDE,
    MOST_DOORS,
    MOST_WALLS,
    Board,
    Door,
    Point,
    Segment,
)
from keeper.core.cancelling import checkpoint
from keeper.core.errors import KeeperError
from keeper.storage import typed_json
from keeper.storage.validation_messages import validation_message

# A cropped map lists its whole building, so this is room for far more than a board's walls.
MOST_VALUES = 1_000_000
_FARTHEST = 1_000_000
# In squares. Exporters' arithmetic leaves a wall on the edge, or a whole size, this far out.
_SLACK = 0.001
_CHECKPOINT_EVERY = 1_000

_Number = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST, allow_inf_nan=False)]
_Side = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class _Point(BaseModel):
    x: _Number
    y: _Number


class _Size(BaseModel):
    x: _Side
    y: _Side


class _Resolution(BaseModel):
    map_origin: _Point | None = None
    map_size: _Size
    pixels_per_grid: Annotated[float, Field(allow_inf_nan=False)] | None = None


# Each list stops at its first fault, as a million faults would take gigabytes to describe.
_Outline = Annotated[list[_Point], Field(fail_fast=True)]
_Outlines = Annotated[list[_Outline], Field(fail_fast=True)]


class _Portal(BaseModel):
    bounds: Annotated[_Outline, Field(min_length=2)]
    closed: bool | None = True


class Drawing(BaseModel):
    """The parts of the file that Keeper uses. All but the pixels are measured in squares."""

    resolution: _Resolution
    line_of_sight: _Outlines | None = None
    # Furniture, pillars and the like.
    objects_line_of_sight: _Outlines | None = None
    portals: Annotated[list[_Portal], Field(fail_fast=True)] | None = None


def _parsed(data: bytes) -> Any:
    """Return a map's JSON, or raise with a plain reason."""
    if not data or data.isspace():
        raise KeeperError("The file is empty.")
    if sum(map(data.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise KeeperError(f"It holds more than the limit of {MOST_VALUES:,} values.")
    try:
        return from_json(data)
    except ValueError:
        # This reading is slower, but forgives more, and says where a fault is.
        return typed_json.read(data)


def drawing_in(data: bytes) -> Drawing:
    """Return the drawing in a map's JSON. Raise KeeperError if it isn't one, or is too large."""
    tree = _parsed(data)
    if not isinstance(tree, dict) or "resolution" not in tree:
        raise KeeperError("This isn't a Universal VTT map: it has no “resolution”.")
    try:
        drawing = Drawing.model_validate(tree)
    except ValidationError as error:
        raise KeeperError(validation_message(error, Drawing)) from None
    size = drawing.resolution.map_size
    if max(size.x, size.y) > LONGEST_SIDE + _SLACK:
        raise KeeperError(
            f"The map is {size.x:,.7g} by {size.y:,.7g} squares, and the limit is {LONGEST_SIDE} "
            f"by {LONGEST_SIDE}. Export a part of it."
        )
    return drawing


def _clipped(segment: Segment, board: Board) -> Segment | None:
    """Return the part of a segment that is on the board or along its edge, if any is."""
    (x, y), (end_x, end_y) = segment
    across, down = end_x - x, end_y - y
    first, last = 0.0, 1.0
    for start, change, side in ((x, across, board.columns), (y, down, board.rows)):
        if abs(change) > _SLACK:
            enters, leaves = sorted((-start / change, (side - start) / change))
            first, last = max(first, enters), min(last, leaves)
        elif not -_SLACK <= start <= side + _SLACK:
            return None
    if (last - first) * math.hypot(across, down) < _SLACK:
        return None
    return Segment((x + across * first, y + down * first), (x + across * last, y + down * last))


def _is_on(point: Point, board: Board) -> bool:
    """Return whether a point is on the board or its edge."""
    x, y = point
    return -_SLACK <= x <= board.columns + _SLACK and -_SLACK <= y <= board.rows + _SLACK


def _points_of(outline: list[_Point], drawing: Drawing) -> list[Point]:
    """Return an outline's points, measured from the corner of the part that was exported."""
    origin = drawing.resolution.map_origin or _Point(x=0, y=0)
    return [(each.x - origin.x, each.y - origin.y) for each in outline]


def _walls_of(drawing: Drawing) -> Iterator[Segment]:
    """Yield each stretch of the walls and furniture, whether or not it is on the board."""
    for outline in (*(drawing.line_of_sight or ()), *(drawing.objects_line_of_sight or ())):
        yield from map(Segment._make, pairwise(_points_of(outline, drawing)))


def _door_of(portal: _Portal, line: str, has_windows: bool) -> Door:
    """Return a portal as a shut door, an open one or a window."""
    if portal.closed is not False:
        return Door(line=line)
    return Door(line=line, see_through=True) if has_windows else Door(line=line, state="open")


def _refuse_if_over(count: int, most: int, what: str) -> None:
    """Raise KeeperError if a map has more walls or doors than a board can."""
    if count > most:
        raise KeeperError(f"It has more than the limit of {most:,} {what}. Export a part of it.")


def board_of(drawing: Drawing, *, has_windows: bool) -> Board:
    """Return the board that a drawing makes, with no picture. Raise if it holds too much.

    With `has_windows`, a portal that isn't `closed` is a window, and otherwise an open door.
    """
    size = drawing.resolution.map_size
    columns, rows = (max(1, math.ceil(side - _SLACK)) for side in (size.x, size.y))
    board = Board(columns=columns, rows=rows)
    # A dict, to drop repeats and keep the order.
    walls: dict[str, None] = {}
    for count, whole in enumerate(_walls_of(drawing)):
        if count % _CHECKPOINT_EVERY == 0:
            checkpoint()
            _refuse_if_over(len(walls), MOST_WALLS, "walls")
        if part := _clipped(whole, board):
            walls[part.line] = None
    doors = []
    for portal in drawing.portals or ():
        ends = _points_of(portal.bounds, drawing)
        whole = Segment(ends[0], ends[-1])
        if (part := _clipped(whole, board)) is None:
            continue
        if _is_on(whole.middle, board):
            doors.append(_door_of(portal, part.line, has_windows))
            _refuse_if_over(len(doors), MOST_DOORS, "doors")
        else:
            # Dropping the end of a door that was cropped away would leave a gap in its wall.
            walls[part.line] = None
    _refuse_if_over(len(walls), MOST_WALLS, "walls")
    return board.but(walls=tuple(walls), doors=tuple(doors))


def picture_span(drawing: Drawing, width: int, height: int) -> tuple[float, float]:
    """Return how many squares across and down a picture of that many pixels covers.

    It covers the map, whatever `pixels_per_grid` says, as a picture is often scaled afterwards. But
    if it is of another shape, and less than a square out, the map's size was rounded.
    """
    size, pixels = drawing.resolution.map_size, drawing.resolution.pixels_per_grid
    is_same_shape = abs(width * size.y - height * size.x) <= size.x + size.y
    if not is_same_shape and pixels and pixels > 0:
        columns, rows = width / pixels, height / pixels
        if abs(columns - size.x) < 1 and abs(rows - size.y) < 1:
            return columns, rows
    return size.x, size.y
