"""A token's move while it is being chosen, and making it."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from keeper.brightline.board.squares import are_next_to, path, straight_line
from keeper.brightline.board.tokens import moved
from keeper.brightline.model.board import Board, Square
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.movement import having_gone


class Route(NamedTuple):
    """The squares of a move or a measurement, with both of its ends."""

    squares: tuple[Square, ...]
    # It goes through a wall, a fence or a shut door.
    is_blocked: bool = False

    @property
    def end(self) -> Square:
        return self.squares[-1]

    @property
    def steps(self) -> int:
        return len(self.squares) - 1


def route_between(board: Board, start: Square, end: Square) -> Route:
    """Return a shortest way between two squares, or the straight line if there is none."""
    if way := path(board, start, end):
        return Route(way)
    return Route(straight_line(start, end), is_blocked=True)


def stepped(board: Board, route: Route, square: Square) -> Route:
    """Return a route with one more step. A step on to one of its squares goes back to there."""
    squares = (*route.squares, square)
    squares = squares[: squares.index(square) + 1]
    return Route(squares, not all(are_next_to(board, a, b) for a, b in pairwise(squares)))


def shift_within(board: Board, squares: Iterable[Square], across: int, down: int) -> Square:
    """Return as much of a shift as keeps all of those squares on the board."""
    for column, row in squares:
        across = max(-column, min(across, board.columns - 1 - column))
        down = max(-row, min(down, board.rows - 1 - row))
    return across, down


def with_moves(encounter: Encounter, routes: dict[int, Route]) -> Encounter:
    """Return the encounter with each token at the end of its route, and the distances counted."""
    for key, route in routes.items():
        encounter = having_gone(moved(encounter, key, route.end), key, route.steps)
    return encounter
