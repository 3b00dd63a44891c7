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


class _Walk:
    """One walk of a folder, which remembers where it has been and the links still to follow."""

    def __init__(self, hidden_too: str) -> None:
        self._hidden_too = hidden_too
        self._reached: set[str] = set()
        self._links: deque[os.DirEntry[str]] = deque()

    def descend(self, folder: str, real: str) -> Iterator[Found]:
        """Yield all beneath a folder, whose real path is `real`, and put its links by for later."""
        self._reached.add(real)
        subfolders = []
        try:
            with errors_about(folder), os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name[0] == "." and entry.name != self._hidden_too:
                        continue
                    if entry.is_symlink():
                        self._links.append(entry)
                    elif not entry.is_dir():
                        yield entry
                    elif (real_inner := os.path.join(real, entry.name)) not in self._reached:  # noqa: PTH118
                        subfolders.append((entry.path, real_inner))
                        yield entry
        except FileError as fault:
            yield fault
        for subfolder, real_subfolder in subfolders:
            yield from self.descend(subfolder, real_subfolder)

    def follow_links(self, real_top: str) -> Iterator[Found]:
        """Yield each link to something not yet reached, and all that is beneath it."""
        while self._links:
            link = self._links.popleft()
            real = os.path.realpath(link.path)
            if real in self._reached or Path(real_top).is_relative_to(real):
                continue
            if is_folder(link):
                yield link
                yield from self.descend(link.path, real)
            elif str(Path(real).parent) not in self._reached or not os.path.lexists(real):
                self._reached.add(real)
                yield link


def walk(top: Path | str, *, hidden_too: str = "") -> Iterator[Found]:
    """Yield every file and folder beneath `top` that isn't hidden, parents first.

    A folder that can't be read gives a `FileError`. Links are followed last, and only to what
    hasn't been reached, so nothing is found twice. Whatever is called `hidden_too` is
    yielded although it is hidden.
    """
    walker = _Walk(hidden_too)
    real_top = os.path.realpath(top)
    yield from walker.descend(os.fspath(top), real_top)
    yield from walker.follow_links(real_top)


def is_json(name: str) -> bool:
    return name.lower().endswith(".json")


def json_files_under(folder: Path) -> tuple[list[Path], list[FileError]]:
    """Return the JSON files beneath a folder, and an error for each unreadable folder.

    The files are sorted by name, with a folder's own before those of the folders inside it.
    """
    paths, faults = [], []
    for each in walk(folder):
        if isinstance(each, FileError):
            faults.append(each)
        elif is_json(each.name) and not is_folder(each):
            paths.append(Path(each.path))
    paths.sort(key=lambda p: ([part.casefold() for part in p.parent.parts], p.name.casefold()))
    return paths, faults
