"""The side panel."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.storage.library import LibraryGone, make_homes
from keeper.storage.settings import settings_path
from keeper.ui.library import new_files
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets import file_dialogs
from keeper.ui.widgets.controls import Elided, Text, button, menu_button, show_if, wide
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.layout import Slot, boxed, column, discard, row
from keeper.ui.widgets.theme import GAP, px, with_text_size

if TYPE_CHECKING:
    from keeper.ui.library.tree import LibraryTree


def choose_library(parent: QWidget, session: Session) -> None:
    """Ask for the folder to use as the library from Keeper's next start, and remember it."""
    if folder := file_dialogs.pick_folder(parent, "The library's folder", session.library.root):
        if not session.preferences.remember(library=str(folder)):
            lost = f"Keeper couldn't save its settings in {settings_path().parent}."
            tell(parent, "The library wasn't changed", lost)
            return
        fixed = (
            "KEEPER_LIBRARY is set, and comes first." if os.environ.get("KEEPER_LIBRARY") else ""
        )
        lines = (f"From its next start, Keeper will use {folder}", "No files are moved.", fixed)
        tell(parent, "Library", *filter(None, lines))


class LibraryPanel(QFrame):
    """The side panel: the search box, the New button, the library's tree and any faults.

    The tree is added after the window is first painted, as it has nothing to list until then.
    """

    tree: LibraryTree

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._session = session
        self._marked = ""
        self._has_tree = False
        self._empty = Text("Your heroes and villains will be listed here.", tone="muted", wrap=True)
        self.search = line_field("Search the library", "Search")
        self.search.setProperty("keeps_focus", True)
        with_text_size(self.search, lambda w: w.setMinimumWidth(px(80)))
        self._tree_box = column()
        top = row(
            (self.search, 1),
            menu_button(
                "New", lambda menu: new_files.fill_new_menu(self, session, menu), "primary"
            ),
        )
        self._trouble = Slot(gap=4)
        self._trouble.hide()
        self._trouble_shown = ("", "")
        self._foot = column(self._empty, gap=4)
        self._unsaved: dict[Document[Any], QPushButton] = {}
        self.setLayout(column(top, self._trouble, (boxed(self._tree_box), 1), self._foot, pad=GAP))
        self._empty.hide()
        session.library.settled.connect(self._show_trouble)
        session.library.stalled_changed.connect(self._show_trouble)

    def add_tree(self) -> None:
        """Make the library's tree and put it in the panel. Call this once."""
        from keeper.ui.library import tree  # noqa: PLC0415

        self.tree = tree.LibraryTree(self._session)
        self._has_tree = True
        self._tree_box.addWidget(self.tree)
        self.setFocusProxy(self.tree)
        self.mark(self._marked)
        self._list_unsaved()
        self._session.documents.save_state_changed.connect(self._list_unsaved)
        self._session.documents.changed.connect(self._list_unsaved)

    def _list_unsaved(self) -> None:
        """Show a button for each open document that couldn't be saved.

        If its file has gone, it is no longer in the tree, and this is the way back to it.
        """
        unsaved = [each for each in self._session.documents if each.fault]
        for document in [each for each in self._unsaved if each not in unsaved]:
            discard(self._unsaved.pop(document))
        for document in unsaved:
            if document in self._unsaved:
                continue
            show = partial(self._session.navigator.show, document)
            made = wide(button(f"Not saved: {document.value.name}", show, "harm"))
            made.setMinimumWidth(1)
            self._unsaved[document] = made
            self._foot.addWidget(made)

    def mark(self, path: str) -> None:
        """Select a path's row in the tree, now or when the tree is added."""
        self._marked = path
        if self._has_tree:
            self.tree.mark(path)

    def _start_afresh(self) -> None:
        """Make an empty library's folders where the missing library was."""
        try:
            make_homes(self._session.library.root)
        except KeeperError as error:
            self._session.navigator.say(str(error))
        self._session.library.look()

    def _trouble_now(self) -> tuple[str, str, list[tuple[str, Callable[[], object]]]]:
        """Return what is wrong with the library, where, and a (label, action) for each remedy.

        It is the first of a stalled drive, a library that can't be read, and files that can't be.
        With nothing wrong, all three parts are empty.
        """
        library = self._session.library
        another = ("Use another folder…", partial(choose_library, self, self._session))
        if library.is_stalled:
            return (
                "The library's drive isn't answering. Keeper is waiting for it.",
                str(library.root),
                [another],
            )
        if not library.summaries and (fault := library.fault()):
            ways: list[tuple[str, Callable[[], object]]] = [another]
            if isinstance(fault, LibraryGone):
                ways.append(("Start a new library here", self._start_afresh))
            return fault.reason, str(fault.path), ways
        if unread := [each for each in library.summaries.values() if each.unread]:
            text = f"{counted(len(unread), 'file')} can't be read just now. {unread[0].fault}"
            return text, unread[0].name, [("Try again", library.try_again)]
        return "", "", []

    def _show_trouble(self) -> None:
        """Show what is wrong with the library, with buttons to mend it, or hide the notice."""
        reason, where, ways = self._trouble_now()
        show_if(self._empty, not (self._session.library.summaries or reason))
        if (reason, where) == self._trouble_shown:
            return
        self._trouble_shown = (reason, where)
        if not reason:
            self._trouble.hold()
            return
        parts = (
            Text(reason, tone="bad", wrap=True),
            Elided(where, "small", "muted"),
            *(wide(button(text, act, "small")) for text, act in ways),
        )
        self._trouble.hold(boxed(column(*parts, gap=4, pad=GAP), "bad"))
