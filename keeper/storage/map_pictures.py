"""A board's picture, scaled to a size that any laptop can show and kept beside its scene.

It is found with `find_picture`, and travels as a brief's pictures do. This module loads Pillow, so
import it late.
"""

import io
import math
import struct
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from keeper.core.cancelling import checkpoint
from keeper.core.errors import KeeperError
from keeper.storage.scene_pictures import MOST_STORED_BYTES, picture_name

MOST_MAP_BYTES = 400 * 2**20
MOST_PIXELS = 16_384**2
# Pillow holds a WebP four times over while it decodes one.
MOST_WEBP_PIXELS = 14_000**2
LONGEST_SIDE_READ = 65_500
# This is 70 pixels to a square on a map of 100 by 100, and fits what Qt will load.
MOST_KEPT_PIXELS = 7_000**2
LONGEST_SIDE_KEPT = 16_000

# It is told how much of the work is done, from 0 to 1.
Progress = Callable[[float], object]
Size = tuple[int, int]

_QUALITIES = (88, 70, 50)
_NEAR_ENOUGH = 0.9
_BAND_ROWS = 256
# How many of the new picture's pixels the scaling filter looks beyond a band's edge.
_FILTER_REACH = 3
_DECODED, _SCALED = 0.4, 0.85
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error)


class ScaledPicture(NamedTuple):
    """A JPEG that is ready for `store_picture`, with the name that it will have."""

    name: str
    width: int
    height: int
    data: bytes


def ignore_progress(_done: float) -> None:
    """Take a report of progress that nobody is watching."""


def _opened(data: bytes) -> Image.Image:
    """Return a picture of which only the header has been read. Raise if it is too large."""
    # `Image.open` has a lower limit of its own, which can only be changed for the whole program.
    image: Image.Image
    if data.startswith(b"\x89PNG"):
        image = PngImageFile(io.BytesIO(data))
    elif data.startswith(b"\xff\xd8"):
        image = JpegImageFile(io.BytesIO(data))
    elif data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        image = WebPImageFile(io.BytesIO(data))
    else:
        raise KeeperError("The picture isn't a PNG, a JPEG or a WebP.")
    most = MOST_WEBP_PIXELS if image.format == "WEBP" else MOST_PIXELS
    if image.width * image.height > most or max(image.size) > LONGEST_SIDE_READ:
        side = math.isqrt(most)
        raise KeeperError(
            f"The picture is {image.width:,} by {image.height:,} pixels. The limit is as many as "
            f"{side:,} by {side:,}, and {LONGEST_SIDE_READ:,} on a side. "
            "Export the map with fewer pixels to a square."
        )
    return image


def picture_size(data: bytes) -> Size:
    """Return a picture's width and height without decoding it. Raise if it can't be used."""
    try:
        return _opened(data).size
    except _DAMAGE as error:
        raise KeeperError("The picture is damaged or cut short.") from error


def _kept_size(width: int, height: int) -> Size:
    """Return the size to which a picture is scaled down."""
    scale = min(
        1, math.sqrt(MOST_KEPT_PIXELS / (width * height)), LONGEST_SIDE_KEPT / max(width, height)
    )
    return max(1, round(width * scale)), max(1, round(height * scale))


def _opaque(image: Image.Image) -> Image.Image:
    """Return a picture as plain RGB, with white wherever it was clear."""
    if image.mode == "I;16":
        image = image.point(lambda value: value / 256)
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def _resized(image: Image.Image, size: Size, progress: Progress) -> Image.Image:
    """Return a picture as RGB at that size. It works in bands, so as never to copy the whole."""
    if image.size == size and image.mode == "RGB" and not image.has_transparency_data:
        return image
    width, height = size
    step = image.height / height
    result = Image.new("RGB", size)
    for top in range(0, height, _BAND_ROWS):
        checkpoint()
        progress(_DECODED + (_SCALED - _DECODED) * top / height)
        bottom = min(height, top + _BAND_ROWS)
        first = max(0, math.floor((top - _FILTER_REACH) * step))
        last = min(image.height, math.ceil((bottom + _FILTER_REACH) * step))
        band = _opaque(image.crop((0, first, image.width, last)))
        box = (0, top * step - first, band.width, min(band.height, bottom * step - first))
        result.paste(band.resize((width, bottom - top), Image.Resampling.HAMMING, box), (0, top))
    return result


def _decoded(data: bytes, progress: Progress) -> Image.Image:
    """Return a picture as RGB, upright and at the size that is kept."""
    source = _opened(data)
    width, height = _kept_size(*source.size)
    # A JPEG can be decoded straight to half its size, in a quarter of the memory.
    source.draft(None, (math.ceil(width * _NEAR_ENOUGH), math.ceil(height * _NEAR_ENOUGH)))
    source.load()
    progress(_DECODED)
    image = _resized(source, _kept_size(*source.size), progress)
    image.info = {"exif": source.info["exif"]} if "exif" in source.info else {}
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _as_jpeg(image: Image.Image) -> ScaledPicture:
    """Return the best JPEG of a picture that is small enough to keep."""
    for quality in _QUALITIES:
        checkpoint()
        file = io.BytesIO()
        image.save(file, "JPEG", quality=quality)
        if file.tell() <= MOST_STORED_BYTES:
            data = file.getvalue()
            return ScaledPicture(picture_name(data), *image.size, data)
    return _as_jpeg(image.resize((math.ceil(image.width * 0.75), math.ceil(image.height * 0.75))))


def scaled_map_picture(data: bytes, progress: Progress = ignore_progress) -> ScaledPicture:
    """Return a PNG, JPEG or WebP as a board keeps it. It writes nothing.

    Raise KeeperError if it is of another format, too large or damaged.
    """
    try:
        image = _decoded(data, progress)
    except _DAMAGE as error:
        raise KeeperError("The picture is damaged or cut short.") from error
    except MemoryError:
        raise KeeperError(
            "This computer hasn't the memory for so large a picture. "
            "Export the map with fewer pixels to a square."
        ) from None
    progress(_SCALED)
    picture = _as_jpeg(image)
    progress(1)
    return picture
