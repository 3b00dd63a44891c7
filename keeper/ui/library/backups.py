"""Back up the library, and restore one."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

import platformdirs

from keeper.core.errors import KeeperError
from keeper.core.words import counted, first_of
from keeper.storage.backup import Backup, Restore
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.file_dialogs import pick_files, pick_folder, pick_new_file
from keeper.ui.widgets.progress import MOST_FAULTS_SHOWN, for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

ZIPS = "Zip files (*.zip)"


def back_up(parent: QWidget, session: Session) -> None:
    """Ask where to save a zip of the whole library, write it, and say what it lacks."""
    suggestion = platformdirs.user_documents_path() / f"Keeper backup {date.today()}.zip"
    if not (path := pick_new_file(parent, "Back up the library", suggestion, ZIPS)):
        return

    def finish(added: list[bool]) -> None:
        """Complete the zip, and say how many files it holds and which couldn't be read.

        `added` says of each file whether it went in. If the zip can't be completed, say that
        instead.
        """
        try:
            written = backup.finish()
        except KeeperError as error:
            tell(parent, "The backup failed", str(error))
            return
        done = f"Keeper backed up {counted(sum(added), 'file')} to {written}."
        if not backup.missed:
            session.navigator.say(done)
            return
        missed = first_of([str(each) for each in backup.missed], MOST_FAULTS_SHOWN)
        rest = "No earlier backup was replaced. These couldn't be read, and aren't in it:"
        tell(parent, "The backup is incomplete", done, rest, *missed)

    try:
        if fault := session.library.fault():
            raise fault
        session.documents.saved_under(session.library.root)
        backup = Backup(session.library.root, path)
    except KeeperError as error:
        tell(parent, "The backup failed", str(error))
        return
    for_each(
        parent, "Backing up", backup.paths, backup.add, finish, cancelled=lambda _: backup.abandon()
    )


def restore(parent: QWidget, session: Session) -> None:
    """Ask for a backup and a folder, and unpack it there without overwriting anything."""
    paths = pick_files(parent, "Restore a backup", platformdirs.user_documents_path(), ZIPS)
    if not paths or not (folder := pick_folder(parent, "Restore into", session.library.root)):
        return

    def finish(written: list[bool]) -> None:
        """Close the zip, list the library again, and say how many files were restored."""
        archive.close()
        session.library.look()
        session.navigator.say(
            f"Keeper restored {counted(sum(written), 'file')} into {folder}. "
            "Nothing was overwritten."
        )

    try:
        archive = Restore(paths[0], folder)
    except KeeperError as error:
        tell(parent, "Can't restore that", str(error))
        return
    for_each(parent, "Restoring", archive.entries, archive.restore, finish)
