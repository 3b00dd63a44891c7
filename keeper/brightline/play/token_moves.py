"""A token's move while it is being chosen, and making it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from keeper.brightline.board.layout import layout_of
from keeper.brightline.board.lines import FENCE, WALL, comes_between, middle_of
from keeper.brightline.board.squares import are_next_to, path, straight_line
from keeper.brightline.board.tokens import moved
from keeper.brightline.model.board import Board, Square
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.movement import having_gone

Barrier = Literal["wall", "fence", "door"]


class Route(NamedTuple):
    """The squares of a move or a measurement, with both of its ends."""

    squares: tuple[Square, ...]
    # What it goes through, in order.
    barriers: tuple[Barrier, ...] = ()

    @property
    def is_blocked(self) -> bool:
        return bool(self.barriers)

    @property
    def end(self) -> Square:
        return self.squares[-1]

    @property
    def steps(self) -> int:
        return len(self.squares) - 1


def _barriers_between(board: Board, one: Square, other: Square) -> Iterator[Barrier]:
    """Yield each wall, fence and closed door that a step goes through."""
    start, end = middle_of(one), middle_of(other)
    for each in layout_of(board).lines.along(start, end):
        if not comes_between(each, start, end):
            continue
        if each.part_of == WALL:
            yield "wall"
        elif each.part_of == FENCE:
            yield "fence"
        elif board.doors[each.part_of].state != "open":
            yield "door"


def _route_over(board: Board, squares: tuple[Square, ...]) -> Route:
    """Return the route over just those squares."""
    parted = (step for step in pairwise(squares) if not are_next_to(board, *step))
    barriers = (each for step in parted for each in _barriers_between(board, *step))
    return Route(squares, tuple(dict.fromkeys(barriers)))


def route_between(board: Board, start: Square, end: Square) -> Route:
    """Return a shortest way between two squares, or the straight line if there is none."""
    if way := path(board, start, end):
        return Route(way)
    return _route_over(board, straight_line(start, end))


def stepped(board: Board, route: Route, square: Square) -> Route:
    """Return the route extended to that square, or cut back to it if it is on the route."""
    squares = (*route.squares, square)
    squares = squares[: squares.index(square) + 1]
    return _route_over(board, squares)


def trail_to(board: Board, trail: Route, end: Square) -> Route:
    """Return a pointer's trail drawn on to a square. Where it comes back by itself, it is cut."""
    if end == trail.end:
        return trail
    squares = trail.squares
    for square in straight_line(trail.end, end)[1:]:
        beside = (at for at, each in enumerate(squares) if are_next_to(board, each, square))
        kept = squares[: next(beside, len(squares)) + 1]
        squares = kept[: kept.index(square) + 1] if square in kept else (*kept, square)
    return _route_over(board, squares)


def route_dragged(board: Board, trail: Route) -> Route:
    """Return the shortest route that crosses the same fences and hazards as a pointer's trail.

    A trail through a wall or a closed door is no way to go, so it gives the shortest way round.
    """
    start = trail.squares[0]
    shortest = route_between(board, start, trail.end)
    if start == trail.end or set(trail.barriers) - {"fence"}:
        return shortest

    def crossed(route: Route) -> tuple[object, ...]:
        zones = [e for e in board.zones if e.hazard and any(map(e.has, route.squares))]
        return route.barriers, zones

    straight = _route_over(board, straight_line(start, trail.end))
    return next(each for each in (shortest, straight, trail) if crossed(each) == crossed(trail))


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
