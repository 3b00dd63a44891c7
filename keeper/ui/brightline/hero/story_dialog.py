"""A hero's story and journal. Each keystroke is saved, as on the sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit

from keeper.brightline.model.hero import Hero
from keeper.ui.brightline.builder.journal import PRIVATE, Journal
from keeper.ui.brightline.builder.twists_card import twists_card
from keeper.ui.session.document import Document
from keeper.ui.widgets.controls import explain
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, ResponsiveRow, Scroll, captioned, column

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class StoryDialog(Dialog):
    """Edits who a hero is, their Twists and their journal."""

    def __init__(self, parent: QWidget, document: Document[Hero]) -> None:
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
        self.journal = journal = Journal(story, "journal", "Journal")
        parts = Scroll(column(who, twists_card(form), None)), journal
        self.add((ResponsiveRow(*parts, stack_below=760, shares=(2, 3)), 1))
        self.add_buttons("Done", cancel="").setDefault(False)
        document.changed.connect(self._refresh)
        document.bind_undo_keys(self)
        self.first_focus = journal.findChild(QLineEdit)

    def _refresh(self) -> None:
        self._form.refresh()
