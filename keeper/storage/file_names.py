"""Names for files, that are safe on every system and take no other file's place."""

import os
import re
import unicodedata
from pathlib import Path

from keeper.storage.safe_write import errors_about

# A library can be synced to any system, so names obey the strictest of them.
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]')


_RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.IGNORECASE)


def safe_name(name: str) -> str:
    stem = " ".join(_UNSAFE.sub(" ", name).split())
    stem = stem.encode(errors="ignore")[:180].decode(errors="ignore").strip(". ") or "Unnamed"
    return f"_{stem}" if _RESERVED.fullmatch(stem) else stem


def _alike(name: str) -> str:
    """Windows and macOS take these for one name."""
    return unicodedata.normalize("NFC", name).casefold()


class FreeNames:
    """Hands out paths that nothing has yet. It lists a folder once for a whole batch."""

    def __init__(self) -> None:
        self._taken: dict[Path, set[str]] = {}
        # Where counting stopped for each name, so that many of one name don't all start from 1.
        self._counts: dict[tuple[Path, str], int] = {}

    def taken_in(self, folder: Path) -> set[str]:
        if folder not in self._taken:
            with errors_about(folder):
                self._taken[folder] = set(map(_alike, os.listdir(folder)))  # noqa: PTH208
        return self._taken[folder]

    def claim(self, folder: Path, name: str, suffix: str = ".json") -> Path:
        taken, stem = self.taken_in(folder), safe_name(name)
        key = (folder, _alike(stem + suffix))
        while True:
            count = self._counts[key] = self._counts.get(key, 0) + 1
            path = folder / (f"{stem} {count}{suffix}" if count > 1 else stem + suffix)
            if _alike(path.name) not in taken and not os.path.lexists(path):
                taken.add(_alike(path.name))
                return path


def free_path(folder: Path, name: str, suffix: str = ".json") -> Path:
    return FreeNames().claim(folder, name, suffix)


def path_for_renaming(path: Path, name: str, suffix: str) -> Path:
    """The name that it is giving up doesn't count as taken, so that its letter case can change."""
    wanted = path.with_name(safe_name(name) + suffix)
    if _alike(wanted.name) == _alike(path.name) and (not wanted.exists() or wanted.samefile(path)):
        return wanted
    return free_path(path.parent, name, suffix)
