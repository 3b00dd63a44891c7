"""The board's editor, which takes the whole of the Prepare tab while it is open."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from keeper.brightline.board.drawing import Part, without_part
from keeper.brightline.board.making import with_board_edited
from keeper.brightline.text.board_shapes import board_shapes
from keeper.brightline.text.board_words import square_words
from keeper.ui.brightline.encounter.board.doors import add_door_items
from keeper.ui.brightline.encounter.board.edits import BoardEdits
from keeper.ui.brightline.encounter.board.fight_view import FightView
from keeper.ui.brightline.encounter.board.tool import Pointer
from keeper.ui.brightline.encounter.board_drawing.pens import middle_of
from keeper.ui.brightline.encounter.board_editor import line_tools
from keeper.ui.brightline.encounter.board_editor.fit_tool import FitTool
from keeper.ui.brightline.encounter.board_editor.settings_card import SettingsCard
from keeper.ui.brightline.encounter.board_editor.token_tool import TokenTool
from keeper.ui.brightline.encounter.board_editor.zone_fields import ZoneFields
from keeper.ui.brightline.encounter.board_editor.zone_tool import ZoneTool
from keeper.ui.brightline.encounter.board_files.missing_picture import MissingPicture
from keeper.ui.brightline.encounter.board_link import BoardLink
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Text, add_item, button, named, pop_up, restyle, show_if
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.layout import Card, Flow, Scroll, boxed, column, labelled, row
from keeper.ui.widgets.theme import GAP, px, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent

    from keeper.ui.brightline.encounter.board.tool import Tool
    from keeper.ui.brightline.encounter.controller import EncounterController
    from keeper.ui.widgets.form import Form

SIDE_WIDTH = 290
_CHAIN = (
    "Click from corner to corner, or drag one stretch. Click the last corner again to stop. "
    "Shift frees it from the corners."
)
_CHAIN_KEYS = "arrows move, Space marks a corner, Escape stops."
_DOOR_STATES = (("shut", "Shut"), ("open", "Open"), ("locked", "Locked"))


class _Mode(NamedTuple):
    """One tool, and what the editor shows with it."""

    name: str
    letter: str
    tool: Tool
    help: str
    keys: str
    fields: QWidget | None = None


class BoardEditor(QWidget):
    """The board under its tools, beside the help and the fields of the one in use."""

    finished = Signal()

    def __init__(self, controller: EncounterController, form: Form) -> None:
        super().__init__()
        self._controller = controller
        # With a link of its own, its tokens are neither aimed at nor caught by a zone's hazard.
        self.view = named(FightView(BoardLink(self)), "Board to draw on")
        self._tokens = TokenTool(self.view, controller)
        self.view.finish_move = self._tokens.finish_steps
        self.view.cursor_moved.connect(self._announce_cursor)
        self._zones = ZoneTool(self.view, controller)
        self._zone_fields = ZoneFields(self._zones)
        self._fit = FitTool(self.view, controller, self._stop_fitting)
        self._modes = self._make_modes()
        self._fitting = _Mode(
            "Fit the grid",
            "",
            self._fit,
            "Drag over a few of the picture's squares, from one corner to another. If the grid "
            "drifts, drag the far blue dot until it fits there too. The wheel zooms.",
            "arrows slide it, Shift with an arrow stretches it, Enter uses it.",
            self._fit.fields,
        )
        self._mode = self._mode_before_fitting = self._modes[1]
        self._buttons = [
            button(each.name, partial(self._use, each), tip=f"{each.name} ({each.letter})")
            for each in self._modes
        ]
        for each in self._buttons:
            each.setCheckable(True)
        self._help = Text(wrap=True)
        self._keys = Text(kind="small", tone="muted", wrap=True)
        fields = [each.fields for each in (*self._modes, self._fitting) if each.fields]
        self._card = Card("Tool", self._help, *fields, self._keys, gap=GAP)
        self._settings = SettingsCard(controller, self.fit_grid)
        self._settings.body.addWidget(MissingPicture(controller, self.view.picture))
        side = Scroll(column(self._card, self._settings, None))
        with_text_size(side, lambda w: w.setFixedWidth(px(SIDE_WIDTH)))
        fit = button("Fit", self.view.fit, name="Fit the board in view", tip="Show all of it (0)")
        bar = row((Flow(*self._buttons), 1), fit, button("Done", self._finish))
        self.setLayout(column(bar, (row((self.view, 1), side), 1), pad=GAP))
        self.setFocusProxy(self.view)
        # A chain would otherwise go on from the end of a wall that is no longer there.
        controller.undone.connect(self.view.cancel)
        controller.player_view_changed.connect(self.refresh)
        form.watch(self.refresh)
        self._show_mode(self._mode)

    def _make_modes(self) -> list[_Mode]:
        view, controller = self.view, self._controller
        doors = line_tools.DoorTool(view, controller)
        state = Choice("New doors are", _DOOR_STATES)
        state.currentIndexChanged.connect(lambda: setattr(doors, "state", state.value))
        return [
            _Mode(
                "Move",
                "M",
                self._tokens,
                "Drag a token to where it starts, or drag the board to look round.",
                "Space picks a token or a square, arrows and Enter move the token, Delete takes "
                "it off, Escape lets go.",
                self._tokens.waiting,
            ),
            _Mode("Wall", "W", line_tools.WallTool(view, controller, "wall"), _CHAIN, _CHAIN_KEYS),
            _Mode(
                "Fence",
                "F",
                line_tools.WallTool(view, controller, "fence"),
                f"A fence can be seen through. {_CHAIN}",
                _CHAIN_KEYS,
            ),
            _Mode(
                "Door",
                "D",
                doors,
                "Click the side of a square, or drag for a wide door. It cuts the wall or fence "
                "there. Click a door to make it as chosen below, or right-click it.",
                "arrows move, Space marks each end.",
                boxed(labelled(state)),
            ),
            _Mode(
                "Zone",
                "Z",
                self._zones,
                "Drag to draw a zone. Click one to pick it, then drag it or one of its corners.",
                "Space starts and ends a drag, Shift with an arrow resizes, Delete erases.",
                self._zone_fields,
            ),
            _Mode(
                "Party start",
                "P",
                line_tools.StartTool(view, controller),
                "Click the square where the heroes arrive.",
                "arrows move, Space sets it.",
            ),
            _Mode(
                "Erase",
                "E",
                line_tools.EraseTool(view, controller),
                "Click a wall, fence, door, zone or the party start. Drag along a wall, or over "
                "a box, to erase just that much.",
                "arrows move, Delete erases, Space marks each corner of a box.",
            ),
        ]

    def refresh(self) -> None:
        """Show the board as it now is, if the editor is open."""
        encounter = self._controller.encounter
        board = encounter.board
        if board is None or not self.isVisible():
            return
        if self._mode is self._fitting and not self._fit.is_for(board):
            self._stop_fitting()
            return
        if shapes := board_shapes(self._controller.as_shown, self._controller.play.scene):
            # Fog would only darken what is being drawn.
            if self._mode.tool is not self._tokens:
                shapes = shapes._replace(fog=(), ground=shapes.ground._replace(is_being_drawn=True))
            self.view.announce_moves(encounter)
            self.view.show_shapes(shapes, self._controller.path)
        self._settings.show_board(board)
        self._zone_fields.refresh()
        self._tokens.refresh()

    def _announce_cursor(self) -> None:
        announce(self.view, square_words(self._controller.encounter, self.view.cursor_square))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.view.cancel()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Offer what can be done to the door under the pointer, whichever tool is in use."""
        view = self.view
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            at = Pointer(middle_of(view.cursor_square), view.cursor_square, by_keyboard=True)
        elif view.geometry().contains(event.pos()):
            point = view.point_at(QPointF(view.viewport().mapFrom(self, event.pos())))
            at = Pointer(point, view.nearest_square(point))
        else:
            return
        door = self._tokens.door_at(at)
        if door is not None and self._mode is not self._fitting:
            self._tokens.finish_steps()
            view.cancel()
            pop_up(view, partial(self._fill_door_menu, door), at_pointer=not at.by_keyboard)

    def _fill_door_menu(self, door: int, menu: QMenu) -> None:
        add_door_items(menu, BoardEdits(self._controller), door)
        menu.addSeparator()
        edit = partial(with_board_edited, edit=partial(without_part, part=Part("door", door)))
        add_item(menu, "Remove the door", partial(self._controller.apply, "Remove the door", edit))

    def _show_mode(self, mode: _Mode) -> None:
        """Give the board to a tool, and show its help and its fields."""
        self._mode = mode
        self.view.set_tool(mode.tool)
        for each, made in zip(self._modes, self._buttons, strict=True):
            made.setChecked(each is mode)
            restyle(made, "look", "primary" if each is mode else "")
        for each in (*self._modes, self._fitting):
            if each.fields:
                show_if(each.fields, each is mode)
        show_if(self._settings, mode is not self._fitting)
        self._card.title.say(mode.name)
        self._help.say(mode.help)
        self._keys.say(f"Keys: {mode.keys}")
        self.view.setAccessibleDescription(f"{mode.name}. Keys: {mode.keys}")
        self.refresh()

    def _use(self, mode: _Mode) -> None:
        """Change to a tool. A grid that is being fitted is kept, since it is on show."""
        self._tokens.finish_steps()
        if self._mode is self._fitting:
            self._fit.use()
        self._go_to(mode)

    def _go_to(self, mode: _Mode) -> None:
        """Show a tool and put the focus on the board, so that a screen reader tells of it once."""
        had_focus = self.view.hasFocus()
        self._show_mode(mode)
        self.view.setFocus()
        if had_focus:
            announce(self.view, self.view.accessibleDescription())

    def _finish(self) -> None:
        self._tokens.finish_steps()
        if self._mode is self._fitting:
            self._fit.use()
        if self._mode is not self._fitting:
            self.finished.emit()

    def fit_grid(self) -> None:
        """Start to fit the grid to the board's picture."""
        if self._mode is not self._fitting:
            self._mode_before_fitting = self._mode
        self._fit.begin()
        self._go_to(self._fitting)

    def _stop_fitting(self) -> None:
        if self._mode is self._fitting:
            self._go_to(self._mode_before_fitting)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Change tool at its letter, while the board or a tool's button has the focus."""
        is_plain = event.modifiers() == Qt.KeyboardModifier.NoModifier
        letter = QKeySequence(event.key()).toString()
        mode = next((each for each in self._modes if each.letter == letter), None)
        if mode and is_plain and self.focusWidget() in (self.view, *self._buttons):
            self._use(mode)
        else:
            super().keyPressEvent(event)
