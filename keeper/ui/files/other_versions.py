"""Telling the user that something else has changed a file."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.kinds import SavedFile
from keeper.sharing.compare import compare
from keeper.storage.history import Version
from keeper.storage.history_index import character_key
from keeper.ui.files.recovering import RECOVERED
from keeper.ui.files.version_text import when_text
from keeper.ui.session.document import Document
from keeper.ui.session.file_jobs import show_file
from keeper.ui.session.notices import Notice
from keeper.ui.session.session import Session
from keeper.ui.widgets.comparison_view import comparison_card
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.dialog import Dialog

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

REPLACED = "replaced"


def _comparison_dialog(
    parent: QWidget, title: str, about: str, old: SavedFile, new: SavedFile
) -> Dialog:
    """Return a dialog, not yet shown, that lists the changes from `old` to `new`."""
    dialog = Dialog(parent, title, 600, 440)
    dialog.add(Text(about, wrap=True), comparison_card(compare(old, new)))
    return dialog


def _offer_mine(
    parent: QWidget, session: Session, document: Document[Any], text: str, mine: SavedFile
) -> None:
    """Post a notice from which the user can see what changed, and go back to `mine`."""

    def go_back() -> None:
        """Restore the user's version, and dismiss the notice."""
        if document.restore("Go back to mine", mine):
            document.notices.dismiss(REPLACED)

    def show_comparison() -> None:
        about = "From what you had then to how it is now. Going back takes all of this away."
        dialog = _comparison_dialog(
            parent, f"{mine.name} was changed", about, mine, document.stored
        )
        dialog.add_other("Go back to mine", go_back)
        dialog.add_buttons("OK", cancel="")
        dialog.present()

    document.notices.post(REPLACED, Notice(text, "What changed…", show_comparison))


def tell_of_reload(
    parent: QWidget, session: Session, document: Document[Any], mine: SavedFile, again: bool
) -> None:
    """Say that another program changed the file, and offer to go back to `mine`.

    `again` means that `mine` had come from outside too, with no edit since.
    """
    text = f"Another program changed {mine.name}, so Keeper reloaded it."
    if earlier := document.notices.by_topic.get(REPLACED):
        text = f"Another program changed {mine.name} again at {datetime.now():%H:%M:%S}."
        text += " Keeper reloaded it."
    if earlier and again:
        # With no edit in between, "mine" is still what the earlier notice offers.
        document.notices.post(REPLACED, earlier._replace(text=text))
    else:
        _offer_mine(parent, session, document, text, mine)
    if session.navigator.document is not document:
        session.navigator.say(text)


def tell_of_replacement(
    parent: QWidget,
    session: Session,
    document: Document[Any],
    opened: SavedFile,
    *,
    when: Version,
    mine: SavedFile,
) -> None:
    """Say that the file has changed since Keeper last had it, and offer `mine` back.

    `opened` is what it holds now. `mine` is what it held in History's version `when`. If they are
    different characters, `mine` is offered as a new file and not in this one's place.
    """
    if character_key(opened) == character_key(mine):
        text = f"Something else has changed this file since Keeper had it on {when_text(when)}."
        _offer_mine(parent, session, document, text, mine)
        return

    def recover() -> None:
        """Add the character who was replaced to the library as a new file, and show it."""
        document.notices.dismiss(REPLACED)
        folder = session.library.folder_beside(document.path)
        session.navigator.show(session.documents.create(mine, folder, RECOVERED))

    text = f"On {when_text(when)} this file held someone else: {mine.name}."
    document.notices.post(REPLACED, Notice(text, "Get them back as a copy", recover))


def tell_of_conflict(
    parent: QWidget, session: Session, document: Document[Any], path: Path, theirs: SavedFile
) -> None:
    """Say that the user and another program both changed a file, and compare the two.

    The other version, `theirs`, is at `path`. The document has moved to a copy.
    """
    text = (
        f"Another program changed {path.name} while you were editing, so Keeper kept both. "
        f"You are now in {document.path.name}."
    )

    def open_theirs() -> None:
        show_file(parent, session, path)

    def show_comparison() -> None:
        about = f"{text} The other version differs from yours like this:"
        dialog = _comparison_dialog(
            parent, f"Two versions of {theirs.name}", about, document.stored, theirs
        )
        dialog.add_other("Open the other version", open_theirs)
        # It can come up in mid-sentence, so no key but Escape closes it by accident.
        dialog.add_buttons("Go on with mine", cancel="").setDefault(False)
        dialog.present()

    session.documents.changed.emit()
    session.navigator.show(document)
    document.notices.post("conflict", Notice(text, "Compare…", show_comparison))
    show_comparison()
