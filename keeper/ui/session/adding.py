"""Adding many new files at once."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.storage.file_names import FreeNames
from keeper.storage.library import add_to, with_fresh_id
from keeper.ui.session.session import Session
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def add_all(
    parent: QWidget, session: Session, title: str, places: Sequence[tuple[Path, SavedFile]]
) -> None:
    names = FreeNames()

    def add(place: tuple[Path, SavedFile]) -> Path:
        session.prepare_library()
        return add_to(place[0], with_fresh_id(place[1]), names=names)

    def done(paths: list[Path]) -> None:
        session.library.look()
        if paths:
            session.folder_wanted.emit(Path(os.path.commonpath([each.parent for each in paths])))
        session.say(f"Added {counted(len(paths), 'file')} to the library.")

    for_each(parent, title, places, add, done)
