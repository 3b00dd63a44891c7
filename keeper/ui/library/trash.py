"""Putting files and folders in the trash with their History, and taking them out again."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFile

from keeper.storage import organise
from keeper.storage.file_names import FreeNames
from keeper.storage.history_index import moving_history
from keeper.storage.library import fresh_id
from keeper.ui.session.session import Session

# Hidden, so that the library doesn't list what is in it.
OWN_TRASH = ".keeper-trash"


class Trash:
    """One use of the system's trash, or of Keeper's own where a drive has none."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._names = FreeNames()
        self._own: Path | None = None

    def name(self) -> str:
        """Return the words for where the paths went: the system's trash, or Keeper's own."""
        return f"{self._own}, as that drive has no trash" if self._own else "the system's trash"

    def _move_in(self, path: Path) -> Path:
        """Move a path to the system's trash, or else Keeper's own, and return its new path.

        That path is made up if the system doesn't give it. Raise KeeperError if neither trash
        takes it.
        """
        if not (file := QFile(os.fspath(path))).moveToTrash():
            # A network drive or a memory stick may have none.
            root = self._session.library.root
            own = (root if path.is_relative_to(root) else path.parent) / OWN_TRASH
            went = organise.move(path, own, self._names)
            self._own = self._own or own
            return went
        # If the system doesn't say where it went, make up a path, so that its History
        # doesn't pass to the next file with the old name.
        went = Path(file.fileName() or path)
        return went if went != path else path.with_name(f".{fresh_id()}")

    def put_in(self, path: Path) -> Path:
        """Trash a path with its History, close its documents, and return its new path.

        If a folder within it was in sight, show the folder above. Raise KeeperError if it can't
        be trashed.
        """
        inside = self._session.documents.saved_under(path)
        for document in inside:
            document.keep_version()
        trashed, _ = moving_history(path, partial(self._move_in, path))
        for document in inside:
            document.file.follow(trashed / document.path.relative_to(path))
            self._session.documents.close(document)
        if (shown := self._session.navigator.folder) and shown.is_relative_to(path):
            self._session.navigator.folder_wanted.emit(path.parent)
        return trashed


def take_out(trashed: Path, was: Path, names: FreeNames) -> None:
    """Move a path from `trashed` back to where it `was`, with its History."""
    moving_history(trashed, partial(organise.untrash, trashed, was, names))
