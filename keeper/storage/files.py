"""Keeper's files on disk."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from keeper.core.errors import KeeperError
from keeper.kinds import Kept
from keeper.storage.file_format import MOST_BYTES, decode, encode
from keeper.storage.safe_write import FileFault, faults_of, write_whole


class ChangedElsewhere(FileFault):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "Another program changed the file.")


def read_bytes(path: Path | str, most: int = MOST_BYTES) -> bytes:
    with faults_of(path):
        facts = os.stat(path)  # noqa: PTH116 (a listing reads thousands, by plain string)
        if not stat.S_ISREG(facts.st_mode):
            raise KeeperError("That is a folder or a device, not a file.")
        if facts.st_size > most:
            raise KeeperError(f"It is larger than the limit of {most // 2**20} MB.")
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.readall()


def load(path: Path | str) -> Kept:
    with faults_of(path):
        return decode(read_bytes(path))


def save(path: Path, kept: Kept, *, overwrite: bool = False) -> None:
    with faults_of(path):
        write_whole(path, encode(kept), overwrite=overwrite)


def json_files_under(folder: Path) -> Iterator[Path]:
    """In name order, leaving out hidden files and folders."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted((each for each in folders if each[0] != "."), key=str.casefold)
        for name in sorted(names, key=str.casefold):
            if name[0] != "." and name.lower().endswith(".json"):
                yield Path(parent, name)


class OpenFile:
    """A file that remembers what it last read, so that it never overwrites what it hasn't."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = b""

    def read(self) -> Kept:
        with faults_of(self.path):
            data = read_bytes(self.path)
            kept = decode(data)
        self._seen = data
        return kept

    def changed_elsewhere(self) -> bool:
        """By content: a sync client can bring an older timestamp."""
        with faults_of(self.path):
            return self.path.exists() and read_bytes(self.path) != self._seen

    def write(self, kept: Kept) -> None:
        if self.changed_elsewhere():
            raise ChangedElsewhere(self.path)
        self.write_as(self.path, kept)

    def write_as(self, path: Path, kept: Kept) -> None:
        with faults_of(path):
            data = encode(kept)
            write_whole(path, data)
        self.path, self._seen = path, data
