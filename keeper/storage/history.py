"""The earlier versions of one character in one file, kept in the user's data folder."""

import hashlib
import re
import shutil
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from keeper.kinds import SavedFile
from keeper.storage.error_log import logging_failure
from keeper.storage.file_format import dump, from_tree, parse, to_tree
from keeper.storage.files import read_bytes
from keeper.storage.pictures import portrait_holders
from keeper.storage.safe_write import errors_about, write_whole

ALWAYS_KEPT = 10
DAYS_KEPT_WHOLE = 3
DAYS_KEPT = 30
# Versions that another program wrote. Following a synced fight brings hundreds.
OUTSIDE_KEPT = 10
LAST_SAVED = "last-saved.json"
_ORIGINAL = ".original"
_STAMP = "%Y%m%dT%H%M%S%f"
# The first stamp gives the order. The second is the time, if the clock had gone back.
_VERSION_NAME = re.compile(r"(\d{8}T\d{12})(?:-(\d{8}T\d{12}))?(-outside)?\.json")
# In a saved file a quote inside text is escaped, so this can only be the key itself.
_PORTRAIT = re.compile(rb'"portrait": "([0-9a-f]{32})"')


class Version(NamedTuple):
    path: Path
    when: datetime
    name: str = ""
    outside: bool = False
    # Where its file's own bytes are kept, if they weren't as Keeper writes them.
    original: Path | None = None


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _time_in(stamp: str) -> datetime:
    return datetime.fromisoformat(f"{stamp[:15]}.{stamp[15:21]}").replace(tzinfo=UTC)


def thinned(newest_first: Iterable[Version]) -> list[Version]:
    """Those to keep. It counts days that have versions, so a wrong clock can't age the rest."""
    kept, periods = [], set()
    days: dict[tuple[int, int, int], int] = {}
    own = outside = 0
    for version in newest_first:
        local = version.when.astimezone()
        day = (local.year, local.month, local.day)
        age = days.setdefault(day, len(days))
        period = (day if age < DAYS_KEPT else day[:2], version.outside)
        own, outside = own + (not version.outside), outside + version.outside
        recent = (
            outside <= OUTSIDE_KEPT
            if version.outside
            else own <= ALWAYS_KEPT or age < DAYS_KEPT_WHOLE
        )
        if version.name or version.original or recent or period not in periods:
            kept.append(version)
        if not version.name:
            periods.add(period)
    return kept


def _can_stand_for(version: Version, data: bytes, name: str, original: bytes | None) -> bool:
    """Return whether it holds the same, and would lose no name or original of its own."""
    if read_bytes(version.path) != data or (name and version.name):
        return False
    return not (original and version.original) or read_bytes(version.original) == original


class History:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _stamped(self) -> list[Version]:
        found = []
        originals = {each.stem: each for each in self.folder.glob(f"*{_ORIGINAL}")}
        for path in sorted(self.folder.glob("*.json"), reverse=True):
            with logging_failure("Listing History", ValueError):
                if parts := _VERSION_NAME.fullmatch(path.name):
                    label = path.with_suffix(".name")
                    name = label.read_text("utf-8", "replace") if label.exists() else ""
                    when, original = _time_in(parts[2] or parts[1]), originals.get(path.stem)
                    found.append(Version(path, when, name, bool(parts[3]), original))
        return found

    def _last_saved(self) -> list[Version]:
        path = self.folder / LAST_SAVED
        return (
            [Version(path, datetime.fromtimestamp(path.stat().st_mtime, UTC))]
            if path.exists()
            else []
        )

    def versions(self) -> list[Version]:
        """The newest is first."""
        with errors_about(self.folder):
            return self._last_saved() + self._stamped()

    def _read(self, path: Path) -> SavedFile:
        with errors_about(path):
            tree = parse(read_bytes(path))
            for holder in portrait_holders(tree) if isinstance(tree, dict) else ():
                if re.fullmatch("[0-9a-f]{32}", stored := str(holder["portrait"])):
                    holder["portrait"] = ""
                    with logging_failure("Reading a portrait from History", ValueError):
                        holder["portrait"] = read_bytes(self.folder / f"{stored}.portrait").decode()
            return from_tree(tree)

    def read(self, version: Version) -> SavedFile:
        return self._read(version.path)

    def last_good(self) -> tuple[Version, SavedFile] | None:
        for version in self.versions():
            with logging_failure("Reading a version"):
                return version, self.read(version)
        return None

    def _encoded(self, kept: SavedFile) -> bytes:
        """From a record and never a file's bytes, so that nothing damaged can get in."""
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        tree, stored = to_tree(kept), dict[str, str]()
        for holder in portrait_holders(tree):
            if (portrait := holder["portrait"]) not in stored:
                stored[portrait] = digest(portrait.encode())
                if not (path := self.folder / f"{stored[portrait]}.portrait").exists():
                    write_whole(path, portrait.encode())
            holder["portrait"] = stored[portrait]
        return dump(tree)

    def note_saved(self, kept: SavedFile) -> None:
        """One place, written over at each save, so that the latest save is always recoverable."""
        with errors_about(self.folder):
            write_whole(self.folder / LAST_SAVED, self._encoded(kept))

    def _next_path(self, when: datetime, *, outside: bool = False) -> Path:
        name = when.strftime(_STAMP)
        for latest in self._stamped()[:1]:
            if when <= (after := _time_in(latest.path.name)):
                name = f"{after + timedelta(microseconds=1):{_STAMP}}-{name}"
        return self.folder / (f"{name}-outside.json" if outside else f"{name}.json")

    def settle(self) -> None:
        """Make the latest save a version in its own right."""
        with errors_about(self.folder):
            for saved in self._last_saved():
                if any(read_bytes(e.path) == read_bytes(saved.path) for e in self._stamped()[:1]):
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
        """Keep a version. One with a name, or with its file's `original` bytes, stays for good."""
        with errors_about(self.folder):
            data = self._encoded(kept)
            self.settle()
            latest = next(iter(self._stamped()), None)
            if latest and _can_stand_for(latest, data, name, original):
                path = latest.path
            else:
                write_whole(
                    path := self._next_path(now or datetime.now(UTC), outside=outside), data
                )
            if name:
                write_whole(path.with_suffix(".name"), name.encode())
            if original:
                write_whole(path.with_suffix(_ORIGINAL), original)
        with logging_failure("Thinning History"):
            self._thin()

    def _thin(self) -> None:
        versions = self._stamped()
        for version in (gone := set(versions) - set(thinned(versions))):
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
        if self.folder != other.folder and self.folder.is_dir():
            with errors_about(other.folder):
                other.folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                if other.folder.exists():
                    self.copy_to(other)
                    shutil.rmtree(self.folder)
                else:
                    self.folder.rename(other.folder)
