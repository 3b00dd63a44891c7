"""The board on the Fight tab, under its row of tools."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QSize, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QMenu, QWidget

from keeper.brightline.model.board import Point, Square
from keeper.brightline.play.fighter import name_of_group
from keeper.brightline.play.token_moves import route_between
from keeper.brightline.text.board_shapes import board_shapes
from keeper.brightline.text.board_words import square_words
from keeper.ui.brightline.encounter.board.doors import add_door_items
from keeper.ui.brightline.encounter.board.edits import BoardEdits
from keeper.ui.brightline.encounter.board.fight_view import FightView
from keeper.ui.brightline.encounter.board.fog_tool import FogTool
from keeper.ui.brightline.encounter.board.legend import Legend
from keeper.ui.brightline.encounter.board.move_tool import MoveTool
from keeper.ui.brightline.encounter.board.order_drag import OrderDrag
from keeper.ui.brightline.encounter.board.table_tools import MeasureTool, PickTool, PointTool
from keeper.ui.brightline.encounter.board.tool import Pointer, Tool
from keeper.ui.brightline.encounter.board_drawing.pens import middle_of
from keeper.ui.brightline.encounter.board_files.missing_picture import MissingPicture
from keeper.ui.brightline.encounter.board_link import SquareRequest
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.turn_order import TurnOrder
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Text, add_item, button, pop_up, restyle, show_if
from keeper.ui.widgets.icons import button_icon
from keeper.ui.widgets.layout import Flow, boxed, column, row
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtCore import QEvent
    from PySide6.QtGui import QResizeEvent

# Each tool's name, icon and tip.
TOOLS = (
    (
        "Move",
        "arrow-pointer",
        "Drag a token, or press B and use the arrows. Click a door to open it",
    ),
    ("Measure", "ruler", "Drag between two squares"),
    ("Fog", "cloud", "Reveal or cover part of the board"),
    ("Point", "hand-pointer", "Click a place to ring it for the players"),
)
# In a narrower panel than this, the tools have only their icons.
NAMES_NEED = 576
NARROWEST_TOOL, WIDEST_TOOL = 34, 200
MOST_OFFERED = 8


class BoardPanel(QWidget):
    """The GM's board with Move, Measure, Fog and Point."""

    # The keys of the tokens that the GM has selected on the board.
    picked = Signal(list)

    def __init__(
        self,
        controller: EncounterController,
        order: TurnOrder,
        fill_menu: Callable[[QMenu], object],
    ) -> None:
        """Make the panel. `fill_menu` adds the selected combatants' usual items to a menu."""
        super().__init__()
        self._controller = controller
        self._fill_menu = fill_menu
        self._edits = edits = BoardEdits(controller)
        self._turn: int | None = None
        self._shades_kept_back = False
        self.view = view = FightView(controller.board)
        self._move = MoveTool(view, controller, self._pick)
        self._fog = FogTool(view, edits)
        self._tools: list[Tool] = [
            self._move,
            MeasureTool(view, edits),
            self._fog,
            PointTool(view, self._point_at),
        ]
        self._buttons = QButtonGroup(self)
        self._note = Legend()
        self._prompt = Text(wrap=True)
        self._missing = MissingPicture(controller, view.picture)
        self._place = button("", self._ask_where, "link", tip="Or drag them from the turn order")
        # What comes and goes is shown below the board, where it doesn't move the board.
        self.extras = boxed(column(self._prompt, self._fog.options, self._missing, gap=4))
        self.setLayout(column(self._tool_row(), (view, 1), gap=4))
        OrderDrag(order, view, self._drop_from_order)
        view.finish_move = self._move.finish_steps
        view.escaped.connect(self._escape)
        view.cursor_moved.connect(self._announce_cursor)
        controller.player_view_changed.connect(self._follow_player_view)
        controller.board.request_changed.connect(self._follow_request)
        self._use_tool()

    def _tool_row(self) -> QBoxLayout:
        for at, (name, _, tip) in enumerate(TOOLS):
            made = button(name, partial(self._choose_tool, at), name=name, tip=tip)
            made.setCheckable(True)
            self._buttons.addButton(made, at)
        self._buttons.button(0).setChecked(True)
        self._fit = fit = button(
            "Fit", self.view.fit, tip="Show the whole board. The wheel, + and − zoom"
        )
        wanted = self._controller.board.editor_wanted
        edit = button("Edit", wanted.emit, name="Edit the board", tip="Draw walls, doors and zones")
        tools = Flow(*self._buttons.buttons(), self._place)
        return row(tools, (self._note, 1), fit, edit, gap=6)

    def _dress_buttons(self) -> None:
        """Light the chosen tool, and name the tools if there is room."""
        has_room = self.width() >= px(NAMES_NEED)
        for made, (name, icon, _) in zip(self._buttons.buttons(), TOOLS, strict=True):
            made.setText(f" {name}" if has_room else "")
            made.setMaximumWidth(px(WIDEST_TOOL if has_room else NARROWEST_TOOL))
            made.setIconSize(QSize(px(15), px(15)))
            made.setMinimumHeight(self._fit.sizeHint().height())
            made.setIcon(button_icon(icon, "on_accent" if made.isChecked() else "text"))
            restyle(made, "look", "primary" if made.isChecked() else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._dress_buttons()

    def changeEvent(self, event: QEvent) -> None:
        """Draw the icons again in a new theme's colours."""
        if event.type() == event.Type.PaletteChange and self.layout():
            self._dress_buttons()

    def _choose_tool(self, at: int) -> None:
        self._move.finish_steps()
        self._buttons.button(at).setChecked(True)
        self._controller.board.ask_for_square(None)
        self._use_tool()
        self.view.setFocus()

    def _use_tool(self) -> None:
        """Give the view the chosen tool, or one that picks a square while that is asked for."""
        link = self._controller.board
        tool = self._tools[self._buttons.checkedId()]
        self.view.set_tool(PickTool(self.view, link, link.request) if link.request else tool)
        show_if(self._fog.options, tool is self._fog)
        self._dress_buttons()
        self._show_notes()

    def _follow_request(self) -> None:
        self._move.finish_steps()
        self._use_tool()
        if request := self._controller.board.request:
            self.view.setFocus()
            announce(self.view, request.prompt)

    def _escape(self) -> None:
        """Stop picking a square, or go back to Move, or else to whoever has the turn."""
        if self._controller.board.request:
            self._controller.board.ask_for_square(None)
        elif self.view.tool is not self._move:
            self._choose_tool(0)
        else:
            self.picked.emit([])

    def _pick(self, keys: Sequence[int]) -> None:
        self.picked.emit(list(keys))
        who = self._controller.encounter.get(keys[0])
        if who.square:
            self.view.cursor_square = who.square
            self.view.bring_into_view(who.square)

    def _point_at(self, point: Point) -> None:
        if not self._controller.point_at(point):
            self._controller.session.navigator.say(
                "The players can't see that: it is in their fog, or their view isn't on this board."
            )

    def _announce_cursor(self) -> None:
        announce(self.view, square_words(self._controller.encounter, self.view.cursor_square))

    def _unplaced(self) -> list[int]:
        """Return the keys of those who are up and have no token."""
        scene = self._controller.play.scene
        absent = (each.key for each in self._controller.encounter.combatants if not each.square)
        return [key for key in absent if not scene.get(key).is_down]

    def _ask_where(self) -> None:
        """Ask for a square for the next combatant or squad with no token, until all have one."""
        scene, unplaced = self._controller.play.scene, self._unplaced()
        if not unplaced:
            return
        keys = [key for key in scene.squad_keys(unplaced[0]) if key in unplaced] or unplaced[:1]

        def place(square: Square) -> None:
            if still := [key for key in keys if key in self._unplaced()]:
                self._edits.place(still, square)
            self._ask_where()

        prompt = f"Click a square for {name_of_group([scene.get(key) for key in keys])}"
        self._controller.board.ask_for_square(SquareRequest(prompt, lambda at: [at], place))

    def _drop_from_order(self, keys: Sequence[int], square: Square) -> None:
        """Place those of a card who have no token, or else move its first one."""
        here = [each for each in self._controller.encounter.combatants if each.key in keys]
        if absent := [each.key for each in here if not each.square]:
            self._edits.place(absent, square)
        elif here and (start := here[0].square):
            self._edits.move({here[0].key: route_between(self._edits.board, start, square)})

    def add_take_off(self, menu: QMenu, keys: Sequence[int]) -> None:
        """Add the item that takes those combatants' tokens off the board, if they have any."""
        if placed := [key for key in keys if self._controller.encounter.get(key).square]:
            add_item(menu, "Take off the board", partial(self._edits.take_off, placed))

    def _fill_context_menu(self, at: Pointer, menu: QMenu) -> None:
        """Add the items for the token under the pointer, the door there, and the empty square."""
        token = self._move.token_at(at)
        if (door := self._move.door_at(at)) is not None and (at.by_keyboard or not token):
            add_door_items(menu, self._edits, door)
            menu.addSeparator()
        if token:
            if token.key not in self.view.selected:
                self.picked.emit([token.key])
            self._fill_menu(menu)
            return
        encounter = self._controller.encounter
        for key in self._unplaced()[:MOST_OFFERED]:
            place = partial(self._edits.place, [key], at.square)
            add_item(menu, f"Place {encounter.get(key).name} here", place)
        add_item(menu, "Fit the board", self.view.fit)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        view = self.view
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            square = view.cursor_square
            at = Pointer(middle_of(square), square, by_keyboard=True)
        elif view.geometry().contains(event.pos()):
            point = view.point_at(QPointF(view.viewport().mapFrom(self, event.pos())))
            at = Pointer(point, view.nearest_square(point))
        else:
            return
        self._move.finish_steps()
        pop_up(view, partial(self._fill_context_menu, at), at_pointer=not at.by_keyboard)

    def _show_notes(self) -> None:
        request, shapes = self._controller.board.request, self.view.shapes
        self._prompt.say_or_hide(request.prompt if request else "")
        self._note.show_words(has_fog=bool(shapes and shapes.fog))

    def _follow_player_view(self) -> None:
        """Shade what is now kept off the player view, or stop shading it."""
        if self._shades_kept_back or self._controller.as_shown is not self._controller.encounter:
            self.refresh()

    def refresh(self) -> None:
        """Show the board as it now stands, and follow a change of turn if that is out of view."""
        encounter, view = self._controller.encounter, self.view
        shown = self._controller.as_shown
        self._shades_kept_back = shown is not encounter
        shapes = board_shapes(shown, self._controller.play.scene)
        if shapes is None:
            view.cancel()
            return
        view.announce_moves(encounter)
        view.show_shapes(shapes, self._controller.path)
        self._move.drop_if_stale()
        self._fog.refresh()
        if encounter.turn != self._turn and (spot := view.spot_of(encounter.turn)):
            view.cursor_square = spot.token.square
            view.bring_into_view(spot.token.square)
        self._turn = encounter.turn
        unplaced = self._unplaced()
        self._place.setText(f"Place {len(unplaced)} more")
        show_if(self._place, bool(unplaced))
        self._show_notes()
