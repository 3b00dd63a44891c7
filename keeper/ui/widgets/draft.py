"""A value that is being edited."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QUndoStack

from keeper.core.errors import KeeperError
from keeper.core.record import Record
from keeper.storage import validation_messages
from keeper.ui.widgets.undo_command import UndoCommand

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

R = TypeVar("R", bound=Record)


class Draft(QObject, Generic[R]):
    """A record that is being edited. Every edit is a function from it to a new one."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, value: R, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.value = value

    def apply(self, text: str, edit: Callable[[R], R], run: str = "") -> bool:
        """Make an edit and return True, or else emit `refused` and return False.

        `text` names it in the Undo menu. Edits with the same `run`, such as keystrokes in one
        field, are undone together.
        """

        def change() -> None:
            """Work out the edited value, and take it if it is different."""
            if (value := self._admit(edit(self.value))) != self.value:
                self._take(text, value, run)

        return self._attempt(change)

    def _attempt(self, change: Callable[[], None]) -> bool:
        """Make a change and return True, or else say why it was refused."""
        try:
            change()
        except ValidationError as error:
            self.refused.emit(
                f"Not changed. {validation_messages.validation_message(error, type(self.value))}"
            )
            return False
        except KeeperError as error:
            self.refused.emit(f"Not changed. {error}")
            return False
        return True

    def _admit(self, value: R) -> R:
        """Return an edited value as it will be kept, or raise if it can't be kept."""
        return value

    def _take(self, text: str, value: R, run: str) -> None:
        """Make an admitted value the current one. A subclass records an undo step here."""
        self.set_value(value)

    def set_value(self, value: R) -> None:
        """Replace the value and emit `changed`, with no check and no undo step."""
        self.value = value
        self.changed.emit()


class UndoableDraft(Draft[R]):
    """A draft with its own undo history."""

    def __init__(self, value: R, parent: QObject | None = None) -> None:
        super().__init__(value, parent)
        self.undo_stack = QUndoStack(self)

    def bind_undo_keys(self, dialog: QWidget) -> None:
        """Make the Undo and Redo keys work in a dialog, which the window's own don't reach."""
        stack = self.undo_stack
        for keys, act in (
            ("Ctrl+Z", stack.undo),
            ("Ctrl+Y", stack.redo),
            ("Ctrl+Shift+Z", stack.redo),
        ):
            QShortcut(QKeySequence(keys), dialog, act)

    def _take(self, text: str, value: R, run: str) -> None:
        def swap(_: R, value: R, undoing: bool) -> None:
            """Show the snapshot that Undo or Redo arrives at."""
            self.set_value(value)

        self.undo_stack.push(UndoCommand(" ".join(text.split()), self.value, value, run, swap))
