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
    do_again: Callable[[], object] | None


class OpenAction(NamedTuple):
    """An action that has been rolled in a document, and not yet applied."""

    title: str
    cancel: Callable[[], object]
    # Whether nothing has been done to the document since the action began.
    is_latest: Callable[[], bool]


def _no_reason(_redoing: bool) -> str:
    return ""


class Undo(QObject):
    """Undo for the window: first whatever was done outside a document, then the page's edits."""

    # What Undo would now take back is something else.
    changed = Signal()
    # What is being undone or redone, in a sentence.
    told = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stack: QUndoStack | None = None
        self._why_not: Callable[[bool], str] = _no_reason
        self._state: Callable[[], object] | None = None
        self._steps: list[_Step] = []
        # The undone steps that Redo can do again, with the next one last.
        self._undone: list[_Step] = []
        self._open: dict[QUndoStack | None, OpenAction] = {}

    def follow(
        self,
        stack: QUndoStack | None,
        why_not: Callable[[bool], str] = _no_reason,
        state: Callable[[], object] | None = None,
    ) -> None:
        """Use the undo stack of the page that has come into sight, or None for any other view.

        Steps that were added for the last page only are forgotten. `why_not` gives the reason,
        whenever there is one, why the stack must be left as it is. It is told whether this is a
        Redo. `state` gives all that the stack's steps can change, if one may turn out to change
        nothing.
        """
        self._stack, self._why_not, self._state = stack, why_not, state
        self._steps = [each for each in self._steps if not each.this_page_only]
        self._undone.clear()
        self.changed.emit()

    def note_edit(self) -> None:
        """Forget the steps made outside documents, because a document has been edited since."""
        # An edit is now the latest thing, and what came before it may no longer be reversible.
        self._steps.clear()
        self._undone.clear()
        self.changed.emit()

    def add(
        self,
        text: str,
        take_back: Callable[[], object],
        *,
        this_page_only: bool = False,
        do_again: Callable[[], object] | None = None,
    ) -> None:
        """Add an undo step for something that is no document's edit, such as moving a file.

        It lasts until any document is edited or, with `this_page_only`, the page is left. Only a
        step with `do_again` has a Redo.
        """
        self._steps.append(_Step(text, take_back, this_page_only, do_again))
        self._undone.clear()

    def set_open_action(self, stack: QUndoStack, action: OpenAction | None) -> None:
        """Have Undo cancel that action before any earlier step of the stack. None ends this."""
        if action:
            self._open[stack] = action
            if stack is self._stack:
                self.changed.emit()
        else:
            self._open.pop(stack, None)

    @property
    def _to_cancel(self) -> OpenAction | None:
        action = self._open.get(self._stack)
        return action if action and action.is_latest() else None

    @property
    def undo_text(self) -> str:
        """The name of what Undo would take back, or "" if there is nothing."""
        if action := self._to_cancel:
            return action.title
        if self._steps:
            return self._steps[-1].text
        return self._stack.undoText() if self._stack else ""

    @property
    def is_at_an_edit(self) -> bool:
        """Whether Undo would take back the page's latest edit, and not something done since."""
        return not (self._steps or self._to_cancel) and bool(self.undo_text)

    @property
    def redo_text(self) -> str:
        """The name of what Redo would do again, or "" if there is nothing."""
        if self._undone:
            return self._undone[-1].text
        return self._stack.redoText() if self._stack else ""

    def _refuses_the_stack(self, *, redoing: bool) -> bool:
        """Return whether the page's edits must be left as they are, and if so say why."""
        if reason := self._why_not(redoing):
            self.told.emit(reason)
        return bool(reason)

    def _move(self, move: Callable[[], None], done: str, needless: str) -> None:
        """Undo or redo a step of the stack, and say `done`, or `needless` if nothing changed."""
        if self._state is None:
            # First, so that anything which the step has to say is said last.
            self.told.emit(done)
            action = self._open.get(self._stack)
            move()
            if action and self._stack not in self._open:
                self.told.emit(f"{done} {action.title} was dropped too, and nothing landed.")
        else:
            before = self._state()
            move()
            self.told.emit(needless if self._state() == before else done)

    def undo(self) -> None:
        """Take back the latest step, and say what it was."""
        if action := self._to_cancel:
            action.cancel()
            self.told.emit(f"{action.title} was cancelled, so nothing landed.")
            return
        if self.is_at_an_edit and self._refuses_the_stack(redoing=False):
            return
        text = self.undo_text
        done = f"“{text}” is undone."
        if self._steps:
            # First, so that anything which undoing has to say is said last.
            self.told.emit(done)
            step = self._steps.pop()
            self._undone = [*self._undone, step] if step.do_again else []
            self.changed.emit()
            step.take_back()
        elif self._stack and text:
            self._undone.clear()
            self._move(self._stack.undo, done, f"“{text}” was gone already, so nothing changed.")

    def redo(self) -> None:
        """Do the last undone step or edit again, and say what it was."""
        if self.redo_text and not self._undone and self._refuses_the_stack(redoing=True):
            return
        text = self.redo_text
        done = f"“{text}” is done again."
        if self._undone:
            self.told.emit(done)
            step = self._undone.pop()
            assert step.do_again
            self._steps.append(step)
            self.changed.emit()
            step.do_again()
        elif self._stack and text:
            self._move(self._stack.redo, done, f"Doing “{text}” again changed nothing.")
