"""Everything between the menus and the window's edges, and which page is in sight."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMimeData, Signal

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.ui.files import copying_in, reviews, saving
from keeper.ui.files.opening import choose_and_open, open_files
from keeper.ui.library import new_files
from keeper.ui.library.panel import LibraryPanel
from keeper.ui.rolls.roll_panel import RollPanel
from keeper.ui.session.document import Document
from keeper.ui.session.page import Page
from keeper.ui.session.session import Session
from keeper.ui.shell import welcome
from keeper.ui.shell.pages import Pages
from keeper.ui.shell.panels import Panels
from keeper.ui.widgets.portrait_button import PortraitButton, dropped_paths

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from keeper.ui.library.browser import Browser


class Workspace(Panels):
    page_changed = Signal()
    # Made after the first paint, with the library's tree.
    browser: Browser

    def __init__(self, session: Session) -> None:
        library, pages, rolls = LibraryPanel(session), Pages(session), RollPanel(session)
        super().__init__(library, pages, rolls)
        self.library, self.pages, self.rolls = library, pages, rolls
        self._session, self._navigator = session, session.navigator
        self._welcome: QWidget | None = None
        pages.currentChanged.connect(self.make_room)
        pages.editing_began.connect(self.make_room)
        pages.save_as_wanted.connect(self._save_as)
        pages.print_wanted.connect(self.print_current)
        session.rolls.rolled.connect(self.unfold_rolls)
        session.rolls.taking.connect(self._show_owner)
        session.undo.changed.connect(rolls.refresh)
        session.documents.closed.connect(self._forget)
        self._navigator.document_wanted.connect(self._show_document)
        self._navigator.table_opened.connect(self._import_table)
        self._navigator.picture_opened.connect(self._use_picture)
        self._navigator.sheet_wanted.connect(self._show_sheet)
        self._navigator.share_wanted.connect(self._share)
        self._navigator.update_wanted.connect(
            lambda hero, own, then: reviews.Review(self, session, hero, then=then).start(own)
        )
        self._navigator.copies_wanted.connect(partial(copying_in.copy_in, self, session))

    def finish_starting(self) -> None:
        from keeper.ui.library import browser  # noqa: PLC0415

        self.library.add_tree()
        self.browser = browser.Browser(self.library, self._session, self)
        self.browser.page_wanted.connect(self._show_other)
        self.browser.search_ended.connect(self.show_latest)

    def _note_page(self, document: Document[Any] | None) -> None:
        self._navigator.document = document
        self._session.undo.follow(document.undo_stack if document else None)
        self.page_changed.emit()

    def _show_document(self, document: Document[Any], editing: bool = False) -> None:
        self.pages.show_document(document)
        self.library.mark(str(document.path))
        self._session.preferences.note_recent(document.path)
        self._navigator.folder = None
        self._note_page(document)
        if editing and self.pages.page:
            self.pages.page.set_editing(True)

    def _show_owner(self, page: object) -> None:
        """So that nobody changes out of sight, and Undo takes back what was just done."""
        if isinstance(page, Page) and page is not self.pages.page:
            self._show_document(page.document)

    def _show_other(self, view: QWidget, mark: str) -> None:
        """For anything that isn't a document."""
        changed = view is not self.pages.currentWidget() or self._navigator.document is not None
        self.pages.show_widget(view)
        self.library.mark(mark)
        self._navigator.folder = getattr(view, "folder", None)
        if changed:
            self._note_page(None)

    def show_latest(self) -> None:
        if latest := self.pages.latest:
            self._show_document(latest)
            return
        actions = [
            ("New hero", partial(new_files.new_hero, self, self._session)),
            ("Open", partial(choose_and_open, self, self._session)),
            ("Run Checkpoint North-7", partial(new_files.new_checkpoint, self._session)),
        ]
        self._welcome = self._welcome or welcome.welcome(actions)
        self._show_other(self._welcome, "")

    def _forget(self, document: Document[Any]) -> None:
        in_sight = self._navigator.document is document
        if in_sight and self.pages.isAncestorOf(self.window().focusWidget()):
            # Or it would fall to the search box, and stay there.
            self.pages.setFocus()
        self.pages.forget(document)
        preferences = self._session.preferences
        if self._session.documents.at(Path(preferences.settings.last_open)) is None:
            preferences.remember(last_open="")
        if in_sight:
            self.show_latest()

    def cycle(self, step: int) -> None:
        documents, latest = list(self._session.documents), self.pages.latest
        if latest:
            self._show_document(documents[(documents.index(latest) + step) % len(documents)])

    def search_library(self) -> None:
        self.unfold(self.library)
        self.library.search.setFocus()
        self.library.search.selectAll()

    def type_dice(self) -> None:
        self.unfold_rolls()
        self.rolls.dice.setFocus()

    def _show_sheet(self, character: Hero | Villain) -> None:
        from keeper.ui.printing import reading  # noqa: PLC0415

        reading.read(self, character)

    def _share(self, character: Hero | Villain) -> None:
        from keeper.ui.printing import share_dialog  # noqa: PLC0415

        share_dialog.ShareDialog(self, self._session, character).start()

    def _save_as(self) -> None:
        if document := self._navigator.document:
            saving.save_as(self, self._session, document)

    def print_current(self) -> None:
        from keeper.ui.printing import print_actions  # noqa: PLC0415

        shown = self.pages.currentWidget()
        others = (self.browser.folder_page, self.browser.bestiary_page)
        if page := self.pages.page:
            print_actions.print_files(
                self, self._session, page.printed_files(), page.document.value.name
            )
        elif other := next((each for each in others if each is shown), None):
            other.print()
        else:
            print_actions.print_files(self, self._session, [], "a blank sheet")

    def _import_table(self, path: Path) -> None:
        new_files.import_table(self, self._session, self._navigator.folder, path)

    def _portrait(self) -> PortraitButton | None:
        if (page := self.pages.page) and page.portrait:
            return page.portrait
        self._navigator.say("That is a picture. Open a character first, then drop it on them.")
        return None

    def _use_picture(self, path: Path) -> None:
        if portrait := self._portrait():
            portrait.load(path)

    def take_drop(self, data: QMimeData) -> None:
        page, paths = self.pages.page, dropped_paths(data)
        if page and paths and page.take_files(paths):
            page.setFocus()
        elif paths:
            open_files(self, self._session, [each for each in paths if not each.is_dir()])
        elif portrait := self._portrait():
            portrait.take(data)
