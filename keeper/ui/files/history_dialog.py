"""The History window."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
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
from keeper.storage.history import History, Version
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
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.layout import Card, Scroll, Slot, column, row
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import PickList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

MOST_CHANGES_LISTED = 8
# About as many rows as are in sight. The rest are read while the dialog is open.
VERSIONS_READ_AT_ONCE = 12
SLICE_SECONDS = 0.03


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
    HistoryDialog(parent, session, document, versions).present()


def _pick_for(version: Version, about: str = "") -> Pick:
    """Return a version's row, with `about` for what changed in it."""
    when = when_text(version)
    tag = dotted(when if version.name else "", "Original file" if version.original else "")
    return Pick(version.name or when, tag, about, version)


def _changes_in(history: History, versions: Sequence[Version]) -> Iterator[tuple[int, str]]:
    """Yield each version's place and what changed in it, or that it can't be read.

    The versions are given newest first, and each is compared with the next that can be read.
    """
    newer_at, newer = 0, None
    for at, version in enumerate(versions):
        try:
            kept = history.read(version)
        except KeeperError:
            # Choosing its row says why.
            yield at, "Keeper can't read this version"
            continue
        if newer:
            lines = compare(kept, newer).lines
            yield newer_at, "; ".join(lines[:MOST_CHANGES_LISTED]) or "No change"
        newer_at, newer = at, kept
    if newer:
        yield newer_at, "The earliest version"


class HistoryDialog(Dialog):
    """A document's versions, with what restoring the chosen one would change."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        document: Document[Any],
        versions: Sequence[Version],
    ) -> None:
        super().__init__(parent, f"History of {document.stored.name}", 980, 620)
        self._session = session
        self._document = document
        self._kept: SavedFile | None = None
        self._shown: Version | None = None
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
        self.list.moved.connect(self._follow_list)
        self._list_versions(versions)
        self.first_focus = self.list.search

    def _list_versions(self, versions: Sequence[Version]) -> None:
        """List every version now, and fill in what changed in each, the newest first."""
        picks = [_pick_for(each) for each in versions]

        def fill_in() -> Iterator[None]:
            for at, about in _changes_in(self._document.history, versions):
                picks[at] = picks[at]._replace(about=about)
                yield

        def show_rows() -> None:
            """Show the rows as they now are. The chosen one stays, though a search finds more."""
            chosen = self.list.current
            self.list.offer(picks)
            if chosen and (now := self.list.current) and now.value != chosen.value:
                self.list.select(chosen.value)

        steps = fill_in()
        list(islice(steps, VERSIONS_READ_AT_ONCE))
        show_rows()
        job = Job(self, SLICE_SECONDS)
        self.finished.connect(job.cancel)
        if len(versions) > VERSIONS_READ_AT_ONCE:
            job.start(steps, show_rows)

    def _follow_list(self) -> None:
        """Show the chosen version, unless it is shown already."""
        pick = self.list.current
        if pick is None or pick.value != self._shown:
            self._shown = pick.value if pick else None
            self._show_chosen_version()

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
