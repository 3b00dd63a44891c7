"""Turns a board's page, or a map for miniatures, into the data that board.typ sets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from keeper.brightline.board.shapes import BOARD_COLOURS, Box, DoorShape, ZoneShape
from keeper.brightline.board.squares import column_name, square_name
from keeper.brightline.model.board import Segment
from keeper.brightline.text.board_shapes import BoardShapes, TokenShape
from keeper.core.cancelling import checkpoint
from keeper.core.icons import icon_svg
from keeper.core.words import dotted, in_order
from keeper.printing.board import lines
from keeper.printing.board.pages import BoardPage, MiniaturesMap, Tiling, shown_part, squares_named
from keeper.printing.board.pictures import DAMAGE, MapImage

Data = dict[str, Any]

# In pixels. These are about 250 to the inch on a whole page and on a sheet for miniatures.
_LONGEST_SIDE = 2_800
_LONGEST_IN_OVERVIEW = 1_000
# On a board with more squares than this along a side, lines are widened.
_SQUARES_AT_USUAL_WEIGHT = 45
# Squares are an inch wide for miniatures, where the usual lines would be heavy.
_WEIGHT_FOR_MINIATURES = 0.7
# In squares: how far a label can stick out of its zone.
_LABEL_REACH = 3
_PICTURE_LOST = "The board's picture is missing or can't be read, and is left out."
_SWATCH = Box(-0.1, 0, 1.7, 1)
_SWATCH_LINE = Segment((0, 0.5), (1.5, 0.5))


@dataclass(frozen=True)
class Token:
    """A token, with the fields that the templates' portraits and emblems use."""

    title: str
    square: tuple[int, int]
    colour: str
    icon: str
    portrait: str
    framing: tuple[int, int, int]
    number: str
    is_hero: bool
    is_unseen: bool
    is_down: bool
    # For the key: where it is, and how it stands.
    detail: str


def _token(shape: TokenShape) -> Token:
    unseen = "hidden from the players" if shape.is_unseen else ""
    return Token(
        title=shape.name,
        square=shape.square,
        colour=shape.badge.colour,
        icon=shape.badge.emblem,
        portrait=shape.portrait,
        framing=shape.badge.framing,
        number=shape.number,
        is_hero=shape.is_hero,
        is_unseen=shape.is_unseen,
        is_down=shape.is_down,
        detail=dotted(square_name(shape.square), "Mook" * shape.is_mook, shape.state, unseen),
    )


def _label(zone: ZoneShape) -> Data:
    return {
        "text": zone.name,
        "box": zone.label_box,
        "upright": zone.label_is_upright,
        "ink": zone.ink,
        "hazard": bool(zone.hazard),
    }


def _is_near(box: Box, other: Box) -> bool:
    gap_across = max(box.left - other.right, other.left - box.right)
    return max(gap_across, box.top - other.bottom, other.top - box.bottom) < _LABEL_REACH


def _legend(shapes: BoardShapes, pen: lines.Pen) -> Iterator[Data]:
    """Yield a sample and a name for each kind of line that the board has."""
    ground = shapes.ground

    def entry(name: str, drawing: str, mark: str = "") -> Data:
        return {"name": name, "svg": lines.svg_of(_SWATCH, [drawing]), "mark": mark}

    if ground.walls:
        yield entry("Wall", lines.walls([_SWATCH_LINE], pen))
    if ground.fences:
        yield entry("Fence or glass", lines.fences([_SWATCH_LINE], pen))
    for state, colour in sorted({(each.state, each.colour) for each in ground.doors}):
        drawing = lines.door(DoorShape(_SWATCH_LINE, state, colour, see_through=False), pen)
        yield entry(f"{state.capitalize()} door", drawing, "lock" if state == "locked" else "")
    if ground.party_start:
        yield entry(f"Party start, {square_name(ground.party_start)}", "", "start")
    if shapes.fog and not shapes.is_for_players:
        yield entry("Fog", lines.gm_fog([Box(0, 0.1, 1.5, 0.8)], pen._replace(weight=1)))


def _neighbours(tiling: Tiling, across: int, down: int) -> Data:
    """Return how many pages on from a sheet each of its neighbours is, by its side."""
    sides = {
        "Above": (down > 0, -tiling.across),
        "Left": (across > 0, -1),
        "Right": (across < tiling.across - 1, 1),
        "Below": (down < tiling.down - 1, tiling.across),
    }
    return {side: pages for side, (is_there, pages) in sides.items() if is_there}


class BoardDrawer:
    """Makes the data for boards. It writes their pictures with `write`, which returns a name."""

    def __init__(self, write: Callable[[bytes], str], warnings: list[str], pen: lines.Pen) -> None:
        self._write = write
        self._warnings = warnings
        self._pen = pen
        self._page_pictures: dict[tuple[object, ...], Data | None] = {}

    def _image(self, page: BoardPage) -> MapImage | None:
        """Return the picture that a page may show, if any. Warn if it is lost."""
        pixels, placed = page.shapes.pixels, page.shapes.ground.picture
        black_ink, is_lost = self._pen.black_ink, page.is_picture_lost
        if pixels:
            return MapImage(pixels, pixels.box, black_ink=black_ink)
        if page.picture and placed:
            try:
                return MapImage(page.picture, placed.box, black_ink=black_ink)
            except DAMAGE:
                is_lost = True
        if is_lost and _PICTURE_LOST not in self._warnings:
            self._warnings.append(_PICTURE_LOST)
        return None

    def _picture(self, image: MapImage | None, box: Box, pixels: int) -> Data | None:
        """Write the part of a picture under a rectangle, and return its name and place."""
        part = image.part(box, pixels) if image else None
        return {"file": self._write(part.data), "box": part.box} if part else None

    def _page_picture(self, page: BoardPage, box: Box) -> Data | None:
        """Return the picture for a whole board. Scenes on the same map share one file."""
        shapes = page.shapes
        key = page.picture, page.is_picture_lost, shapes.pixels, shapes.ground.picture, box
        if key not in self._page_pictures:
            self._page_pictures[key] = self._picture(self._image(page), box, _LONGEST_SIDE)
        return self._page_pictures[key]

    def _area(self, shapes: BoardShapes, picture: Data | None, box: Box, pen: lines.Pen) -> Data:
        """Return the picture, lines and labels within a rectangle of squares."""
        checkpoint()
        return {
            "box": box,
            "whole": shapes.ground.box,
            "picture": picture,
            "svg": lines.board_svg(shapes, box, pen),
            "labels": [_label(e) for e in shapes.ground.zones if _is_near(e.label_box, box)],
        }

    def _fitted(self, shapes: BoardShapes, picture: Data | None, box: Box) -> Data:
        """Return an area that is scaled to fit a page, with lines as heavy as that needs."""
        weight = max(1, max(box.width, box.height) / _SQUARES_AT_USUAL_WEIGHT)
        return self._area(shapes, picture, box, self._pen._replace(weight=weight))

    def page(self, page: BoardPage) -> Data:
        """Return the data for a whole board and its key."""
        shapes, ground = page.shapes, page.shapes.ground
        tokens = [_token(each) for each in shapes.tokens]
        shown = shown_part(shapes)
        return {
            "title": page.title,
            "subtitle": page.subtitle,
            "area": self._fitted(shapes, self._page_picture(page, shown), shown),
            "column_names": [column_name(each) for each in range(ground.columns)],
            "locks": [each.segment.middle for each in ground.doors if each.state == "locked"],
            "party_start": ground.party_start,
            "tokens": tokens,
            "cast": sorted(tokens, key=lambda each: (not each.is_hero, in_order(each.title))),
            "hazards": [each._asdict() for each in page.hazards],
            "legend": list(_legend(shapes, self._pen._replace(weight=1.5))),
            "icons": {
                "lock": icon_svg("lock", "INK").decode(),
                "start": icon_svg("flag", "INK").decode(),
                "hazard": icon_svg("triangle-exclamation", "INK").decode(),
            },
            "colours": BOARD_COLOURS._asdict(),
        }

    def miniatures(self, board: MiniaturesMap) -> Data:
        """Return the data for an overview and its sheets. Each has its own part of the picture."""
        shapes, tiling, image = board.page.shapes, board.tiling, self._image(board.page)
        places = [(x, y) for y, x in product(range(tiling.down), range(tiling.across))]
        pen = self._pen._replace(weight=_WEIGHT_FOR_MINIATURES, has_thin_walls=image is not None)
        boxes = [tiling.box(*place) for place in places]
        sheets = [
            {
                "area": self._area(shapes, self._picture(image, box, _LONGEST_SIDE), box, pen),
                "place": place,
                "squares": squares_named(box),
                "neighbours": _neighbours(tiling, *place),
            }
            for place, box in islice(zip(places, boxes, strict=True), board.most_sheets)
        ]
        overview = self._picture(image, shapes.ground.box, _LONGEST_IN_OVERVIEW)
        return {
            "title": board.page.title,
            "overview": self._fitted(shapes, overview, shapes.ground.box),
            "boxes": boxes,
            "across": tiling.across,
            "down": tiling.down,
            "full": (tiling.sheet_columns, tiling.sheet_rows),
            "turned": tiling.is_turned,
            "sheets": sheets,
        }
