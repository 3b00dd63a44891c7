"""A board's zones, grid, walls, doors and fog as SVG. No user's text goes into it."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keeper.brightline.board.shapes import (
    BOARD_COLOURS,
    DOOR_WIDTH,
    FENCE_WIDTH,
    WALL_WIDTH,
    Box,
    DoorShape,
    ZoneShape,
)
from keeper.brightline.model.board import Segment
from keeper.brightline.text.board_shapes import BoardShapes

_BLACK, _WHITE = "#000000", "#ffffff"
# The grid is darker than on a screen, because a printer loses a faint line.
_GRID_OPACITY = 0.3
_SHADE_OPACITY = 0.3
# In squares.
_HAIRLINE = 0.012
_FOG_ON_PAPER = "#e4e6eb"


class Pen(NamedTuple):
    """How the lines are to look."""

    black_ink: bool = False
    # Times the usual width, for a board so large that its lines would be lost.
    weight: float = 1
    # It is for a screen, where dark fog costs no ink.
    on_screen: bool = False
    # The picture shows the walls, so their lines mustn't hide it.
    has_thin_walls: bool = False

    def ink(self, colour: str) -> str:
        """Return that colour, or black if there is no other ink."""
        return _BLACK if self.black_ink else colour


def svg_of(box: Box, drawing: Iterable[str]) -> str:
    """Return the part of a drawing that lies in a rectangle, as an SVG file."""
    view = " ".join(f"{each:g}" for each in box)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{"".join(drawing)}</svg>'


def _stroked(
    segments: Iterable[Segment], colour: str, width: float, cap: str = "butt", extra: str = ""
) -> str:
    path = "".join(f"M{x1:g} {y1:g}L{x2:g} {y2:g}" for (x1, y1), (x2, y2) in segments)
    look = f'stroke="{colour}" stroke-width="{width:g}" stroke-linecap="{cap}" {extra}'
    return f'<path d="{path}" fill="none" {look}/>' if path else ""


def _filled(boxes: Iterable[Box], colour: str, opacity: float = 1) -> str:
    path = "".join(f"M{x:g} {y:g}h{across:g}v{down:g}h{-across:g}z" for x, y, across, down in boxes)
    return f'<path d="{path}" fill="{colour}" fill-opacity="{opacity:g}"/>' if path else ""


def _dashes(on: float, off: float) -> str:
    return f'stroke-dasharray="{on:g} {off:g}"'


def _outline(box: Box) -> list[Segment]:
    corners = [
        (box.left, box.top),
        (box.right, box.top),
        (box.right, box.bottom),
        (box.left, box.bottom),
    ]
    return [Segment(corners[at - 1], corner) for at, corner in enumerate(corners)]


def _hatching(box: Box, gap: float) -> list[Segment]:
    """Return slanting lines across a rectangle, which meet those of any beside it."""
    lines = []
    for step in range(
        math.ceil((box.left + box.top) / gap), math.ceil((box.right + box.bottom) / gap)
    ):
        total = step * gap
        left, right = max(box.left, total - box.bottom), min(box.right, total - box.top)
        lines.append(Segment((left, total - left), (right, total - right)))
    return lines


def _reaches(segment: Segment, box: Box) -> bool:
    """Return whether a line could show in a rectangle."""
    (x1, y1), (x2, y2) = segment
    if max(x1, x2) < box.left - 1 or min(x1, x2) > box.right + 1:
        return False
    return max(y1, y2) >= box.top - 1 and min(y1, y2) <= box.bottom + 1


def walls(segments: list[Segment], pen: Pen) -> str:
    """Draw solid lines."""
    width = _HAIRLINE if pen.has_thin_walls else WALL_WIDTH * pen.weight
    halo = _stroked(segments, BOARD_COLOURS.halo, width * 1.6, "round")
    return halo + _stroked(segments, pen.ink(BOARD_COLOURS.wall), width, "round")


def fences(segments: list[Segment], pen: Pen) -> str:
    """Draw dashed lines."""
    width = FENCE_WIDTH * pen.weight
    dashes = _dashes(0.22 * pen.weight, 0.11 * pen.weight)
    halo = _stroked(segments, BOARD_COLOURS.halo, width * 1.6)
    return halo + _stroked(segments, pen.ink(BOARD_COLOURS.fence), width, extra=dashes)


def _shortened(segment: Segment, by: float) -> Segment:
    """Return a line with that much taken off each end, or a third if that is less."""
    (x1, y1), (x2, y2) = segment
    share = by / max(math.dist(*segment), 3 * by)
    across, down = (x2 - x1) * share, (y2 - y1) * share
    return Segment((x1 + across, y1 + down), (x2 - across, y2 - down))


def door(shape: DoorShape, pen: Pen) -> str:
    """Draw a bar, which is dotted if the door is open. The template adds any padlock."""
    width, edge = DOOR_WIDTH * pen.weight, 0.04 * pen.weight
    ink = pen.ink(BOARD_COLOURS.wall)
    outer = _shortened(shape.segment, edge)
    if shape.state == "open":
        dots = _dashes(0.01, width)
        return _stroked([outer], _WHITE, width) + _stroked([outer], ink, width / 2, "round", dots)
    fill = _WHITE if pen.black_ink else shape.colour
    inner = _shortened(outer, edge)
    return _stroked([outer], ink, width + edge) + _stroked([inner], fill, width - edge)


def zone(shape: ZoneShape, pen: Pen) -> str:
    """Draw a tinted rectangle. One with a hazard has an edge too, so that it shows in grey."""
    tint = "" if pen.black_ink else _filled([shape.box], shape.fill, shape.opacity)
    if shape.hazard:
        return tint + _stroked(_outline(shape.box), pen.ink(shape.ink), 0.06 * pen.weight, "square")
    if pen.black_ink:
        dots = _dashes(0.01, 0.12 * pen.weight)
        return _stroked(_outline(shape.box), _BLACK, 0.045 * pen.weight, "round", dots)
    return tint


def gm_fog(boxes: Sequence[Box], pen: Pen) -> str:
    """Hatch what the players can't see, lightly enough that the GM still can."""
    lines = [line for box in boxes for line in _hatching(box, pen.weight / 2)]
    if pen.black_ink:
        return _stroked(lines, _BLACK, 0.015 * pen.weight)
    # A shade alone is lost on a dark picture, and pale lines alone on a light one.
    pale = _stroked(lines, _WHITE, 0.04 * pen.weight, extra='stroke-opacity="0.5"')
    return _filled(boxes, BOARD_COLOURS.fog, _SHADE_OPACITY) + pale


def _players_fog(shapes: BoardShapes, pen: Pen) -> str:
    """Draw the solid fog that hides the board from the players."""
    colour = BOARD_COLOURS.fog if pen.on_screen else _FOG_ON_PAPER
    polygons = [*([start for start, _ in _outline(each)] for each in shapes.fog), *shapes.shadows]
    # The edge covers the seams between them.
    look = f'fill="{colour}" stroke="{colour}" stroke-width="0.05" stroke-linejoin="round"'
    corners = (" ".join(f"{x:g},{y:g}" for x, y in each) for each in polygons)
    return "".join(f'<polygon points="{each}" {look}/>' for each in corners)


def _grid(box: Box, pen: Pen) -> str:
    left, top, right, bottom = map(int, (box.left, box.top, box.right, box.bottom))
    lines = [Segment((x, top), (x, bottom)) for x in range(left, right + 1)]
    lines += [Segment((left, y), (right, y)) for y in range(top, bottom + 1)]
    opacity = f'stroke-opacity="{_GRID_OPACITY}"'
    return _stroked(lines, pen.ink(BOARD_COLOURS.grid), 0.022 * pen.weight, extra=opacity)


def board_svg(shapes: BoardShapes, box: Box, pen: Pen) -> str:
    """Return all that lies between a board's picture and its labels, within a rectangle."""
    ground = shapes.ground
    drawing = [zone(each, pen) for each in ground.zones]
    if shapes.is_for_players:
        drawing += [_grid(box, pen), _players_fog(shapes, pen)]
    else:
        drawing += [_grid(box, pen), gm_fog(shapes.fog, pen)]
    drawing.append(fences([each for each in ground.fences if _reaches(each, box)], pen))
    drawing.append(walls([each for each in ground.walls if _reaches(each, box)], pen))
    drawing += [door(each, pen) for each in ground.doors if _reaches(each.segment, box)]
    return svg_of(box, drawing)
