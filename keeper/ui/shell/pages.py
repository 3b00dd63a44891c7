"""The middle of the window: a page for each open document."""

from __future__ import annotations

from typing import Any, assert_never

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import Character
from keeper.kinds import SavedFile
from keeper.ui.session.document import Document
from keeper.ui.session.page import Page
from keeper.ui.session.session import Session
from keeper.ui.widgets.layout import discard

# Older pages are made again when they are wanted. Their documents, and undo, stay open.
MOST_PAGES = 6


def _make_page(document: Document[Any], session: Session, parent: QWidget) -> Page[Any]:
    """Return a new page for the document's kind of file, importing that page only now."""
    kept: SavedFile = document.value
    match kept:
        case Hero():
            from keeper.ui.brightline.hero.page import HeroPage  # noqa: PLC0415

            return HeroPage(document, session, parent)
        case Villain():
            from keeper.ui.brightline.villain.page import VillainPage  # noqa: PLC0415

            return VillainPage(document, session, parent)
        case Encounter():
            from keeper.ui.brightline.encounter.page import EncounterPage  # noqa: PLC0415

            return EncounterPage(document, session, parent)
        case Pack():
            from keeper.ui.brightline.packs.page import PackPage  # noqa: PLC0415

            return PackPage(document, session, parent)
        case Campaign():
            from keeper.ui.brightline.campaign.page import CampaignPage  # noqa: PLC0415

            return CampaignPage(document, session, parent)
        case Character():
            from keeper.ui.burnbryte.page import CharacterPage  # noqa: PLC0415

            return CharacterPage(document, session, parent)
        case _:
            assert_never(kept)


class Pages(QStackedWidget):
    """The stack of pages, of which one is in sight."""

    save_as_wanted = Signal()
    print_wanted = Signal()
    side_tabs_changed = Signal()
    # A page that is about to be deleted.
    discarding = Signal(object)
    editing_began = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        # In both, the most lately shown is last.
        self._pages: list[Page[Any]] = []
        self._shown: list[Document[Any]] = []

    @property
    def page(self) -> Page[Any] | None:
        """The page in sight, or None if what is in sight isn't a document."""
        shown = self.currentWidget()
        return shown if isinstance(shown, Page) else None

    @property
    def latest(self) -> Document[Any] | None:
        """The open document that was shown last, or else the one opened last, if any."""
        documents = self._shown or list(self._session.documents)
        return documents[-1] if documents else None

    @property
    def unsettled(self) -> list[Page[Any]]:
        """The pages that have an action waiting, with the most lately shown first."""
        return [each for each in reversed(self._pages) if each.unsettled_action()]

    def show_widget(self, widget: QWidget) -> None:
        """Bring a page or any other view into sight, and give it the focus.

        The library's tree and search box keep the focus, unless the view has a focus proxy.
        """
        if self.indexOf(widget) < 0:
            self.addWidget(widget)
        focus = self.window().focusWidget()
        self.setCurrentWidget(widget)
        # Someone who is going down the library's list, or typing a search, stays there.
        if focus is None or not focus.property("keeps_focus") or widget.focusProxy():
            widget.setFocus()

    def _new_page(self, document: Document[Any]) -> Page[Any]:
        """Return a new page for the document, with its signals passed on."""
        page = _make_page(document, self._session, self)
        page.save_as_wanted.connect(self.save_as_wanted)
        page.editing_began.connect(self.editing_began)
        page.print_wanted.connect(self.print_wanted)
        page.side_tabs_changed.connect(self.side_tabs_changed)
        return page

    def keep_page_of(self, document: Document[Any]) -> None:
        """Make the document's page if it has none, out of sight, and put off discarding it."""
        page = next((each for each in self._pages if each.document is document), None)
        if page is None:
            self.addWidget(page := self._new_page(document))
        if page is not self.page:
            self._pages = [each for each in self._pages if each is not page]
            self._pages.insert(len(self._pages) - bool(self.page), page)

    def show_document(self, document: Document[Any]) -> None:
        """Bring the document's page into sight, refreshing it or making it if need be.

        Only the last `MOST_PAGES` pages shown are kept.
        """
        page = next((each for each in self._pages if each.document is document), None)
        if page is None:
            page = self._new_page(document)
        else:
            # Packs and settings may have changed while it was out of sight.
            page.refresh()
        self._pages = [*(each for each in self._pages if each is not page), page]
        self._shown = [*(each for each in self._shown if each is not document), document]
        self.show_widget(page)
        for oldest in self._pages[:-MOST_PAGES]:
            self._discard_page(oldest)

    def _discard_page(self, page: Page[Any]) -> None:
        """Remove and delete a page, and withdraw its offers from the roll panel."""
        self._pages.remove(page)
        self._session.rolls.withdraw(page)
        page.closing.emit()
        self.discarding.emit(page)
        self.removeWidget(page)
        discard(page)

    def forget(self, document: Document[Any]) -> None:
        """Discard the page of a document that has been closed."""
        self._shown = [each for each in self._shown if each is not document]
        for page in [each for each in self._pages if each.document is document]:
            self._discard_page(page)
