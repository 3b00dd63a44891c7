"""A stored portrait's bytes, for whatever hands them on to another program."""

import base64
from contextlib import suppress
from typing import NamedTuple

_FORMATS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg"}


class Picture(NamedTuple):
    format: str
    data: bytes


def picture_of(data: bytes) -> Picture | None:
    """Return a picture's format with its bytes, or None unless it is a JPEG or a PNG."""
    for signature, picture_format in _FORMATS.items():
        if data.startswith(signature):
            return Picture(picture_format, data)
    return None


def picture_in(portrait: str) -> Picture | None:
    """Return a base64 portrait's format and bytes, or None unless it is a JPEG or a PNG."""
    with suppress(ValueError):
        return picture_of(base64.b64decode(portrait))
    return None
