"""Back up the library, and restore one."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

import platformdirs

from keeper.core.errors import KeeperError
from keeper.core.words import counted, first_of
from keeper.storage.backup import Backup, Restore
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.file_dialogs import pick_files, pick_folder, pick_new_file
from keeper.ui.widgets.progress import MOST_FAULTS_SHOWN, for_each

if TYPE_CHECKING:
    from keeper.ui.shell.main_window import MainWindow

ZIPS = "Zip files (*.zip)"


def back_up(window: MainWindow) -> None:
    session = window.session
    suggestion = platformdirs.user_documents_path() / f"Keeper backup {date.today()}.zip"
    if not (path := pick_new_file(window, "Back up the library", suggestion, ZIPS)):
        return

    def finish(added: list[bool]) -> None:
        try:
            written = backup.finish()
        except KeeperError as error:
            tell(window, "The backup failed", str(error))
            return
        done = f"Backed up {counted(sum(added), 'file')} to {written}."
        if not backup.missed:
            session.say(done)
            return
        missed = first_of([str(each) for each in backup.missed], MOST_FAULTS_SHOWN)
        rest = "No earlier backup was replaced. These couldn't be read, and aren't in it:"
        tell(window, "The backup is incomplete", done, rest, *missed)

    try:
        if fault := session.library_fault():
            raise fault
        session.saved_documents_under(session.library.root)
        backup = Backup(session.library.root, path)
    except KeeperError as error:
        tell(window, "The backup failed", str(error))
        return
    for_each(window, "Backing up", backup.paths, backup.add, finish, lambda _: backup.abandon())


def restore(window: MainWindow) -> None:
    session = window.session
    paths = pick_files(window, "Restore a backup", platformdirs.user_documents_path(), ZIPS)
    if not paths or not (folder := pick_folder(window, "Restore into", session.library.root)):
        return

    def finish(written: list[bool]) -> None:
        archive.close()
        session.library.look()
        session.say(
            f"Restored {counted(sum(written), 'file')} into {folder}. Nothing was overwritten."
        )

    try:
        archive = Restore(paths[0], folder)
    except KeeperError as error:
        tell(window, "Can't restore that", str(error))
        return
    for_each(window, "Restoring", archive.entries, archive.restore, finish)
