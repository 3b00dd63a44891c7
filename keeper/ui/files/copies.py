"""Settling a copy that a sync client, a file manager or Keeper itself left beside its original."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.sharing.compare import compare
from keeper.storage import organise
from keeper.storage.library import duplicate_of
from keeper.storage.summaries import Summary
from keeper.ui.session.document import Document
from keeper.ui.session.notices import Notice
from keeper.ui.widgets.comparison_view import comparison_card
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from keeper.ui.shell.main_window import MainWindow


def copy_notice(window: MainWindow, document: Document[Any], copy: Summary) -> Notice:
    text = f"There is a copy of this beside it, {Path(copy.path).name}. It may hold other changes."
    if copy.path == str(document.path):
        text = f"This is a copy. The original is {Path(copy.copy_of).name}."
    return Notice(text, "Compare and settle…", partial(settle, window, Path(copy.path)))


def settle(window: MainWindow, path: Path) -> None:
    session = window.session
    try:
        if not ((listed := session.library.summaries.get(str(path))) and listed.copy_of):
            raise KeeperError("There is no longer a copy to settle.")
        original_path = Path(listed.copy_of)
        original, copy = session.peek(original_path), session.peek(path)
    except KeeperError as error:
        tell(window, "Can't compare them", str(error))
        return

    def keep_one(chosen: SavedFile | None) -> None:
        try:
            document = session.open(original_path)
        except KeeperError as error:
            tell(window, "Can't open that", str(error))
            return
        window.show_document(document)
        if chosen is None or (document.replace_with("Use the copy", chosen) and document.save()):
            window.organiser.trash([path])

    def keep_both() -> None:
        def separate(each: Path) -> None:
            renamed = copy.name == original.name
            session.edit(each, "Keep both", partial(duplicate_of, renamed=renamed))
            name = session.peek(each).name
            session.relocate(each, lambda: organise.rename(each, name))

        for_each(window, "Keep both", [path], separate, lambda _: session.library.look())

    dialog = Dialog(window, f"Two files of {original.name}", 660, 460)
    about = (
        f"From the original, {original_path.name}, to the copy, {path.name}. "
        "Keeping one puts the copy's file in the trash, and History has what it replaces."
    )
    dialog.add(Text(about, wrap=True), comparison_card(compare(original, copy)))
    dialog.add_other("Keep both", keep_both)
    dialog.add_other("Use the copy", partial(keep_one, copy))
    dialog.add_buttons("Keep the original", partial(keep_one, None)).setDefault(False)
    dialog.present()
