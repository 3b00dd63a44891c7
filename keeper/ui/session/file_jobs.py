"""Jobs on files that may need a dialog, for progress or for a fault."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.storage.file_names import FreeNames
from keeper.storage.library import add_to, with_fresh_id
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def add_all(
    parent: QWidget, session: Session, title: str, places: Sequence[tuple[Path, SavedFile]]
) -> None:
    names = FreeNames()

    def add(place: tuple[Path, SavedFile]) -> Path:
        session.library.prepare()
        return add_to(place[0], with_fresh_id(place[1]), names=names)

    def done(paths: list[Path]) -> None:
        session.library.look()
        if paths:
            session.navigator.folder_wanted.emit(
                Path(os.path.commonpath([each.parent for each in paths]))
            )
        session.navigator.say(f"Added {counted(len(paths), 'file')} to the library.")

    for_each(parent, title, places, add, done)


def show_file(parent: QWidget, session: Session, path: Path) -> Document[Any] | None:
    """Opens it and brings it into sight, or else says why it can't."""
    try:
        document = session.documents.open(path)
    except KeeperError as error:
        tell(parent, "Can't open that", str(error))
        return None
    session.navigator.show(document)
    return document
