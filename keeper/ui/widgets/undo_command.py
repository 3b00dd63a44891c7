"""The only undo command. It swaps two snapshots, so redo never works anything out again."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QUndoCommand

T = TypeVar("T")

# A pause this long starts a new undo step in the same field.
RUN_SECONDS = 3
# Reloads with no edit between are one step however far apart, or following a synced fight would
# keep every state that it passed through.
RELOADS = "reloads"


class UndoCommand(QUndoCommand, Generic[T]):
    def __init__(
        self, text: str, before: T, after: T, run: str, swap: Callable[[T, T, bool], None]
    ) -> None:
        """Make a step from one snapshot to another.

        `swap` is given the snapshot to leave, the one to go to, and whether this is an undo.
        """
        super().__init__(text)
        self._before = before
        self._after = after
        self._run = run
        self._swap = swap
        self._when = time.monotonic()

    def id(self) -> int:
        """Return -1, which tells Qt never to merge this step, unless it is part of a run."""
        return 1 if self._run else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        """Absorb the next step if it continues this run, and return whether it did."""
        assert isinstance(other, UndoCommand)
        paused = other._when - self._when > RUN_SECONDS and self._run != RELOADS
        if other._run != self._run or paused:
            return False
        self._after = other._after
        self._when = other._when
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._swap(self._before, self._after, False)

    def undo(self) -> None:
        self._swap(self._after, self._before, True)
