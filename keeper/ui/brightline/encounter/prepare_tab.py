"""The Prepare tab."""

from __future__ import annotations

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from keeper.core.brief import parse
from keeper.ui.brightline.encounter.brief_editor import BriefEditor
from keeper.ui.brightline.encounter.brief_field import is_picture_to_add
from keeper.ui.brightline.encounter.brief_view import BriefView
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.hazard_cards import clocks_card, hazards_card
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, button, explain, restyle, show_if
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Scroll, column, row
from keeper.ui.widgets.theme import GAP, PAD, px, set_type, with_text_size

# A line of text that is longer than this is hard to read.
PAGE_WIDTH = 820
NO_BRIEF = (
    "This scene has no brief yet. A brief says how the scene starts, what to read aloud, who is "
    "there and how it ends. It can have secrets, pictures and links to the cast."
)


class PrepareTab(QWidget):
    """The scene as a page, beside its hazards and clocks or, while it is written, its editor."""

    cast_chosen = Signal(int)

    def __init__(self, controller: EncounterController, form: Form) -> None:
        super().__init__()
        self._form = form
        self._is_writing = False
        self._editor = BriefEditor(controller, form)
        self._editor.field.cursorPositionChanged.connect(self._follow_cursor)
        self._view = BriefView(controller, form, Text(NO_BRIEF, tone="muted", wrap=True))
        self._view.cast_chosen.connect(self.cast_chosen)
        self._switch = button("", self._toggle_writing)
        name = explain(form.line("name", "Name"), "The scene's name. Type here to change it.")
        name.setProperty("look", "bare")
        set_type(name, "title")
        page = CardFrame(column(row((name, 1), self._switch), (self._view, 1), pad=PAD + GAP))
        self._desk = CardFrame(column(self._editor, pad=PAD))
        private = form.text("private_notes", "Private notes", "Just for you", 4)
        explain(private, "Unlike a secret, these aren't sent or printed unless you ask.")
        self._side = Scroll(
            column(hazards_card(form), clocks_card(form), Card("Private notes", private), None)
        )
        for each in (page, self._desk):
            with_text_size(each, lambda w: w.setMaximumWidth(px(PAGE_WIDTH)))
        with_text_size(self._side, lambda w: w.setMaximumWidth(px(PAGE_WIDTH // 2)))
        # The stretches at the ends get only what the parts have no use for.
        parts = ((self._desk, 200), (page, 200), (self._side, 110))
        self.setLayout(row(None, *parts, None, pad=GAP))
        self.setFocusProxy(self._view)
        # Otherwise the tab would open with the cursor in the name, where a stray key renames it.
        self.setTabOrder(self._view, name)
        self.setAcceptDrops(True)
        form.watch(self._refresh)

    def _refresh(self) -> None:
        """Show the editor or the hazards, and name the button that switches between them."""
        is_empty = not (self._form.get("brief") or self._form.get("notes"))
        start = "Write the brief" if is_empty else "Edit the brief"
        self._switch.setText("Done" if self._is_writing else start)
        restyle(self._switch, "look", "primary" if self._is_writing or is_empty else "")
        show_if(self._side, not self._is_writing)
        show_if(self._desk, self._is_writing)

    def _toggle_writing(self) -> None:
        """Open the editor at the part that is being read, or close it."""
        if not self._is_writing:
            self._editor.field.go_to_block(self._view.top_block)
        self._is_writing = not self._is_writing
        self._switch.setFocus()
        self._refresh()
        if self._is_writing:
            self._editor.setFocus()
            self._editor.field.centerCursor()
            self._follow_cursor()

    def write(self) -> None:
        """Open the editor, with the cursor at the end if it wasn't open."""
        if not self._is_writing:
            self._toggle_writing()
            self._editor.field.moveCursor(QTextCursor.MoveOperation.End)

    def _follow_cursor(self) -> None:
        """Keep the part of the page that is being written in sight."""
        if self._is_writing:
            lines = self._editor.field.writing.whole_lines
            self._view.scroll_to_block(len(parse(lines.text[: lines.end])) - 1)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if is_picture_to_add(event.mimeData()):
            self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        # As a move, the drop would take the picture out of its folder.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        """Add dropped pictures to the brief: where they land, if that is in its field."""
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        field = self._editor.field
        place = field.viewport().mapFrom(self, event.position().toPoint())
        if self._is_writing and field.viewport().rect().contains(place):
            field.setTextCursor(field.cursorForPosition(place))
        self.write()
        self._editor.add_pictures(event.mimeData())
