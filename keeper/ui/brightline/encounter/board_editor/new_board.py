"""Giving an open encounter a board, and the Prepare tab's card that offers to."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.board.making import board_summary, with_new_board
from keeper.brightline.model.board import Board
from keeper.sharing.maps import is_map
from keeper.ui.brightline.encounter.board_editor.map_files import choose_map, load_map
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.layout import Card, Flow

if TYPE_CHECKING:
    from keeper.sharing.maps.reading import ImportedMap
    from keeper.ui.brightline.encounter.controller import EncounterController
    from keeper.ui.widgets.form import Form

NO_BOARD = (
    "Play on a grid, with tokens and fog. You can drop a picture or a Universal VTT map here."
)


def _put(controller: EncounterController, board: Board, *, fog: bool) -> bool:
    """Give the encounter that board as one undo step, and say what it replaced."""
    old = controller.encounter.board
    step = "Replace the board" if old else "Add a board"
    if not controller.apply(step, partial(with_new_board, board=board, fog=fog)):
        return False
    told = f"The board has {board_summary(board)}."
    if old:
        told += f" It replaced one with {board_summary(old)}."
    controller.session.navigator.say(told, undoable=True)
    return True


def add_blank_board(controller: EncounterController) -> None:
    """Give the encounter an empty grid, and open the editor."""
    if controller.apply("Add a board", partial(with_new_board, board=Board())):
        controller.board.editor_wanted.emit()


def add_board_from(controller: EncounterController, path: Path) -> None:
    """Make a picture or a map file the encounter's board, and open the editor."""

    def use(found: ImportedMap) -> None:
        old, picture = controller.encounter.board, found.board.picture
        if (
            not is_map(path)
            and old
            and old.picture
            and picture
            and old.picture.name == picture.name
        ):
            # This is how a missing picture is brought back, without losing what was drawn on it.
            controller.session.navigator.say("That is the board's own picture, so its walls stay.")
            controller.board.picture_stored.emit()
            return
        fog = is_map(path) or controller.encounter.fog is not None
        if _put(controller, found.board, fog=fog):
            wanted = controller.board.editor_wanted if is_map(path) else controller.board.fit_wanted
            wanted.emit()

    load_map(controller.dialog_parent, path, lambda: controller.path, use)


def choose_board(controller: EncounterController) -> None:
    """Ask for a picture or a map file, and make it the encounter's board."""
    if path := choose_map(controller.dialog_parent):
        add_board_from(controller, path)


def board_card(controller: EncounterController, form: Form) -> Card:
    """Return the card that starts a board, or else describes it and leads to its editor."""
    about = Text(tone="muted", wrap=True)
    blank = button("Blank grid", partial(add_blank_board, controller), "small")
    from_file = button("Picture or map file…", partial(choose_board, controller), "small")
    edit = button("Edit the board", controller.board.editor_wanted.emit, "small")

    def refresh() -> None:
        board = controller.encounter.board
        about.say(f"{board_summary(board)}." if board else NO_BOARD)
        show_if(blank, board is None)
        show_if(from_file, board is None)
        show_if(edit, board is not None)

    card = Card("Board", about, Flow(blank, from_file, edit))
    form.watch(refresh)
    return card
