"""Dated entries: a hero's journal, or a GM's notes."""

from __future__ import annotations

from datetime import date

from keeper.brightline.model.story import JournalEntry
from keeper.core.record import with_item, without_item
from keeper.core.words import dotted
from keeper.ui.widgets.controls import Text, button, explain, show_if
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.layout import Card, boxed, column, row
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
        self._field = field
        self._story, self._typing = story, False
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
        story.watch(self._refresh)

    @property
    def _at(self) -> int | None:
        pick = self._list.current
        return pick.value if pick and pick.value < len(self._story.get(self._field)) else None

    def _picked(self) -> JournalEntry:
        entries: tuple[JournalEntry, ...] = self._story.get(self._field)
        return (
            JournalEntry(date=date.today().isoformat()) if self._at is None else entries[self._at]
        )

    def _edit_picked(self, text: str, edit: Edit, run: str) -> bool:
        if (at := self._at) is None:
            return False
        self._typing = True
        # Or an entry could drop out of the search while it is being typed in.
        self._list.search.clear()
        self._list.select(at)
        done = self._story.apply(
            text,
            lambda s: s.but(
                **{
                    self._field: with_item(
                        getattr(s, self._field), at, edit(getattr(s, self._field)[at])
                    )
                }
            ),
            run and f"{run} {at}",
        )
        self._typing = False
        return done

    def add(self) -> None:
        entry = JournalEntry(date=date.today().isoformat())
        if self._story.apply(
            "Add an entry", lambda s: s.but(**{self._field: (*getattr(s, self._field), entry)}), ""
        ):
            self._list.search.clear()
            self._list.select(len(self._story.get(self._field)) - 1)
            self.text.setFocus()

    def _remove(self) -> None:
        if (at := self._at) is not None:
            self._story.apply(
                "Remove an entry",
                lambda s: s.but(**{self._field: without_item(getattr(s, self._field), at)}),
                "",
            )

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
            for at, e in enumerate(self._story.get(self._field))
        ]
        self._list.offer(picks[::-1])
