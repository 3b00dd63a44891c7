"""A board's ground and fog as plain shapes, measured in squares, for whatever draws it.

The order of drawing is: floor, picture, zones, grid, fences, walls, doors, labels, party start and
fog. The tokens go on top, and are in `text/board_shapes.py`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from keeper.brightline.model.board import (
    COVERED,
    Board,
    DoorState,
    Fog,
    Segment,
    Square,
    Zone,
    ZoneColour,
)
from keeper.core.caching import cached_by_identity


class BoardColours(NamedTuple):
    """The board's colours, which are the same in both themes and on paper."""

    floor: str = "#e4e6eb"
    grid: str = "#141c2e"
    wall: str = "#1d2538"
    fence: str = "#2b3550"
    door: str = "#d69e00"
    locked_door: str = "#a82214"
    # Under a wall or a label, so that it shows on a dark picture.
    halo: str = "#ffffff"
    party_start: str = "#17703a"
    fog: str = "#141c2e"
    token_ring: str = "#ffffff"
    turn_ring: str = "#ffc531"
    emblem: str = "#ffffff"
    harm: str = "#a82214"
    condition: str = "#141c2e"


BOARD_COLOURS = BoardColours()
# Each zone's fill, and the ink of its label.
ZONE_COLOURS: dict[ZoneColour, tuple[str, str]] = {
    "grey": ("#aab1bf", "#2b3446"),
    "sand": ("#e3d3b0", "#54431a"),
    "red": ("#dd9684", "#6e160b"),
    "orange": ("#f2b672", "#663500"),
    "green": ("#8fc7a0", "#124a27"),
    "blue": ("#9fd2ec", "#0c4462"),
    "lilac": ("#bf9fe0", "#43177c"),
}
# From 0 for clear to 1 for solid. The players' fog is solid.
GRID_OPACITY = 0.14
GM_FOG_OPACITY = 0.5
ZONE_OPACITY = 0.85
ZONE_OPACITY_ON_A_PICTURE = 0.35
# In squares.
WALL_WIDTH = 0.12
FENCE_WIDTH = 0.09
DOOR_WIDTH = 0.24
TOKEN_WIDTH = 0.92


class Box(NamedTuple):
    """A rectangle."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def has(self, point: tuple[float, float]) -> bool:
        """Return whether a point is inside it, or on its top or left edge."""
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom


class PictureShape(NamedTuple):
    # The name under which it is kept beside the encounter.
    name: str
    box: Box


class Pixels(NamedTuple):
    """Part of a board's picture, with three bytes for each pixel, and where it lies."""

    box: Box
    width: int
    height: int
    rgb: bytes


class ZoneShape(NamedTuple):
    name: str
    box: Box
    fill: str
    opacity: float
    ink: str
    # The label goes in the middle of this.
    label_box: Box
    # The name of its hazard, or nothing.
    hazard: str = ""

    @property
    def label_is_upright(self) -> bool:
        """Whether the label reads across. That of a tall, narrow zone runs up it."""
        return self.label_box.width >= 3 or self.label_box.height <= 2 * self.label_box.width


class DoorShape(NamedTuple):
    segment: Segment
    state: DoorState
    colour: str
    see_through: bool


class Ground(NamedTuple):
    """All of a board that a move leaves alone. The grid has a line at every whole number."""

    columns: int
    rows: int
    picture: PictureShape | None
    zones: tuple[ZoneShape, ...]
    walls: tuple[Segment, ...]
    fences: tuple[Segment, ...]
    # In the board's order, so an index here is that door's index there.
    doors: tuple[DoorShape, ...]
    party_start: Square | None
    # Its walls and fences are to stand out from the picture that they are traced over.
    is_being_drawn: bool = False

    @property
    def box(self) -> Box:
        return Box(0, 0, self.columns, self.rows)


def box_of(zone: Zone) -> Box:
    """Return the rectangle that a zone covers."""
    return Box(*zone.corner, zone.columns, zone.rows)


def _zone_shape(zone: Zone, opacity: float) -> ZoneShape:
    fill, ink = ZONE_COLOURS[zone.colour]
    return ZoneShape(zone.name, box_of(zone), fill, opacity, ink, box_of(zone), zone.hazard)


@lru_cache(maxsize=8)
def segments_of(lines: tuple[str, ...]) -> tuple[Segment, ...]:
    """Return saved walls or fences as segments. Equal lines give the very same tuple."""
    return tuple(map(Segment.of, lines))


@cached_by_identity
def ground_of(board: Board) -> Ground:
    """Return a board's fixed shapes. The same board gives the very same object."""
    picture = None
    if saved := board.picture:
        picture = PictureShape(saved.name, Box(*saved.corner, saved.columns, saved.rows))
    opacity = ZONE_OPACITY_ON_A_PICTURE if picture else ZONE_OPACITY
    doors = (
        DoorShape(
            Segment.of(each.line),
            each.state,
            BOARD_COLOURS.locked_door if each.state == "locked" else BOARD_COLOURS.door,
            each.see_through,
        )
        for each in board.doors
    )
    return Ground(
        columns=board.columns,
        rows=board.rows,
        picture=picture,
        zones=tuple(_zone_shape(each, opacity) for each in board.zones),
        walls=segments_of(board.walls),
        fences=segments_of(board.fences),
        doors=tuple(doors),
        party_start=board.party_start,
    )


def full_rows(fog: Fog, columns: int, rows: int) -> tuple[str, ...]:
    """Return the fog's rows with exactly one character for each square of a board that size."""
    padded = (*fog.rows, *[""] * rows)[:rows]
    return tuple(each[:columns].ljust(columns, COVERED) for each in padded)


def merged_boxes(rows: Iterable[str], mark: str) -> tuple[Box, ...]:
    """Return a few rectangles that together cover just the squares which have that mark."""
    run = re.compile(f"{re.escape(mark)}+")
    boxes = []
    # The row in which each rectangle that is still growing began, by its left and right.
    growing: dict[tuple[int, int], int] = {}
    for at, row in enumerate([*rows, ""]):
        runs = {found.span(): growing.pop(found.span(), at) for found in run.finditer(row)}
        boxes += [Box(left, top, right - left, at - top) for (left, right), top in growing.items()]
        growing = runs
    return tuple(boxes)


@lru_cache(maxsize=8)
def fog_boxes(fog: Fog | None, columns: int, rows: int) -> tuple[Box, ...]:
    """Return the covered part of a board that size, as rectangles that don't overlap."""
    return merged_boxes(full_rows(fog, columns, rows), COVERED) if fog else ()
