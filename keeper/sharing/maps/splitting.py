"""Parts a map's file into its picture and the rest of its JSON, a piece at a time.

Nearly all of the file is one text, the picture in base64. Parsing that whole would take several
times the file's size in memory, and couldn't be cancelled.
"""

import binascii
import io
import json
import re
import stat
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from keeper.core.cancelling import checkpoint
from keeper.core.errors import KeeperError
from keeper.storage.map_pictures import MOST_MAP_BYTES, Progress

MOST_JSON_BYTES = 32 * 2**20
_PIECE = 2**20
_PICTURE_START = re.compile(r'"image"\s{0,80}:\s{0,80}"')
# More than that pattern can match, which may lie across two pieces.
_OVERLAP = 200
_DATA_PREFIX = re.compile(r"data:[^,\"]{0,80},")
_UNFINISHED_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{0,3})?\Z")
_LONGEST_ESCAPE = 6
_URL_SAFE = bytes.maketrans(b"-_", b"+/")


class _Base64:
    """Decodes base64 that comes in pieces, as it is spelt inside JSON's quotes."""

    def __init__(self) -> None:
        self._decoded = io.BytesIO()
        self._escape = ""
        self._odd = b""

    def add(self, text: str) -> None:
        """Decode the next piece. Raise ValueError if it isn't base64."""
        text, self._escape = self._escape + text, ""
        if unfinished := _UNFINISHED_ESCAPE.search(text, max(0, len(text) - _LONGEST_ESCAPE)):
            text, self._escape = text[: unfinished.start()], unfinished[0]
        if "\\" in text:
            text = json.loads(f'"{text}"', strict=False)
        letters = self._odd + text.encode("ascii").translate(_URL_SAFE, b" \t\r\n=")
        whole = len(letters) - len(letters) % 4
        self._decoded.write(binascii.a2b_base64(letters[:whole], strict_mode=True))
        self._odd = letters[whole:]

    def finish(self) -> bytes:
        """Return all that was decoded. Raise ValueError if it stops in the middle of a byte."""
        self._decoded.write(binascii.a2b_base64(self._odd + b"=="))
        return self._decoded.getvalue()


def _pieces_of(file: io.BufferedReader, size: int, progress: Progress) -> Iterator[str]:
    """Yield a file's text, and report how much of it has been read."""
    encoding = json.detect_encoding(file.peek(4))
    # Only the keys and numbers matter, so an author's name may be in any encoding.
    with io.TextIOWrapper(file, encoding, errors="replace", newline="") as text:
        while piece := text.read(_PIECE):
            checkpoint()
            progress(min(1, file.tell() / size))
            yield piece


def _joined(text: str, piece: str) -> str:
    """Return the JSON so far with one more piece, or raise if that is too much."""
    if len(text) + len(piece) > MOST_JSON_BYTES:
        raise KeeperError(
            f"Apart from its picture, it is larger than the limit of {MOST_JSON_BYTES // 2**20} MB."
        )
    return text + piece


def _up_to_picture(pieces: Iterator[str]) -> tuple[str, str | None]:
    """Return the JSON up to the picture's opening quote, and what was read past it, if any."""
    text = ""
    for piece in pieces:
        searched = max(0, len(text) - _OVERLAP)
        text = _joined(text, piece)
        if found := _PICTURE_START.search(text, searched):
            return text[: found.end()], text[found.end() :]
    return text, None


def _picture_from(start: str, pieces: Iterator[str]) -> tuple[bytes, str]:
    """Return the picture whose text begins with `start`, and what was read from its last quote."""
    start += next(pieces, "")
    if prefix := _DATA_PREFIX.match(start):
        start = start[prefix.end() :]
    picture = _Base64()
    try:
        for piece in chain([start], pieces):
            letters, quote, rest = piece.partition('"')
            picture.add(letters)
            if quote:
                return picture.finish(), quote + rest
    except ValueError:
        raise KeeperError("image: The picture is damaged: this isn't base64.") from None
    raise KeeperError("The file is cut short, in the middle of its picture.")


def checked_size(path: Path) -> int:
    """Return a file's size. Raise KeeperError if it can't be a map's, or else OSError."""
    facts = path.stat()
    if not stat.S_ISREG(facts.st_mode):
        raise KeeperError("That is a folder or a device, not a file.")
    if facts.st_size > MOST_MAP_BYTES:
        raise KeeperError(
            f"It is larger than the limit of {MOST_MAP_BYTES // 2**20} MB. "
            "Export the map with fewer pixels to a square."
        )
    return facts.st_size


def split_map(path: Path, progress: Progress) -> tuple[bytes, bytes]:
    """Return a map's JSON with an empty `image`, and the picture's bytes, which may be none.

    Raise KeeperError if either is too large or the picture is damaged, or else OSError.
    """
    size = checked_size(path)
    with path.open("rb") as file:
        pieces = _pieces_of(file, size, progress)
        text, start = _up_to_picture(pieces)
        if start is None:
            return text.encode(), b""
        picture, rest = _picture_from(start, pieces)
        for piece in chain([rest], pieces):
            text = _joined(text, piece)
    return text.encode(), picture
