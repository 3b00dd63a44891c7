"""The little that a listing needs of each file. Whole records, with portraits, are too big."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from keeper.brightline.sheet import sheet_of
from keeper.kinds import Kept
from keeper.storage.file_format import NotOurs
from keeper.storage.files import load
from keeper.storage.safe_write import FileFault

# Enough to tell that a file has changed without reading it.
Stamp = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Summary:
    path: str
    name: str
    # "Hero", "Folder", "Damaged"…
    kind: str
    detail: str = ""
    fault: str = ""


def summary_of(path: str, kept: Kept) -> Summary:
    return Summary(path, kept.name, "Hero", sheet_of(kept).archetype or f"Scale {kept.scale}")


def read_summary(path: str) -> Summary | None:
    """None for another program's file."""
    try:
        return summary_of(path, load(Path(path)))
    except FileFault as fault:
        if isinstance(fault.__cause__, NotOurs):
            return None
        return Summary(path, fault.path.name, "Damaged", "can't be opened", fault=fault.reason)


def stamp_of(facts: os.stat_result) -> Stamp:
    return (facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size)


def walk(folder: str) -> Iterator[tuple[str, Stamp | None]]:
    """Every folder (with no stamp) and JSON file beneath, parents first. Strings, for speed."""
    folders = []
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name[0] == ".":
                    continue
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                    yield entry.path, None
                elif entry.name.lower().endswith(".json"):
                    yield entry.path, _stamp(entry)
    except OSError:
        return
    for each in folders:
        yield from walk(each)


def _stamp(entry: os.DirEntry[str]) -> Stamp:
    try:
        return stamp_of(entry.stat())
    except OSError:
        # Reading it will say what is wrong.
        return (0, 0, 0)
