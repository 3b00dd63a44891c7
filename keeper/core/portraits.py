"""A stored portrait's bytes, for whatever hands them on to another program."""

import base64
from contextlib import suppress
from typing import NamedTuple

_FORMATS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg"}


class Picture(NamedTuple):
    format: str
    data: bytes


def picture_in(portrait: str) -> Picture | None:
    """None if there is none, or it is neither a JPEG nor a PNG."""
    with suppress(ValueError):
        data = base64.b64decode(portrait)
        return next(
            (Picture(e, data) for start, e in _FORMATS.items() if data.startswith(start)), None
        )
    return None
