"""The History window."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import platformdirs

from keeper.core.errors import KeeperError
from keeper.core.words import dotted
from keeper.kinds import SavedFile
from keeper.printing.job import job_of
from keeper.printing.text import as_plain_text
from keeper.sharing.compare import compare
from keeper.storage.duplicating import duplicate_of
from keeper.storage.files import read_bytes
from keeper.storage.history import Version
from keeper.storage.safe_write import write_whole
from keeper.storage.tracked_file import keep_before_overwriting
from keeper.ui.files.version_text import when_text
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.comparison_view import comparison_parts
from keeper.ui.widgets.controls import Text, allow, button, show_if
from keeper.ui.widgets.dialog import Dialog, ask_name, tell
from keeper.ui.widgets.fields import text_area
from keeper.ui.widgets.file_dialogs import pick_new_file
from keeper.ui.widgets.layout import Card, Scroll, Slot, column, row
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import PickList
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

MOST_CHANGES_LISTED = 8


def name_version(
    parent: QWidget,
    session: Session,
    document: Document[Any],
    then: Callable[[], object] | None = None,
) -> None:
    """Ask for a name, keep the document under it in History for good, and call `then`."""

    def keep_as(name: str) -> None:
        """Keep the version under that name, or else say why it can't be kept."""
        try:
            document.history.take(document.stored, name)
        except KeeperError as error:
            tell(parent, "Can't keep that version", str(error))
            return
        session.navigator.say(f"“{name}” is kept in History for good.")
        if then:
            then()

    ask_name(parent, "Name this version", "Keep", "", keep_as)


def open_history(parent: QWidget, session: Session, document: Document[Any]) -> None:
    """Save the document, and show the History dialog, or say why History can't be read."""
    document.save()
    try:
        history = document.history
        # So that saving, which goes on beneath this dialog, can't change a version that it lists.
        history.settle()
        versions = history.versions()
    except KeeperError as error:
        tell(parent, "Can't read History", str(error))
        return
    previous: SavedFile | None = None

    def pick_for(version: Version) -> Pick:
        """Return a version's row, which lists its changes from the version of the last call.

        So call this for the oldest first. Raise KeeperError if the version can't be read.
        """
        nonlocal previous
        kept = history.read(version)
        lines = compare(previous, kept).lines if previous else ["The earliest version"]
        previous = kept
        tag = dotted(
            when_text(version) if version.name else "", "Original file" if version.original else ""
        )
        return Pick(
            version.name or when_text(version),
            tag,
            "; ".join(lines[:MOST_CHANGES_LISTED]) or "No change",
            version,
        )

    def show_dialog(picks: list[Pick]) -> None:
        """Show the History dialog with these rows reversed, so that the newest is first."""
        HistoryDialog(parent, session, document, picks[::-1]).present()

    for_each(
        parent, "Reading History", versions[::-1], pick_for, show_dialog, cancelled=lambda _: None
    )


class HistoryDialog(Dialog):
    """A document's versions, with what restoring the chosen one would change."""

    def __init__(
        self, parent: QWidget, session: Session, document: Document[Any], picks: Sequence[Pick]
    ) -> None:
        super().__init__(parent, f"History of {document.stored.name}", 980, 620)
        self._session = session
        self._document = document
        self._kept: SavedFile | None = None
        self.list = PickList("Search versions and changes", lambda _: None)
        self._changes = Slot(gap=6)
        self._sheet = text_area("That version", lines=0)
        self._sheet.setReadOnly(True)
        changes = Card(
            "Restoring it would change", (Scroll(column(self._changes, None), "Changes"), 1)
        )
        self.add(
            row(
                (self.list, 2),
                (column((changes, 2), (Card("That version", (self._sheet, 1)), 3)), 3),
            )
        )
        self.foot.insertWidget(0, button("Name the current version…", self._name_current))
        self._original = button(
            "Save the original file…",
            self._save_original,
            tip="Exactly as it was before Keeper changed it, with any comments",
        )
        self.foot.insertWidget(1, self._original)
        self._copy = button("Save as a copy", self._save_copy)
        self.foot.addWidget(button("Close", self.reject))
        self.foot.addWidget(self._copy)
        self._main = self.add_buttons("Restore", self._restore, cancel="")
        self._main.setDefault(False)
        self.list.moved.connect(self._show_chosen_version)
        self.list.offer(picks)
        self.first_focus = self.list.search

    def _name_current(self) -> None:
        """Close the dialog, ask for a name for the current version, and open History again."""
        window = self.parentWidget()
        assert window
        self.accept()
        name_version(
            window,
            self._session,
            self._document,
            partial(open_history, window, self._session, self._document),
        )

    def _show_chosen_version(self) -> None:
        """Show the chosen version's sheet and changes, and enable the buttons that suit."""
        self._kept = None
        why_not = "Keeper keeps a version when you first change a file."
        if pick := self.list.current:
            try:
                self._kept = self._document.history.read(pick.value)
                why_not = ""
            except KeeperError as error:
                why_not = str(error)
        text = ""
        if self._kept:
            self._changes.hold(*comparison_parts(compare(self._document.stored, self._kept)))
            text = "\n\n".join(
                map(as_plain_text, job_of([self._kept], "sheet", resting=False).printouts)
            )
        else:
            self._changes.hold(Text(why_not, tone="muted", wrap=True))
        self._sheet.setPlainText(text)
        show_if(self._original, bool(pick and pick.value.original))
        allow(self._copy, why_not)
        is_same = self._kept == self._document.stored
        allow(self._main, "It is the same as now" if is_same else why_not)

    def _restore(self) -> None:
        """Replace what the document holds with the chosen version."""
        if self._document.restore("Restore a version", self._kept):
            self._session.navigator.say("That version is restored.", undoable=True)

    def _save_original(self) -> None:
        """Ask where to save the file as it was before Keeper changed it, and write it there."""
        assert self.list.current
        name = f"{self._document.path.stem} (original).json"
        suggestion = platformdirs.user_documents_path() / name
        path = pick_new_file(self, "Save the original file", suggestion, "Keeper files (*.json)")
        if path is None:
            return
        try:
            data = read_bytes(self.list.current.value.original)
            keep_before_overwriting(path)
            write_whole(path, data)
        except KeeperError as error:
            tell(self, "Can't save the original file", str(error))
            return
        self.accept()
        self._session.navigator.say(f"Keeper saved {path}.")

    def _save_copy(self) -> None:
        """Add the chosen version to the library as a new file, and show it."""
        assert self._kept
        self.accept()
        copy = self._session.documents.create(
            duplicate_of(self._kept), self._session.library.folder_beside(self._document.path)
        )
        self._session.navigator.show(copy)
