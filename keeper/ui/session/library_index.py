"""What is in the library now. Other threads read the disk, so the window never waits for it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from keeper.kinds import SavedFile
from keeper.storage.library import library_fault, library_root, make_homes
from keeper.storage.library_scan import LibraryScan
from keeper.storage.safe_write import FileError
from keeper.storage.summaries import Summary, original_among, summary_of
from keeper.ui.session.preferences import Preferences
from keeper.ui.widgets.jobs import Job, SliceEnd

SLICE_SECONDS = 0.015
# Waiting this long for the next file lets a small library be listed in one go.
WAIT_SECONDS = 0.002
# Looking again and again works on synced and network drives too, where watching does not.
LOOK_AGAIN_MS = 1_500
# Taking rows away costs the views more than it costs us, so their time must count in a slice.
MOST_GONE_AT_ONCE = 200


class LibraryIndex(QObject):
    # Summaries that are new or different, and paths that are gone.
    changed = Signal(object, object)
    settled = Signal()
    # A file that it knew has been saved again, whether or not its summary is different.
    saved_again = Signal()
    # The library's folder has stopped answering, or has answered at last.
    stalled_changed = Signal()

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self.root = library_root(preferences.settings)
        self._scan = LibraryScan(self.root)
        self._folder_faults: dict[str, str] = {}
        self._copies_are_stale = False
        self.summaries: dict[str, Summary] = {}
        self.has_settled = self.is_stalled = False
        self._found: list[Summary] = []
        self._gone: list[str] = []
        self._job = Job(self, SLICE_SECONDS)
        self._timer = QTimer(self, singleShot=True, interval=LOOK_AGAIN_MS)
        self._timer.timeout.connect(self.look)

    @property
    def is_looking(self) -> bool:
        return self._job.is_running

    def look(self) -> None:
        """List the library again, as soon as the window is idle."""
        self._scan.start()
        self._timer.stop()
        if not self._job.is_running:
            self._job.start(self._one_pass(), self._after_slice)

    def try_again(self) -> None:
        """Read now each file that couldn't be read."""
        self._scan.try_again()
        self.look()

    def is_unread(self, path: str) -> bool:
        """Return whether a file is listed as one that can't be read just now."""
        return path in self.summaries and self.summaries[path].unread

    def note_saved(self, path: Path, kept: SavedFile) -> None:
        """Bring one file's summary up to date now, and not at the next pass."""
        inside = path.relative_to(self.root).parts if path.is_relative_to(self.root) else ()
        # What is hidden isn't listed, and the library's own trash is hidden.
        if inside and not any(part.startswith(".") for part in inside):
            self._scan.read_again(str(path))
            self._take(str(path), summary_of(str(path), kept))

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
        if str(path) in self._scan.stamps:
            return path
        if real.is_relative_to(self.root):
            return real
        for link in filter(Path.is_symlink, map(Path, self._scan.stamps)):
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
        self._job.cancel()

    def _note(self, path: str, summary: Summary | None) -> None:
        if summary is None:
            if self.summaries.pop(path, None):
                self._gone.append(path)
        elif self.summaries.get(path) != summary:
            self.summaries[path] = summary
            self._found.append(summary)

    def _take(self, path: str, summary: Summary | None) -> None:
        if (before := self.summaries.get(path)) and summary:
            # Whether it is a copy is settled at the end of the pass.
            summary = summary._replace(copy_of=before.copy_of)
        self._copies_are_stale |= summary != before
        self._note(path, summary)
        if len(self._gone) >= MOST_GONE_AT_ONCE:
            self._tell()

    def _mark_copies(self) -> Iterator[None]:
        self._copies_are_stale = False
        for path in list(self.summaries):
            if (each := self.summaries.get(path)) and each.opens:
                if (original := original_among(self.summaries, each)) != each.copy_of:
                    self._note(path, each._replace(copy_of=original))
                yield None

    def _mark_unreadable(self, faults: dict[str, str]) -> None:
        for path in faults.keys() | self._folder_faults.keys():
            if folder := self.summaries.get(path):
                self._note(path, folder._replace(fault=faults.get(path, "")))
        self._folder_faults = faults

    def _one_pass(self) -> Iterator[SliceEnd | None]:
        """List the library once, as the steps of a job."""
        scan = self._scan
        while not scan.is_finished or self._copies_are_stale:
            for path, summary in scan.news(WAIT_SECONDS):
                self._take(path, summary)
                yield None
            for summary in scan.overdue():
                # One that was listed before stays as it was until it has been read again.
                self._take(summary.path, self.summaries.get(summary.path, summary))
            if not scan.is_finished:
                yield SliceEnd.WAITING
            elif self._copies_are_stale:
                yield from self._mark_copies()
        self._mark_unreadable(scan.folder_faults)

    def _tell(self) -> None:
        found, gone, self._found, self._gone = self._found, self._gone, [], []
        if found or gone:
            self.changed.emit(found, gone)

    def work(self) -> None:
        """Do the next slice of the listing now, without waiting for the window to be idle."""
        self._job.run_slice()

    def _after_slice(self) -> None:
        """Tell of what a slice found. After a pass's last, arrange for the next pass."""
        has_ended = not self._job.is_running
        if has_ended:
            self._timer.start()
        self._tell()
        if (is_stalled := self._scan.is_walking and self._scan.is_overdue) != self.is_stalled:
            self.is_stalled = is_stalled
            self.stalled_changed.emit()
        if has_ended:
            self._settle()

    def _settle(self) -> None:
        self.has_settled = True
        if self._scan.has_reread:
            self._scan.has_reread = False
            self.saved_again.emit()
        if self.summaries:
            self._preferences.note_library(self.root)
        self.settled.emit()
