"""A hero's story and journal. Each keystroke is saved, as on the sheet."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.story import JournalEntry
from keeper.core.record import with_item, without_item
from keeper.core.words import dotted
from keeper.ui.brightline.builder.twists_card import twists_card
from keeper.ui.session.document import Document
from keeper.ui.widgets.controls import button, explain, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.layout import Card, ResponsiveRow, Scroll, boxed, captioned, column, row
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import PickList
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

PRIVATE = "Left out of anything that you print, export or send, unless you ask."


def _day(text: str) -> str | None:
    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        return None


class _Journal(Card):
    """A list of entries, and the fields of the one that is picked."""

    def __init__(self, story: Form) -> None:
        super().__init__("Journal")
        self._story, self._typing = story, False
        self._list = PickList("Search the journal", lambda _: None, empty="Nothing is written yet.")
        self._entry = form = Form(self._picked, self._edit_picked)
        self.text = form.text("text", "Entry", "What happened?", lines=0)
        day = form.parsed(line_field("Date", "2030-01-31", most=10), "date", _day, str)
        day.setFixedWidth(px(104))
        top = row(day, (form.line("title", "Title", "Title"), 1))
        below = row(
            explain(form.tick("private", "Private"), PRIVATE),
            None,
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
        return pick.value if pick and pick.value < len(self._story.get("journal")) else None

    def _picked(self) -> JournalEntry:
        entries: tuple[JournalEntry, ...] = self._story.get("journal")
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
            lambda s: s.but(journal=with_item(s.journal, at, edit(s.journal[at]))),
            run and f"{run} {at}",
        )
        self._typing = False
        return done

    def add(self) -> None:
        entry = JournalEntry(date=date.today().isoformat())
        if self._story.apply("Add an entry", lambda s: s.but(journal=(*s.journal, entry)), ""):
            self._list.search.clear()
            self._list.select(len(self._story.get("journal")) - 1)
            self.text.setFocus()

    def _remove(self) -> None:
        if (at := self._at) is not None:
            self._story.apply(
                "Remove an entry", lambda s: s.but(journal=without_item(s.journal, at)), ""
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
                dotted(e.date, e.text[:80]),
                at,
                e.text,
            )
            for at, e in enumerate(self._story.get("journal"))
        ]
        self._list.offer(picks[::-1])


class StoryDialog(Dialog):
    def __init__(
        self, parent: QWidget, document: Document[Hero], *, new_entry: bool = False
    ) -> None:
        super().__init__(parent, f"{document.value.name}'s story", 1100, 680)
        self._form = form = Form.over(document)
        story = form.within("story")
        secret = explain(story.tick("real_name_private", "Keep it private"), PRIVATE)
        fields = (
            captioned(story.text(field, field.title(), hint, lines=3))
            for field, hint in (
                ("appearance", "In the costume, and out of it"),
                ("origin", "How the powers came"),
                ("charter", "Licensed or not, and by whom"),
                ("contacts", "Who picks up the phone"),
            )
        )
        who = Card(
            "Who they are", captioned(story.line("real_name", "Real name")), secret, *fields, gap=6
        )
        journal = _Journal(story)
        parts = Scroll(column(who, twists_card(form), None)), journal
        self.add((ResponsiveRow(*parts, stack_below=760, shares=(2, 3)), 1))
        self.add_buttons("Done", cancel="").setDefault(False)
        document.changed.connect(self._refresh)
        document.bind_undo_keys(self)
        self.present(journal.findChild(QLineEdit))
        if new_entry:
            journal.add()

    def _refresh(self) -> None:
        self._form.refresh()
