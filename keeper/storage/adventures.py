"""An adventure: a folder of scenes, with a small file that gives the GM's order.

The order is only advice. The scenes are whichever encounters are in the folder, so a file that is
renamed, added or removed by any program never breaks an adventure.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field, ValidationError

from keeper.brightline.model.encounter import Encounter
from keeper.core.errors import KeeperError
from keeper.core.record import Label, Record, at_most
from keeper.kinds import SavedFile
from keeper.storage.copies import is_a_copy
from keeper.storage.error_log import logging_failure
from keeper.storage.file_format import parse
from keeper.storage.files import load, read_bytes
from keeper.storage.folders import is_json
from keeper.storage.safe_write import FileError, errors_about, write_whole

# It doesn't end in .json, so it is never listed, and no scene's name can be the same.
ADVENTURE_FILE = "adventure.keeper"
MOST_SCENES = 1_000
MOST_ORDER_BYTES = 2**20
Reader = Callable[[Path], SavedFile]


class SceneFile(NamedTuple):
    path: Path
    # The encounter's own, which may be empty.
    id: str


class _Place(Record):
    file: Annotated[str, Field(max_length=255)] = ""
    id: Label = ""


class _Order(Record):
    scenes: Annotated[tuple[_Place, ...], at_most(MOST_SCENES)] = ()


_WAYS_TO_MATCH = (attrgetter("file", "id"), attrgetter("id"), attrgetter("file"))


def _place_of(scene: SceneFile) -> _Place:
    # A name on Linux can be any bytes, and JSON is text.
    return _Place(file=os.fsencode(scene.path.name).decode(errors="replace"), id=scene.id)


def _places_in(order: bytes) -> tuple[_Place, ...]:
    """Return the places in the content of an adventure's file. Raise KeeperError if damaged."""
    try:
        return _Order.model_validate(parse(order)).scenes
    except ValidationError as error:
        raise KeeperError("The order of the scenes is damaged.") from error


def scenes_named_in(order: bytes) -> int:
    """Return how many scenes an adventure's file lists. Raise KeeperError if it is damaged."""
    return len(_places_in(order))


def is_adventure(folder: Path) -> bool:
    """Return whether the folder is itself an adventure, even one whose order is damaged."""
    return os.path.isfile(folder / ADVENTURE_FILE)  # noqa: PTH113 (it never raises)


def adventure_of(scene: Path) -> Path | None:
    """Return the folder of the adventure that a file is directly in, if it is in one."""
    return scene.parent if is_adventure(scene.parent) else None


def order_bytes(scenes: Iterable[SceneFile]) -> bytes:
    """Return the content of an adventure's file for the scenes in that order."""
    places = tuple(map(_place_of, scenes))
    return f"{_Order(scenes=places[:MOST_SCENES]).model_dump_json(indent=2)}\n".encode()


def _by_name(scene: SceneFile) -> list[str]:
    """Return a key that sorts files by name, with "Scene 2" before "Scene 10"."""
    parts = re.split(r"([0-9]+)", scene.path.stem.casefold())
    return [part.zfill(20) if index % 2 else part for index, part in enumerate(parts)]


def ordered_by(order: bytes, scenes: Iterable[SceneFile]) -> list[SceneFile]:
    """Return scenes as the content of an adventure's file orders them, and then the rest by name.

    A scene is known by its id, or else by its file's name. A damaged order names none.
    """
    try:
        places = dict(enumerate(_places_in(order)))
    except KeeperError:
        places = {}
    strays = sorted(scenes, key=_by_name)
    placed: dict[int, SceneFile] = {}
    # The surest match goes first, so that a copy never takes its original's place.
    for key in _WAYS_TO_MATCH:
        free = {key(each): index for index, each in places.items() if index not in placed}
        free.pop("", None)
        unmatched = []
        for scene in strays:
            index = free.pop(key(_place_of(scene)), None)
            if index is None:
                unmatched.append(scene)
            else:
                placed[index] = scene
        strays = unmatched
    return [placed[index] for index in sorted(placed)] + strays


def in_order(folder: Path, scenes: Iterable[SceneFile]) -> list[SceneFile]:
    """Return a folder's scenes in the GM's order. It reads only the adventure's own small file."""
    order = b""
    if is_adventure(folder):
        with logging_failure("Reading an adventure's order"):
            order = read_bytes(folder / ADVENTURE_FILE, MOST_ORDER_BYTES, patient=False)
    return ordered_by(order, scenes)


def json_files_in(folder: Path) -> list[Path]:
    """Return the JSON files that are directly in a folder and aren't hidden, by name."""
    with errors_about(folder):
        return sorted(e for e in folder.iterdir() if is_json(e.name) and e.name[0] != ".")


def _scenes_in(folder: Path, read: Reader) -> Iterator[SceneFile]:
    """Yield each readable encounter that is directly in a folder, less any sync's copies."""
    for path in json_files_in(folder):
        try:
            kept = read(path)
        except FileError:
            # The library lists it, with what is wrong.
            continue
        if isinstance(kept, Encounter) and not is_a_copy(path, kept):
            yield SceneFile(path, kept.id)


def scenes_of(folder: Path, read: Reader = load) -> list[Path]:
    """Return the encounters in any folder, in the GM's order. It reads every file there."""
    return [each.path for each in in_order(folder, _scenes_in(folder, read))]


def next_scene(scene: Path, read: Reader = load) -> Path | None:
    """Return the scene after this one, or None if it is the last or is in no adventure."""
    scenes = scenes_of(scene.parent, read) if is_adventure(scene.parent) else []
    return scenes[scenes.index(scene) + 1] if scene in scenes[:-1] else None


def set_order(folder: Path, scenes: Sequence[SceneFile] = ()) -> None:
    """Make a folder an adventure, with its scenes in that order. Raise FileError if that fails."""
    with errors_about(folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / ADVENTURE_FILE, order_bytes(scenes))
