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
    """Save each value as a new file in its folder, with progress, and then show the folder."""
    names = FreeNames()

    def save_one(place: tuple[Path, SavedFile]) -> Path:
        folder, kept = place
        session.library.prepare()
        return add_to(folder, with_fresh_id(kept), names=names)

    def show_added(paths: list[Path]) -> None:
        session.library.look()
        if paths:
            session.navigator.folder_wanted.emit(
                Path(os.path.commonpath([each.parent for each in paths]))
            )
        session.navigator.say(f"Keeper added {counted(len(paths), 'file')} to the library.")

    for_each(parent, title, places, save_one, show_added)


def show_file(parent: QWidget, session: Session, path: Path) -> Document[Any] | None:
    """Open a file, show it and return its document. If it won't open, say why and return None."""
    try:
        document = session.documents.open(path)
    except KeeperError as error:
        tell(parent, "Can't open that", str(error))
        return None
    session.navigator.show(document)
    return document
