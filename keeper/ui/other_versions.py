"""Telling the user that something else has changed a file."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.kinds import Kept
from keeper.sharing.compare import compare
from keeper.storage.history import Version
from keeper.ui.common.comparison_view import comparison_card
from keeper.ui.common.dialog import Dialog
from keeper.ui.common.document import Document
from keeper.ui.common.notices import Notice
from keeper.ui.common.widgets import Text
from keeper.ui.history_dialog import open_history, when_text

if TYPE_CHECKING:
    from keeper.ui.main_window import MainWindow


def _difference(window: MainWindow, title: str, about: str, old: Kept, new: Kept) -> Dialog:
    dialog = Dialog(window, title, 600, 440)
    dialog.add(Text(about, wrap=True), comparison_card(compare(old, new)))
    return dialog


def tell_of_reload(window: MainWindow, document: Document[Any], mine: Kept) -> None:
    theirs = document.value

    def show() -> None:
        about = "From what you had to what the other program saved:"
        dialog = _difference(window, f"{theirs.name} was changed", about, mine, theirs)
        dialog.add_other("Go back to mine", partial(document.replace_with, "Go back to mine", mine))
        dialog.add_buttons("OK", cancel="")
        dialog.present()

    text = f"Another program changed {theirs.name}, so Keeper reloaded it."
    document.notices.post("changed", Notice(text, "What changed…", show))
    if not (page := window.pages.page) or page.document is not document:
        window.desk.say(text)


def tell_of_conflict(window: MainWindow, document: Document[Any], path: Path, theirs: Kept) -> None:
    text = (
        f"Another program changed {path.name} while you were editing, so Keeper kept both. "
        f"You are now in {document.path.name}."
    )

    def show() -> None:
        about = f"{text} The other version differs from yours like this:"
        dialog = _difference(
            window, f"Two versions of {theirs.name}", about, document.value, theirs
        )
        dialog.add_other("Open the other version", lambda: window.files.open([path]))
        # It can come up in mid-sentence, so no key but Escape closes it by accident.
        dialog.add_buttons("Go on with mine", cancel="").setDefault(False)
        dialog.present()

    document.notices.post("changed", Notice(text, "Compare…", show))
    show()


def tell_of_rollback(window: MainWindow, document: Document[Any], later: Version) -> None:
    text = (
        f"Keeper had a later version of this file, on {when_text(later)}. "
        "A sync may have put an older one over it."
    )
    history = partial(open_history, window, window.desk, document)
    document.notices.post("changed", Notice(text, "History…", history))
