"""The Story tab beside a page: the one place to write about a character."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor

from keeper.ui.widgets.controls import Text, explain
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Scroll, boxed, column, put, row
from keeper.ui.widgets.notes import PRIVATE
from keeper.ui.widgets.theme import GAP, PAD, metrics, with_text_size

if TYPE_CHECKING:
    from PySide6.QtWidgets import QPlainTextEdit, QWidget

    from keeper.ui.widgets.draft import Draft

# A longer text scrolls inside its field.
MOST_LINES = 14
# Long enough for a field to grow, and for the panel to make room for it.
LAYOUT_MS = 30


def growing_text(form: Form, field: str, name: str, hint: str, least: int = 3) -> QPlainTextEdit:
    """Return a text area for a form's field, which grows with its text from `least` lines."""
    made = form.text(field, name, hint, lines=0)

    def fit(area: QPlainTextEdit) -> None:
        # A plain text document gives its height in lines. One is spare, so typing never scrolls.
        lines = min(max(least, int(area.document().size().height()) + 1), MOST_LINES)
        area.setFixedHeight(metrics("body").lineSpacing() * lines + 20)

    with_text_size(made, fit)
    # Resizing the field in the middle of its own layout would leave its lines miscounted.
    later = QTimer(made, singleShot=True, interval=0)
    later.timeout.connect(lambda: fit(made))
    made.document().documentLayout().documentSizeChanged.connect(lambda: later.start())
    return made


def section(title: str, *parts: QWidget, beside: QWidget | None = None) -> QWidget:
    """Return parts under a heading, which can have something at its right."""
    head = row(Text(title, "heading", "muted"), None, *filter(None, [beside]))
    return boxed(column(head, *parts, gap=4))


class StoryPanel(Scroll):
    """A character's notes and private notes, which are saved as they are typed."""

    def __init__(self, document: Draft[Any]) -> None:
        self._sections = column(gap=PAD)
        super().__init__(column(self._sections, None, pad=GAP))
        self.form = form = Form.over(document)
        # By the field that each edits.
        self.fields = {
            "notes": growing_text(form, "notes", "Notes", "Anything that you want to remember", 4),
            "private_notes": growing_text(form, "private_notes", "Private notes", "Just for you"),
        }
        shared = Text("Printed and shared", "small", "muted")
        never_shared = Text(
            "Never shared, unless you choose to include them.", "small", "muted", wrap=True
        )
        private = section("Private notes", never_shared, self.fields["private_notes"])
        put(
            self._sections,
            section("Notes", self.fields["notes"], beside=shared),
            boxed(column(private, pad=GAP), "private"),
        )
        explain(self.fields["private_notes"], PRIVATE)
        for each in self.fields.values():
            self.keep_in_sight(each)
        document.changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.form.refresh()

    def add_above(self, part: QWidget) -> None:
        self._sections.insertWidget(0, part)

    def add_below(self, part: QWidget) -> None:
        self._sections.addWidget(part)

    def keep_in_sight(self, field: QPlainTextEdit) -> None:
        """Scroll to follow the cursor while this field is typed in."""
        field.textChanged.connect(partial(self._scroll_to_cursor_soon, field))

    def _scroll_to_cursor_soon(self, field: QPlainTextEdit) -> None:
        """Bring a field's cursor into sight, once the panel has been laid out again."""

        def scroll() -> None:
            if content := self.widget():
                place = field.viewport().mapTo(content, field.cursorRect().center())
                self.ensureVisible(place.x(), place.y(), 0, 3 * metrics("body").lineSpacing())

        QTimer.singleShot(LAYOUT_MS, field, scroll)

    def write_in(self, field: QPlainTextEdit) -> None:
        """Put the cursor at the end of a field's text, and bring what holds it into sight."""

        def scroll() -> None:
            # Not `ensureWidgetVisible`, which would show only the cursor.
            content, holder = self.widget(), field.parentWidget()
            if content and holder:
                middle = holder.mapTo(content, holder.rect().center())
                self.ensureVisible(middle.x(), middle.y(), 0, holder.height() // 2 + GAP)

        field.moveCursor(QTextCursor.MoveOperation.End)
        field.setFocus()
        QTimer.singleShot(LAYOUT_MS, field, scroll)
