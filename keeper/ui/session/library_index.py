"""What is in the library now. It reads a little at a time, so the window never waits for it."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from keeper.storage.folders import is_folder, is_json, walk
from keeper.storage.library import library_fault, library_root, make_homes
from keeper.storage.safe_write import FileError
from keeper.storage.summaries import Stamp, Summary, original_among, read_summary, stamp_of
from keeper.ui.session.preferences import Preferences

SLICE_SECONDS = 0.015
# Looking again and again works on synced and network drives too, where watching does not.
LOOK_AGAIN_MS = 1_500
# Taking rows away costs the views more than it costs us, so their time must count in a slice.
MOST_GONE_AT_ONCE = 200
# A stamp that no file has, so that the file is read at the next pass.
UNREAD = (-1, -1, -1)


class LibraryIndex(QObject):
    # Summaries that are new or different, and paths that are gone.
    changed = Signal(object, object)
    settled = Signal()
    # A file that it knew has been saved again, whether or not its summary is different.
    saved_again = Signal()

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self.root = library_root(preferences.settings)
        self._folder_faults: dict[str, str] = {}
        self._copies_are_stale = self._any_saved_again = False
        self.summaries: dict[str, Summary] = {}
        self.has_settled = False
        self._stamps: dict[str, Stamp | None] = {}
        self._found: list[Summary] = []
        self._gone: list[str] = []
        self._pass: Iterator[None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    def look(self) -> None:
        """Start again from the top, as soon as the window is idle."""
        self._pass = None
        self._timer.start(0)

    def note_saved(self, path: Path) -> None:
        """Bring one file's summary up to date now, and not at the next pass."""
        if path.is_relative_to(self.root) and path.is_file() and (summary := read_summary(path)):
            before = self.summaries.get(str(path))
            self._stamps.setdefault(str(path), UNREAD)
            self._note(str(path), summary._replace(copy_of=before.copy_of if before else ""))
            self._copies_are_stale = True

    def when_settled(self, act: Callable[[], object]) -> None:
        if self.has_settled:
            act()
        else:
            self.settled.connect(act, Qt.ConnectionType.SingleShotConnection)

    def files_under(self, folder: str) -> list[Summary]:
        found = (s for s in self.summaries.values() if s.path.startswith(folder + os.sep))
        return sorted(each for each in found if not each.is_folder)

    def listed_as(self, path: Path) -> Path:
        """Its path in the library's list, by whatever links it was reached, if it is there."""
        path = Path(os.path.normpath(path.absolute()))
        real = Path(os.path.realpath(path))
        if str(path) in self._stamps:
            return path
        if real.is_relative_to(self.root):
            return real
        for link in filter(Path.is_symlink, map(Path, self._stamps)):
            if real.is_relative_to(target := os.path.realpath(link)):
                return link / real.relative_to(target)
        return path

    def folder_beside(self, path: Path) -> Path | None:
        """Where a copy of that file belongs, if it is in the library."""
        return path.parent if path.is_relative_to(self.root) else None

    def fault(self) -> FileError | None:
        return library_fault(self.root, was_there=self._preferences.has_seen(self.root))

    def prepare(self) -> None:
        """Before anything is added. It never makes a new library in a missing one's place."""
        if fault := self.fault():
            raise fault
        if not self.root.exists():
            make_homes(self.root)

    def stop(self) -> None:
        self._timer.stop()
        self._pass = None

    def _note(self, path: str, summary: Summary | None) -> None:
        if summary is None:
            if self.summaries.pop(path, None):
                self._gone.append(path)
        elif self.summaries.get(path) != summary:
            self.summaries[path] = summary
            self._found.append(summary)

    def _read(self, entry: os.DirEntry[str], stamp: Stamp | None) -> None:
        path = entry.path
        summary = read_summary(entry) if stamp else Summary(path, entry.name, "folder")
        self._any_saved_again |= path in self._stamps
        self._stamps[path] = UNREAD if summary and summary.unread else stamp
        if (before := self.summaries.get(path)) and summary:
            # Whether it is a copy is settled at the end of the pass.
            summary = summary._replace(copy_of=before.copy_of)
        self._copies_are_stale |= summary != before
        self._note(path, summary)

    def _mark_copies(self) -> Iterator[None]:
        for each in list(self.summaries.values()):
            if each.opens:
                if (original := original_among(self.summaries, each)) != each.copy_of:
                    self._note(each.path, each._replace(copy_of=original))
                yield
        self._copies_are_stale = False

    def _mark_unreadable(self, faults: dict[str, str]) -> None:
        for path in faults.keys() | self._folder_faults.keys():
            if folder := self.summaries.get(path):
                self._note(path, folder._replace(fault=faults.get(path, "")))
        self._folder_faults = faults

    def _one_pass(self) -> Iterator[None]:
        unseen, faults = set(self._stamps), {}
        for entry in walk(self.root):
            if isinstance(entry, FileError):
                faults[str(entry.path)] = entry.reason
            elif (folder := is_folder(entry)) or is_json(entry.name):
                path, stamp = entry.path, None if folder else stamp_of(entry)
                unseen.discard(path)
                if path not in self._stamps or self._stamps[path] != stamp:
                    self._read(entry, stamp)
            yield
        # Backwards, so that a folder goes after what was in it.
        for path in sorted(unseen, reverse=True):
            del self._stamps[path]
            self._note(path, None)
            self._copies_are_stale = True
            if len(self._gone) >= MOST_GONE_AT_ONCE:
                self._tell()
            yield
        self._mark_unreadable(faults)
        if self._copies_are_stale:
            yield from self._mark_copies()

    def _tell(self) -> None:
        found, gone, self._found, self._gone = self._found, self._gone, [], []
        if found or gone:
            self.changed.emit(found, gone)

    def _work(self) -> None:
        self._pass = self._pass or self._one_pass()
        deadline = time.perf_counter() + SLICE_SECONDS
        finished = all(time.perf_counter() < deadline for _ in self._pass)
        if finished:
            self._pass = None
        self._timer.start(LOOK_AGAIN_MS if finished else 0)
        self._tell()
        if finished:
            self.has_settled = True
            if self._any_saved_again:
                self._any_saved_again = False
                self.saved_again.emit()
            if self.summaries:
                self._preferences.note_library(self.root)
            self.settled.emit()
