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
    """A summary of each file and folder in the library, kept current by repeated passes."""

    # Summaries that are new or different, and paths that are gone.
    changed = Signal(object, object)
    # A pass over the whole library has ended.
    settled = Signal()
    # A file that it knew has been saved again, whether or not its summary is different.
    saved_again = Signal()
    # The library's folder has stopped answering, or has answered at last.
    stalled_changed = Signal()
    # The folder of an adventure whose scenes may be in another order.
    reordered = Signal(object)

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self.root = library_root(preferences.settings)
        self._scan = LibraryScan(self.root)
        self._folder_faults: dict[str, str] = {}
        self._copies_are_stale = False
        self.summaries: dict[str, Summary] = {}
        self.has_settled = False
        self.is_stalled = False
        self._found: list[Summary] = []
        self._gone: list[str] = []
        self._job = Job(self, SLICE_SECONDS)
        self._timer = QTimer(self, singleShot=True, interval=LOOK_AGAIN_MS)
        self._timer.timeout.connect(self.look)

    @property
    def is_looking(self) -> bool:
        """Whether a pass over the library is under way."""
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
        """Bring one file's summary up to date now, and not at the next pass.

        A hidden file, or one outside the library, is ignored.
        """
        inside = path.relative_to(self.root).parts if path.is_relative_to(self.root) else ()
        # What is hidden isn't listed, and the library's own trash is hidden.
        if inside and not any(part.startswith(".") for part in inside):
            self._scan.read_again(str(path))
            self._take_scanned(str(path), summary_of(str(path), kept))

    def when_settled(self, act: Callable[[], object]) -> None:
        """Call `act` once the library has been listed in full, which may be at once."""
        if self.has_settled:
            act()
        else:
            self.settled.connect(act, Qt.ConnectionType.SingleShotConnection)

    def files_under(self, folder: str) -> list[Summary]:
        """Return the summaries of the files in a folder and its subfolders, sorted."""
        found = (each for each in self.summaries.values() if each.path.startswith(folder + os.sep))
        return sorted(each for each in found if not each.is_folder)

    def listed_as(self, path: Path) -> Path:
        """Return the path that the library lists a file under, whatever link it was reached by.

        For a file outside the library, this is just its absolute path.
        """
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
        """Return the file's folder if that is in the library, and otherwise None."""
        return path.parent if path.is_relative_to(self.root) else None

    def fault(self) -> FileError | None:
        """Return why the library's folder can't be used, or None if it can."""
        return library_fault(self.root, was_there=self._preferences.has_seen(self.root))

    def prepare(self) -> None:
        """Make the library's folders if it is new. Call this before adding a file.

        This raises if the library is missing, and never makes a new one in its place.
        """
        if fault := self.fault():
            raise fault
        if not self.root.exists():
            make_homes(self.root)

    def stop(self) -> None:
        """Stop listing the library."""
        self._timer.stop()
        self._job.cancel()

    def _set_summary(self, path: str, summary: Summary | None) -> None:
        """Store a path's summary, or with None remove it, and queue the change for `changed`."""
        if summary is None:
            if self.summaries.pop(path, None):
                self._gone.append(path)
        elif self.summaries.get(path) != summary:
            self.summaries[path] = summary
            self._found.append(summary)

    def _take_scanned(self, path: str, summary: Summary | None) -> None:
        """Store a newly read summary, and note that the sync copies need marking again."""
        if (before := self.summaries.get(path)) and summary:
            # Whether it is a copy is settled at the end of the pass.
            summary = summary._replace(copy_of=before.copy_of)
        self._copies_are_stale |= summary != before
        self._set_summary(path, summary)
        if len(self._gone) >= MOST_GONE_AT_ONCE:
            self._emit_changes()

    def _mark_copies(self) -> Iterator[None]:
        """Mark each file that is a copy of another, yielding after each so as not to stall."""
        self._copies_are_stale = False
        for path in list(self.summaries):
            if (each := self.summaries.get(path)) and each.opens:
                if (original := original_among(self.summaries, each)) != each.copy_of:
                    self._set_summary(path, each._replace(copy_of=original))
                yield None

    def _mark_unreadable(self, faults: dict[str, str]) -> None:
        """Mark each folder that couldn't be listed, and clear the mark from the rest."""
        for path in faults.keys() | self._folder_faults.keys():
            if folder := self.summaries.get(path):
                self._set_summary(path, folder._replace(fault=faults.get(path, "")))
        self._folder_faults = faults

    def _one_pass(self) -> Iterator[SliceEnd | None]:
        """List the library once, as the steps of a job."""
        scan = self._scan
        while not scan.is_finished or self._copies_are_stale:
            for path, summary in scan.news(WAIT_SECONDS):
                self._take_scanned(path, summary)
                yield None
            for summary in scan.overdue():
                # One that was listed before stays as it was until it has been read again.
                self._take_scanned(summary.path, self.summaries.get(summary.path, summary))
            if not scan.is_finished:
                yield SliceEnd.WAITING
            elif self._copies_are_stale:
                yield from self._mark_copies()
        self._mark_unreadable(scan.folder_faults)

    def _emit_changes(self) -> None:
        """Emit `changed` with the summaries that have come and gone since it last did."""
        # A file that was saved and then moved has come and gone, and must get no row.
        found = [each for each in self._found if each.path in self.summaries]
        gone = self._gone
        self._found, self._gone = [], []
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
        self._emit_changes()
        is_stalled = self._scan.is_walking and self._scan.is_overdue
        if is_stalled != self.is_stalled:
            self.is_stalled = is_stalled
            self.stalled_changed.emit()
        if has_ended:
            self._finish_pass()

    def _finish_pass(self) -> None:
        """Signal that the library has been listed in full, and note it as used if not empty."""
        self.has_settled = True
        if self._scan.has_reread:
            self._scan.has_reread = False
            self.saved_again.emit()
        if self.summaries:
            self._preferences.note_library(self.root)
        self.settled.emit()
