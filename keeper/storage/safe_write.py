"""Writes that leave either the whole old file or the whole new one."""

import errno
import os
import stat
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO, TypeVar

from keeper.core.errors import KeeperError
from keeper.storage.error_log import logging_failure

T = TypeVar("T")
Named = str | os.PathLike[str]
TEMPORARY = ".keeper-tmp"
# A virus scanner or a sync client usually lets go of a file within this much waiting.
RETRY_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15)
_SHARING_VIOLATIONS = (32, 33)
_ABANDONED_AFTER_SECONDS = 60
IN_USE = "Another program has that file open. Close it there, and try again."

_REASONS = {
    errno.ENOSPC: "The disk is full.",
    errno.EROFS: "The drive is read-only.",
    errno.EACCES: "Keeper doesn't have permission to use that file or its folder.",
    errno.ENOENT: "There is no such file or folder.",
    errno.EISDIR: "That is a folder, not a file.",
    errno.EEXIST: "A file of that name is already there.",
}


class FileError(KeeperError):
    """A failure to use one file, with its path and a reason that is fit to show."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path}: {reason}")
        self.path = path
        self.reason = reason

    @property
    def may_pass(self) -> bool:
        """Whether the system failed, so that the file's content may be perfectly good."""
        return isinstance(self.__cause__, OSError)


def _is_in_use(error: OSError, path: Named) -> bool:
    """Return whether an error means that another program has the file open.

    Windows reports that as a lack of permission.
    """
    if getattr(error, "winerror", None) in _SHARING_VIOLATIONS:
        return True
    folder = Path(path).absolute().parent
    allowed = os.access(path, os.R_OK | os.W_OK) and os.access(folder, os.W_OK)
    return os.name == "nt" and isinstance(error, PermissionError) and allowed


def retrying(act: Callable[[], T], path: Named, pauses: Iterable[float] = RETRY_PAUSES) -> T:
    """Call `act` and return its result, trying again while another program has the file open.

    It waits for each of `pauses`, in seconds, and then lets the last try's error through.
    """
    for pause in pauses:
        try:
            return act()
        except OSError as error:
            if not _is_in_use(error, path):
                raise
        time.sleep(pause)
    return act()


class errors_about:
    """A context that turns failures into a `FileError` with this path and a plain reason."""

    def __init__(self, path: Named) -> None:
        self._path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, OSError):
            reason = _REASONS.get(error.errno or 0) or f"{error.strerror or error}."
            in_use = _is_in_use(error, self._path)
            raise FileError(Path(self._path), IN_USE if in_use else reason) from error
        if isinstance(error, UnicodeEncodeError):
            reason = "This system's language settings can't spell that file name."
            raise FileError(Path(self._path), reason) from error
        if isinstance(error, KeeperError) and not isinstance(error, FileError):
            raise FileError(Path(self._path), str(error)) from error


def _sync_folder(folder: Path) -> None:
    """Flush a folder's entries to the disk, so that a rename survives a power cut."""
    # Windows and some network drives can't do this, and the file is whole either way.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@cache
def _leftovers(folder: Path) -> list[Path]:
    """Return the temporary files that a killed Keeper left. A folder is searched only once."""
    return list(folder.glob(f".*{TEMPORARY}"))


def _remove_leftovers(folder: Path, prefix: str) -> None:
    """Delete temporary files with that prefix, and any too old to be still in use."""
    leftovers = _leftovers(folder)
    for left in list(leftovers):
        with logging_failure("Removing a temporary file"), suppress(FileNotFoundError):
            if (
                left.name.startswith(prefix)
                or time.time() - left.stat().st_mtime > _ABANDONED_AFTER_SECONDS
            ):
                leftovers.remove(left)
                left.unlink()


@contextmanager
def whole_file(
    path: Path, *, overwrite: bool = True, last_look: Callable[[], object] | None = None
) -> Iterator[BinaryIO]:
    """Open a temporary file that replaces `path` when the block ends, unless it raises.

    `last_look` is called just before the replacement, and may raise to prevent it. Raise FileError
    if the write fails, or `path` is read-only, is a folder, or exists while `overwrite` is off.
    """
    with errors_about(path):
        if not overwrite and os.path.lexists(path):
            raise OSError(errno.EEXIST, "exists")
        # Write beside the real file, so that a symlink stays a symlink.
        target = Path(os.path.realpath(path))
        mode = target.stat().st_mode if target.exists() else None
        if mode is not None and not stat.S_ISREG(mode):
            raise KeeperError("That is a folder or a device, not a file.")
        if is_read_only(target):
            raise KeeperError("The file is read-only.")
        prefix = f".{zlib.crc32(os.fsencode(target.name)):08x}-"
        _remove_leftovers(target.parent, prefix)
        temporary = target.with_name(f"{prefix}{os.urandom(4).hex()}{TEMPORARY}")
        try:
            with temporary.open("xb") as file:
                if mode is not None:
                    # Some drives have no modes to keep.
                    with suppress(OSError):
                        temporary.chmod(stat.S_IMODE(mode))
                yield file
                file.flush()
                os.fsync(file.fileno())

            def swap() -> None:
                """Call `last_look`, and then put the temporary file in the target's place."""
                if last_look:
                    last_look()
                temporary.replace(target)

            retrying(swap, target)
        finally:
            with logging_failure("Removing a temporary file"):
                temporary.unlink(missing_ok=True)
        _sync_folder(target.parent)


def write_whole(path: Path, data: bytes, *, overwrite: bool = True) -> None:
    """Write bytes to a file, which ends up with all of them or is left as it was.

    Raise FileError if that fails, or if the file exists and `overwrite` is off.
    """
    with whole_file(path, overwrite=overwrite) as file:
        file.write(data)


def is_read_only(path: Path) -> bool:
    """Return whether a file is there, and is marked so that Keeper must not replace it."""
    try:
        mode = path.stat().st_mode
    except OSError:
        # Writing it will say what is wrong, if anything is.
        return False
    return not (mode & stat.S_IWUSR and os.access(path, os.W_OK))
