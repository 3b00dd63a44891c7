"""Adding many new files at once."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.core.words import counted
from keeper.kinds import Kept
from keeper.storage.file_names import FreeNames
from keeper.storage.library import add_to, with_fresh_id
from keeper.ui.session.session import Desk
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def add_all(parent: QWidget, desk: Desk, title: str, places: Sequence[tuple[Path, Kept]]) -> None:
    names = FreeNames()

    def add(place: tuple[Path, Kept]) -> Path:
        desk.prepare_library()
        return add_to(place[0], with_fresh_id(place[1]), names=names)

    def done(paths: list[Path]) -> None:
        desk.shelf.look()
        if paths:
            desk.folder_wanted.emit(Path(os.path.commonpath([each.parent for each in paths])))
        desk.say(f"Added {counted(len(paths), 'file')} to the library.")

    for_each(parent, title, places, add, done)
