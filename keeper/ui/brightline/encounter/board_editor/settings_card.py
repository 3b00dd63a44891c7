"""The card of what is set for the whole board: its size, its fog and its picture."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.board.drawing import resized
from keeper.brightline.board.making import board_summary, with_board_edited
from keeper.brightline.model.board import FEET_A_SQUARE, LONGEST_SIDE, Board
from keeper.ui.brightline.encounter.board.edits import BoardEdits
from keeper.ui.brightline.encounter.board_files.new_board import choose_board
from keeper.ui.widgets.controls import Text, add_item, button, explain, menu_button, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Stepper, tick_box
from keeper.ui.widgets.layout import Card, Flow, captioned, row

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

    from keeper.brightline.model.encounter import Encounter
    from keeper.ui.brightline.encounter.controller import EncounterController


class SettingsCard(Card):
    """Describes the board, and offers what changes all of it."""

    def __init__(self, controller: EncounterController, fit_grid: Callable[[], object]) -> None:
        self._controller = controller
        self._about = Text(tone="muted", wrap=True)
        self._fog = explain(tick_box("Fog"), "The players see only what the heroes have seen")
        self._fit = button("Fit the grid", fit_grid, "small")
        buttons = Flow(
            self._fit,
            button("Size…", self._ask_size, "small", name="Board's size"),
            menu_button("Replace or remove", self._fill_menu, "small"),
        )
        super().__init__("Board", self._about, self._fog, buttons, gap=6)
        self._fog.clicked.connect(lambda is_on: BoardEdits(controller).switch_fog(is_on))

    def show_board(self, board: Board) -> None:
        self._about.say(f"{board_summary(board)}.")
        self._fog.setChecked(self._controller.encounter.fog is not None)
        show_if(self._fit, board.picture is not None)

    def _remove(self, step: str, edit: Callable[[Encounter], Encounter], told: str) -> None:
        if self._controller.apply(step, edit):
            self._controller.session.navigator.say(told, undoable=True)

    def _fill_menu(self, menu: QMenu) -> None:
        board = self._controller.encounter.board or Board()
        add_item(
            menu, "Replace with a picture or map file…", partial(choose_board, self._controller)
        )
        if board.picture:
            bare = partial(with_board_edited, edit=lambda old: old.but(picture=None))
            told = "Keeper removed the picture. Its walls, doors and zones stay."
            add_item(
                menu, "Remove the picture", partial(self._remove, "Remove the picture", bare, told)
            )
        told = f"Keeper removed the board, which had {board_summary(board)}."
        remove = partial(self._remove, "Remove the board", lambda old: old.but(board=None), told)
        add_item(menu, "Remove the board", remove)

    def _ask_size(self) -> None:
        """Ask for the columns and rows. A field on the card would cut zones off while typing."""
        board = self._controller.encounter.board or Board()
        columns = Stepper("Squares across", 1, LONGEST_SIDE, board.columns)
        rows = Stepper("Squares down", 1, LONGEST_SIDE, board.rows)
        about = (
            f"A square is {FEET_A_SQUARE} feet, and a board has up to {LONGEST_SIDE} each way. "
            "It grows or shrinks at the right and the bottom."
        )

        def resize() -> None:
            edit = partial(resized, columns=columns.value(), rows=rows.value())
            self._controller.apply("Resize the board", partial(with_board_edited, edit=edit))

        dialog = Dialog(self, "Board's size", 380)
        dialog.add(
            Text(about, tone="muted", wrap=True), row(captioned(columns), captioned(rows), None)
        )
        dialog.add_buttons("Resize", resize)
        dialog.present(columns)
