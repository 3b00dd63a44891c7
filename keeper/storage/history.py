"""The earlier versions of one character in one file, kept in the user's data folder."""

import hashlib
import re
import shutil
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from keeper.kinds import SavedFile
from keeper.storage.error_log import logging_failure
from keeper.storage.file_format import decode, encode
from keeper.storage.files import read_bytes
from keeper.storage.pictures import portrait_holders
from keeper.storage.safe_write import errors_about, write_whole
from keeper.storage.upgrades import Tree

ALWAYS_KEPT = 10
DAYS_KEPT_WHOLE = 3
DAYS_KEPT = 30
# Versions that another program wrote. Following a synced fight brings hundreds.
OUTSIDE_KEPT = 10
LAST_SAVED = "last-saved.json"
_ORIGINAL = ".original"
_STAMP = "%Y%m%dT%H%M%S%f"
_SECONDS_END = len("20260131T235959")
_STAMP_END = _SECONDS_END + len("999999")
_DIGEST_LENGTH = 32
# The first stamp gives the order. The second is the time, if the clock had gone back.
_VERSION_NAME = re.compile(r"(\d{8}T\d{12})(?:-(\d{8}T\d{12}))?(-outside)?\.json")
# In a saved file a quote inside text is escaped, so this can only be the key itself.
_PORTRAIT = re.compile(rb'"portrait": "([0-9a-f]{32})"')


class Version(NamedTuple):
    """One earlier state of a file, as History lists it."""

    path: Path
    when: datetime
    name: str = ""
    outside: bool = False
    # Where its file's own bytes are kept, if they weren't as Keeper writes them.
    original: Path | None = None


def digest(data: bytes) -> str:
    """Return a short SHA-256 digest of some bytes, for use as a file name."""
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]


def _time_in(stamp: str) -> datetime:
    """Return the time in the stamp that a version's file name begins with."""
    seconds, microseconds = stamp[:_SECONDS_END], stamp[_SECONDS_END:_STAMP_END]
    return datetime.fromisoformat(f"{seconds}.{microseconds}").replace(tzinfo=UTC)


def thinned(newest_first: Iterable[Version]) -> list[Version]:
    """Return the versions to keep: named, original and recent ones, then one a day or month.

    Age is counted in days that have versions, so a wrong clock can't age the rest.
    """
    kept = []
    periods = set()
    days: dict[tuple[int, int, int], int] = {}
    own = outside = 0
    for version in newest_first:
        local = version.when.astimezone()
        day = (local.year, local.month, local.day)
        age = days.setdefault(day, len(days))
        month = (local.year, local.month)
        period = (day if age < DAYS_KEPT else month, version.outside)
        if version.outside:
            outside += 1
            recent = outside <= OUTSIDE_KEPT
        else:
            own += 1
            recent = own <= ALWAYS_KEPT or age < DAYS_KEPT_WHOLE
        if version.name or version.original or recent or period not in periods:
            kept.append(version)
        if not version.name:
            periods.add(period)
    return kept


def _can_stand_for(version: Version, data: bytes, name: str, original: bytes | None) -> bool:
    """Return whether a version holds that data, and would lose no name or original if reused."""
    if read_bytes(version.path) != data or (name and version.name):
        return False
    return not (original and version.original) or read_bytes(version.original) == original


class History:
    """A folder of one character's versions, with their names and portraits."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _stamped(self) -> Iterator[Version]:
        """Yield every version apart from the latest save, newest first."""
        originals = {each.stem: each for each in self.folder.glob(f"*{_ORIGINAL}")}
        for path in sorted(self.folder.glob("*.json"), reverse=True):
            with logging_failure("Listing History", ValueError):
                if parts := _VERSION_NAME.fullmatch(path.name):
                    label = path.with_suffix(".name")
                    name = label.read_text("utf-8", "replace") if label.exists() else ""
                    when = _time_in(parts[2] or parts[1])
                    original = originals.get(path.stem)
                    yield Version(path, when, name, bool(parts[3]), original)

    def _latest_stamped(self) -> Version | None:
        """Return the newest version apart from the latest save, if there is one."""
        return next(self._stamped(), None)

    def _last_saved(self) -> Version | None:
        """Return the latest save, unless there is none or `settle` has made it a version."""
        path = self.folder / LAST_SAVED
        if not path.exists():
            return None
        return Version(path, datetime.fromtimestamp(path.stat().st_mtime, UTC))

    def versions(self) -> list[Version]:
        """Return every version, the latest save included, newest first."""
        with errors_about(self.folder):
            saved = self._last_saved()
            return [saved, *self._stamped()] if saved else list(self._stamped())

    def _load_portraits(self, tree: Tree) -> None:
        """Replace each portrait's digest with the picture, or with nothing if that is lost."""
        for holder in portrait_holders(tree):
            stored = str(holder["portrait"])
            if re.fullmatch("[0-9a-f]{32}", stored):
                holder["portrait"] = ""
                with logging_failure("Reading a portrait from History", ValueError):
                    holder["portrait"] = read_bytes(self.folder / f"{stored}.portrait").decode()

    def read(self, version: Version) -> SavedFile:
        """Return a version's record with its portraits, or raise FileError if it is unreadable."""
        with errors_about(version.path):
            return decode(read_bytes(version.path), self._load_portraits)

    def last_good(self) -> tuple[Version, SavedFile] | None:
        """Return the newest version that can be read and its record, if there is one."""
        for version in self.versions():
            with logging_failure("Reading a version"):
                return version, self.read(version)
        return None

    def _store_portraits_and_encode(self, kept: SavedFile) -> bytes:
        """Write a record's portraits to the folder, and return its bytes with their digests.

        It takes a record and never a file's bytes, so that nothing damaged can get in.
        """
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        return encode(kept, self._store_portraits)

    def _store_portraits(self, tree: Tree) -> None:
        """Write each portrait to the folder, and leave its digest in its place."""
        stored = dict[str, str]()
        for holder in portrait_holders(tree):
            if (portrait := holder["portrait"]) not in stored:
                stored[portrait] = digest(portrait.encode())
                if not (path := self.folder / f"{stored[portrait]}.portrait").exists():
                    write_whole(path, portrait.encode())
            holder["portrait"] = stored[portrait]

    def note_saved(self, kept: SavedFile) -> None:
        """Keep a record as the latest save, in place of the one before."""
        with errors_about(self.folder):
            write_whole(self.folder / LAST_SAVED, self._store_portraits_and_encode(kept))

    def _next_path(self, when: datetime, *, outside: bool = False) -> Path:
        """Return a path for a new version that sorts last, even if the clock has gone back.

        `when` is the version's time, and `outside` marks it as written by another program.
        """
        name = when.strftime(_STAMP)
        latest = self._latest_stamped()
        if latest and when <= (after := _time_in(latest.path.name)):
            name = f"{after + timedelta(microseconds=1):{_STAMP}}-{name}"
        return self.folder / (f"{name}-outside.json" if outside else f"{name}.json")

    def settle(self) -> None:
        """Make the latest save a version in its own right."""
        with errors_about(self.folder):
            saved = self._last_saved()
            if saved is None:
                return
            latest = self._latest_stamped()
            if latest and read_bytes(latest.path) == read_bytes(saved.path):
                saved.path.unlink()
            else:
                saved.path.replace(self._next_path(saved.when))

    def take(
        self,
        kept: SavedFile,
        name: str = "",
        now: datetime | None = None,
        *,
        outside: bool = False,
        original: bytes | None = None,
    ) -> None:
        """Keep a version. One with a name, or with its file's `original` bytes, stays for good.

        `now` is its time, and `outside` says that another program wrote it. A repeat of the newest
        version isn't stored twice. Old versions are then thinned. Raise FileError if it can't be
        written.
        """
        with errors_about(self.folder):
            data = self._store_portraits_and_encode(kept)
            self.settle()
            latest = self._latest_stamped()
            if latest and _can_stand_for(latest, data, name, original):
                path = latest.path
            else:
                path = self._next_path(now or datetime.now(UTC), outside=outside)
                write_whole(path, data)
            if name:
                write_whole(path.with_suffix(".name"), name.encode())
            if original:
                write_whole(path.with_suffix(_ORIGINAL), original)
        with logging_failure("Thinning History"):
            self._thin()

    def _thin(self) -> None:
        """Delete the versions that `thinned` leaves out, and portraits that no version uses."""
        versions = list(self._stamped())
        gone = set(versions) - set(thinned(versions))
        for version in gone:
            version.path.unlink()
        if gone and (portraits := list(self.folder.glob("*.portrait"))):
            texts = map(read_bytes, self.folder.glob("*.json"))
            used = {each.decode() for text in texts for each in _PORTRAIT.findall(text)}
            for path in portraits:
                if path.stem not in used:
                    path.unlink()

    def copy_to(self, other: "History") -> None:
        """Add these versions to the other's."""
        if self.folder != other.folder and self.folder.is_dir():
            self.settle()
            other.settle()
            with errors_about(other.folder):
                shutil.copytree(self.folder, other.folder, dirs_exist_ok=True)

    def move_to(self, other: "History") -> None:
        """Move these versions into the other History, and remove this one's folder."""
        if self.folder != other.folder and self.folder.is_dir():
            with errors_about(other.folder):
                other.folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                if other.folder.exists():
                    self.copy_to(other)
                    shutil.rmtree(self.folder)
                else:
                    self.folder.rename(other.folder)
