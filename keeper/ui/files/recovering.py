"""Getting work back: from a damaged file's History, or from edits that were never saved."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.core.errors import KeeperError
from keeper.core.words import listed
from keeper.storage.error_log import logging_failure
from keeper.storage.history_index import latest_at
from keeper.storage.rescue import Rescue
from keeper.storage.safe_write import FileError
from keeper.ui.files.history_dialog import when_text
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import Dialog, lines_card

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

UNTOUCHED = "Keeper has changed nothing on disk."
RECOVERED = "(recovered)"


def report_damage(
    parent: QWidget, session: Session, faults: list[tuple[Path, KeeperError]]
) -> None:
    dialog = Dialog(parent, "Can't open that", 560)
    good = [(path, found) for path, _ in faults if (found := latest_at(path))]
    lines = [*(str(error) for _, error in faults), UNTOUCHED]
    lines += [
        f"History has a good version of {kept.name} from {when_text(v)}."
        for _, (_, v, kept) in good
    ]

    def recover() -> None:
        for path, (history, _, kept) in good:
            folder = path.parent if path.parent.is_dir() else None
            document = session.documents.create(kept, folder, RECOVERED)
            with logging_failure("Copying History to a recovered file"):
                history.copy_to(document.history)
            document.keep_version()
            session.navigator.show(document)

    dialog.add(lines_card(lines))
    if good:
        dialog.add_buttons("Open the last good version as a copy", recover)
    else:
        dialog.add_buttons("OK", cancel="")
    dialog.present()


def offer_rescued(
    parent: QWidget, session: Session, rescues: Sequence[Rescue], faults: Sequence[FileError]
) -> None:
    unread = [f"Some unsaved work can't be read, and is left where it is. {e}" for e in faults]
    if not rescues:
        session.navigator.say(unread[0])
        return

    def recover() -> None:
        for each in rescues:
            assert each.held
            session.navigator.show(document := session.documents.create(each.held, mark=RECOVERED))
            if not document.unsaved:
                each.drop()

    def discard() -> None:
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
    dialog.add_other("DiceChoice it away", discard)
    dialog.add_buttons("Add it to the library", recover, "Ask me next time")
    dialog.present()
