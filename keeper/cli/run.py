"""What every command shares: its files, its output and its exit status."""

import glob
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.core.errors import KeeperError
from keeper.kinds import K, SavedFile
from keeper.storage.copies import is_a_copy
from keeper.storage.disk_listing import live_files_on_disk
from keeper.storage.file_format import ForeignFile
from keeper.storage.files import load
from keeper.storage.folders import json_files_under
from keeper.storage.live import LiveFiles
from keeper.storage.safe_write import FileError

T = TypeVar("T")
U = TypeVar("U")

FINE, NO, UNUSABLE = 0, 1, 2

# A name from someone else's file must not drive the terminal.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _matching(path: Path) -> list[Path]:
    """Return the paths that a wildcard matches, or else just the path as it was given.

    Windows' shells pass a wildcard on as it was typed. Brackets are never wildcards.
    """
    pattern = str(path).replace("[", "[[]")
    found = [] if os.path.lexists(path) else glob.glob(pattern)  # noqa: PTH207 (it takes whole paths)
    return sorted(map(Path, found)) or [path]


def prepare_output() -> None:
    """Set standard output and error up so that any name can be printed."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or another program gets UTF-8 on every system. A terminal knows its own.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


class Run:
    """One run of a command, which reads its files, prints, and keeps its exit status."""

    def __init__(self) -> None:
        self.status = FINE

    @cached_property
    def live(self) -> LiveFiles:
        """The lookup of heroes and encounters as they now stand, from the disk."""
        return live_files_on_disk()

    def shown(self, path: Path, stored: K) -> K:
        """Return a file as the window shows it: a hero as their fight has them, and the reverse."""
        if not isinstance(stored, Hero | Encounter):
            return stored
        return self.live.shown(path.resolve(), stored)

    def say(self, text: str) -> None:
        """Print text to standard output, without control characters."""
        print(_CONTROLS.sub(" ", text))

    def warn(self, text: str) -> None:
        """Print one line to standard error, without changing the exit status."""
        print("keeper:", _CONTROLS.sub(" ", text).replace("\n", " "), file=sys.stderr)

    def answer_no(self) -> None:
        """Set the exit status to 1, unless it is already worse."""
        self.status = max(self.status, NO)

    def fail(self, error: KeeperError) -> None:
        """Print an error and set the exit status to 2. The command carries on."""
        self.warn(str(error))
        self.status = UNUSABLE

    def both(self, read: Callable[[T], U], first: T, second: T) -> tuple[U, U] | None:
        """Read two arguments and return both results, or report each failure and return None."""
        found = []
        for given in (first, second):
            try:
                found.append(read(given))
            except KeeperError as error:
                self.fail(error)
        return (found[0], found[1]) if len(found) == 2 else None

    def files(
        self, paths: Iterable[Path], *, originals_only: bool = False
    ) -> Iterator[tuple[Path, SavedFile]]:
        """Yield each file that can be used. The others are reported and passed over.

        With `originals_only`, so is a sync's copy of a file, unless it is the only path given.
        """
        named = [each for path in paths for each in _matching(path)]
        for path, kept in self._readable(named):
            if originals_only and named != [path] and is_a_copy(path, kept):
                self.warn(f"{path}: Left out, because it is a copy of another file.")
            else:
                yield path, kept

    def _readable(self, named: Iterable[Path]) -> Iterator[tuple[Path, SavedFile]]:
        """Yield each named file, and each Keeper file in a named folder. Report any failures."""
        for given in named:
            is_folder = os.path.isdir(given)  # noqa: PTH112 (it never raises)
            inside, faults = json_files_under(given) if is_folder else ([given], [])
            for unread in faults:
                self.fail(unread)
            if not (inside or faults):
                self.warn(f"{given}: There is no .json file in this folder.")
            for path in inside:
                try:
                    yield path, load(path)
                except FileError as fault:
                    if not (is_folder and isinstance(fault.__cause__, ForeignFile)):
                        self.fail(fault)


def refuse_to_overwrite(path: Path, force: bool) -> None:
    """Raise if something is at that path, unless `force` is set."""
    if not force and os.path.lexists(path):
        raise FileError(path, "A file of that name is already there. Add --force to replace it.")
