"""Reading a zip that somebody else made, within limits. No name in it is ever written to."""

import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from keeper.core.errors import LONGEST_QUOTE, KeeperError

Entries = dict[PurePosixPath, zipfile.ZipInfo]

_UTF_8_FLAG = 0x800
_LOCKED_FLAG = 0x1
_ENTRY_SIGNATURE = b"PK\x01\x02"
_CHUNK_BYTES = 2**20
_DRIVE = re.compile(r"[A-Za-z]:")
_CLUTTER = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini"}
# Python unpacks the other methods all at once, however large the result.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


def name_of(entry: zipfile.ZipInfo) -> str:
    """Return an entry's name, read as UTF-8 even where macOS has left that flag off."""
    if not entry.flag_bits & _UTF_8_FLAG:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def count_entries(path: Path) -> int:
    """Estimate how many entries a zip has, without the memory that listing them would take."""
    with path.open("rb") as file:
        chunks = iter(lambda: file.read(_CHUNK_BYTES), b"")
        return sum(chunk.count(_ENTRY_SIGNATURE) for chunk in chunks)


@contextmanager
def opened(path: Path) -> Iterator[zipfile.ZipFile]:
    """Open a zip for reading. Raise KeeperError if it isn't one."""
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE:
        raise KeeperError("This isn't a zip, or it is damaged. Ask for it again.") from None
    with archive:
        yield archive


def _safe_path(entry: zipfile.ZipInfo) -> PurePosixPath:
    """Return an entry's path. Raise KeeperError if it is a link, or could lead out of the zip."""
    path = PurePosixPath(name_of(entry))
    quoted = f"“{name_of(entry)[:LONGEST_QUOTE]}”"
    if path.is_absolute() or ".." in path.parts or _DRIVE.match(entry.filename):
        raise KeeperError(f"It names a path outside itself: {quoted}.")
    if "\\" in entry.orig_filename:
        raise KeeperError(f"It has a backslash in a name, which can lead outside it: {quoted}.")
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise KeeperError(f"It holds a link, which can lead outside it: {quoted}.")
    return path


def safe_entries(archive: zipfile.ZipFile) -> Entries:
    """Return a zip's files and folders by path, less what macOS and Windows add to one.

    Raise KeeperError if any name is unsafe, or two differ only in their letter case.
    """
    entries: Entries = {}
    seen = set()
    for entry in archive.infolist():
        path = _safe_path(entry)
        folded = PurePosixPath(unicodedata.normalize("NFC", str(path)).casefold())
        if not path.parts or _CLUTTER.intersection(folded.parts) or path.name.startswith("._"):
            continue
        if folded in seen:
            raise KeeperError(f"It has two files called “{path.name[:LONGEST_QUOTE]}”.")
        seen.add(folded)
        entries[path] = entry
    return entries


def content_of(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> bytes:
    """Return an entry's bytes. Raise KeeperError if it is over `most`, locked or damaged."""
    if entry.file_size > most:
        raise KeeperError(f"It is larger than the limit of {most // 2**20} MB.")
    if entry.flag_bits & _LOCKED_FLAG:
        raise KeeperError("It is locked with a password.")
    if entry.compress_type not in _METHODS:
        raise KeeperError("It is packed in a way that Keeper doesn't read. Make an ordinary zip.")
    try:
        with archive.open(entry) as file:
            # One more than it claims, so that an empty entry's checksum is checked too.
            return file.read(entry.file_size + 1)
    except (*_DAMAGE, OSError) as error:
        raise KeeperError("It is damaged. Ask for it again.") from error
