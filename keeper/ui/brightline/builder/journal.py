"""Dated entries: a hero's journal, or a GM's notes."""

from __future__ import annotations

from datetime import date

from keeper.brightline.model.story import JournalEntry
from keeper.core.words import dotted
from keeper.ui.widgets.controls import Text, button, explain, show_if
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.layout import Card, boxed, column, row
from keeper.ui.widgets.list_model import FieldModel, RowEdit
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import PickList
from keeper.ui.widgets.theme import px

PRIVATE = "Left out of anything that you print, export or send, unless you ask."


def _day(text: str) -> str | None:
    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        return None


class Journal(Card):
    """A list of entries, and the fields of the one that is picked."""

    def __init__(self, story: Form, field: str, title: str, *, all_private: bool = False) -> None:
        super().__init__(title)
        self.model = FieldModel(self, story, field, "an entry")
        self._typing = False
        self._list = PickList("Search the entries", lambda _: None, empty="Nothing is written yet.")
        self._entry = form = Form(self._picked, self._edit_picked)
        self.text = form.text("text", "Entry", "What happened?", lines=0)
        day = form.parsed(line_field("Date", "2030-01-31", most=10), "date", _day, str)
        day.setFixedWidth(px(104))
        top = row(day, (form.line("title", "Title", "Title"), 1))
        below = row(
            (
                Text(PRIVATE, "small", "muted", wrap=True)
                if all_private
                else explain(form.tick("private", "Private"), PRIVATE),
                1,
            ),
            button("Remove entry", self._remove, "link"),
        )
        self._fields = boxed(column(top, (self.text, 1), below))
        self.head.addWidget(button("+ New entry", self.add, "link"))
        self.body.addLayout(row((self._list, 2), (self._fields, 3)), 1)
        self._list.moved.connect(self._show_picked)
        self.model.follow()
        story.watch(self._refresh)

    @property
    def _at(self) -> int | None:
        pick = self._list.current
        return pick.value if pick and pick.value < len(self.model.items) else None

    def _picked(self) -> JournalEntry:
        entries: tuple[JournalEntry, ...] = self.model.items
        return (
            JournalEntry(date=date.today().isoformat()) if self._at is None else entries[self._at]
        )

    def _edit_picked(self, text: str, edit: Edit, run: str) -> bool:
        """Pass an edit from one of the fields to the model, for the entry that is picked."""
        if (at := self._at) is None:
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

    def _remove(self) -> None:
        if (at := self._at) is not None:
            self.model.removeRow(at)

    def _show_picked(self) -> None:
        show_if(self._fields, self._at is not None)
        if self._at is not None and not self._typing:
            self._entry.refresh()

    def _refresh(self) -> None:
        picks = [
            Pick(
                e.title or e.date,
                "Private" if e.private else "",
                dotted(e.date if e.title else "", e.text[:80]),
                at,
                e.text,
            )
            for at, e in enumerate(self.model.items)
        ]
        self._list.offer(picks[::-1])
