"""The editor's Move tool, which also puts tokens on the board and takes them off."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from keeper.brightline.play.fighter import name_of_group
from keeper.core.words import first_of, listed
from keeper.ui.brightline.encounter.board.move_tool import MoveTool
from keeper.ui.brightline.encounter.board_editor.drawing_tool import ERASE_KEYS
from keeper.ui.widgets.controls import Text, add_item, pop_up

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent
    from PySide6.QtWidgets import QMenu

    from keeper.brightline.model.board import Square
    from keeper.ui.brightline.encounter.board.fight_view import FightView
    from keeper.ui.brightline.encounter.board.tool import Pointer
    from keeper.ui.brightline.encounter.controller import EncounterController

MOST_NAMED = 8


class TokenTool(MoveTool):
    """Moves tokens. A click on an empty square offers those who have none."""

    def __init__(self, view: FightView, controller: EncounterController) -> None:
        super().__init__(view, controller, view.show_selected)
        self.waiting = Text(kind="strong", wrap=True)

    def _unplaced(self) -> list[tuple[str, list[int]]]:
        """Return the name and the keys of each combatant or squad with no token, heroes last."""
        absent = {each.key for each in self._controller.encounter.combatants if not each.square}
        squads = sorted(self._controller.play.scene.squads(), key=lambda squad: squad[0].is_hero)
        groups = ([each for each in squad if each.key in absent] for squad in squads)
        return [(name_of_group(group), [each.key for each in group]) for group in groups if group]

    def refresh(self) -> None:
        """Say who has no token, and drop a move that an edit has overtaken."""
        self.drop_if_stale()
        names = listed(first_of([name for name, _ in self._unplaced()], MOST_NAMED))
        if names:
            self.waiting.say(f"Click an empty square to place {names}.")
        elif self._controller.encounter.combatants:
            self.waiting.say("Everyone has a token.")
        else:
            self.waiting.say("Nobody is here yet. Add the cast on the Fight tab.")

    def _fill_menu(self, square: Square, menu: QMenu) -> None:
        for name, keys in self._unplaced():
            add_item(menu, f"Place {name} here", partial(self._edits.place, keys, square))

    def click(self, at: Pointer) -> None:
        self._view.show_selected(())
        if self.door_at(at) is not None:
            super().click(at)
        elif at.is_on_board and self._unplaced():
            pop_up(self._view, partial(self._fill_menu, at.square), at_pointer=not at.by_keyboard)

    def key(self, event: QKeyEvent) -> bool:
        """Take the selected tokens off with Delete, or let go of them with Escape."""
        selected = [e.token.key for e in self._view.spots if e.token.key in self._view.selected]
        if selected and not self.routes and event.key() in (*ERASE_KEYS, Qt.Key.Key_Escape):
            self._view.show_selected(())
            if event.key() in ERASE_KEYS:
                self._edits.take_off(selected)
            return True
        return super().key(event)
