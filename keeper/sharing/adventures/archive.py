"""An adventure's one file: a zip of its folder, which is checked whole before any of it is used."""

import stat
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.lineup import as_prepared
from keeper.core.cancelling import checkpoint
from keeper.core.errors import LONGEST_QUOTE, KeeperError
from keeper.kinds import FOLDERS, SavedFile
from keeper.sharing.adventures.contents import Adventure
from keeper.storage import zips
from keeper.storage.adventures import (
    ADVENTURE_FILE,
    MOST_ORDER_BYTES,
    MOST_SCENES,
    SceneFile,
    order_bytes,
    ordered_by,
    scenes_named_in,
)
from keeper.storage.file_format import MOST_BYTES, ForeignFile, decode, encode, values_in
from keeper.storage.file_names import safe_name
from keeper.storage.folders import is_json
from keeper.storage.safe_write import errors_about, whole_file
from keeper.storage.scene_pictures import (
    MOST_STORED_BYTES,
    PICTURE_NAME,
    SENT_PICTURES_FOLDER,
    picture_name,
)

MOST_FILES = 5_000
MOST_TOTAL_BYTES = 256 * 2**20
# These two are of scenes, villains and packs, which take far more memory than their files do.
MOST_TEXT_BYTES = 64 * 2**20
MOST_TOTAL_VALUES = 500_000
NOT_AN_ADVENTURE = (
    "This zip isn't one adventure. If it is a backup, choose File › Restore a backup."
)
_TOO_LARGE = (
    f"It is over the limit for an adventure: {MOST_SCENES:,} scenes, {MOST_FILES:,} files and "
    f"{MOST_TOTAL_BYTES // 2**20} MB, of which {MOST_TEXT_BYTES // 2**20} MB and "
    f"{MOST_TOTAL_VALUES:,} values may be scenes, villains and packs."
)
_ORDINARY_FILE = 0o100644 << 16


def _refuse_if_too_large(sizes: dict[PurePosixPath, int]) -> None:
    """Raise KeeperError if files of those sizes are too many or too large for an adventure."""
    text = sum(size for path, size in sizes.items() if is_json(path.name))
    if len(sizes) > MOST_FILES or sum(sizes.values()) > MOST_TOTAL_BYTES or text > MOST_TEXT_BYTES:
        raise KeeperError(_TOO_LARGE)


def _numbered(folder: PurePosixPath, files: Iterable[SavedFile]) -> dict[PurePosixPath, bytes]:
    """Return each file's bytes under a numbered name, so that none clash and all sort in order."""
    numbered = {}
    for number, kept in enumerate(files, 1):
        checkpoint()
        numbered[folder / f"{number:03} {safe_name(kept.name)}.json"] = encode(kept)
    return numbered


def write_adventure(adventure: Adventure, path: Path, *, overwrite: bool) -> None:
    """Write an adventure as a zip, whole or not at all.

    Raise FileError if that fails, or if it would be too large for Keeper to open.
    """
    top = PurePosixPath(safe_name(adventure.name))
    with errors_about(path):
        files = _numbered(top, adventure.scenes)
        order = [
            SceneFile(Path(p.name), e.id) for p, e in zip(files, adventure.scenes, strict=True)
        ]
        files |= _numbered(top / FOLDERS[Villain], adventure.villains)
        files |= _numbered(top / FOLDERS[Pack], adventure.packs)
        if len(order) > MOST_SCENES or sum(map(values_in, files.values())) > MOST_TOTAL_VALUES:
            raise KeeperError(_TOO_LARGE)
        files[top / ADVENTURE_FILE] = order_bytes(order)
        files |= {top / SENT_PICTURES_FOLDER / n: data for n, data in adventure.pictures.items()}
        _refuse_if_too_large({name: len(data) for name, data in files.items()})
        with whole_file(path, overwrite=overwrite) as file, zipfile.ZipFile(file, "w") as archive:
            for name, data in files.items():
                entry = zipfile.ZipInfo(str(name))
                entry.external_attr = _ORDINARY_FILE
                method = zipfile.ZIP_DEFLATED if is_json(name.name) else zipfile.ZIP_STORED
                archive.writestr(entry, data, method)


def _top_of(entries: zips.Entries) -> PurePosixPath:
    """Return the adventure's folder in a zip, or raise KeeperError if the zip is something else.

    A backup can hold adventures too, but it has the library's own folders beside them.
    """
    tops = [path.parent for path in entries if path.name == ADVENTURE_FILE]
    if len(tops) != 1:
        raise KeeperError(NOT_AN_ADVENTURE)
    top = tops[0]
    for path, entry in entries.items():
        is_outside = not (path.is_relative_to(top) or top.is_relative_to(path))
        if is_outside and (entry.is_dir() or is_json(path.name)):
            raise KeeperError(NOT_AN_ADVENTURE)
    return top


@contextmanager
def _naming(path: PurePosixPath) -> Iterator[None]:
    """Add the name of a file in the zip to any KeeperError about it."""
    try:
        yield
    except KeeperError as error:
        raise KeeperError(f"{path.name[:LONGEST_QUOTE]}: {error}") from error


def _records_in(archive: zipfile.ZipFile, entries: zips.Entries) -> dict[Path, SavedFile]:
    """Return the Keeper files in a zip. Raise KeeperError if any is damaged, or they are huge."""
    texts = {}
    for path in sorted(filter(lambda each: is_json(each.name), entries)):
        if not entries[path].is_dir():
            with _naming(path):
                texts[path] = zips.content_of(archive, entries[path], MOST_BYTES)
    if sum(map(values_in, texts.values())) > MOST_TOTAL_VALUES:
        raise KeeperError(_TOO_LARGE)
    records = {}
    for path, data in texts.items():
        checkpoint()
        with _naming(path), suppress(ForeignFile):
            records[Path(path)] = decode(data)
    return records


def _pictures_in(archive: zipfile.ZipFile, entries: zips.Entries) -> dict[str, bytes]:
    """Return the pictures in a zip by name. Raise KeeperError if any isn't what its name says."""
    pictures = {}
    for path, entry in entries.items():
        if PICTURE_NAME.fullmatch(path.name):
            with _naming(path):
                pictures[path.name] = data = zips.content_of(archive, entry, MOST_STORED_BYTES)
                if picture_name(data) != path.name:
                    raise KeeperError("The picture is damaged, or has been changed.")
    return pictures


def _adventure_from(
    name: str, order: bytes, records: dict[Path, SavedFile], pictures: dict[str, bytes]
) -> Adventure:
    """Return the adventure that a zip's files make. Raise KeeperError if it has no scene."""
    adventure = Adventure(name)
    scenes = {}
    for path, kept in records.items():
        if isinstance(kept, Encounter):
            scenes[path] = kept
        elif isinstance(kept, Villain):
            adventure.villains.append(kept)
        elif isinstance(kept, Pack):
            adventure.packs.append(kept)
        else:
            adventure.remarks.append(f"{kept.name} isn't part of an adventure, and is left out.")
    if not scenes:
        raise KeeperError("There is no scene in it.")
    if len(scenes) > MOST_SCENES:
        raise KeeperError(_TOO_LARGE)
    for each in ordered_by(order, [SceneFile(path, kept.id) for path, kept in scenes.items()]):
        checkpoint()
        # One that was zipped by hand may still hold its last fight.
        adventure.scenes.append(as_prepared(scenes[each.path]))
        adventure.add_pictures(adventure.scenes[-1], pictures.get)
    with _naming(PurePosixPath(ADVENTURE_FILE)):
        expected = scenes_named_in(order)
    if expected > len(scenes):
        adventure.remarks.append(f"It lists {expected} scenes, but holds only {len(scenes)}.")
    return adventure


def read_adventure(path: Path) -> Adventure:
    """Return the adventure in a zip. It writes nothing.

    Raise FileError if the zip is damaged, too large, unsafe, or not an adventure.
    """
    with errors_about(path):
        if not stat.S_ISREG(path.stat().st_mode):
            raise KeeperError("That is a folder or a device, not a file.")
        if path.stat().st_size > MOST_TOTAL_BYTES or zips.count_entries(path) > 2 * MOST_FILES:
            raise KeeperError(f"{_TOO_LARGE} For a backup, choose File › Restore a backup.")
        with zips.opened(path) as archive:
            entries = zips.safe_entries(archive)
            top = _top_of(entries)
            _refuse_if_too_large({name: entry.file_size for name, entry in entries.items()})
            with _naming(top / ADVENTURE_FILE):
                order = zips.content_of(archive, entries[top / ADVENTURE_FILE], MOST_ORDER_BYTES)
            records = _records_in(archive, entries)
            pictures = _pictures_in(archive, entries)
        return _adventure_from(safe_name(top.name or path.stem), order, records, pictures)
