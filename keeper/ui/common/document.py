"""An open file: its value, its undo history, and keeping it in step with the disk."""

from __future__ import annotations

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from keeper.core.errors import KeeperError
from keeper.kinds import K
from keeper.storage.files import ChangedElsewhere, OpenFile, Vanished
from keeper.storage.history import History
from keeper.storage.library import free_path
from keeper.storage.rescue import Rescue
from keeper.storage.safe_write import FileFault, faults_of
from keeper.ui.common.draft import UndoableDraft
from keeper.ui.common.notices import Notices

SAVE_AFTER_MS = 400
RETRY_AFTER_MS = 5_000
VERSION_EVERY_SECONDS = 600


class Document(UndoableDraft[K]):
    save_state_changed = Signal()
    # With the value that it had until then.
    reloaded = Signal(object)
    # The path and value of the other program's version. This document has moved to a copy.
    split = Signal(object, object)

    def __init__(
        self, file: OpenFile, value: K, parent: QObject | None = None, *, on_disk: bool = True
    ) -> None:
        super().__init__(value, parent)
        self.file = file
        self.notices = Notices(self)
        self.fault: FileFault | None = None
        # The file is gone, or something has spoilt it: only this document has what it held.
        self.stranded = False
        self._on_disk: K | None = value if on_disk else None
        self._versioned_at: float | None = None
        self._rescue = Rescue()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save_by_itself)

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def unsaved(self) -> bool:
        return self.stranded or self.value != self._on_disk

    def set_value(self, value: K) -> None:
        super().set_value(value)
        # Not restarted by each edit, or steady typing would put the save off for ever.
        if not 0 <= self._timer.remainingTime() <= SAVE_AFTER_MS:
            self._timer.start(SAVE_AFTER_MS)
        self.save_state_changed.emit()

    def keep_version(self, value: K | None = None) -> None:
        # History is a second line of defence: its failure must not stop the first.
        with suppress(KeeperError):
            History(self.path).take(value or self.value)
            self._versioned_at = time.monotonic()

    def replace_with(self, text: str, value: K) -> None:
        """For a change of everything at once, which History should be able to take back too."""
        self.keep_version()
        self.apply(text, lambda _: value)

    def _write(self) -> None:
        if self._on_disk and self._versioned_at is None:
            self.keep_version(self._on_disk)
        if self.stranded and self.value == self._on_disk:
            # It may be back as it was, as when a drive is plugged in again.
            self.file.check()
        else:
            self.file.write(self.value)
        self._on_disk, self.stranded = self.value, False
        if (
            self._versioned_at is None
            or time.monotonic() - self._versioned_at > VERSION_EVERY_SECONDS
        ):
            self.keep_version()
        History(self.path).note_saved(self.file.digest)

    def save(self) -> bool:
        """Whether a file now holds every edit."""
        self._timer.stop()
        try:
            try:
                if self.unsaved:
                    self._write()
                else:
                    self.file.check()
            except ChangedElsewhere:
                self._meet_other_version()
        except FileFault as fault:
            self.stranded = self.stranded or isinstance(fault, Vanished) or not self.unsaved
            self.fault = fault
            self._rescue.hold(self.value)
            self._timer.start(RETRY_AFTER_MS)
        else:
            self.fault = None
            self._rescue.drop()
        self.save_state_changed.emit()
        return self.fault is None

    def look_at_disk(self) -> None:
        if self.file.touched():
            self.save()

    def _save_by_itself(self) -> None:
        # With nothing to write it must not look, or it could reload beneath an open dialog.
        if self.unsaved or self.fault:
            self.save()

    def _meet_other_version(self) -> None:
        other, mine = OpenFile(self.path), self.value
        try:
            theirs: Any = other.read()
            if type(theirs) is not type(mine):
                raise FileFault(self.path, "It now holds another kind of file.")
        except FileFault as fault:
            self.stranded = True
            raise FileFault(
                self.path, f"Another program spoilt the file. {fault.reason}"
            ) from fault
        self.keep_version()
        if mine in (theirs, self._on_disk):
            self.file, self._on_disk, self.stranded = other, theirs, False
            # So that theirs is kept too, before the next change replaces it.
            self._versioned_at = None
            if theirs != mine:
                self.apply("Reload", lambda _: theirs)
                self.reloaded.emit(mine)
        else:
            self._move_to(free_path(self.path.parent, f"{self.path.stem} (my edits)"))
            History(other.path).take_from_disk()
            self.split.emit(other.path, theirs)

    def _move_to(self, path: Path) -> None:
        was = History(self.path)
        self.file.write_as(path, self.value)
        self._on_disk, self.fault, self.stranded = self.value, None, False
        self._rescue.drop()
        with suppress(KeeperError):
            was.hand_to(History(path), keep=True)

    def save_as(self, path: Path) -> None:
        History(path).take_from_disk()
        self._move_to(path)
        self.save_state_changed.emit()

    def put_back(self) -> None:
        """Write a stranded document to its own name again. Whatever is there is set aside."""
        if self.save() or not self.stranded:
            return
        with faults_of(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists():
                self.path.rename(free_path(self.path.parent, self.path.name, ".damaged"))
        self.save_as(self.path)

    def retire(self) -> None:
        """For when it is saved, or the user has chosen to leave it unsaved."""
        self._timer.stop()
        self.keep_version()
        self._rescue.drop()
