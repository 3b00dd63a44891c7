"""Keeper's files on disk."""

import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.storage.file_format import MOST_BYTES, decode, encode
from keeper.storage.safe_write import FileError, errors_about, retrying, whole_file, write_whole
from keeper.storage.scene_pictures import carry_pictures, enclosed_in, store_picture


class ChangedElsewhere(FileError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "Another program changed the file.")


class Vanished(FileError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "The file, or its drive, is no longer there.")


def read_bytes(path: Path, most: int = MOST_BYTES, *, patient: bool = True) -> bytes:
    """Return a file's bytes, or raise a `FileError` if it is unreadable or over `most` bytes.

    If `patient`, wait briefly for a file that another program has open.
    """

    def read() -> bytes:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.readall()

    with errors_about(path):
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise KeeperError("That is a folder or a device, not a file.")
        if facts.st_size > most:
            raise KeeperError(f"It is larger than the limit of {most // 2**20} MB.")
        return retrying(read, path) if patient else read()


def load(path: Path, *, patient: bool = True) -> SavedFile:
    """Return the record in a file, or raise a `FileError`. `patient` is as for `read_bytes`."""
    with errors_about(path):
        return decode(read_bytes(path, patient=patient))


def save(path: Path, kept: SavedFile, *, overwrite: bool = False) -> None:
    """Write a record to a file, whole or not at all, or raise a `FileError`.

    An existing file is an error, unless `overwrite` is set.
    """
    with errors_about(path):
        write_whole(path, encode(kept), overwrite=overwrite)


class OpenFile:
    """A file that remembers what it last read, so that it never overwrites what it hasn't."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # The hash of its bytes. None until there has been a file.
        self._seen: int | None = None
        self._stamp: tuple[int, ...] | None = None
        # Its bytes, from when it is read until Keeper writes over them.
        self._as_read: bytes | None = None

    def read(self) -> SavedFile:
        """Return the file's record, and remember its bytes for `check` and `original`.

        Raise FileError if it can't be read or isn't valid.
        """
        with errors_about(self.path):
            data = read_bytes(self.path)
            kept = decode(data)
        self._seen = hash(data)
        self._as_read = data
        return kept

    def original(self, kept: SavedFile) -> bytes | None:
        """Return the bytes that `kept` was read from, if they aren't as Keeper would write them.

        Return None if they are, or if Keeper has written the file since.
        """
        if self._as_read is None:
            return None
        # A terse file can be within the limits, and yet too big in Keeper's layout.
        with suppress(KeeperError):
            if encode(kept) == self._as_read:
                return None
        return self._as_read

    def touched(self) -> bool:
        """Return whether the file may have changed since the last call, without reading it."""
        try:
            facts = self.path.stat()
            stamp: tuple[int, ...] = (
                facts.st_mtime_ns,
                facts.st_ctime_ns,
                facts.st_size,
                facts.st_ino,
            )
        except OSError:
            stamp = ()
        before, self._stamp = self._stamp, stamp
        return stamp != before

    def check(self) -> None:
        """Raise `Vanished` or `ChangedElsewhere` unless the file is as last read or written.

        This compares content, because a sync client can bring an older timestamp.
        """
        with errors_about(self.path):
            if not self.path.exists():
                if self._seen is not None or not self.path.parent.is_dir():
                    raise Vanished(self.path)
            elif self.path.stat().st_size > MOST_BYTES or hash(read_bytes(self.path)) != self._seen:
                raise ChangedElsewhere(self.path)

    def write(self, kept: SavedFile) -> None:
        """Save a record over the file, or raise if another program has changed or removed it."""
        self.check()
        # It checks again just before the swap, in case a sync client wrote in the meantime.
        self.write_as(self.path, kept, self.check)

    def write_as(
        self, path: Path, kept: SavedFile, last_look: Callable[[], object] | None = None
    ) -> None:
        """Save a record at that path, which is this file's from then on.

        `last_look` is called just before anything is replaced, and may raise to prevent that.
        """
        with errors_about(path):
            data = encode(kept)
            # Pictures that came inside the file would be lost with its old bytes.
            for picture in enclosed_in(self._as_read or b"").values():
                store_picture(path, picture)
            if path != self.path:
                carry_pictures(kept, self.path, path)
            with whole_file(path, last_look=last_look) as file:
                file.write(data)
        self.path = path
        self._seen = hash(data)
        self._as_read = None
