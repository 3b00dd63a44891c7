"""Saving somewhere else, and closing what couldn't be saved."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import platformdirs

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.pack import Pack
from keeper.core.audience import Audience
from keeper.core.errors import KeeperError
from keeper.core.words import first_of
from keeper.printing.options import PrintOptions, Source
from keeper.storage.file_names import safe_name
from keeper.storage.sendings import as_sent
from keeper.storage.tracked_file import keep_before_overwriting
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import Dialog, lines_card, tell
from keeper.ui.widgets.file_dialogs import pick_new_file

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

KEEPER_FILES = "Keeper files (*.json)"
MOST_VILLAINS_NAMED = 8


def save_as(parent: QWidget, session: Session, document: Document[Any]) -> bool:
    """Ask for a path, make that the document's file, and return whether it was saved.

    If the path is another open file's or can't be written, tell the user and return False.
    """
    path = pick_new_file(parent, "Save As", document.path, KEEPER_FILES)
    if path is None:
        return False
    try:
        if session.documents.at(path) not in (None, document):
            raise KeeperError(f"{path}: That file is open in Keeper. Close it first.")
        # What was edited up to now belongs in the old file too, if it can be put there.
        document.save()
        document.save_as(session.library.listed_as(path))
    except KeeperError as error:
        tell(parent, "Can't save there", str(error))
        return False
    document.notices.dismiss("review")
    session.documents.changed.emit()
    session.library.look()
    session.navigator.show(document)
    return True


def save_to_send(parent: QWidget, session: Session, document: Document[Any]) -> None:
    """Ask where to save a copy without private notes, and write it.

    For a pack with villains, first ask whom it is for, since the players' copy leaves them out.
    """
    kept = document.value
    write_for = partial(_write_copy, parent, session, document)
    if not (isinstance(kept, Pack) and kept.villains):
        write_for(None)
        return
    dialog = Dialog(parent, "Who is it for?", 520)
    names = first_of([each.name for each in kept.villains], MOST_VILLAINS_NAMED)
    about = f"A copy for players leaves out this pack's villains: {', '.join(names)}"
    dialog.add(lines_card([about]))
    dialog.add_other("A GM: with the villains", lambda: write_for("gm"))
    dialog.add_buttons("Players: no villains", lambda: write_for("players"))
    dialog.present()


def _write_copy(
    parent: QWidget, session: Session, document: Document[Any], audience: Audience | None
) -> None:
    """Ask for a path, and write there a copy for that audience, without private notes.

    If the path is an open file's or can't be written, tell the user instead.
    """
    from keeper.sharing import export  # noqa: PLC0415

    kept = document.value
    suggestion = platformdirs.user_documents_path() / f"{safe_name(kept.name)}.json"
    path = pick_new_file(parent, "Save a copy to send", suggestion, KEEPER_FILES)
    if path is None:
        return
    try:
        if session.documents.at(path):
            raise KeeperError(f"{path}: That file is open in Keeper. Choose another name.")
        export.refuse_own_source(path, [document.path])
        keep_before_overwriting(path)
        sent = [as_sent(kept, document.path)]
        options = PrintOptions(audience=audience)
        export.export(sent, replace(options, source=Source((document.path,))), path, overwrite=True)
    except KeeperError as error:
        tell(parent, "Can't save there", str(error))
    else:
        also = " It has the brief, the log and anyone hidden, so it is for another GM."
        secrets = also if isinstance(kept, Encounter) else ""
        session.navigator.say(f"Keeper saved {path}, without your private notes.{secrets}")


def when_saved(
    parent: QWidget,
    session: Session,
    documents: Sequence[Document[Any]],
    go_on: Callable[[], object],
) -> None:
    """Save the documents, and call `go_on` once each is saved or the user gives up its edits.

    For each that can't be saved, a dialog offers Save As. If that is cancelled, `go_on` isn't
    called.
    """
    stuck = [each for each in documents if each.unsaved and not each.save()]
    if not stuck:
        go_on()
        return
    document = stuck[0]
    session.navigator.show(document)
    dialog = Dialog(parent, f"{document.value.name} isn't saved", 520)

    def save_elsewhere() -> None:
        """Offer Save As, and go on to the next document if that works."""
        if save_as(parent, session, document):
            when_saved(parent, session, stuck[1:], go_on)

    dialog.add(lines_card([str(document.fault), "Save it somewhere else to keep your edits."]))
    dialog.add_other("Close without saving", lambda: when_saved(parent, session, stuck[1:], go_on))
    dialog.add_buttons("Save As…", save_elsewhere)
    dialog.present()


def close_document(parent: QWidget, session: Session, document: Document[Any]) -> None:
    """Save and close a document, asking first if it can't be saved."""
    when_saved(parent, session, [document], lambda: session.documents.close(document))
