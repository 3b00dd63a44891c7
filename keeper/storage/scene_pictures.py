"""The pictures in scenes' briefs, and under their boards.

A scene holds only a picture's name, which is made from its digest. The bytes are a file in a hidden
folder beside the scene, so that saving a turn never writes them again. Nothing here removes one,
because Undo, History and the trash can each bring back a scene that needs it.
"""

import base64
import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from keeper.brightline.model.encounter import Encounter
from keeper.core.brief import picture_names
from keeper.core.bundled import bundled
from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.storage.error_log import logging_failure
from keeper.storage.file_format import MOST_BYTES, decode, dump, parse
from keeper.storage.pictures import ENCLOSED
from keeper.storage.safe_write import errors_about, write_whole

PICTURES_FOLDER = ".pictures"
# In an adventure's zip they are in sight, so that whoever zips it again takes them too.
SENT_PICTURES_FOLDER = "Pictures"
LONGEST_PICTURE_SIDE = 1_920
MOST_BRIEF_BYTES = 8 * 2**20
# A map is the largest. As base64 it still fits inside a scene's copy to send.
MOST_STORED_BYTES = 16 * 2**20
_DIGEST_LENGTH = 16
PICTURE_NAME = re.compile(rf"[0-9a-f]{{{_DIGEST_LENGTH}}}\.(?:jpg|png)")
_ENDINGS = {b"\xff\xd8\xff": "jpg", b"\x89PNG\r\n\x1a\n": "png"}


def picture_name(data: bytes) -> str:
    """Return the name that a picture is kept under. Raise unless it is a small JPEG or PNG."""
    if len(data) > MOST_STORED_BYTES:
        raise KeeperError(f"The picture is over the limit of {MOST_STORED_BYTES // 2**20} MB.")
    for signature, ending in _ENDINGS.items():
        if data.startswith(signature):
            return f"{hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]}.{ending}"
    raise KeeperError("The picture isn't a JPEG or a PNG.")


def picture_names_of(kept: SavedFile) -> list[str]:
    """Return the names of the pictures in a scene's brief and under its board, if any."""
    if not isinstance(kept, Encounter):
        return []
    names = picture_names(kept.brief)
    if kept.board and kept.board.picture and kept.board.picture.name not in names:
        return [*names, kept.board.picture.name]
    return names


def _stored(folder: Path, name: str) -> bytes | None:
    """Return a picture from a folder of them, or None if it is missing or damaged."""
    path = folder / name
    try:
        if not path.is_file() or path.stat().st_size > MOST_STORED_BYTES:
            return None
        data = path.read_bytes()
        return data if picture_name(data) == name else None
    except (OSError, KeeperError):
        return None


def store_picture(scene: Path, data: bytes) -> str:
    """Keep a JPEG or PNG beside a scene's file, and return the name that the scene is to use.

    The window scales a user's picture first, with `scene_picture_of` or `scaled_map_picture`.
    Raise FileError if it is of another format, is too large or can't be written.
    """
    with errors_about(scene):
        name = picture_name(data)
        if _stored(scene.parent / PICTURES_FOLDER, name) is None:
            (scene.parent / PICTURES_FOLDER).mkdir(exist_ok=True)
            write_whole(scene.parent / PICTURES_FOLDER / name, data)
    return name


def find_picture(scene: Path, name: str) -> bytes | None:
    """Return the bytes of a picture that a scene names, or None if it is missing or damaged."""
    if not PICTURE_NAME.fullmatch(name):
        return None
    return (
        _stored(scene.parent / PICTURES_FOLDER, name)
        or _stored(scene.parent / SENT_PICTURES_FOLDER, name)
        or _stored(Path(str(bundled("pictures"))), name)
        or _enclosed_in_file(scene).get(name)
    )


def has_pictures_beside(path: Path) -> bool:
    """Return whether pictures are kept for any scene in a file's folder."""
    return any((path.parent / each).is_dir() for each in (PICTURES_FOLDER, SENT_PICTURES_FOLDER))


def enclosed_in(data: bytes) -> dict[str, bytes]:
    """Return the pictures inside a file's bytes, by name. Any that is damaged is left out."""
    tree = parse(data) if f'"{ENCLOSED}"'.encode() in data else None
    texts = tree.get(ENCLOSED) if isinstance(tree, dict) else None
    pictures = {}
    for text in texts if isinstance(texts, list) else ():
        # Whoever asks for it is told that it is missing.
        with suppress(ValueError, TypeError, KeeperError):
            picture = base64.b64decode(text)
            pictures[picture_name(picture)] = picture
    return pictures


@lru_cache(maxsize=1)
def _read_enclosed(scene: Path, _changed: int, size: int) -> dict[str, bytes]:
    """Return the pictures inside a file, which is read once for all of them."""
    return enclosed_in(scene.read_bytes()) if size <= MOST_BYTES else {}


def _enclosed_in_file(scene: Path) -> dict[str, bytes]:
    """Return the pictures inside a scene's file, or none if it can't be read."""
    with logging_failure("Looking for a scene's pictures"):
        if scene.is_file():
            facts = scene.stat()
            return _read_enclosed(scene, facts.st_mtime_ns, facts.st_size)
    return {}


def with_pictures_enclosed(data: bytes, find: Callable[[str], bytes | None]) -> bytes:
    """Return a file's bytes with the pictures that they name inside, from `find`.

    Raise KeeperError if that makes the file too large.
    """
    found = filter(None, map(find, picture_names_of(decode(data))))
    texts = [base64.b64encode(each).decode() for each in found]
    if len(data) + sum(map(len, texts)) > MOST_BYTES:
        raise KeeperError("Its pictures are too large for one scene's file. Send its folder.")
    return dump(parse(data) | {ENCLOSED: texts}) if texts else data


def carry_pictures(kept: SavedFile, source: Path, target: Path) -> None:
    """Keep a scene's pictures beside `target`, from beside or inside the file `source`.

    One that is missing stays missing. Raise FileError if one can't be written.
    """
    for name in picture_names_of(kept):
        if data := find_picture(source, name):
            store_picture(target, data)
