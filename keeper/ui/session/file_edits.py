"""One change made to several files, open or not, that one Undo takes back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from keeper.core.errors import KeeperError
from keeper.kinds import K
from keeper.storage.live import with_change
from keeper.ui.session.document import Document
from keeper.ui.session.file_tracker import FileTracker
from keeper.ui.session.session import Session
from keeper.ui.widgets.undo_command import UndoCommand


class _Change(NamedTuple):
    """One file, and what it held before and after the edit."""

    file: FileTracker
    before: Any
    after: Any


class FileEdits:
    """Edits of several files under one Undo. Call `edit` for each, and then finish."""

    def __init__(self, session: Session, text: str) -> None:
        self._session = session
        self._text = text
        self._changes: list[_Change] = []
        self._is_undone = False
        # The document whose step the whole change is, if any.
        self._whole: Document[Any] | None = None

    def edit(self, path: Path, edit: Callable[[Any], Any]) -> None:
        """Edit and save one file. If that raises, the file is as it was."""
        before, after = self._session.documents.edit(path, self._text, edit)
        if before != after:
            self._changes.append(_Change(FileTracker(self._session, path, after), before, after))

    def _note_part(self, path: Path, *, has_changed: bool) -> None:
        """Keep an open file's own Undo from reversing its part of the change alone."""
        if self._whole and (document := self._session.documents.at(path)):
            if has_changed:
                document.note_part_of(self._whole, undoing=self._is_undone)
            else:
                # It has come by that state another way, such as History, which Undo would reverse.
                document.stops.forget_steps()

    def _undo_or_redo(self, undoing: bool) -> None:
        """Take the change back, or make it again. Whatever else the files have had since stays."""
        if undoing == self._is_undone:
            return
        self._is_undone = undoing
        text = f"Undo {self._text}" if undoing else self._text
        faults = []
        with self._session.documents.editing_many():
            for file, before, after in self._changes:
                start, end = (after, before) if undoing else (before, after)
                try:
                    edit = partial(with_change, before=start, after=end)
                    path = file.path_now()
                    was, now = self._session.documents.edit(path, text, edit)
                    self._note_part(path, has_changed=was != now)
                except KeeperError as error:
                    faults.append(str(error))
        self._session.library.look()
        if faults:
            self._session.navigator.say(" ".join(["Not all of it could be changed.", *faults]))

    def _swap(self, _leaving: bool, _arriving: bool, undoing: bool) -> None:
        """Follow an Undo or a Redo of the document's step. The step's snapshots aren't used."""
        self._undo_or_redo(undoing)

    def _announce(self, message: str) -> None:
        """Show a message with an Undo button, and list the library again."""
        self._session.navigator.say(message, undoable=True)
        self._session.library.look()

    def finish_in(self, document: Document[K], edit: Callable[[K], K], message: str) -> None:
        """Edit that document's file too, and make the whole change one of its undo steps.

        Show `message`, with an Undo button if anything changed.
        """
        if self._changes or edit(document.stored) != document.stored:
            self._whole = document
            for each in self._changes:
                self._note_part(each.file.path_now(), has_changed=True)
            stack = document.undo_stack
            stack.beginMacro(self._text)
            document.apply_to_file(self._text, edit)
            stack.push(UndoCommand(self._text, False, True, "", self._swap))
            stack.endMacro()
            document.save()
            self._announce(message)
        else:
            self._session.navigator.say(message)

    def finish(self, message: str, also_undo: Callable[[], object]) -> None:
        """Offer one Undo for the whole change, which lasts until any document is next edited.

        `message` is shown with the Undo button, which calls `also_undo` before restoring the files.
        """

        def take_back() -> None:
            """Undo the caller's part, and then each file's edit."""
            also_undo()
            self._undo_or_redo(undoing=True)

        self._session.undo.add(self._text, take_back)
        self._announce(message)
