"""Sending an adventure to another GM, and opening one that has been sent."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from keeper.brightline.model.encounter import Encounter
from keeper.core.errors import KeeperError
from keeper.core.words import first_of
from keeper.kinds import FOLDERS
from keeper.sharing.adventures.archive import read_adventure, write_adventure
from keeper.sharing.adventures.contents import Adventure
from keeper.sharing.adventures.gathering import gather
from keeper.sharing.adventures.unpacking import Unpacked, unpack, with_packs_on
from keeper.storage.campaigns import CAMPAIGN_FILE, campaign_folder
from keeper.storage.file_names import safe_name
from keeper.ui.session import file_jobs
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.file_dialogs import pick_new_file
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.progress import MOST_FAULTS_SHOWN

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def _report(window: QWidget, session: Session, title: str, text: str, remarks: list[str]) -> None:
    """Say how a job ended, once: in a dialog if there are remarks, and otherwise in a message."""
    # An empty message takes down the one that says Keeper is at work.
    session.navigator.say("" if remarks else text)
    if remarks:
        tell(window, title, text, *first_of(remarks, MOST_FAULTS_SHOWN))


def send_adventure(parent: QWidget, session: Session, folder: Path) -> None:
    """Ask where to save a folder of scenes as one file for another GM, and write it."""
    window = parent.window()
    library = session.library.root
    suggestion = platformdirs.user_documents_path() / f"{safe_name(folder.name)}.zip"
    path = pick_new_file(parent, "Send to another GM", suggestion, "Adventures (*.zip)")
    if path is None:
        return

    def write() -> Adventure:
        adventure = gather(folder, library)
        write_adventure(adventure, path, overwrite=True)
        return adventure

    def report(adventure: Adventure) -> None:
        """Say what went into the file, in a dialog if anything was left out or changed."""
        done = (
            f"Keeper saved {path}, with {adventure.summary}. "
            "Your party and your private notes aren't in it."
        )
        _report(window, session, "Ready to send", done, adventure.remarks)

    def report_failure(error: KeeperError) -> None:
        _report(window, session, "Can't send that", str(error), ["Keeper saved nothing."])

    try:
        session.documents.saved_under(folder)
        session.documents.saved_under(session.packs.folder)
    except KeeperError as error:
        report_failure(error)
        return
    session.navigator.say("Keeper is making it…")
    Job(window).start_in_thread(write, report, report_failure)


def _switch_on(session: Session, unpacked: Unpacked) -> list[str]:
    """Have an adventure's campaign use its packs. Return a sentence if that can't be done."""
    campaign = campaign_folder(unpacked.folder)
    if campaign and unpacked.packs:
        try:
            session.documents.edit(
                campaign / CAMPAIGN_FILE,
                "Use an adventure's packs",
                lambda kept: with_packs_on(kept, unpacked.packs),
            )
        except KeeperError as error:
            return [f"Its packs are installed, but the campaign doesn't use them yet. {error}"]
    return []


def open_adventure(parent: QWidget, session: Session, path: Path, into: Path | None) -> None:
    """Unpack an adventure's file into a folder, or else Encounters, and show its first scene."""
    window = parent.window()
    library = session.library.root
    home = into or library / FOLDERS[Encounter]

    def report_failure(error: KeeperError) -> None:
        nothing = "Nothing was added to your library."
        _report(window, session, "Can't open that", str(error), [nothing])

    def write(adventure: Adventure) -> None:
        """Start writing an adventure that has been read and found sound."""
        try:
            if home.is_relative_to(library):
                session.library.prepare()
        except KeeperError as error:
            report_failure(error)
            return
        job.start_in_thread(
            lambda: unpack(adventure, home, library),
            lambda unpacked: show(adventure, unpacked),
            report_failure,
        )

    def show(adventure: Adventure, unpacked: Unpacked) -> None:
        """Show the first scene, and say what came, in a dialog if anything was left out."""
        remarks = unpacked.remarks + _switch_on(session, unpacked)
        session.library.look()
        file_jobs.show_file(window, session, unpacked.first_scene)
        done = f"Keeper added {unpacked.folder.name} to {home.name}, with {adventure.summary}."
        _report(window, session, "The adventure is open", done, remarks)

    session.navigator.say(f"Keeper is opening {path.name}…")
    job = Job(window)
    job.start_in_thread(lambda: read_adventure(path), write, report_failure)
