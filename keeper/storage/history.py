"""Earlier versions of a file, kept in the user's data folder."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import platformdirs

from keeper.core.errors import KeeperError
from keeper.core.identity import same_character
from keeper.kinds import Kept
from keeper.storage.file_format import decode, encode
from keeper.storage.files import json_files_under, load, read_bytes
from keeper.storage.safe_write import faults_of, write_whole

ALWAYS_KEPT = 10
_SAVED = "last-saved"
_STAMP = "%Y%m%dT%H%M%S%f"
# In a saved file a quote inside text is escaped, so this can only be the key itself.
_PORTRAIT = re.compile(rb'(?m)^( +"portrait": ")(.+)(",?)$')


class Version(NamedTuple):
    path: Path
    when: datetime
    name: str = ""


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def thinned(versions: Iterable[Version], now: datetime) -> list[Version]:
    """Those to keep: the named, the newest ten, a day's worth, then one a day, then one a month."""
    kept, periods = [], set()
    for count, version in enumerate(sorted(versions, key=lambda each: each.when, reverse=True)):
        age, local = now - version.when, version.when.astimezone()
        period = (local.year, local.month, local.day if age <= timedelta(days=30) else 0)
        if version.name or count < ALWAYS_KEPT or age <= timedelta(days=1) or period not in periods:
            kept.append(version)
        if not version.name:
            periods.add(period)
    return kept


class History:
    def __init__(self, of: Path) -> None:
        self._of = of
        key = _digest(os.fsencode(os.path.realpath(of)))
        self.folder = platformdirs.user_data_path("Keeper", appauthor=False) / "history" / key

    def versions(self) -> list[Version]:
        """The newest is first."""
        found = []
        for path in sorted(self.folder.glob("*.json"), reverse=True):
            with suppress(ValueError, OSError):
                when = datetime.strptime(path.stem, _STAMP).replace(tzinfo=UTC)
                label = path.with_suffix(".name")
                name = label.read_text(encoding="utf-8", errors="replace") if label.exists() else ""
                found.append(Version(path, when, name))
        return found

    def read(self, version: Version) -> Kept:
        def restore(found: re.Match[bytes]) -> bytes:
            with suppress(KeeperError):
                return (
                    found[1] + read_bytes(self.folder / f"{found[2].decode()}.portrait") + found[3]
                )
            return found[1] + found[3]

        with faults_of(version.path):
            return decode(_PORTRAIT.sub(restore, read_bytes(version.path)))

    def last_good(self) -> tuple[Version, Kept] | None:
        for version in self.versions():
            with suppress(KeeperError):
                return version, self.read(version)
        return None

    def note_saved(self, digest: bytes) -> None:
        """What Keeper last wrote, so that after a kill its own edits aren't taken for another's."""
        with suppress(OSError):
            (self.folder / _SAVED).write_bytes(digest)

    def replaced_by(self, kept: Kept, digest: bytes) -> tuple[Version, Kept] | None:
        """The newest version, if something else has since put `kept` in its place."""
        with suppress(OSError):
            if (self.folder / _SAVED).read_bytes() == digest:
                return None
        found = self.last_good()
        return found if found and found[1] != kept and same_character(found[1], kept) else None

    def take_from_disk(self) -> None:
        """Before the file is replaced, if it is one of Keeper's."""
        with suppress(KeeperError):
            self.take(load(self._of))

    def take(self, kept: Kept, name: str = "", now: datetime | None = None) -> None:
        """It takes a record and never a file's bytes, so nothing damaged can get in."""

        def set_apart(found: re.Match[bytes]) -> bytes:
            digest = _digest(found[2])
            if not (path := self.folder / f"{digest}.portrait").exists():
                write_whole(path, found[2])
            return found[1] + digest.encode() + found[3]

        now, versions = now or datetime.now(UTC), self.versions()
        with faults_of(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            data = _PORTRAIT.sub(set_apart, encode(kept))
            latest = versions[0] if versions else None
            if latest and read_bytes(latest.path) == data and not (name and latest.name):
                path = latest.path
            else:
                # After the latest even if the clock has gone back, so that the order is true.
                when = max(now, latest.when + timedelta(microseconds=1)) if latest else now
                write_whole(path := self.folder / f"{when.strftime(_STAMP)}.json", data)
            if name:
                write_whole(path.with_suffix(".name"), name.encode())
            (self.folder / _SAVED).unlink(missing_ok=True)
            self._thin(now)

    def _thin(self, now: datetime) -> None:
        versions = self.versions()
        kept = thinned(versions, now)
        if len(kept) == len(versions):
            return
        for version in set(versions) - set(kept):
            version.path.unlink()
        used = {
            found[2].decode()
            for each in kept
            for found in _PORTRAIT.finditer(read_bytes(each.path))
        }
        for path in self.folder.glob("*.portrait"):
            if path.stem not in used:
                path.unlink()

    def hand_to(self, other: "History", *, keep: bool = False) -> None:
        if self.folder != other.folder and self.folder.is_dir():
            with faults_of(other.folder):
                shutil.copytree(self.folder, other.folder, dirs_exist_ok=True)
                if not keep:
                    shutil.rmtree(self.folder)


def follow(old: Path, new: Path) -> None:
    """After a file or a folder has moved."""
    for path in json_files_under(new) if new.is_dir() else [new]:
        if not path.is_symlink():
            History(old / path.relative_to(new)).hand_to(History(path))
