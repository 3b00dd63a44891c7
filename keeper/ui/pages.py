"""The middle of the window: a page for each open document."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QTreeView, QWidget

from keeper.ui.common.desk import Desk
from keeper.ui.common.document import Document
from keeper.ui.common.layout import discard
from keeper.ui.common.page import Page

# Older pages are made again when they are wanted. Their documents, and undo, stay open.
MOST_PAGES = 6


def _page_for(document: Document[Any], desk: Desk) -> Page[Any]:
    from keeper.ui.brightline.hero_page import HeroPage

    return HeroPage(document, desk)


class Pages(QStackedWidget):
    save_as_wanted = Signal()
    print_wanted = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        # The most lately shown is last.
        self._pages: list[Page[Any]] = []

    @property
    def page(self) -> Page[Any] | None:
        shown = self.currentWidget()
        return shown if isinstance(shown, Page) else None

    @property
    def latest(self) -> Document[Any] | None:
        if self._pages:
            return self._pages[-1].document
        return self._desk.documents[-1] if self._desk.documents else None

    def show_widget(self, widget: QWidget) -> None:
        if self.indexOf(widget) < 0:
            self.addWidget(widget)
        self.setCurrentWidget(widget)

    def show_document(self, document: Document[Any]) -> None:
        page = next((each for each in self._pages if each.document is document), None)
        if page is None:
            page = _page_for(document, self._desk)
            page.save_as_wanted.connect(self.save_as_wanted)
            page.print_wanted.connect(self.print_wanted)
        self._pages = [*(each for each in self._pages if each is not page), page]
        focus = self.window().focusWidget()
        self.show_widget(page)
        # Someone who is going down the library's list stays in it.
        if focus is None or self.isAncestorOf(focus) or not isinstance(focus, QTreeView):
            page.setFocus()
        if len(self._pages) > MOST_PAGES:
            self.forget(self._pages[0].document)

    def forget(self, document: Document[Any]) -> None:
        for page in [each for each in self._pages if each.document is document]:
            self._pages.remove(page)
            self._desk.rolls.withdraw(page)
            self.removeWidget(page)
            discard(page)
