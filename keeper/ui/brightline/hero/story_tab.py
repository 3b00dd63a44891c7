"""A hero's Story tab: their journal, their notes and who they are."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keeper.brightline.model.hero import Hero
from keeper.ui.brightline.hero.journal_list import JournalList
from keeper.ui.session.document import Document
from keeper.ui.widgets.controls import explain
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import boxed, captioned, column
from keeper.ui.widgets.notes import PRIVATE
from keeper.ui.widgets.story_panel import StoryPanel, growing_text, section

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

# The texts that say who a hero is, each with the hint for its empty field.
_WHO_THEY_ARE = {
    "appearance": "In the costume, and out of it",
    "origin": "How the powers came",
    "charter": "Licensed or not, and by whom",
    "contacts": "Who picks up the phone",
}


class StoryTab(StoryPanel):
    """The notes, with a hero's journal above them and who the hero is below."""

    def __init__(self, document: Document[Hero]) -> None:
        super().__init__(document)
        story = self.form.within("story")
        self.journal = JournalList(story)
        self.journal.opened.connect(self._write_in_entry)
        self.keep_in_sight(self.journal.text)
        self.add_above(self.journal)
        self.add_below(self._who_they_are(story))

    def _write_in_entry(self) -> None:
        self.write_in(self.journal.text)

    def _who_they_are(self, story: Form) -> QWidget:
        """Return the section with the hero's real name and the texts about them."""
        texts = [
            growing_text(story, field, field.title(), hint, 2)
            for field, hint in _WHO_THEY_ARE.items()
        ]
        for each in texts:
            self.keep_in_sight(each)
        fields = column(
            captioned(story.line("real_name", "Real name")),
            explain(story.tick("real_name_private", "Keep it private"), PRIVATE),
            *map(captioned, texts),
            gap=6,
        )
        return section("Who they are", boxed(fields))
