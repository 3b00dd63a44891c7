"""The pictures in scenes' briefs.

A scene holds only a picture's name, which is made from its digest. The bytes are a file in a hidden
folder beside the scene, so that saving a turn never writes them again. Nothing here removes one,
because Undo, History and the trash can each bring back a scene that needs it.
"""

import hashlib
import re
from pathlib import Path

from keeper.core.errors import KeeperError
from keeper.storage.safe_write import errors_about, write_whole

PICTURES_FOLDER = ".pictures"
LONGEST_PICTURE_SIDE = 1_920
MOST_STORED_BYTES = 8 * 2**20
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


def picture_names_in(text: str) -> list[str]:
    """Return the name of each picture that a text mentions, once, in order."""
    return list(dict.fromkeys(PICTURE_NAME.findall(text)))


def _stored(folder: Path, name: str) -> bytes | None:
    """Return a picture that is kept for a folder's scenes, or None if it is missing or damaged."""
    path = folder / PICTURES_FOLDER / name
    try:
        if not path.is_file() or path.stat().st_size > MOST_STORED_BYTES:
            return None
        data = path.read_bytes()
        return data if picture_name(data) == name else None
    except (OSError, KeeperError):
        return None


def store_picture(scene: Path, data: bytes) -> str:
    """Keep a JPEG or PNG beside a scene's file, and return the name that its brief is to use.

    The window scales a user's picture first, with `scene_picture_of`. Raise FileError if it is of
    another format, is too large or can't be written.
    """
    with errors_about(scene):
        name = picture_name(data)
        if _stored(scene.parent, name) is None:
            (scene.parent / PICTURES_FOLDER).mkdir(exist_ok=True)
            write_whole(scene.parent / PICTURES_FOLDER / name, data)
    return name


def find_picture(scene: Path, name: str) -> bytes | None:
    """Return the bytes of a picture that a scene names, or None if it is missing or damaged."""
    if not PICTURE_NAME.fullmatch(name):
        return None
    return _stored(scene.parent, name)
