"""One change made to several files, open or not, that one Undo takes back."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from keeper.core.errors import KeeperError
from keeper.core.merging import merged
from keeper.ui.session.session import Session


class FileEdits:
    def __init__(self, session: Session, text: str) -> None:
        self._session, self._text = session, text
        self._done: dict[Path, tuple[Any, Any]] = {}

    def edit(self, path: Path, edit: Callable[[Any], Any]) -> None:
        before = self._session.documents.peek(path)
        self._session.documents.edit(path, self._text, lambda _: edit(before))
        self._done[path] = before, self._session.documents.peek(path)

    def _take_back(self, also: Callable[[], object]) -> None:
        also()
        faults = []
        for path, (before, after) in self._done.items():
            try:
                # Whatever has been changed since then stays.
                restored = merged(after, self._session.documents.peek(path), before)
                self._session.documents.edit(path, "Take back", lambda _, e=restored: e)  # type: ignore[misc]
            except KeeperError as error:
                faults.append(str(error))
        self._session.library.look()
        self._session.navigator.say(" ".join(faults) or f"Took back {self._text}.")

    def finish(self, told: str, also_undo: Callable[[], object]) -> None:
        """After the last edit of any document, as another would put the Undo away."""
        self._session.undo.add(self._text, lambda: self._take_back(also_undo))
        self._session.navigator.say(told, undoable=True)
        self._session.library.look()
