"""The search box, Back, Contents and the page being read."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QTextBrowser, QWidget

from keeper.core.reference import Reference
from keeper.ui.rules import markup
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import allow, button, named
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.layout import column, row
from keeper.ui.widgets.rule_links import SEARCH
from keeper.ui.widgets.theme import GAP, px

CONTENTS = ""
_MOST_REMEMBERED = 100


class _Visit(NamedTuple):
    """A page that Back can return to, and how far down it was scrolled."""

    place: str
    scrolled: int


class _Reader(QTextBrowser):
    """The page. In a list, Up and Down go from link to link."""

    back_wanted = Signal()
    restyled = Signal()
    is_list = True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Back) or event.key() == Qt.Key.Key_Backspace:
            self.back_wanted.emit()
        elif self.is_list and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, onward: bool) -> bool:
        """Go to the next link or the one before, and announce it."""
        has_moved = super().focusNextPrevChild(onward)
        if self.hasFocus():
            announce(self, self.textCursor().selectedText())
        return has_moved

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.back_wanted.emit()
        else:
            super().mousePressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self.restyled.emit()


class RulesView(QWidget):
    """A reference to search and browse.

    A place is an entry's key, a chapter, a search or the contents. `reference_for` returns the
    reference that holds a place.
    """

    # Escape was pressed, with no search to clear.
    left = Signal()

    def __init__(self, reference_for: Callable[[str], Reference], pad: int = GAP) -> None:
        super().__init__()
        self._reference_for = reference_for
        self._reference: Reference | None = None
        self._visits: list[_Visit] = []
        self.place = CONTENTS
        self.search = line_field("Search the rules", "Search the rules", most=100)
        self.reader = named(_Reader(), "Rule")
        self.reader.setOpenLinks(False)
        self.reader.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._back = button("‹ Back", self.go_back, "link", name="Back to the last rule")
        contents = button("Contents", lambda: self.open(CONTENTS), "link")
        self.setLayout(
            column(self.search, row(self._back, None, contents), (self.reader, 1), gap=4, pad=pad)
        )
        self.setFocusProxy(self.search)
        self.search.textEdited.connect(self._search_for)
        self.reader.anchorClicked.connect(self._follow_link)
        self.reader.back_wanted.connect(self.go_back)
        self.reader.restyled.connect(self._draw_again)

    def open(self, place: str) -> None:
        """Show a place, and remember the last one for Back. A search for a name shows its entry."""
        self._reference = reference = self._reference_for(place)
        if place.startswith(SEARCH) and (entry := reference.named(place.removeprefix(SEARCH))):
            place = entry.key
        if place != self.place:
            self._remember()
        self._show(place)
        self._announce_page()

    def go_back(self) -> None:
        """Return to the last page, as it was left."""
        if self._visits:
            visit = self._visits.pop()
            self._reference = self._reference_for(visit.place)
            self._show(visit.place)
            self.reader.verticalScrollBar().setValue(visit.scrolled)
            self._announce_page()

    def _announce_page(self) -> None:
        """Have screen readers read a rule, or the first line of a list, if the focus is here."""
        if self.search.hasFocus() or self.reader.hasFocus():
            text = self.reader.toPlainText().strip()
            announce(self, text.partition("\n")[0] if self.reader.is_list else text)

    def refresh(self) -> None:
        """Follow a change of game, homebrew or house rule. Another game starts at its contents."""
        before, now = self._reference, self._reference_for(CONTENTS)
        if now is before:
            return
        self._reference = now
        if before is not None and before.game == now.game:
            self._draw_again()
        else:
            self._visits.clear()
            self._show(CONTENTS)

    def _remember(self) -> None:
        visit = _Visit(self.place, self.reader.verticalScrollBar().value())
        self._visits = [*self._visits[-_MOST_REMEMBERED:], visit]

    def _follow_link(self, link: QUrl) -> None:
        self.open(unquote(link.path(QUrl.ComponentFormattingOption.FullyEncoded)))

    def _search_for(self, text: str) -> None:
        """Show what is found so far. Clearing the box goes back to the page before the search."""
        is_searching = self.place.startswith(SEARCH)
        if text.strip():
            if not is_searching:
                self._remember()
            self._show(SEARCH + text)
        elif is_searching:
            self.go_back()

    def _show(self, place: str) -> None:
        """Show a place from its top, with its words in the box if it is a search."""
        self.place = place
        query = place.removeprefix(SEARCH) if place.startswith(SEARCH) else ""
        if query != self.search.text():
            self.search.setText(query)
        allow(self._back, "" if self._visits else "This is the first page that you opened")
        self._draw()

    def _page(self, reference: Reference) -> str:
        """Return the markup of the place that is being read."""
        place = self.place
        if entry := reference.entries.get(place):
            return markup.EntryPage(reference, entry).markup()
        if place.startswith(SEARCH):
            query = place.removeprefix(SEARCH)
            return markup.results_page(reference.search(query), query.strip())
        if (title := place.removeprefix(markup.CHAPTER)) in reference.chapters:
            return markup.chapter_page(reference, title)
        # Homebrew that is no longer in sight has no page either.
        return markup.contents_page(reference)

    def _draw(self) -> None:
        if self._reference is None:
            return
        self.reader.is_list = self.place not in self._reference.entries
        document = self.reader.document()
        document.setDefaultStyleSheet(markup.style_sheet())
        document.setDocumentMargin(px(6))
        self.reader.setHtml(self._page(self._reference))

    def _draw_again(self) -> None:
        """Draw the same page afresh, without scrolling it."""
        bar = self.reader.verticalScrollBar()
        scrolled = bar.value()
        self._draw()
        bar.setValue(scrolled)

    def _open_best(self) -> None:
        """Open the first entry that the search found, if it found any."""
        if self._reference and (found := self._reference.search(self.search.text())):
            self.open(found[0].key)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Handle the keys that the search box and the page pass on."""
        key = event.key()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open_best()
        elif key == Qt.Key.Key_Down and self.search.hasFocus():
            self.reader.setFocus()
            self.reader.focusNextPrevChild(True)
        elif key == Qt.Key.Key_Escape and self.search.text():
            self.go_back()
        elif key == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)
