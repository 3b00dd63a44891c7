"""Getting work back: from a damaged file's History, or from edits that were never saved."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.campaign import Campaign
from keeper.core.errors import KeeperError
from keeper.core.words import listed
from keeper.kinds import SavedFile
from keeper.storage.campaigns import CAMPAIGN_FILE
from keeper.storage.error_log import logging_failure
from keeper.storage.files import OpenFile
from keeper.storage.history_index import latest_at
from keeper.storage.rescue import Rescue
from keeper.storage.safe_write import FileError
from keeper.storage.tracked_file import TrackedFile
from keeper.ui.files.version_text import when_text
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import Dialog, lines_card, tell

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

UNTOUCHED = "Keeper has changed nothing on disk."
RECOVERED = "(recovered)"


def _goes_back_in_place(path: Path, error: KeeperError, kept: SavedFile) -> bool:
    """Return whether `kept`, a good version, should be written at `path` and not as a copy.

    That is so only for a campaign's own file whose folder is still there, and not if the file
    exists and the `error` from opening it may pass.
    """
    may_be_good = isinstance(error, FileError) and error.may_pass and os.path.lexists(path)
    is_campaign = isinstance(kept, Campaign) and path.name == CAMPAIGN_FILE
    return is_campaign and path.parent.is_dir() and not may_be_good


def _put_back(parent: QWidget, session: Session, path: Path, kept: SavedFile) -> None:
    """Write a good version in place of a damaged or missing file and show it, or say why not."""
    try:
        TrackedFile[SavedFile](OpenFile(path), None).put_back(kept)
        session.navigator.show(session.documents.open(path))
    except KeeperError as error:
        tell(parent, "Can't put it back", str(error))
    session.library.look()


def report_damage(
    parent: QWidget, session: Session, faults: list[tuple[Path, KeeperError]]
) -> None:
    """Say why each file won't open, and offer the last good version of any that has one."""
    dialog = Dialog(parent, "Can't open that", 560)
    lines = [*(str(error) for _, error in faults), UNTOUCHED]
    good = []
    in_place = set()
    for path, error in faults:
        if found := latest_at(path):
            history, version, kept = found
            good.append((path, history, kept))
            lines.append(f"History has a good version of {kept.name} from {when_text(version)}.")
            if _goes_back_in_place(path, error, kept):
                in_place.add(path)
    if any(map(os.path.lexists, in_place)):
        lines.append(f"Putting it back keeps the damaged file, as {CAMPAIGN_FILE}.damaged.")

    def recover() -> None:
        """Put each good version back in place, or add it as a copy with its History."""
        for path, history, kept in good:
            if path in in_place:
                _put_back(parent, session, path, kept)
                continue
            folder = path.parent if path.parent.is_dir() else None
            document = session.documents.create(kept, folder, RECOVERED)
            with logging_failure("Copying History to a recovered file"):
                history.copy_to(document.history)
            document.keep_version()
            session.navigator.show(document)

    dialog.add(lines_card(lines))
    if in_place:
        dialog.add_buttons("Put the last good version back", recover)
    elif good:
        dialog.add_buttons("Open the last good version as a copy", recover)
    else:
        dialog.add_buttons("OK", cancel="")
    dialog.present()


def offer_rescued(
    parent: QWidget, session: Session, rescues: Sequence[Rescue], faults: Sequence[FileError]
) -> None:
    """Ask whether to keep the edits that couldn't be saved before the last shutdown.

    `faults` are the errors from any that can't be read. If there are no `rescues`, just say the
    first of those, so one of the two must not be empty.
    """
    unread = [f"Some unsaved work can't be read, and is left where it is. {e}" for e in faults]
    if not rescues:
        session.navigator.say(unread[0])
        return

    def recover() -> None:
        """Add each rescued file to the library, and delete its spare copy once it is saved."""
        for each in rescues:
            assert each.held
            document = session.documents.create(each.held, mark=RECOVERED)
            session.navigator.show(document)
            if not document.unsaved:
                each.drop()

    def discard() -> None:
        """Delete the spare copies."""
        for each in rescues:
            each.drop()

    names = listed(each.held.name for each in rescues if each.held)
    lines = [
        f"Keeper was shut down while it couldn't save {names}.",
        "It kept your work, and can add it to the library as a copy.",
        *unread,
    ]
    dialog = Dialog(parent, "Work that wasn't saved", 560)
    dialog.add(lines_card(lines))
    dialog.add_other("Throw it away", discard)
    dialog.add_buttons("Add it to the library", recover, "Ask me next time")
    dialog.present()
