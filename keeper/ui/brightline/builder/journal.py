"""A GM's dated notes, and the date field that they share with a hero's journal."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from keeper.brightline.model.story import JournalEntry
from keeper.core.words import dotted
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.layout import Card, boxed, column, row
from keeper.ui.widgets.list_model import FieldModel, RowEdit
from keeper.ui.widgets.notes import PRIVATE
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import PickList
from keeper.ui.widgets.theme import text_width, with_text_size

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLineEdit

# How many characters of an entry the list shows.
EXCERPT_LENGTH = 80


def _iso_date(text: str) -> str | None:
    """Return a typed date as YYYY-MM-DD, or None if it isn't a date."""
    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        return None


def date_field(entry: Form) -> QLineEdit:
    """Return a field for an entry's date, which is just wide enough for one."""
    made = entry.parsed(line_field("Date", "2030-01-31", most=10), "date", _iso_date, str)
    return with_text_size(made, lambda w: w.setFixedWidth(text_width("body", "0000-00-00") + 20))


class Journal(Card):
    """A list of private entries, and the fields of the one that is picked."""

    def __init__(self, story: Form, field: str, title: str) -> None:
        super().__init__(title)
        self.model = FieldModel(self, story, field, "an entry")
        self._typing = False
        self._list = PickList("Search the entries", lambda _: None, empty="Nothing is written yet.")
        self._entry = form = Form(self._picked_entry, self._edit_picked)
        self.text = form.text("text", "Entry", "What happened?", lines=0)
        top = row(date_field(form), (form.line("title", "Title", "Title"), 1))
        privacy = Text(PRIVATE, "small", "muted", wrap=True)
        below = row((privacy, 1), button("Remove entry", self._remove_picked, "link"))
        self._fields = boxed(column(top, (self.text, 1), below))
        self.head.addWidget(button("+ New entry", self.add, "link"))
        self.body.addLayout(row((self._list, 2), (self._fields, 3)), 1)
        self._list.moved.connect(self._show_picked)
        self.model.follow()
        story.watch(self._refresh)

    @property
    def _picked_row(self) -> int | None:
        """The model's row for the picked entry, or None if none is picked."""
        pick = self._list.current
        return pick.value if pick and pick.value < len(self.model.items) else None

    def _picked_entry(self) -> JournalEntry:
        """Return the picked entry, or a blank one dated today if none is picked."""
        entries: tuple[JournalEntry, ...] = self.model.items
        if self._picked_row is None:
            return JournalEntry(date=date.today().isoformat())
        return entries[self._picked_row]

    def _edit_picked(self, text: str, edit: Edit, run: str) -> bool:
        """Apply a field's edit to the picked entry, and return whether it was accepted.

        `text` names the undo step, and edits with the same `run` merge. The search is cleared.
        """
        if (at := self._picked_row) is None:
            return False
        self._typing = True
        # The search is cleared, or the entry could drop out of it while it is being typed in.
        self._list.search.clear()
        self._list.select(at)
        change = RowEdit(text, edit, f"{run} {at}" if run else "")
        accepted = self.model.setData(self.model.index(at), change)
        self._typing = False
        return accepted

    def add(self) -> None:
        """Add an entry dated today, and put the cursor in it."""
        if self.model.append(JournalEntry(date=date.today().isoformat())):
            self._list.search.clear()
            self._list.select(self.model.rowCount() - 1)
            self.text.setFocus()

    def _remove_picked(self) -> None:
        if (at := self._picked_row) is not None:
            self.model.removeRow(at)

    def _show_picked(self) -> None:
        """Show the picked entry's fields, without refilling them while they are typed in."""
        show_if(self._fields, self._picked_row is not None)
        if self._picked_row is not None and not self._typing:
            self._entry.refresh()

    def _refresh(self) -> None:
        """List the entries, with the one added last at the top."""
        picks = [
            Pick(
                name=entry.title or entry.date,
                tag="Private" if entry.private else "",
                about=dotted(entry.date if entry.title else "", entry.text[:EXCERPT_LENGTH]),
                value=at,
                words=entry.text,
            )
            for at, entry in enumerate(self.model.items)
        ]
        self._list.offer(picks[::-1])
