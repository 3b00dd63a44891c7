"""Everything between the menus and the window's edges, and which page is in sight."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMimeData, Signal

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import Character
from keeper.printing.options import Source
from keeper.sharing.maps import is_map
from keeper.storage.parts import Played
from keeper.ui.files import saving
from keeper.ui.files.opening import open_files
from keeper.ui.library import new_files
from keeper.ui.library.panel import LibraryPanel
from keeper.ui.rolls.roll_panel import RollPanel
from keeper.ui.session.document import Document
from keeper.ui.session.page import Page, SideTab
from keeper.ui.session.session import Session
from keeper.ui.shell import welcome
from keeper.ui.shell.pages import Pages
from keeper.ui.shell.panels import Panels
from keeper.ui.shell.rules import RULES, Rules
from keeper.ui.shell.side_panel import SidePanel
from keeper.ui.widgets.portrait_button import PortraitButton, dropped_paths
from keeper.ui.widgets.roll_strip import ROLLS

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from keeper.ui.library.browser import Browser


class Workspace(Panels):
    """The panels and pages, which also do what any part asks of the navigator."""

    page_changed = Signal()
    # Made after the first paint, with the library's tree.
    browser: Browser

    def __init__(self, session: Session, rules: Rules) -> None:
        library = LibraryPanel(session)
        pages = Pages(session)
        rolls = RollPanel(session)
        side = SidePanel(SideTab(ROLLS, lambda: rolls), SideTab(RULES, rules.tab))
        super().__init__(library, pages, side)
        self.side = side
        self.rules = rules
        self.library = library
        self.pages = pages
        self.rolls = rolls
        self._session = session
        self._navigator = session.navigator
        self._welcome: QWidget | None = None
        self.page_changed.connect(rules.refresh)
        pages.currentChanged.connect(self.make_room)
        pages.editing_began.connect(self.make_room)
        pages.save_as_wanted.connect(self._save_as)
        pages.print_wanted.connect(self.print_current)
        pages.side_tabs_changed.connect(self._show_side_tabs)
        self._navigator.room_wanted.connect(self._fit_to_page)
        pages.discarding.connect(side.forget)
        self._navigator.side_tab_wanted.connect(self.show_side_tab)
        session.rolls.rolled.connect(self._show_roll)
        session.rolls.added.connect(side.tell_of_roll)
        session.rolls.taking.connect(self._show_offer_owner)
        session.undo.changed.connect(rolls.refresh)
        session.documents.closed.connect(self._on_document_closed)
        self._navigator.document_wanted.connect(self._show_document)
        self._navigator.page_needed.connect(pages.keep_page_of)
        self._navigator.table_opened.connect(self._import_table)
        self._navigator.map_opened.connect(self._import_map)
        self._navigator.picture_opened.connect(self._use_picture)
        self._navigator.sheet_wanted.connect(self._show_sheet)
        self._navigator.share_wanted.connect(self._share)
        self._navigator.update_wanted.connect(self._review_update)
        self._navigator.copies_wanted.connect(self._copy_into_campaign)

    def finish_starting(self) -> None:
        """Add the library's tree and its browser, which the first paint doesn't need."""
        from keeper.ui.library import browser  # noqa: PLC0415

        self.library.add_tree()
        self.browser = browser.Browser(self.library, self._session, self)
        self.browser.page_wanted.connect(self._show_view)
        self.browser.search_ended.connect(self.show_latest)

    def _set_current_document(self, document: Document[Any] | None) -> None:
        """Tell the navigator, Undo and the menus which document is in sight."""
        self._navigator.document = document
        self._navigator.document_changed.emit(document)
        self._session.rolls.follow(document)
        self._session.point_undo_at(document)
        self._show_side_tabs()
        self._fit_to_page()
        self.page_changed.emit()

    def _fit_to_page(self) -> None:
        """Fold or unfold the panels for the page that is in sight."""
        page = self.pages.page
        is_reading_rules = self.side.isVisible() and self.side.title == RULES
        is_needed = is_reading_rules or bool(page and page.rolls_dice)
        self.fit_page(
            page.width_wanted if page else 0,
            side_is_needed=is_needed,
            folds_library=bool(page and page.folds_library),
        )

    def _show_side_tabs(self) -> None:
        self.side.follow(self.pages.page)

    def show_side_tab(self, title: str) -> None:
        """Unfold the side panel, and bring that tab to the front."""
        self.unfold_side()
        self.side.show_tab(title)

    def _show_roll(self) -> None:
        """Bring a new roll into sight, without taking another side tab away from its user."""
        if not self.side_crowds_page:
            self.unfold_side()
        self.side.tell_of_roll(self._session.rolls.rolls[0].report)

    def _show_document(self, document: Document[Any], editing: bool = False) -> None:
        """Bring a document into sight, mark it in the library and list it as recent.

        With `editing`, put its page in Edit.
        """
        self.pages.show_document(document)
        self.library.mark(str(document.path))
        self._session.preferences.note_recent(document.path)
        self._navigator.folder = None
        self._set_current_document(document)
        if editing and self.pages.page:
            self.pages.page.set_editing(True)

    def _show_offer_owner(self, page: object) -> None:
        """Bring into sight the page whose roll offer is about to be taken.

        Then nobody changes out of sight, and Undo takes back what was just done.
        """
        if isinstance(page, Page) and page is not self.pages.page:
            self._show_document(page.document)

    def _show_view(self, view: QWidget, mark: str) -> None:
        """Show something that isn't a document, and mark that path in the library's tree."""
        changed = view is not self.pages.currentWidget() or self._navigator.document is not None
        self.pages.show_widget(view)
        self.library.mark(mark)
        self._navigator.folder = getattr(view, "folder", None)
        if changed:
            self._set_current_document(None)

    def show_latest(self) -> None:
        """Show the document that was last in sight, or the welcome page if none is open."""
        if latest := self.pages.latest:
            self._show_document(latest)
            return
        self._welcome = self._welcome or welcome.welcome_page(self, self._session)
        self._show_view(self._welcome, "")

    def _on_document_closed(self, document: Document[Any]) -> None:
        """Discard a closed document's page, and show another if it was in sight."""
        in_sight = self._navigator.document is document
        if in_sight and self.pages.isAncestorOf(self.window().focusWidget()):
            # Otherwise the focus would fall to the search box, and stay there.
            self.pages.setFocus()
        self.pages.forget(document)
        preferences = self._session.preferences
        if self._session.documents.at(Path(preferences.settings.last_open)) is None:
            preferences.remember(last_open="")
        if in_sight:
            self.show_latest()

    def cycle(self, step: int) -> None:
        """Show the next open document, or with a step of -1 the previous one."""
        if latest := self.pages.latest:
            documents = list(self._session.documents)
            self._show_document(documents[(documents.index(latest) + step) % len(documents)])

    def search_library(self) -> None:
        """Show the library, and put the focus in its search box."""
        self.unfold(self.library)
        self.library.search.setFocus()
        self.library.search.selectAll()

    def type_dice(self) -> None:
        """Show the roll panel, and put the focus in its box for plain dice."""
        self.show_side_tab(ROLLS)
        self.rolls.dice.setFocus()

    def _show_sheet(self, character: Hero | Villain) -> None:
        """Open a character's sheet or stat block, just to read."""
        from keeper.ui.printing import reading  # noqa: PLC0415

        reading.show_sheet(self, character)

    def _share(self, kept: Hero | Villain | Character | Encounter) -> None:
        """Open the Share dialog for a character, or for the open encounter's board."""
        from keeper.ui.printing import share_board_dialog, share_dialog  # noqa: PLC0415

        if not isinstance(kept, Encounter):
            save_to_send = partial(saving.save_to_send, self, self._session)
            share_dialog.ShareDialog(self, self._session, kept, save_to_send).start()
        elif document := self._navigator.document:
            share_board_dialog.ShareBoardDialog(self, self._session, kept, document.path).start()

    def _review_update(
        self, incoming: Played, own_files: Sequence[Path], then: Callable[[Path], object]
    ) -> None:
        """Offer to update one of `own_files` from an incoming copy of the character.

        `then` is called with that file's path once it is up to date.
        """
        from keeper.ui.files import reviews  # noqa: PLC0415

        reviews.Review(self, self._session, incoming, then=then).start(own_files)

    def _copy_into_campaign(self, folder: Path, paths: Sequence[Path]) -> None:
        from keeper.ui.files import copying_in  # noqa: PLC0415

        copying_in.copy_in(self, self._session, folder, paths)

    def _save_as(self) -> None:
        if document := self._navigator.document:
            saving.save_as(self, self._session, document)

    def print_current(self) -> None:
        """Open the print preview of whatever is in sight, or else of a blank sheet."""
        from keeper.ui.printing import print_actions  # noqa: PLC0415

        shown = self.pages.currentWidget()
        others = (self.browser.folder_page, self.browser.adventure_page, self.browser.bestiary_page)
        if page := self.pages.page:
            name, source = page.document.value.name, Source((page.document.path,))
            print_actions.print_files(self, self._session, page.printed_files(), name, source)
        elif other := next((each for each in others if each is shown), None):
            other.print()
        else:
            print_actions.print_files(self, self._session, [], "a blank sheet")

    def _import_table(self, path: Path) -> None:
        """Open the preview of importing villains from that table."""
        new_files.import_table(self, self._session, path=path)

    def _import_map(self, path: Path) -> None:
        new_files.import_map(self, self._session, path=path)

    def _portrait_for_picture(self) -> PortraitButton | None:
        """Return the portrait of the page in sight. If it has none, say so and return None."""
        if (page := self.pages.page) and page.portrait:
            return page.portrait
        self._navigator.say("That is a picture. Open a character first, then drop it on them.")
        return None

    def _use_picture(self, path: Path) -> None:
        """Make that picture the portrait of the character in sight."""
        if portrait := self._portrait_for_picture():
            portrait.load(path)

    def take_drop(self, data: QMimeData, *, on_library: bool = False) -> None:
        """Handle a drop: give files to the page or open them, or use a picture as the portrait.

        A map that is dropped `on_library` is a new encounter, and never the open one's board.
        """
        page = self.pages.page
        paths = dropped_paths(data)
        is_for_page = not (on_library and any(map(is_map, paths)))
        if page and paths and is_for_page and page.take_files(paths):
            page.setFocus()
        elif paths:
            open_files(self, self._session, [each for each in paths if not each.is_dir()])
        elif portrait := self._portrait_for_picture():
            portrait.take(data)
