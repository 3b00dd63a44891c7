"""Reading what is to be printed, and opening its preview."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.storage.summaries import Summary
from keeper.ui.printing import print_dialog
from keeper.ui.session.session import Session
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def print_listed(parent: QWidget, session: Session, chosen: Sequence[Summary], title: str) -> None:
    """Files, and whatever is in folders."""
    under = session.library.files_under
    paths = [s.path for each in chosen for s in (under(each.path) if each.is_folder else [each])]

    def read(path: str) -> SavedFile:
        return session.documents.peek(Path(path))

    def done(files: list[SavedFile]) -> None:
        print_files(
            parent,
            session,
            files,
            files[0].name if len(files) == 1 else title or counted(len(files), "file"),
        )

    for_each(parent, "Reading", list(dict.fromkeys(paths)), read, done, lambda _: None)


def print_files(parent: QWidget, session: Session, files: Sequence[SavedFile], title: str) -> None:

    print_dialog.PrintDialog(parent, session, files, title)
