"""What is in the library now. It reads a little at a time, so the window never waits for it."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from keeper.storage.summaries import Stamp, Summary, read_summary, walk

SLICE_SECONDS = 0.015
# Looking again and again works on synced and network drives too, where watching does not.
LOOK_AGAIN_MS = 1_500
# Taking rows away costs the views more than it costs us, so their time must count in a slice.
MOST_GONE_AT_ONCE = 200


class Shelf(QObject):
    # Summaries that are new or different, and paths that are gone.
    changed = Signal(object, object)
    settled = Signal()

    def __init__(self, root: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.root = root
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

    def when_settled(self, act: Callable[[], object]) -> None:
        if self.has_settled:
            act()
        else:
            self.settled.connect(act, Qt.ConnectionType.SingleShotConnection)

    def files_under(self, folder: str) -> list[Summary]:
        found = (s for s in self.summaries.values() if s.path.startswith(folder + os.sep))
        return sorted(each for each in found if each.kind != "Folder")

    def listed_as(self, path: Path) -> Path:
        """Its path through the library, if it is in a folder that the library links to."""
        if path.is_relative_to(self.root):
            return path
        real = Path(os.path.realpath(path))
        for folder in (Path(each) for each, stamp in self._stamps.items() if stamp is None):
            if folder.is_symlink() and real.is_relative_to(target := os.path.realpath(folder)):
                return folder / real.relative_to(target)
        return path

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

    def _one_pass(self) -> Iterator[None]:
        unseen = set(self._stamps)
        for path, stamp in walk(str(self.root)):
            unseen.discard(path)
            if path not in self._stamps or self._stamps[path] != stamp:
                self._stamps[path] = stamp
                name = path.rpartition(os.sep)[2]
                self._note(path, read_summary(path) if stamp else Summary(path, name, "Folder"))
            yield
        # Backwards, so that a folder goes after what was in it.
        for path in sorted(unseen, reverse=True):
            del self._stamps[path]
            self._note(path, None)
            if len(self._gone) >= MOST_GONE_AT_ONCE:
                self._tell()
            yield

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
            self.settled.emit()
