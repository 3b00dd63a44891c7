"""Carrying out an import, and taking back what it changed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.villain import Villain
from keeper.core.merging import merged
from keeper.core.words import counted, listed
from keeper.sharing.tables.importing import Planned
from keeper.storage.file_names import FreeNames
from keeper.storage.library import add_to, with_fresh_id
from keeper.ui.session.session import Session
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def carry_out(parent: QWidget, session: Session, folder: Path, plan: Sequence[Planned]) -> None:
    names, window = FreeNames(), parent.parentWidget() or parent

    def change(text: str, path: Path, was: Villain, now: Villain) -> None:
        # Whatever else has been changed since the preview stays.
        session.documents.edit(path, text, lambda own: merged(was, own, now))

    def write(row: Planned) -> Planned:
        assert row.villain
        if row.path and row.was:
            change("Import", row.path, row.was, row.villain)
        else:
            session.library.prepare()
            add_to(
                folder, row.villain if row.villain.id else with_fresh_id(row.villain), names=names
            )
        return row

    def take_back(row: Planned) -> None:
        if row.path and row.was and row.villain:
            change("Take back", row.path, row.villain, row.was)

    def done(rows: list[Planned]) -> None:
        session.library.look()
        changed = [each for each in rows if each.was]
        told = [f"added {counted(added, 'villain')}"] if (added := len(rows) - len(changed)) else []
        if added:
            session.navigator.folder_wanted.emit(folder)
        if changed:
            told.append(f"updated {counted(len(changed), 'villain')}")
            undo = partial(
                for_each, window, "Undoing", changed, take_back, lambda _: session.library.look()
            )
            session.undo.add("the table's updates", undo)
        session.navigator.say(
            f"{listed(told).capitalize() or 'Imported nothing'}.", undoable=bool(changed)
        )

    for_each(
        window, "Importing", [e for e in plan if e.villain and e.villain != e.was], write, done
    )
