"""Settling a copy that a sync client, a file manager or Keeper itself left beside its original."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.sharing.compare import compare
from keeper.storage import organise
from keeper.storage.duplicating import duplicate_of
from keeper.storage.summaries import Summary
from keeper.ui.session.document import Document
from keeper.ui.session.file_jobs import show_file
from keeper.ui.session.notices import Notice
from keeper.ui.session.session import Session
from keeper.ui.widgets.comparison_view import comparison_card
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def copy_notice(
    parent: QWidget, session: Session, document: Document[Any], copy: Summary
) -> Notice:
    """Return the notice that tells of a copy, for the page of the copy or of its original."""
    text = f"There is a copy of this beside it, {Path(copy.path).name}. It may hold other changes."
    if copy.path == str(document.path):
        text = f"This is a copy. The original is {Path(copy.copy_of).name}."
    return Notice(text, "Compare and settle…", partial(settle, parent, session, Path(copy.path)))


def settle(parent: QWidget, session: Session, path: Path) -> None:
    """Compare the copy at `path` with its original, and ask whether to keep either or both.

    If it is no longer a copy, or either can't be read, tell the user instead.
    """
    try:
        listed = session.library.summaries.get(str(path))
        if not (listed and listed.copy_of):
            raise KeeperError("There is no longer a copy to settle.")
        original_path = Path(listed.copy_of)
        original = session.documents.stored(original_path)
        copy = session.documents.stored(path)
    except KeeperError as error:
        tell(parent, "Can't compare them", str(error))
        return

    def keep_one(chosen: SavedFile | None) -> None:
        """Show the original, put `chosen` in it if given, and move the copy's file to the trash.

        The copy stays if the original can't be opened, or `chosen` can't be saved in it.
        """
        if not (document := show_file(parent, session, original_path)):
            return
        if chosen is None or (document.restore("Use the copy", chosen) and document.save()):
            session.navigator.trash_wanted.emit(path)

    def keep_both() -> None:
        """Keep the original, and make the copy a separate file."""

        def separate(each: Path) -> None:
            """Give the copy its own id and name, and rename its file to match."""
            renamed = copy.name == original.name
            session.documents.edit(each, "Keep both", partial(duplicate_of, renamed=renamed))
            name = session.documents.stored(each).name
            session.documents.relocate(each, lambda: organise.rename(each, name))

        for_each(parent, "Keep both", [path], separate, lambda _: session.library.look())

    dialog = Dialog(parent, f"Two files of {original.name}", 660, 460)
    about = (
        f"From the original, {original_path.name}, to the copy, {path.name}. "
        "Keeping one puts the copy's file in the trash, and History has what it replaces."
    )
    dialog.add(Text(about, wrap=True), comparison_card(compare(original, copy)))
    dialog.add_other("Keep both", keep_both)
    dialog.add_other("Use the copy", partial(keep_one, copy))
    dialog.add_buttons("Keep the original", partial(keep_one, None)).setDefault(False)
    dialog.present()
