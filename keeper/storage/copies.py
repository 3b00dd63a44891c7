"""Telling a copy of a file from its original.

Every sync client and file manager names a copy by adding to the original's name, each in its own
words and language. So a copy is a file of the same character whose name extends a neighbour's.
"""

import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

from keeper.core.identity import identity_of
from keeper.kinds import SavedFile
from keeper.storage import file_names
from keeper.storage.error_log import logging_failure
from keeper.storage.files import load

# On a file that the user chose to keep beside its twin, which therefore needs no settling.
RECEIVED = "(received)"
_OWN_MARK = re.compile(r"\((my edits|restored|recovered|received|earlier)\)( [0-9]+)?$")
_WORD_END = re.compile(r"(?<=[^ ._-])[ ._(\[-]")


def _stem(path: str) -> str:
    """Return a path's file name without its ending."""
    return path.rpartition(os.sep)[2].rpartition(".")[0]


def possible_originals(path: str, *, has_id: bool) -> Iterator[str]:
    """Yield the paths that this file may have been named after as a copy, shortest first.

    "Ann (1).json" gives "Ann.json". A file marked "(received)" gives none, and an added number
    alone counts only if the character `has_id`.
    """
    start, _, ending = path.rpartition(".")
    if RECEIVED not in start:
        for found in _WORD_END.finditer(start, start.rfind(os.sep) + 1):
            # With no id to go by, "Guard 2" is just another guard.
            if has_id or not start[found.end() :].isdigit():
                yield f"{start[: found.start()]}.{ending}"


def is_conflict_copy(path: str, name: str) -> bool:
    """Return whether "conflict" is in a file's name, but not in its character's `name`."""
    stem = _stem(path).lower()
    return "conflict" in stem and "conflict" not in name.lower()


def original_of(
    path: Path, kept: SavedFile, read: Callable[[Path], SavedFile] = load
) -> Path | None:
    """Return the file on disk that this one is a copy of, if there is one."""
    for each in map(Path, possible_originals(str(path), has_id=bool(kept.id))):
        with logging_failure("Looking for a copy's original"):
            if each.is_file() and identity_of(read(each)) == identity_of(kept):
                return each
    return None


def is_a_copy(path: Path, kept: SavedFile) -> bool:
    """Return whether the library's list would mark this file as a copy."""
    return is_conflict_copy(str(path), kept.name) or original_of(path, kept) is not None


# Lists ask at every repaint, and the title bar at every edit.
@lru_cache(maxsize=512)
def marked_name(path: str, name: str, *, is_copy: bool = False) -> str:
    """Return a character's name with any mark that sets this file apart, such as "(copy)"."""
    if mark := _OWN_MARK.search(stem := _stem(path)):
        return f"{name} {mark[0]}"
    if is_conflict_copy(path, name):
        return f"{name} (conflict copy)"
    start, _, count = stem.rpartition(" ")
    if count.isdigit() and start == file_names.safe_name(name):
        return f"{name} ({count})"
    return f"{name} (copy)" if is_copy else name
