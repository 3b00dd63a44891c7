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
    file: FileTracker
    before: Any
    after: Any


class FileEdits:
    def __init__(self, session: Session, text: str) -> None:
        self._session, self._text = session, text
        self._changes: list[_Change] = []
        self._is_undone = False

    def edit(self, path: Path, edit: Callable[[Any], Any]) -> None:
        """Edit and save one file. If that raises, the file is as it was."""
        before, after = self._session.documents.edit(path, self._text, edit)
        if before != after:
            self._changes.append(_Change(FileTracker(self._session, path, after), before, after))

    def _turn(self, undoing: bool) -> None:
        """Take the change back, or make it again. Whatever else the files have had since stays."""
        if undoing == self._is_undone:
            return
        self._is_undone = undoing
        faults, text = [], f"Undo {self._text}" if undoing else self._text
        for file, before, after in self._changes:
            start, end = (after, before) if undoing else (before, after)
            try:
                edit = partial(with_change, before=start, after=end)
                self._session.documents.edit(file.path_now(), text, edit)
            except KeeperError as error:
                faults.append(str(error))
        self._session.library.look()
        if faults:
            self._session.navigator.say(" ".join(["Not all of it could be changed.", *faults]))

    def _tell(self, told: str) -> None:
        self._session.navigator.say(told, undoable=True)
        self._session.library.look()

    def finish_in(self, document: Document[K], edit: Callable[[K], K], told: str) -> None:
        """End with an edit of that document's file. All of it is then one of that page's steps."""
        if self._changes or edit(document.stored) != document.stored:
            stack = document.undo_stack
            stack.beginMacro(self._text)
            document.apply_to_file(self._text, edit)
            swap = UndoCommand(self._text, False, True, "", lambda *step: self._turn(step[-1]))
            stack.push(swap)
            stack.endMacro()
            document.save()
            self._tell(told)
        else:
            self._session.navigator.say(told)

    def finish(self, told: str, also_undo: Callable[[], object]) -> None:
        """For a change that is no document's. The next edit of any puts its Undo away."""

        def take_back() -> None:
            also_undo()
            self._turn(undoing=True)

        self._session.undo.add(self._text, take_back)
        self._tell(told)
