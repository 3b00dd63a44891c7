"""A hero's journal in a narrow column: the latest entries, of which one can be open to write in."""

from __future__ import annotations

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtWidgets import QWidget

from keeper.brightline.model.story import JournalEntry
from keeper.core.words import dotted, matches
from keeper.ui.brightline.builder.journal import date_field
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, button, explain, show_if
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.layout import column, row
from keeper.ui.widgets.list_model import FieldModel, RowEdit
from keeper.ui.widgets.notes import PRIVATE
from keeper.ui.widgets.painted import (
    LONGEST_LINE,
    RIGHT,
    Content,
    Painted,
    draw_box,
    draw_text,
)
from keeper.ui.widgets.story_panel import growing_text, section
from keeper.ui.widgets.theme import GAP, px, set_type

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

# How many entries are listed at first, and how many more each click on "Older entries" adds.
FIRST_LISTED = 3
MORE_LISTED = 10


class _EntryButton(Painted):
    """A closed entry: its title and date, over the start of its text."""

    entry_id = ""

    def show_entry(self, entry: JournalEntry) -> None:
        self.entry_id = entry.id
        marks = dotted("Private" if entry.private else "", entry.date if entry.title else "")
        start = entry.text[:LONGEST_LINE]
        self.show_content(Content(entry.title or entry.date, marks, start or "Nothing yet"), start)

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(48))

    def draw(self, painter: QPainter) -> None:
        content = self.content
        draw_box(painter, self.rect(), "accent_wash" if self.hovered else "card", "line")
        top = QRect(GAP, px(5), self.width() - 2 * GAP, px(19))
        took = draw_text(painter, top, content.value, "small", "muted", align=RIGHT)
        draw_text(painter, top.adjusted(0, 0, -took - GAP, 0), content.name, "strong", "text")
        draw_text(painter, top.translated(0, px(19)), content.detail, "small", "muted")


class JournalList(QWidget):
    """The entries, newest first. The open one is followed by its id, whatever comes or goes."""

    # The user has opened an entry, whose text should take the cursor.
    opened = Signal()

    def __init__(self, story: Form) -> None:
        super().__init__()
        self._model = FieldModel(self, story, "journal", "an entry")
        self._open_id: str | None = None
        self._most_listed = FIRST_LISTED
        self._buttons: list[_EntryButton] = []
        self._entry = Form(self._open_entry, self._edit_open_entry)
        self.text = growing_text(self._entry, "text", "Entry", "What happened?", 5)
        # There is one editor, which moves among the buttons and so never loses the cursor.
        self._editor = self._make_editor()
        self._search = line_field("Search the journal", "Search the journal")
        self._none = Text(kind="small", tone="muted", wrap=True)
        self._older = button("Older entries", self._list_more, "link")
        self._new = button("+ New entry", self.add, "link")
        self._entries = column(self._editor, gap=4)
        listed = QWidget()
        listed.setLayout(self._entries)
        parts = (self._search, self._none, listed, self._older)
        self.setLayout(column(section("Journal", *parts, beside=self._new)))
        self._search.textChanged.connect(self._close_entry)
        self._model.follow()
        story.watch(self._refresh)

    def _make_editor(self) -> QWidget:
        """Return the card with the open entry's fields."""
        form = self._entry
        title = form.line("title", "Title", "Title")
        set_type(title, "strong")
        private = explain(form.tick("private", "Private"), PRIVATE)
        remove = button("Remove", self._remove_open_entry, "link", name="Remove entry")
        close = button("Close", self._close_by_button, "link", name="Close entry")
        top = row((title, 1), date_field(form), gap=4)
        below = row(private, None, remove, close, gap=0)
        return CardFrame(column(top, self.text, below, gap=4, pad=6), "accent_line")

    @property
    def _open_row(self) -> int | None:
        """The model's row for the open entry, or None if the journal has no such entry."""
        entries = enumerate(self._model.items)
        return next((at for at, entry in entries if entry.id == self._open_id), None)

    def _open_entry(self) -> JournalEntry:
        """Return the open entry, or a blank one dated today if none is open."""
        entries: tuple[JournalEntry, ...] = self._model.items
        at = self._open_row
        return JournalEntry(date=date.today().isoformat()) if at is None else entries[at]

    def _edit_open_entry(self, text: str, edit: Edit, run: str) -> bool:
        """Apply a field's edit to the open entry, and return whether it was accepted."""
        if (at := self._open_row) is None:
            return False
        change = RowEdit(text, edit, f"{run} {self._open_id}" if run else "")
        return self._model.setData(self._model.index(at), change)

    def add(self) -> None:
        """Add an entry dated today, and open it."""
        if self._model.append(JournalEntry(date=date.today().isoformat())):
            self._search.clear()
            self.open_entry(self._model.items[-1].id)

    def open_entry(self, entry_id: str) -> None:
        """Open the entry with that id to write in, however old it is."""
        self._open_id = entry_id
        self._refresh()
        if self._open_row is not None:
            self.opened.emit()

    def _close_entry(self) -> None:
        self._open_id = None
        self._refresh()

    def _close_by_button(self) -> None:
        """Close the open entry, and give the focus to its button if that is listed."""
        was_open = self._open_id
        self._close_entry()
        for each in self._buttons:
            if each.entry_id == was_open and each.isVisible():
                each.setFocus()

    def _remove_open_entry(self) -> None:
        """Remove the open entry. Its id is kept, so that Undo brings it back open."""
        if (at := self._open_row) is not None:
            self._model.removeRow(at)

    def _list_more(self) -> None:
        self._most_listed += MORE_LISTED
        self._refresh()

    def _matching(self) -> list[JournalEntry]:
        """Return the open entry and those that match the search, with the last added first."""
        entries: list[JournalEntry] = list(reversed(self._model.items))
        if not (query := self._search.text().strip()):
            return entries
        return [
            each
            for each in entries
            if each.id == self._open_id or matches(query, f"{each.date} {each.title} {each.text}")
        ]

    def _refresh(self) -> None:
        """List the latest entries that match, and the open one wherever it falls."""
        found = self._matching()
        listed = [
            e for at, e in enumerate(found) if at < self._most_listed or e.id == self._open_id
        ]
        self._show_buttons([each for each in listed if each.id != self._open_id])
        self._show_editor(next((at for at, e in enumerate(listed) if e.id == self._open_id), None))
        show_if(self._older, len(found) > len(listed))
        show_if(self._search, len(self._model.items) > FIRST_LISTED or bool(self._search.text()))
        empty = "Nothing is written yet. Start an entry, and keep it open while you roll."
        why_none = "No entry matches." if self._model.items else empty
        self._none.say_or_hide("" if found else why_none)

    def _show_buttons(self, entries: list[JournalEntry]) -> None:
        """Show a button for each of these entries, and hide any others."""
        while len(self._buttons) < len(entries):
            made = _EntryButton()
            made.clicked.connect(partial(self._open_button, made))
            self._buttons.append(made)
            self._entries.addWidget(made)
        for at, each in enumerate(self._buttons):
            if at < len(entries):
                each.show_entry(entries[at])
            show_if(each, at < len(entries))

    def _open_button(self, clicked: _EntryButton, *_: object) -> None:
        self.open_entry(clicked.entry_id)

    def _show_editor(self, place: int | None) -> None:
        """Show the open entry's fields at that place in the list, or hide them for None."""
        if place is None:
            if self._editor.isAncestorOf(self.window().focusWidget() or self):
                # Otherwise the next thing typed would go into the notes.
                self.setFocus()
        else:
            if self._entries.indexOf(self._editor) != place:
                self._entries.removeWidget(self._editor)
                self._entries.insertWidget(place, self._editor)
            self._entry.refresh()
        show_if(self._editor, place is not None)
