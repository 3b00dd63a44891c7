"""The whole library as a zip, and back."""

import glob
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path, PureWindowsPath

from keeper.core.errors import KeeperError
from keeper.storage.files import read_bytes, walk_in_order
from keeper.storage.library import free_path
from keeper.storage.safe_write import TEMPORARY, faults_of, whole_file, write_whole

MOST_ENTRIES = 100_000
MOST_ENTRY_BYTES = 256 * 2**20
MOST_TOTAL_BYTES = 8 * 2**30


class Backup:
    """Add each of `paths`, then finish. Until then, any zip of that name is as it was."""

    def __init__(self, root: Path, to: Path) -> None:
        self._root, self._to = root, to
        self._broken: BaseException | None = None
        self.paths = [each for each in self._walk() if each != Path(os.path.realpath(to))]
        self._open = ExitStack()
        with faults_of(to):
            file = self._open.enter_context(whole_file(to))
            self._zip = self._open.enter_context(
                zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
            )

    def _walk(self) -> Iterator[Path]:
        for parent, folders, names in walk_in_order(self._root):
            yield from (Path(parent, e) for e in (*folders, *names) if not e.endswith(TEMPORARY))

    def add(self, path: Path) -> bool:
        """Whether it was a file."""
        if self._broken:
            return False
        with faults_of(path):
            entry = zipfile.ZipInfo.from_file(
                path, path.relative_to(self._root), strict_timestamps=False
            )
            entry.compress_type = zipfile.ZIP_DEFLATED
            data = b"" if entry.is_dir() else read_bytes(path, MOST_ENTRY_BYTES)
        try:
            self._zip.writestr(entry, data, compresslevel=1)
        except OSError as error:
            self._broken = error
        return not entry.is_dir()

    def finish(self) -> None:
        with faults_of(self._to), self._open:
            if self._broken:
                raise self._broken

    def abandon(self) -> None:
        self._broken = KeeperError("Cancelled.")
        with suppress(KeeperError):
            self.finish()


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


class Restore:
    """Into one folder and nowhere else. Nothing that is there is overwritten."""

    def __init__(self, path: Path, into: Path) -> None:
        self._path, self._into = path, Path(os.path.realpath(into))
        with faults_of(path):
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

    def _place(self, name: str) -> Path:
        given = PureWindowsPath(name)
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
        if entry.file_size > MOST_ENTRY_BYTES:
            raise KeeperError(f"It is larger than the limit of {MOST_ENTRY_BYTES // 2**20} MB.")
        try:
            with self._zip.open(entry) as file:
                return file.read(MOST_ENTRY_BYTES)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise KeeperError("It is damaged or locked in the zip.") from error

    def restore(self, entry: zipfile.ZipInfo) -> bool:
        """Whether a file was written: one that is already there, the same, is not."""
        with faults_of(f"{self._path}/{entry.filename}"):
            place = self._place(entry.filename)
            if entry.is_dir():
                place.mkdir(parents=True, exist_ok=True)
                return False
            data = self._content(entry)
            place.parent.mkdir(parents=True, exist_ok=True)
            if os.path.lexists(place):
                earlier = place.parent.glob(f"{glob.escape(place.stem)} (restored)*")
                if any(_holds(each, data) for each in chain([place], earlier)):
                    return False
                place = free_path(place.parent, f"{place.stem} (restored)", place.suffix)
            write_whole(place, data, overwrite=False)
            return True
