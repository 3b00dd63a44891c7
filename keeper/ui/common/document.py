"""An open file: its value, its undo history, and saving by itself."""

import time
from pathlib import Path
from typing import Generic

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from keeper.kinds import K
from keeper.storage.files import OpenFile
from keeper.storage.safe_write import FileFault
from keeper.ui.common.draft import Draft

SAVE_AFTER_MS = 400
RETRY_AFTER_MS = 5_000
# A pause this long starts a new undo step in the same field.
RUN_SECONDS = 3


class Swap(QUndoCommand, Generic[K]):
    """The only undo command: it swaps two snapshots, so redo never works anything out again."""

    def __init__(self, document: "Document[K]", text: str, after: K, run: str) -> None:
        super().__init__(text)
        self._document = document
        self._before: K = document.value
        self._after: K = after
        self._run = run
        self._when = time.monotonic()

    def id(self) -> int:
        return 1 if self._run else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, Swap)
        if other._run != self._run or other._when - self._when > RUN_SECONDS:
            return False
        self._after, self._when = other._after, other._when
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._document.set_value(self._after)

    def undo(self) -> None:
        self._document.set_value(self._before)
        self._document.undone.emit()


class Document(Draft[K]):
    save_state_changed = Signal()
    undone = Signal()

    def __init__(
        self, file: OpenFile, value: K, parent: QObject | None = None, *, on_disk: bool = True
    ) -> None:
        super().__init__(value, parent)
        self.file = file
        self.undo_stack = QUndoStack(self)
        self.fault: FileFault | None = None
        self._on_disk: K | None = value if on_disk else None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.save)

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def unsaved(self) -> bool:
        return self.value != self._on_disk

    def _take(self, text: str, value: K, run: str) -> None:
        self.undo_stack.push(Swap(self, " ".join(text.split()), value, run))

    def set_value(self, value: K) -> None:
        super().set_value(value)
        # Not restarted by each edit, or steady typing would put the save off for ever.
        if not 0 <= self._timer.remainingTime() <= SAVE_AFTER_MS:
            self._timer.start(SAVE_AFTER_MS)
        self.save_state_changed.emit()

    def save(self) -> bool:
        """Whether the file now holds every edit."""
        self._timer.stop()
        try:
            if self.unsaved:
                self.file.write(self.value)
        except FileFault as fault:
            self.fault = fault
            self._timer.start(RETRY_AFTER_MS)
            self.save_state_changed.emit()
            return False
        self._saved()
        return True

    def save_as(self, path: Path) -> None:
        self.file.write_as(path, self.value)
        self._saved()

    def _saved(self) -> None:
        self._on_disk, self.fault = self.value, None
        self.save_state_changed.emit()

    def retire(self) -> None:
        self._timer.stop()
        self.deleteLater()
