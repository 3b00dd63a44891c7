"""Where a document's Undo stops, so that an act which wrote several files is undone as a whole."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from PySide6.QtGui import QUndoCommand, QUndoStack


class Step(NamedTuple):
    """An undo step, and what the file held before it."""

    command: QUndoCommand
    before: object


class _Part(NamedTuple):
    """A step that is one file's part of an act in another."""

    step: Step
    # How many steps the stack has, up to and including this one.
    depth: int
    where: str


class LaterFight(NamedTuple):
    """A fight whose outcome one of a scene's heroes was handed, and how the scene then stood."""

    name: str
    outcome: str
    stored: Any
    last_step: Step | None


class UndoStops:
    """The steps of a hero that only another file can undo, and the fights after a scene."""

    def __init__(self, stack: QUndoStack) -> None:
        self._stack = stack
        self._parts: list[_Part] = []
        self.last_step: Step | None = None
        self.later_fights: list[LaterFight] = []

    def note_part(self, where: str) -> None:
        """Note that the step just added is part of an act in the file called `where`."""
        assert self.last_step
        depth = self._stack.index()
        earlier = [each for each in self._parts if each.depth < depth]
        self._parts = [*earlier, _Part(self.last_step, depth, where)]

    def _part_on_top(self) -> _Part | None:
        """Return the part that Undo would take back next, or None if that step isn't one."""
        is_on_top = self._parts and self._parts[-1].depth == self._stack.index()
        return self._parts[-1] if is_on_top else None

    def note_part_taken_back(self, stored: object) -> None:
        """Drop the step just added, which took a part back and left `stored`, and that part too.

        If the file has had edits of its own since the part, every step goes: each of those holds
        the part, and would bring it back.
        """
        self.note_part("")
        while part := self._part_on_top():
            self._parts.pop()
            # Qt drops an obsolete step without running it.
            part.step.command.setObsolete(True)
            self._stack.undo()
            if part.step.before == stored:
                return
        self.forget_steps()

    def forget_steps(self) -> None:
        """Leave nothing to undo or redo."""
        self._parts.clear()
        self._stack.clear()

    def why_not_undone_here(self) -> str:
        """Return where the next step must be undone, or "" if it is this file's own."""
        if part := self._part_on_top():
            text = self._stack.undoText()
            return f"“{text}” was done in “{part.where}”, so it can only be undone there."
        return ""
