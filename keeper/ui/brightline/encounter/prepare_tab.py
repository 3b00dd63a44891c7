"""The Prepare tab."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QTextCursor
from PySide6.QtWidgets import QStackedWidget, QWidget

from keeper.core.brief import parse
from keeper.ui.brightline.encounter.board_editor.board_card import BoardCard
from keeper.ui.brightline.encounter.brief_editor import BriefEditor
from keeper.ui.brightline.encounter.brief_field import is_picture_to_add
from keeper.ui.brightline.encounter.brief_view import BriefView
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.hazard_cards import clocks_card, hazards_card
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, button, explain, restyle, show_if
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Scroll, boxed, column, row
from keeper.ui.widgets.portrait_button import dropped_paths
from keeper.ui.widgets.theme import GAP, PAD, px, set_type, with_text_size

if TYPE_CHECKING:
    from keeper.ui.brightline.encounter.board_editor.editor import BoardEditor

# A line of text that is longer than this is hard to read.
PAGE_WIDTH = 820
NO_BRIEF = (
    "This scene has no brief yet. A brief says how the scene starts, what to read aloud, who is "
    "there and how it ends. It can have secrets, pictures and links to the cast."
)


class PrepareTab(QWidget):
    """The scene as a page, beside its hazards and clocks or, while it is written, its editor.

    While the board is edited, its editor takes the whole tab.
    """

    cast_chosen = Signal(int)
    board_finished = Signal()

    def __init__(self, controller: EncounterController, form: Form) -> None:
        super().__init__()
        self._controller = controller
        self._form = form
        self._board_editor: BoardEditor | None = None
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
        cards = BoardCard(controller, form), hazards_card(form), clocks_card(form)
        self._side = Scroll(column(*cards, Card("Private notes", private), None))
        for each in (page, self._desk):
            with_text_size(each, lambda w: w.setMaximumWidth(px(PAGE_WIDTH)))
        with_text_size(self._side, lambda w: w.setMaximumWidth(px(PAGE_WIDTH // 2)))
        # The stretches at the ends get only what the parts have no use for.
        parts = ((self._desk, 200), (page, 200), (self._side, 110))
        self._scene = boxed(row(None, *parts, None, pad=GAP))
        self._scene.setFocusProxy(self._view)
        self._modes = QStackedWidget()
        self._modes.addWidget(self._scene)
        self._modes.setFocusProxy(self._scene)
        self.setLayout(column(self._modes))
        self.setFocusProxy(self._modes)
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
        if self._form.get("board") is None:
            self._switch_to(self._scene)

    def _switch_to(self, mode: QWidget) -> None:
        """Show the scene or the board's editor, and pass it the focus if the other had that."""
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        if mode is not self._modes.currentWidget():
            self._modes.setCurrentWidget(mode)
            self._modes.setFocusProxy(mode)
            if had_focus:
                mode.setFocus()

    def edit_board(self, fit_grid: bool) -> None:
        """Open the board's editor, whose code is loaded only now. It may start with the grid."""
        from keeper.ui.brightline.encounter.board_editor import editor  # noqa: PLC0415

        if self._board_editor is None:
            self._board_editor = editor.BoardEditor(self._controller, self._form)
            self._board_editor.finished.connect(lambda: self._switch_to(self._scene))
            self._board_editor.finished.connect(self.board_finished)
            self._modes.addWidget(self._board_editor)
        self._switch_to(self._board_editor)
        self._board_editor.setFocus()
        if fit_grid:
            self._board_editor.fit_grid()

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
        self._switch_to(self._scene)
        if not self._is_writing:
            self._toggle_writing()
            self._editor.field.moveCursor(QTextCursor.MoveOperation.End)

    def _follow_cursor(self) -> None:
        """Keep the part of the page that is being written in sight."""
        if self._is_writing:
            lines = self._editor.field.writing.whole_lines
            self._view.scroll_to_block(len(parse(lines.text[: lines.end])) - 1)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Take a picture for the brief. While it isn't being written, a file is the page's."""
        data = event.mimeData()
        is_reading = self._modes.currentWidget() is self._scene
        if is_reading and is_picture_to_add(data) and (self._is_writing or not dropped_paths(data)):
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
