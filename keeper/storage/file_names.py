"""Names for files, that are safe on every system and take no other file's place."""

import os
import re
import unicodedata
from pathlib import Path

from keeper.storage.safe_write import errors_about

# A library can be synced to any system, so names obey the strictest of them.
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]')
# File systems allow 255 bytes, and this leaves room for a number and an ending.
_MOST_NAME_BYTES = 180
_RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.IGNORECASE)


def safe_name(name: str) -> str:
    """Return a name as a file name, without an ending, that every system allows."""
    stem = " ".join(_UNSAFE.sub(" ", name).split())
    stem = stem.encode(errors="ignore")[:_MOST_NAME_BYTES].decode(errors="ignore")
    stem = stem.strip(". ") or "Unnamed"
    return f"_{stem}" if _RESERVED.fullmatch(stem) else stem


def _comparable(name: str) -> str:
    """Return a file name as Windows and macOS compare it: without case, and normalised."""
    return unicodedata.normalize("NFC", name).casefold()


class FreeNames:
    """Hands out paths that nothing has yet. It lists a folder once for a whole batch."""

    def __init__(self) -> None:
        self._taken: dict[Path, set[str]] = {}
        # Where counting stopped for each name, so that many of one name don't all start from 1.
        self._counts: dict[tuple[Path, str], int] = {}

    def taken_in(self, folder: Path) -> set[str]:
        """Return the names that are in a folder or have been claimed there, in comparable form."""
        if folder not in self._taken:
            with errors_about(folder):
                self._taken[folder] = set(map(_comparable, os.listdir(folder)))  # noqa: PTH208
        return self._taken[folder]

    def claim(self, folder: Path, name: str, suffix: str = ".json") -> Path:
        """Reserve and return an unused path for that name, with a number added if it is taken."""
        taken = self.taken_in(folder)
        stem = safe_name(name)
        key = (folder, _comparable(stem + suffix))
        while True:
            count = self._counts[key] = self._counts.get(key, 0) + 1
            path = folder / (f"{stem} {count}{suffix}" if count > 1 else stem + suffix)
            if _comparable(path.name) not in taken and not os.path.lexists(path):
                taken.add(_comparable(path.name))
                return path


def free_path(folder: Path, name: str, suffix: str = ".json") -> Path:
    """Return an unused path for that name in a folder, with a number added if it is taken."""
    return FreeNames().claim(folder, name, suffix)


def path_for_renaming(path: Path, name: str, suffix: str) -> Path:
    """Return a free path for a file's new name, which may be its own in another letter case."""
    wanted = path.with_name(safe_name(name) + suffix)
    if _comparable(wanted.name) == _comparable(path.name) and (
        not wanted.exists() or wanted.samefile(path)
    ):
        return wanted
    return free_path(path.parent, name, suffix)
