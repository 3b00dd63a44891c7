"""The middle of the window: a page for each open document."""

from __future__ import annotations

from typing import Any, assert_never

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import Character
from keeper.kinds import SavedFile
from keeper.ui.brightline.campaign import page as campaign_page
from keeper.ui.brightline.encounter import page as encounter_page
from keeper.ui.brightline.hero import page as hero_page
from keeper.ui.brightline.packs import page as pack_page
from keeper.ui.brightline.villain import page as villain_page
from keeper.ui.burnbryte import page as burn_bryte_page
from keeper.ui.session.document import Document
from keeper.ui.session.page import Page
from keeper.ui.session.session import Session
from keeper.ui.widgets.layout import discard

# Older pages are made again when they are wanted. Their documents, and undo, stay open.
MOST_PAGES = 6
# After this long with no edit or change of page, one is made ready for the next hero.
SPARE_AFTER_MS = 1_000


def _page_for(document: Document[Any], session: Session, parent: QWidget) -> Page[Any]:
    kept: SavedFile = document.value
    match kept:
        case Hero():
            return hero_page.HeroPage(document, session, parent)
        case Villain():
            return villain_page.VillainPage(document, session, parent)
        case Encounter():
            return encounter_page.EncounterPage(document, session, parent)
        case Pack():
            return pack_page.PackPage(document, session, parent)
        case Campaign():
            return campaign_page.CampaignPage(document, session, parent)
        case Character():
            return burn_bryte_page.CharacterPage(document, session, parent)
        case _:
            assert_never(kept)


class Pages(QStackedWidget):
    save_as_wanted = Signal()
    print_wanted = Signal()
    editing_began = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        # In both, the most lately shown is last.
        self._pages: list[Page[Any]] = []
        self._shown: list[Document[Any]] = []
        self._spare: Page[Any] | None = None
        self._lull = QTimer(self, singleShot=True, interval=SPARE_AFTER_MS)
        self._lull.timeout.connect(self._make_spare)
        for busy in (session.undo.changed, session.rolls.rolled):
            busy.connect(self._lull.start)

    @property
    def page(self) -> Page[Any] | None:
        shown = self.currentWidget()
        return shown if isinstance(shown, Page) else None

    @property
    def latest(self) -> Document[Any] | None:
        return [None, *self._session.documents, *self._shown][-1]

    def show_widget(self, widget: QWidget) -> None:
        if self.indexOf(widget) < 0:
            self.addWidget(widget)
        focus = self.window().focusWidget()
        self.setCurrentWidget(widget)
        # Someone who is going down the library's list, or typing a search, stays there.
        if focus is None or not focus.property("keeps_focus") or widget.focusProxy():
            widget.setFocus()

    def _new_page(self, document: Document[Any]) -> Page[Any]:
        page = _page_for(document, self._session, self)
        page.save_as_wanted.connect(self.save_as_wanted)
        page.editing_began.connect(self.editing_began)
        page.print_wanted.connect(self.print_wanted)
        return page

    def _page_to_fill(self, document: Document[Any]) -> Page[Any] | None:
        # Whatever is in sight, or has a dialog open, may still act on the document that it has.
        idle = [] if QApplication.activeModalWidget() else self._pages
        others = (each for each in (*idle, self._spare) if each and each is not self.page)
        return next((each for each in others if each.can_show(document)), None)

    def _make_spare(self) -> None:
        page, in_use = self.page, self.isVisible() and not QApplication.activeModalWidget()
        if page and page.refills and in_use and not self._page_to_fill(page.document):
            self._keep_at_most(MOST_PAGES - 1)
            self._spare = spare = self._new_page(page.document)
            spare.let_go()
            self.addWidget(spare)
            spare.resize(self.size())
            # That lays it out. In a step of its own, so that no click waits for both.
            QTimer.singleShot(0, spare, spare.grab)

    def _keep_at_most(self, count: int) -> None:
        for page in self._pages[:-count]:
            self._drop(page)

    def show_document(self, document: Document[Any]) -> None:
        page = next((each for each in self._pages if each.document is document), None)
        if page is None and (page := self._page_to_fill(document)):
            page.turn_to(document)
            self._spare = None if page is self._spare else self._spare
        if page is None:
            page = self._new_page(document)
        else:
            # Packs and settings may have changed while it was out of sight.
            page.refresh()
        self._pages = [*(each for each in self._pages if each is not page), page]
        self._shown = [*(each for each in self._shown if each is not document), document]
        self.show_widget(page)
        self._keep_at_most(MOST_PAGES)

    def _drop(self, page: Page[Any]) -> None:
        self._pages.remove(page)
        self._session.rolls.withdraw(page)
        self.removeWidget(page)
        discard(page)

    def forget(self, document: Document[Any]) -> None:
        self._shown = [each for each in self._shown if each is not document]
        for page in [each for each in self._pages if each.document is document]:
            self._drop(page)
