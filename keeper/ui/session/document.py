"""An open file: its value, its undo history, and when it is saved."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, QTimer, Signal

from keeper.core.identity import id_after_edit
from keeper.kinds import K
from keeper.storage.safe_write import FileError
from keeper.storage.size_limit import SizeLimit
from keeper.storage.tracked_file import Conflict, Reloaded, TrackedFile
from keeper.ui.session.notices import Notice, Notices
from keeper.ui.widgets.draft import UndoableDraft
from keeper.ui.widgets.undo_command import RELOADS

if TYPE_CHECKING:
    from keeper.storage.history import History

SAVE_AFTER_MS = 400
RETRY_AFTER_MS = 5_000


class Document(UndoableDraft[K]):
    save_state_changed = Signal()
    # The value that it had until then, and whether that had come from outside too.
    reloaded = Signal(object, bool)
    # The path and value of the other program's version. This document has moved to a copy.
    conflicted = Signal(object, object)

    def __init__(self, file: TrackedFile[K], value: K, parent: QObject | None = None) -> None:
        super().__init__(value, parent)
        self.file = file
        self.notices = Notices(self)
        self._limit = SizeLimit(value)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save_by_itself)

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def fault(self) -> FileError | None:
        return self.file.fault

    @property
    def unsaved(self) -> bool:
        return self.file.lacks(self.value)

    @property
    def history(self) -> History:
        return self.file.history(self.value)

    @property
    def _save_is_due(self) -> bool:
        return 0 <= self._timer.remainingTime() <= SAVE_AFTER_MS

    def _admit(self, value: K) -> K:
        if (kept_id := id_after_edit(self.value, value)) != value.id:
            value = cast(K, value.but(id=kept_id))
        self._limit.check(value)
        return value

    def set_value(self, value: K) -> None:
        super().set_value(value)
        # Not restarted by each edit, or steady typing would put the save off for ever.
        if not self._save_is_due:
            self._timer.start(SAVE_AFTER_MS)
        self.save_state_changed.emit()

    def keep_version(self) -> bool:
        kept = self.file.keep_version(self.value)
        self.save_state_changed.emit()
        return kept

    def replace_with(self, text: str, value: K) -> bool:
        """For a change of everything at once. It is refused if what it replaces can't be kept."""

        def edit(old: K) -> K:
            if beside := self.file.keep_safe(old):
                told = f"History couldn't keep the version before this, so it is in {beside.name}."
                self.notices.post("kept beside", Notice(told))
            return value

        return self.apply(text, edit)

    def save(self) -> bool:
        """Whether a file now holds every edit."""
        self._timer.stop()
        mine = self.value
        match self.file.save(mine):
            case Reloaded(theirs, again):
                self._take("Reload", cast(K, theirs), RELOADS)
                self.reloaded.emit(mine, again)
            case Conflict(path, theirs):
                self.conflicted.emit(path, theirs)
        if self.fault:
            self._timer.start(RETRY_AFTER_MS)
        self.save_state_changed.emit()
        return self.fault is None

    def look_at_disk(self) -> None:
        # Saving looks for itself, and to do it early would double the saves in steady play.
        if not (self._save_is_due and self.unsaved) and self.file.touched():
            self.save()

    def _save_by_itself(self) -> None:
        # With nothing to write it must not look, or it could reload beneath an open dialog.
        if self.unsaved or self.fault:
            self.save()

    def save_as(self, path: Path) -> None:
        self.file.save_as(path, self.value)
        self.save_state_changed.emit()

    def put_back(self) -> None:
        if not self.save() and self.file.stranded:
            self.file.put_back(self.value)
            self.save_state_changed.emit()

    def retire(self) -> None:
        """For when it is saved, or the user has chosen to leave it unsaved."""
        self._timer.stop()
        self.file.close(self.value)
