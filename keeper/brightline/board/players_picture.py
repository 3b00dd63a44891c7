"""A board's picture as the players may have it. This loads Pillow, so import it late."""

from functools import lru_cache
from io import BytesIO
from math import ceil, floor

from PIL import Image, ImageDraw

from keeper.brightline.board.cutting import Polygon
from keeper.brightline.board.lifted_part import lifted_box, lifted_part, rows_of
from keeper.brightline.board.near_sides import with_near_sides
from keeper.brightline.board.shadows import shadows_of
from keeper.brightline.board.shapes import BOARD_COLOURS, Box, Pixels, fog_boxes
from keeper.brightline.model.board import Board, Fog, MapPicture
from keeper.core.errors import KeeperError

LONGEST_SIDE = 2_560
MOST_PIXELS = 80_000_000


@lru_cache(maxsize=1)
def _decoded(data: bytes) -> Image.Image:
    """Return a picture's pixels, on the floor's colour. Raise KeeperError if it can't be read."""
    try:
        picture = Image.open(BytesIO(data), formats=("JPEG", "PNG", "WEBP"))
        if picture.width * picture.height > MOST_PIXELS:
            raise KeeperError("The board's picture is too large.")
        if not picture.has_transparency_data:
            return picture.convert("RGB")
        ground = Image.new("RGBA", picture.size, BOARD_COLOURS.floor)
        return Image.alpha_composite(ground, picture.convert("RGBA")).convert("RGB")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise KeeperError("The board's picture can't be read.") from error


@lru_cache(maxsize=1)
def _reduced(data: bytes, factor: int) -> Image.Image:
    """Return a picture with each block of that many pixels a side made into one pixel."""
    return _decoded(data).reduce(factor) if factor > 1 else _decoded(data)


@lru_cache(maxsize=2)
def _blanked(
    data: bytes,
    placed: MapPicture,
    area: Box,
    blanks: tuple[tuple[Box, ...], tuple[Polygon, ...]],
    longest_side: int,
) -> Pixels | None:
    """Return the part of a picture that is in an area, with those boxes and polygons blanked."""
    width, height = _decoded(data).size
    across, down = width / placed.columns, height / placed.rows
    longest = max(min(width, area.width * across), min(height, area.height * down))
    factor = ceil(longest / longest_side)
    # A smoother way to scale it would let the fog's pixels tint their neighbours.
    whole, across, down = _reduced(data, factor), across / factor, down / factor
    x, y = placed.corner
    # It is rounded inwards, and the blanks outwards, so that no pixel is partly in the fog.
    left, top = max(0, ceil((area.left - x) * across)), max(0, ceil((area.top - y) * down))
    right = min(whole.width, floor((area.right - x) * across))
    bottom = min(whole.height, floor((area.bottom - y) * down))
    if left >= right or top >= bottom:
        return None
    box = Box(x + left / across, y + top / down, (right - left) / across, (bottom - top) / down)

    def pixel(at_x: float, at_y: float) -> tuple[float, float]:
        return round((at_x - x) * across - left, 6), round((at_y - y) * down - top, 6)

    part = whole.crop((left, top, right, bottom))
    draw, ink = ImageDraw.Draw(part), BOARD_COLOURS.fog
    boxes, polygons = blanks
    for each in boxes:
        (x1, y1), (x2, y2) = pixel(each.left, each.top), pixel(each.right, each.bottom)
        draw.rectangle((floor(x1), floor(y1), max(floor(x1), ceil(x2) - 1), ceil(y2) - 1), ink)
    for polygon in polygons:
        corners = [pixel(*each) for each in polygon]
        draw.polygon(corners, ink)
        draw.line([*corners, corners[0]], ink, 2)
    return Pixels(box, part.width, part.height, part.tobytes())


def forget_pictures() -> None:
    """Free the decoded pictures that are kept to make the next one quickly."""
    for each in (_decoded, _reduced, _blanked):
        each.cache_clear()


def players_picture(
    board: Board, fog: Fog | None, data: bytes, longest_side: int = LONGEST_SIDE
) -> Pixels | None:
    """Return the lifted part of a board's picture, given its bytes, with the fog in it blanked.

    Give it the GM's board. Return None if the players see none of the picture. Asking again gives
    the same object. Raise KeeperError if the picture can't be read.
    """
    drawn, behind = with_near_sides(board, fog)
    area = lifted_box(rows_of(board, drawn), Box(0, 0, board.columns, board.rows))
    if not (area and board.picture):
        return None
    blanks = (
        fog_boxes(drawn, board.columns, board.rows),
        shadows_of(*lifted_part(board, fog)) + behind,
    )
    return _blanked(data, board.picture, area, blanks, longest_side)
