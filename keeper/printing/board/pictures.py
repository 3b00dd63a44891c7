"""A board's picture, cut and scaled for a page. This module loads Pillow, so import it late."""

import io
import math
from typing import NamedTuple

from PIL import Image, ImageOps

from keeper.brightline.board.shapes import Box, Pixels

DAMAGE = (OSError, SyntaxError, ValueError, Image.DecompressionBombError)
_QUALITY = 88
# In black ink, the picture's darkest part is this light, out of 255, so that lines stand out.
_DARKEST_GREY = 150


class Part(NamedTuple):
    """Some of a picture, as a JPEG or a PNG, and the squares that it lies under."""

    data: bytes
    box: Box


class MapImage:
    """A decoded picture and the squares that it lies under."""

    def __init__(self, picture: bytes | Pixels, box: Box, *, black_ink: bool) -> None:
        """Take pixels, or decode a JPEG or PNG. Raise one of `DAMAGE` if it can't be read."""
        if isinstance(picture, Pixels):
            image = Image.frombytes("RGB", (picture.width, picture.height), picture.rgb)
        else:
            image = Image.open(io.BytesIO(picture), formats=("JPEG", "PNG"))
        self._format = image.format or "JPEG"
        self._box = box
        image.load()
        self._image = image if image.mode == "RGB" else image.convert("RGB")
        if black_ink:
            grey = ImageOps.autocontrast(self._image.convert("L"), cutoff=(1, 10))
            self._image = grey.point(lambda at: _DARKEST_GREY + at * (255 - _DARKEST_GREY) // 255)

    def part(self, wanted: Box, longest_side: int) -> Part | None:
        """Return what lies under those squares, or None if nothing does.

        It is scaled down if it has more than `longest_side` pixels along a side.
        """
        box, (width, height) = self._box, self._image.size
        across, down = width / box.width, height / box.height
        left = max(0, math.floor((wanted.left - box.left) * across))
        top = max(0, math.floor((wanted.top - box.top) * down))
        right = min(width, math.ceil((wanted.right - box.left) * across))
        bottom = min(height, math.ceil((wanted.bottom - box.top) * down))
        if left >= right or top >= bottom:
            return None
        wide, high = right - left, bottom - top
        under = Box(box.left + left / across, box.top + top / down, wide / across, high / down)
        scale = min(1, longest_side / max(wide, high))
        size = math.ceil(wide * scale), math.ceil(high * scale)
        image = self._image.resize(size, box=(left, top, right, bottom), reducing_gap=1)
        file = io.BytesIO()
        image.save(file, self._format, quality=_QUALITY, compress_level=1)
        return Part(file.getvalue(), under)
