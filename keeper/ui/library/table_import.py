"""Carrying out an import, as one step that Undo takes back."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.core.merging import merged
from keeper.core.words import counted, listed
from keeper.kinds import SavedFile
from keeper.sharing.tables.importing import Planned
from keeper.storage.error_log import logging_failure
from keeper.storage.file_names import FreeNames
from keeper.storage.library import add_to, with_fresh_id
from keeper.ui.session.file_edits import FileEdits
from keeper.ui.session.session import Session
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def carry_out(parent: QWidget, session: Session, folder: Path, plan: Sequence[Planned]) -> None:
    """Add and update the villains of an import's plan, as one step that Undo takes back.

    New ones go in `folder`. Rows that have a problem or change nothing are skipped.
    """
    names = FreeNames()
    edits = FileEdits(session, "the import")
    added: dict[Path, SavedFile] = {}

    def import_row(row: Planned) -> None:
        """Update the row's villain in its own file, or add it as a new one."""
        assert row.villain
        if row.path:
            # Whatever else has been changed since the preview stays.
            edits.edit(row.path, lambda own: merged(row.was, own, row.villain))
        else:
            session.library.prepare()
            villain = row.villain if row.villain.id else with_fresh_id(row.villain)
            added[add_to(folder, villain, names=names)] = villain

    def remove_added() -> None:
        """Delete the files that the import added, except those that have been edited since."""
        for path, villain in added.items():
            with logging_failure("Taking back an import"):
                if session.documents.peek(path) == villain:
                    if document := session.documents.at(path):
                        session.documents.close(document)
                    path.unlink()

    def report_and_offer_undo(rows: list[None]) -> None:
        """Say how many villains were added and updated, with Undo, and show any new ones."""
        counts = {"added": len(added), "updated": len(rows) - len(added)}
        told = listed(f"{verb} {counted(n, 'villain')}" for verb, n in counts.items() if n)
        if added:
            session.navigator.folder_wanted.emit(folder)
        edits.finish(f"{told.capitalize() or 'Imported nothing'}.", remove_added)

    rows = [each for each in plan if each.villain and each.villain != each.was]
    for_each(parent.parentWidget() or parent, "Importing", rows, import_row, report_and_offer_undo)
