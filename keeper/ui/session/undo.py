"""The one way to Undo, for the menu, its keys and the button on a message."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal

if TYPE_CHECKING:
    from PySide6.QtGui import QUndoStack


class _Step(NamedTuple):
    """Something done outside any document, and how to take it back."""

    text: str
    take_back: Callable[[], object]
    this_page_only: bool


class Undo(QObject):
    """Undo for the window: first whatever was done outside a document, then the page's edits."""

    # What Undo would now take back is something else.
    changed = Signal()
    # What is being undone or redone, in a sentence.
    told = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stack: QUndoStack | None = None
        self._steps: list[_Step] = []

    def follow(self, stack: QUndoStack | None) -> None:
        """Use the undo stack of the page that has come into sight, or None for any other view.

        Steps that were added for the last page only are forgotten.
        """
        self._stack = stack
        self._steps = [each for each in self._steps if not each.this_page_only]
        self.changed.emit()

    def note_edit(self) -> None:
        """Forget the steps made outside documents, because a document has been edited since."""
        # An edit is now the latest thing, and what came before it may no longer be reversible.
        self._steps.clear()
        self.changed.emit()

    def add(
        self, text: str, take_back: Callable[[], object], *, this_page_only: bool = False
    ) -> None:
        """Add an undo step for something that is no document's edit, such as moving a file.

        It lasts until any document is edited or, with `this_page_only`, the page is left.
        """
        self._steps.append(_Step(text, take_back, this_page_only))

    @property
    def undo_text(self) -> str:
        """The name of what Undo would take back, or "" if there is nothing."""
        if self._steps:
            return self._steps[-1].text
        return self._stack.undoText() if self._stack else ""

    @property
    def is_at_an_edit(self) -> bool:
        """Whether Undo would take back the page's latest edit, and not something done since."""
        return not self._steps and bool(self.undo_text)

    @property
    def redo_text(self) -> str:
        """The name of what Redo would do again, or "" if there is nothing."""
        return self._stack.redoText() if self._stack else ""

    def undo(self) -> None:
        """Take back the latest step, and say what it was."""
        if text := self.undo_text:
            # First, so that anything which undoing has to say is said last.
            self.told.emit(f"“{text}” is undone.")
        if self._steps:
            step = self._steps.pop()
            self.changed.emit()
            step.take_back()
        elif self._stack:
            self._stack.undo()

    def redo(self) -> None:
        """Make the page's last undone edit again, and say what it was."""
        if self._stack and (text := self.redo_text):
            self.told.emit(f"“{text}” is done again.")
            self._stack.redo()
