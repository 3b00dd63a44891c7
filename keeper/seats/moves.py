"""Which tokens a seat can move, and the way that one takes over the squares that are lifted."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from keeper.brightline.board.layout import layout_of
from keeper.brightline.board.squares import are_next_to
from keeper.brightline.model.board import Board, Square
from keeper.brightline.play.movement import feet, move_of
from keeper.brightline.play.one_action import move_left, move_too_many
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.token_moves import Route
from keeper.core.errors import KeeperError
from keeper.seats.offers import refusal_of, why_not_their_turn
from keeper.seats.seen_table import SeenTable, is_played_by, opaque_id
from keeper.seats.view import Mover

NO_WAY = "There is no way there that you can see. Ask the GM about doors and fences."

_FAR_IN_SQUARES = 100


def _how_far(scene: Scene, key: int) -> str:
    """Return what is left of a move, with no figure if that would cross the board and more."""
    left, board = move_left(scene, key), scene.board
    is_vast = board and left > max(board.columns + board.rows, _FAR_IN_SQUARES)
    return "Can cross the whole board" if is_vast else f"{feet(left)} left"


def why_no_move(scene: Scene, key: int) -> str:
    """Return why a fighter's turn has no move left for their token, or ""."""
    return refusal_of(move_too_many(scene, key))


def movers(table: SeenTable, key: int) -> dict[int, Mover]:
    """Return, by key, the tokens that the seat of the hero with that key can move now."""
    scene = table.scene_for(key)
    found = {}
    for each in scene.fighters:
        if not (is_played_by(each, key) and each.side and each.key in scene.squares):
            continue
        token, square = table.targets[each.key].token, scene.squares[each.key]
        if token is None or why_not_their_turn(scene, each.key) or not move_of(each).value:
            continue
        if why_no_move(scene, each.key):
            continue
        detail = _how_far(scene, each.key) if scene.round else ""
        mover_id = opaque_id(table.id_of(each.key), square)
        found[each.key] = Mover(mover_id, each.name, square, token, detail)
    return found


def _way_over_lifted(table: SeenTable, start: Square, end: Square) -> Sequence[Square] | None:
    """Return a shortest way on the players' board that stays out of the fog, if there is one."""
    board = table.scene.board
    assert board
    obstacles = layout_of(board).to_steps
    came_from = {start: start}
    ring = [start]
    while ring and end not in came_from:
        # Of equal ways, the straightest is the one that a player expects.
        ring.sort(key=lambda each: dist(start, each) + dist(each, end))
        further = []
        for here in ring:
            for step in obstacles.steps_from(here):
                if step not in came_from and table.is_lifted(step):
                    came_from[step] = here
                    further.append(step)
        ring = further
    if end not in came_from:
        return None
    way = [end]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return way[::-1]


def route_for(table: SeenTable, key: int, end: Square, real: Scene) -> Route:
    """Return the way that a token takes to a square. Raise KeeperError if it has none."""
    scene = table.scene
    start = scene.squares[key]
    for each in scene.fighters:
        if scene.squares.get(each.key) == end and not each.is_down:
            raise KeeperError(f"{each.name} is there already.")
    way = _way_over_lifted(table, start, end) if table.is_lifted(end) else None
    if way is None or not _is_open(real.board, way):
        raise KeeperError(NO_WAY)
    return Route(tuple(way))


def _is_open(board: Board | None, way: Sequence[Square]) -> bool:
    return board is not None and all(are_next_to(board, *step) for step in pairwise(way))
