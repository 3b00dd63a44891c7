"""Walking a folder and everything beneath it."""

import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from keeper.storage.safe_write import FileError, errors_about

Found = os.DirEntry[str] | FileError


def is_folder(entry: os.DirEntry[str]) -> bool:
    # Unlike DirEntry.is_dir, this doesn't raise for a link that can't be followed.
    return os.path.isdir(entry.path) if entry.is_symlink() else entry.is_dir()  # noqa: PTH112


def walk(top: Path | str) -> Iterator[Found]:
    """What isn't hidden, parents first, and a fault for each folder that can't be read.

    Links are followed last, and only to what hasn't been reached, so nothing is found twice.
    """
    reached: set[str] = set()
    links: deque[os.DirEntry[str]] = deque()

    def descend(folder: str, real: str) -> Iterator[Found]:
        reached.add(real)
        inner = []
        try:
            with errors_about(folder), os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name[0] == ".":
                        continue
                    if entry.is_symlink():
                        links.append(entry)
                    elif not entry.is_dir():
                        yield entry
                    elif (real_inner := os.path.join(real, entry.name)) not in reached:  # noqa: PTH118
                        inner.append((entry.path, real_inner))
                        yield entry
        except FileError as fault:
            yield fault
        for each in inner:
            yield from descend(*each)

    real_top = os.path.realpath(top)
    yield from descend(os.fspath(top), real_top)
    while links:
        link = links.popleft()
        real = os.path.realpath(link.path)
        if real in reached or Path(real_top).is_relative_to(real):
            continue
        if is_folder(link):
            yield link
            yield from descend(link.path, real)
        elif str(Path(real).parent) not in reached or not os.path.lexists(real):
            reached.add(real)
            yield link


def is_json(name: str) -> bool:
    return name.lower().endswith(".json")


def json_files_under(folder: Path) -> tuple[list[Path], list[FileError]]:
    """In order, each folder's files before its folders', and the folders that can't be read."""
    paths, faults = [], []
    for each in walk(folder):
        if isinstance(each, FileError):
            faults.append(each)
        elif is_json(each.name) and not is_folder(each):
            paths.append(Path(each.path))
    paths.sort(key=lambda p: ([part.casefold() for part in p.parent.parts], p.name.casefold()))
    return paths, faults
