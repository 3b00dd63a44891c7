"""One change made to several files, open or not, that one Undo takes back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from keeper.core.errors import KeeperError
from keeper.core.merging import merged
from keeper.kinds import K
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.undo_command import UndoCommand

Values = dict[Path, Any]


class FileEdits:
    def __init__(self, session: Session, text: str) -> None:
        self._session, self._text = session, text
        self._before: Values = {}
        self._after: Values = {}
        # Whichever of the two the files were last given.
        self._given = self._after

    def edit(self, path: Path, edit: Callable[[Any], Any]) -> None:
        before = self._session.documents.peek(path)
        self._session.documents.edit(path, self._text, lambda _: edit(before))
        self._before[path], self._after[path] = before, self._session.documents.peek(path)

    def _turn_to(self, wanted: Values, undoing: bool) -> None:
        if wanted is self._given:
            return
        faults, text = [], f"Undo {self._text}" if undoing else self._text
        for path, value in wanted.items():
            try:
                # Whatever has been changed since then stays.
                edit = partial(merged, self._given[path], theirs=value)
                self._session.documents.edit(path, text, edit)
            except KeeperError as error:
                faults.append(str(error))
        self._given = wanted
        self._session.library.look()
        if faults:
            self._session.navigator.say(" ".join(faults))

    def _tell(self, told: str) -> None:
        self._session.navigator.say(told, undoable=True)
        self._session.library.look()

    def finish_in(self, document: Document[K], edit: Callable[[K], K], told: str) -> None:
        """With an edit of that document, as one of its steps, however much is done there later."""
        stack = document.undo_stack
        stack.beginMacro(self._text)
        document.apply(self._text, edit)
        stack.push(UndoCommand(self._text, self._before, self._after, "", self._turn_to))
        stack.endMacro()
        self._tell(told)

    def finish(self, told: str, also_undo: Callable[[], object]) -> None:
        """For a change that is no document's. The next edit of any puts its Undo away."""

        def take_back() -> None:
            also_undo()
            self._turn_to(self._before, True)

        self._session.undo.add(self._text, take_back)
        self._tell(told)
