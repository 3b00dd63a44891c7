"""An open file: its value, its undo history, and when it is saved."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand

from keeper.core.identity import id_after_edit
from keeper.core.items import with_own_ids_for_new_items
from keeper.kinds import K
from keeper.storage.library import fresh_id
from keeper.storage.live import ENCOUNTER
from keeper.storage.safe_write import FileError
from keeper.storage.size_limit import SizeLimit
from keeper.storage.tracked_file import Conflict, Reloaded, TrackedFile
from keeper.ui.session.notices import Notice, Notices
from keeper.ui.session.shared_edit import SharedEdit
from keeper.ui.session.undo_stops import Step, UndoStops
from keeper.ui.widgets.draft import UndoableDraft
from keeper.ui.widgets.undo_command import RELOADS, UndoCommand

if TYPE_CHECKING:
    from keeper.storage.history import History

SAVE_AFTER_MS = 400
RETRY_AFTER_MS = 5_000
# Each of a fight's steps holds its whole log. History has what is older.
MOST_STEPS_OF_A_FIGHT = 200


class Others(Protocol):
    """The other files that have a say in what a document shows."""

    def shown(self, path: Path, stored: K) -> K:
        """Return what the file at that path shows, if it holds `stored`."""

    def stored_after(self, document: Document[K], edited: K) -> K:
        """Return what a document's own file takes from an edit of what it shows."""

    def pass_on(
        self, document: Document[K], before: K, after: K, shared: SharedEdit, *, undoing: bool
    ) -> None:
        """Make the part of an edit that belongs in another file."""


class _Snapshot(NamedTuple):
    """A document at one moment: what its file holds, and what it shows."""

    stored: Any
    shown: Any


class Document(UndoableDraft[K]):
    """An open file, which saves itself soon after each edit.

    `stored` is what its file holds, and `value` is what it shows. They differ only for an
    encounter, whose heroes have files of their own, and for a hero whose play state a fight holds.
    """

    # An edit, an Undo or a reload. `changed` also tells of what other files have done to `value`.
    edited = Signal()
    undone = Signal()
    # An action has just been played in it. This carries what it showed before.
    played = Signal(object)
    # What an edit left in `stored`, and whether that edit now stands undone.
    swapped = Signal(object, bool)
    save_state_changed = Signal()
    # The value that it had until then, and whether that had come from outside too.
    reloaded = Signal(object, bool)
    # The path and value of the other program's version. This document has moved to a copy.
    conflicted = Signal(object, object)

    def __init__(
        self, file: TrackedFile[K], stored: K, others: Others, parent: QObject | None = None
    ) -> None:
        super().__init__(stored, parent)
        if stored.kind == ENCOUNTER:
            self.undo_stack.setUndoLimit(MOST_STEPS_OF_A_FIGHT)
        self.file = file
        self.stored = stored
        self._others = others
        # What it showed before the edit that `apply` is making now. Undo and reloads have none.
        self.editing_from: K | None = None
        # The other document's edit that `take_part_in` is making now.
        self._taking_part_in: SharedEdit | None = None
        self.stops = UndoStops(self.undo_stack)
        self.notices = Notices(self)
        self._limit = SizeLimit(stored)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._autosave)

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def fault(self) -> FileError | None:
        """Why the last save failed, or None if it didn't."""
        return self.file.fault

    @property
    def unsaved(self) -> bool:
        """Whether it has edits that its file lacks."""
        return self.file.lacks(self.stored)

    @property
    def history(self) -> History:
        """The kept versions of this file."""
        return self.file.history(self.stored)

    @property
    def _save_is_due(self) -> bool:
        """Whether an edit's save is waiting, as opposed to none or a slow retry."""
        return 0 <= self._timer.remainingTime() <= SAVE_AFTER_MS

    def _admit(self, value: K) -> K:
        """Return an edited value with the id that it should keep. Raise if it is too big."""
        if (kept_id := id_after_edit(self.value, value)) != value.id:
            value = cast(K, value.but(id=kept_id))
        self._limit.check(value)
        return value

    def apply(self, text: str, edit: Callable[[K], K], run: str = "") -> bool:
        """Make an edit as one undo step, and return False if it is refused.

        New list items get ids of their own. Edits with the same `run` are undone together. `text`
        names the step in the Undo menu.
        """

        def edit_and_give_ids(value: K) -> K:
            return with_own_ids_for_new_items(value, edit(value), fresh_id)

        outer, self.editing_from = self.editing_from, self.value
        try:
            return super().apply(text, edit_and_give_ids, run)
        finally:
            self.editing_from = outer

    def take_part_in(self, shared: SharedEdit, text: str, edit: Callable[[K], K]) -> None:
        """Make this file's part of another document's edit, as an undo step called `text`."""
        self._taking_part_in = shared
        try:
            self.apply(text, edit, shared.run)
        finally:
            self._taking_part_in = None

    def note_part_of(self, whole: Document[Any], *, undoing: bool) -> None:
        """Note that the step just added makes, or takes back, this file's part of an act there."""
        if undoing:
            self.stops.note_part_taken_back(self.stored)
        else:
            self.stops.note_part(whole.value.name)

    @contextmanager
    def as_one_step(self, text: str) -> Iterator[None]:
        """Make the edits inside the block one undo step, called `text`, or none if it has none."""
        stack = self.undo_stack
        stack.beginMacro(" ".join(text.split()))
        try:
            yield
        finally:
            stack.endMacro()
            if not stack.command(stack.index() - 1).childCount():
                self.take_back_last_edit()

    def apply_to_file(self, text: str, edit: Callable[[K], K]) -> bool:
        """Edit just what the file holds. This starts no fight, and passes nothing on to one.

        It is one undo step, called `text`. Return False if it is refused.
        """

        def change() -> None:
            """Make the edit an undo step, if it changes anything."""
            if (stored := self._admit(edit(self.stored))) != self.stored:
                self._push_stored(text, stored, "")

        return self._attempt(change)

    def _take(self, text: str, value: K, run: str) -> None:
        """Make an edited value an undo step, which also passes on another file's part of it."""
        after = _Snapshot(stored=self._others.stored_after(self, value), shown=value)
        is_shared = after.stored is not value or value.kind == ENCOUNTER
        shared, part_of = SharedEdit(text, run), self._taking_part_in

        def swap(leaving: _Snapshot, arriving: _Snapshot, undoing: bool) -> None:
            """Do, undo or redo this step, here and in the other file that it touches."""
            if is_shared:
                self._others.pass_on(self, leaving.shown, arriving.shown, shared, undoing=undoing)
            # While the edit is first being made, it is neither an Undo nor a Redo.
            if part_of and part_of is not self._taking_part_in:
                part_of.note_reversed_in(self.path)
            self._swap(leaving, arriving, undoing)

        self._push(text, after, run, swap)

    def _push_stored(self, text: str, stored: K, run: str) -> None:
        """Add an undo step that changes just what this document's own file holds."""
        self._push(text, _Snapshot(stored=stored, shown=stored), run, self._swap)

    def _push(
        self,
        text: str,
        after: _Snapshot,
        run: str,
        swap: Callable[[_Snapshot, _Snapshot, bool], None],
    ) -> None:
        """Add an undo step that ends at `after`. Qt calls `swap` now, and at each Undo or Redo."""
        before = _Snapshot(stored=self.stored, shown=self.value)
        command = UndoCommand(" ".join(text.split()), before, after, run, swap)
        self.stops.last_step = Step(command, before.stored)
        self.undo_stack.push(command)

    def _swap(self, leaving: _Snapshot, arriving: _Snapshot, undoing: bool) -> None:
        """Go to the `arriving` snapshot, arrange a save, and signal the change."""
        self.stored = arriving.stored
        self.set_value(self._others.shown(self.path, self.stored))
        # Not restarted by each edit, or steady typing would put the save off for ever.
        if not self._save_is_due:
            self._timer.start(SAVE_AFTER_MS)
        self.notices.dismiss_stale()
        self.edited.emit()
        self.save_state_changed.emit()
        self.swapped.emit((leaving if undoing else arriving).stored, undoing)
        if undoing:
            self.undone.emit()

    def show_afresh(self) -> None:
        """Take in what other files have changed of what this one shows."""
        if (shown := self._others.shown(self.path, self.stored)) != self.value:
            self.set_value(shown)

    def take_back_last_edit(self) -> None:
        """Undo the last edit for good, so that neither Redo nor a later save can bring it back."""
        stack = self.undo_stack
        stack.undo()
        # Qt drops whatever could be redone when a step is added, and then drops an obsolete step.
        nothing = QUndoCommand()
        nothing.setObsolete(True)
        stack.push(nothing)
        self.save()

    def keep_version(self) -> bool:
        """Keep what the file holds as a version in History, and return whether that worked."""
        kept = self.file.keep_version(self.stored)
        self.save_state_changed.emit()
        return kept

    def _keep_before_replacing(self) -> None:
        """Keep this version in History, or else beside the file. Raise if both fail."""
        if beside := self.file.keep_safe(self.stored):
            told = f"History couldn't keep the version before this, so it is in {beside.name}."
            self.notices.post("kept beside", Notice(told))

    def replace_with(self, text: str, value: K) -> bool:
        """Keep this version, and then show `value` in its place as an undo step called `text`.

        Return False, changing nothing, if the version can't be kept or the edit is refused.
        """
        return self._attempt(self._keep_before_replacing) and super().apply(text, lambda _: value)

    def restore(self, text: str, stored: K) -> bool:
        """Keep this version, and then have the file hold `stored`, as an undo step called `text`.

        Return False, changing nothing, if the version can't be kept or the edit is refused.
        """
        return self._attempt(self._keep_before_replacing) and self.apply_to_file(
            text, lambda _: stored
        )

    def save(self) -> bool:
        """Save now, and return whether a file holds every edit.

        If another program has changed the file, this reloads it, or moves to a copy if both sides
        have edits. A save that fails is tried again later.
        """
        self._timer.stop()
        mine = self.stored
        match self.file.save(mine):
            case Reloaded(theirs, again):
                self._push_stored("Reload", cast(K, theirs), RELOADS)
                self.reloaded.emit(mine, again)
            case Conflict(path, theirs):
                self.conflicted.emit(path, theirs)
        if self.fault:
            self._timer.start(RETRY_AFTER_MS)
        self.save_state_changed.emit()
        return self.fault is None

    def look_at_disk(self) -> None:
        """Take in any change that another program has made to the file."""
        # Saving looks for itself, and to do it early would double the saves in steady play.
        if not (self._save_is_due and self.unsaved) and self.file.touched():
            self.save()

    def _autosave(self) -> None:
        """Save, if there is anything to write or the last save failed."""
        # With nothing to write it must not look, or it could reload beneath an open dialog.
        if self.unsaved or self.fault:
            self.save()

    def save_as(self, path: Path) -> None:
        """Write the document to another path, its file from then on. Raise if that fails."""
        self.file.save_as(path, self.stored)
        self.save_state_changed.emit()

    def put_back(self) -> None:
        """Save, and write the file anew if it is gone or damaged. Raise if that write fails."""
        if not self.save() and self.file.stranded:
            self.file.put_back(self.stored)
            self.save_state_changed.emit()

    def retire(self) -> None:
        """Stop saving, and keep a last version in History. This doesn't save the file."""
        self._timer.stop()
        self.file.close(self.stored)
