"""What the GM changes on the board in play. Each change is one Undo step."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial

from keeper.brightline.board import fog, tokens
from keeper.brightline.board.squares import square_name
from keeper.brightline.model.board import Board, DoorState, Fog, Square
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.token_moves import Route
from keeper.brightline.text.second_moves import notes_on_moves, with_noted_moves
from keeper.ui.brightline.encounter.board_link import BoardLink
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.widgets.announcing import announce


class BoardEdits:
    """Applies the GM's changes to tokens, doors and fog."""

    def __init__(self, controller: EncounterController, link: BoardLink | None = None) -> None:
        """Edit the controller's encounter. Moves are told to `link`, or else to the fight's."""
        self._link = link or controller.board
        self._controller = controller

    @property
    def encounter(self) -> Encounter:
        return self._controller.encounter

    @property
    def board(self) -> Board:
        """The board, or a blank one in the moment after it has been taken away."""
        return self.encounter.board or Board()

    def who(self, keys: Collection[int]) -> str:
        """Return the name of one combatant, or the count of several."""
        if len(keys) == 1:
            return self.encounter.get(next(iter(keys))).name
        return f"{len(keys)} tokens"

    def move(self, routes: dict[int, Route]) -> None:
        """Move each token to the end of its route, and tell the action panel."""
        routes = {key: route for key, route in routes.items() if route.steps}
        if not routes:
            return
        text = f"Move {self.who(routes)}"
        if len(routes) == 1:
            text += f" to {square_name(next(iter(routes.values())).end)}"
        notes = notes_on_moves(self._controller.play.scene, routes)
        if self._controller.apply(text, partial(with_noted_moves, routes=routes, notes=notes)):
            if notes:
                self._controller.session.navigator.say(" ".join(notes.values()), undoable=True)
            for key, route in routes.items():
                self._link.token_moved.emit(key, route.squares)

    def place(self, keys: Sequence[int], square: Square) -> None:
        """Give those who have no token one on the square, or as near it as there is room."""
        edit = partial(tokens.placed_near, keys=keys, square=square)
        if self._controller.apply(f"Place {self.who(keys)}", edit):
            for key in keys:
                self._link.token_moved.emit(key, (self.encounter.get(key).square,))

    def take_off(self, keys: Sequence[int]) -> None:
        """Take those tokens off the board, leaving their combatants in the fight."""

        def edit(encounter: Encounter) -> Encounter:
            for key in keys:
                encounter = tokens.moved(encounter, key, None)
            return encounter

        self._controller.apply(f"Take {self.who(keys)} off the board", edit)

    def set_doors(self, text: str, places: Collection[int], state: DoorState) -> None:
        """Put the doors at those places in a state, as one undo step called `text`."""

        def edit(encounter: Encounter) -> Encounter:
            for index in places:
                encounter = tokens.with_door(encounter, index, state)
            return encounter

        self._controller.apply(text, edit)

    def set_fog(self, what: str, squares: Collection[Square], *, lifted: bool) -> None:
        """Reveal or cover those squares, which Undo calls `what`."""
        text = f"{'Reveal' if lifted else 'Cover'} {what}"
        if self._controller.apply(text, partial(fog.with_squares, squares=squares, lifted=lifted)):
            announce(self._controller.play.dialog_parent, f"“{text}” is done.")

    def set_all_fog(self, *, lifted: bool) -> None:
        board = self.board
        squares = [(column, row) for column in range(board.columns) for row in range(board.rows)]
        self.set_fog("the whole board", squares, lifted=lifted)

    def switch_fog(self, is_on: bool) -> None:
        text = "Turn the fog on" if is_on else "Turn the fog off"
        self._controller.apply(text, lambda encounter: encounter.but(fog=Fog() if is_on else None))
