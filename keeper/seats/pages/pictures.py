"""The pictures on a seat's page, which a phone fetches by their digests."""

from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from math import ceil
from typing import NamedTuple

from PIL import Image

from keeper.brightline.board.shapes import Pixels
from keeper.core.caching import cached_by_identity
from keeper.core.portraits import picture_in

# In pixels.
LONGEST_SIDE = 1_600
_JPEG_QUALITY = 75
_DIGEST_LENGTH = 24


class Served(NamedTuple):
    digest: str
    data: bytes

    @property
    def address(self) -> str:
        return f"pictures/{self.digest}"


def _served(data: bytes) -> Served:
    return Served(sha256(data).hexdigest()[:_DIGEST_LENGTH], data)


@lru_cache(maxsize=128)
def served_portrait(portrait: str) -> Served | None:
    """Return a base64 portrait ready to serve, or None if there is none."""
    picture = picture_in(portrait)
    return _served(picture.data) if picture else None


def portrait_address(portrait: str) -> str:
    """Return where a phone finds a portrait, or "" if there is none."""
    served = served_portrait(portrait)
    return served.address if served else ""


@lru_cache(maxsize=128)
def portrait_size(portrait: str) -> tuple[int, int] | None:
    """Return a portrait's width and height, or None if there is none that can be read."""
    if (served := served_portrait(portrait)) is None:
        return None
    try:
        with Image.open(BytesIO(served.data)) as image:
            return image.size
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


@lru_cache(maxsize=2)
def served_picture(data: bytes) -> Served:
    """Return a picture that the GM is showing, ready to serve."""
    return _served(data)


@cached_by_identity
def served_map(pixels: Pixels) -> Served:
    """Return the players' part of a board's picture, as a JPEG of a size for a phone."""
    size = (pixels.width, pixels.height)
    image = Image.frombytes("RGB", size, pixels.rgb).reduce(ceil(max(size) / LONGEST_SIDE))
    file = BytesIO()
    image.save(file, "JPEG", quality=_JPEG_QUALITY)
    return _served(file.getvalue())
