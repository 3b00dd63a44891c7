"""Giving an open encounter a board, or bringing back its missing picture."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.board.making import board_summary, with_new_board
from keeper.brightline.model.board import Board
from keeper.core.words import counted
from keeper.sharing.maps import is_map
from keeper.storage.scene_pictures import find_picture
from keeper.ui.brightline.encounter.board_files.map_files import choose_map, load_map
from keeper.ui.widgets.dialog import tell

if TYPE_CHECKING:
    from keeper.sharing.maps.reading import ImportedMap
    from keeper.ui.brightline.encounter.controller import EncounterController

ANOTHER_PICTURE = (
    "The board wasn't made from that file, and hasn't changed. To start a new board from it, "
    "choose Replace or remove in the board's editor."
)


def _put(controller: EncounterController, board: Board, *, fog: bool, is_fitted: bool) -> bool:
    """Give the encounter that board as one undo step, and say what it replaced."""
    old = controller.encounter.board
    tokens = sum(1 for each in controller.encounter.combatants if each.square)
    step = "Replace the board" if old else "Add a board"
    if not controller.apply(step, partial(with_new_board, board=board, fog=fog)):
        return False
    told = f"The board has {board_summary(board)}."
    if not is_fitted:
        told = "The board has a new picture. Now fit the grid to it."
    if tokens:
        told = f"Keeper took {counted(tokens, 'token')} off. {told}"
    if old:
        told += f" It replaced one with {board_summary(old)}."
    controller.session.navigator.say(told, undoable=True)
    return True


def add_blank_board(controller: EncounterController) -> None:
    """Give the encounter an empty grid, and open the editor."""
    if controller.apply("Add a board", partial(with_new_board, board=Board())):
        controller.board.editor_wanted.emit()


def _has_same_picture(old: Board | None, new: Board) -> bool:
    return bool(old and old.picture and new.picture and old.picture.name == new.picture.name)


def _keep_board(controller: EncounterController) -> None:
    """Show the board's own picture, which has just been stored again, and say so."""
    controller.session.navigator.say("That is the board's own picture, so nothing else changed.")
    controller.board.picture_stored.emit()


def add_board_from(controller: EncounterController, path: Path) -> None:
    """Make a picture or a map file the encounter's board, and open the editor.

    The file that the board was made from only brings back its picture, unless that is in place
    and the file has other walls or doors.
    """
    before = controller.encounter.board
    picture = before.picture if before else None
    was_missing = picture is not None and find_picture(controller.path, picture.name) is None

    def lines_of(board: Board) -> list[str]:
        return [*board.walls, *(each.line for each in board.doors)]

    def use(found: ImportedMap) -> None:
        old = controller.encounter.board
        if old and _has_same_picture(old, found.board):
            has_other_lines = is_map(path) and lines_of(old) != lines_of(found.board)
            if was_missing or not has_other_lines:
                _keep_board(controller)
                return
        fog = is_map(path) or controller.encounter.fog is not None
        if _put(controller, found.board, fog=fog, is_fitted=is_map(path)):
            wanted = controller.board.editor_wanted if is_map(path) else controller.board.fit_wanted
            wanted.emit()

    load_map(controller.dialog_parent, path, lambda: controller.path, use)


def find_missing_picture(controller: EncounterController) -> None:
    """Ask for the file that the board was made from, and take only its picture."""

    def use(found: ImportedMap) -> None:
        if _has_same_picture(controller.encounter.board, found.board):
            _keep_board(controller)
        else:
            tell(controller.dialog_parent, "That is another picture", ANOTHER_PICTURE)

    if path := choose_map(controller.dialog_parent):
        load_map(controller.dialog_parent, path, lambda: controller.path, use)


def choose_board(controller: EncounterController) -> None:
    """Ask for a picture or a map file, and make it the encounter's board."""
    if path := choose_map(controller.dialog_parent):
        add_board_from(controller, path)
