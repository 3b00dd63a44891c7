"""The whole library as a zip, and back."""

import glob
import os
import re
import zipfile
import zlib
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path, PurePosixPath, PureWindowsPath

from keeper.core.errors import KeeperError
from keeper.storage.file_names import free_path, safe_name
from keeper.storage.files import read_bytes
from keeper.storage.folders import is_folder, walk
from keeper.storage.safe_write import (
    FileError,
    errors_about,
    retrying,
    whole_file,
    write_whole,
)
from keeper.storage.scene_pictures import PICTURES_FOLDER
from keeper.storage.zips import name_of

MOST_ENTRIES = 100_000
MOST_ENTRY_BYTES = 256 * 2**20
MOST_TOTAL_BYTES = 8 * 2**30
_MADE_ON_UNIX = 3
_NOT_ON_WINDOWS = re.compile(r'[<>:"\\|?*\x00-\x1f]')


class Backup:
    """A zip of the library that is being written. Call `add` for each of `paths`, then `finish`.

    Only a complete backup takes an older one's place.
    """

    def __init__(self, root: Path, to: Path) -> None:
        """List all under `root` and start a zip for `to`. Raise FileError if there is no file."""
        self._root = root
        self._to = Path(os.path.realpath(to))
        self._broken: OSError | None = None
        self.paths: list[Path] = []
        # What couldn't be read, and so isn't in the backup.
        self.missed: list[FileError] = []
        has_files = False
        for each in walk(root, hidden_too=PICTURES_FOLDER):
            if isinstance(each, FileError):
                self.missed.append(each)
            elif Path(each.path) != self._to:
                self.paths.append(Path(each.path))
                has_files = has_files or not is_folder(each)
        if not has_files:
            raise self.missed[0] if self.missed else FileError(root, "There is nothing to back up.")
        self._open = ExitStack()
        self._incomplete = free_path(self._to.parent, f"{to.stem} (incomplete)", to.suffix)
        with errors_about(to):
            file = self._open.enter_context(whole_file(self._incomplete))
            self._zip = self._open.enter_context(
                zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
            )

    def add(self, path: Path) -> bool:
        """Add a file or folder to the zip, and return whether it counts as a file.

        One that can't be read goes in `missed`. A failure to write is raised by `finish`.
        """
        if self._broken:
            return False
        try:
            with errors_about(path):
                # A zip's names are text, and a name on Linux can be any bytes.
                name = os.fsencode(path.relative_to(self._root)).decode(errors="replace")
                entry = zipfile.ZipInfo.from_file(path, name, strict_timestamps=False)
                data = b"" if entry.is_dir() else read_bytes(path, MOST_ENTRY_BYTES)
        except FileError as fault:
            self.missed.append(fault)
            return False
        try:
            self._zip.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
        except OSError as error:
            self._broken = error
        return not entry.is_dir()

    def finish(self) -> Path:
        """Close the zip and return its path, which says "(incomplete)" if anything was missed.

        Raise FileError if the zip couldn't be written.
        """
        with errors_about(self._to):
            with self._open:
                if self._broken:
                    raise self._broken
            if self.missed:
                return self._incomplete
            return retrying(lambda: self._incomplete.replace(self._to), self._to)

    def abandon(self) -> None:
        """Stop, and delete the half-written zip."""
        # `whole_file` deletes its temporary file when its block raises.
        with suppress(KeeperError), self._open:
            raise KeeperError("Cancelled.")


def _path_in(entry: zipfile.ZipInfo) -> PurePosixPath | PureWindowsPath:
    """Return the entry's path as its maker meant it. Only on Windows is “Q:” a drive."""
    name = name_of(entry)
    if entry.create_system != _MADE_ON_UNIX:
        return PureWindowsPath(name)
    return PurePosixPath(_NOT_ON_WINDOWS.sub("_", name) if os.name == "nt" else name)


def _is_folder(entry: zipfile.ZipInfo) -> bool:
    """Return whether an entry is a folder. Some programs on Windows end one with a backslash."""
    is_from_windows = entry.create_system != _MADE_ON_UNIX
    return entry.is_dir() or (is_from_windows and entry.filename.endswith("\\"))


def _file_holds(path: Path, data: bytes) -> bool:
    """Return whether there is a file at that path with exactly those bytes."""
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


class Restore:
    """An open backup, which is unpacked into one folder without overwriting anything."""

    def __init__(self, path: Path, into: Path) -> None:
        """Open the zip at `path`, or raise FileError if it is unreadable or over the limits."""
        self._path = path
        self._into = Path(os.path.realpath(into))
        with errors_about(path):
            try:
                self._zip = zipfile.ZipFile(path)
            except (zipfile.BadZipFile, ValueError, NotImplementedError):
                raise KeeperError("This isn't a zip, or it is damaged.") from None
            self.entries = [
                e for e in self._zip.infolist() if not e.filename.startswith("__MACOSX/")
            ]
            if (
                len(self.entries) > MOST_ENTRIES
                or sum(e.file_size for e in self.entries) > MOST_TOTAL_BYTES
            ):
                self.close()
                size = f"{MOST_TOTAL_BYTES // 2**30} GB"
                raise KeeperError(f"It is over the limit of {MOST_ENTRIES:,} files or {size}.")

    def close(self) -> None:
        self._zip.close()

    def _destination(self, entry: zipfile.ZipInfo) -> Path:
        """Return where an entry is to be written, or raise if that is outside the folder."""
        given = _path_in(entry)
        place = self._into.joinpath(*given.parts)
        # By the real path, in case a folder on the way is a link to somewhere else.
        real = Path(os.path.realpath(place.parent), place.name)
        if (
            given.anchor
            or ".." in given.parts
            or not given.parts
            or not real.is_relative_to(self._into)
        ):
            raise KeeperError("Its name leads out of the folder, so it was left out.")
        return place

    def _content(self, entry: zipfile.ZipInfo) -> bytes:
        """Return an entry's bytes, or raise if it is too large, damaged or locked."""
        if entry.file_size > MOST_ENTRY_BYTES:
            raise KeeperError(f"It is larger than the limit of {MOST_ENTRY_BYTES // 2**20} MB.")
        try:
            with self._zip.open(entry) as file:
                return file.read(MOST_ENTRY_BYTES)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise KeeperError("It is damaged or locked in the zip.") from error

    def restore(self, entry: zipfile.ZipInfo) -> bool:
        """Unpack one entry, and return whether a file was written.

        A file that is already there is skipped if it is the same. If it differs, the entry goes
        beside it, marked "(restored)". Raise FileError if the entry is damaged, too large, leads
        out of the folder or can't be written.
        """
        with errors_about(f"{self._path}/{name_of(entry)}"):
            place = self._destination(entry)
            if _is_folder(entry):
                place.mkdir(parents=True, exist_ok=True)
                return False
            data = self._content(entry)
            place.parent.mkdir(parents=True, exist_ok=True)
            if os.path.lexists(place):
                stem = safe_name(f"{place.stem} (restored)")
                earlier = place.parent.glob(f"{glob.escape(stem)}*")
                if any(_file_holds(each, data) for each in chain([place], earlier)):
                    return False
                place = free_path(place.parent, stem, place.suffix)
            write_whole(place, data, overwrite=False)
            return True
