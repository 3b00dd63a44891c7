"""The board in words: who is where and next to whom, its doors, and how far a move goes."""

from collections.abc import Collection

from keeper.brightline.board.fog import unseen_keys
from keeper.brightline.board.squares import are_next_to, distance, square_name
from keeper.brightline.model.board import FEET_A_SQUARE, Board, Door, Segment, Square, Zone
from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.movement import feet, move_of, squares_gone
from keeper.brightline.play.one_action import move_left
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.token_moves import Route
from keeper.core.words import dotted, first_of, listed

MOST_NAMED = 8
MOST_DOORS_NAMED = 60


def place_name(board: Board, square: Square) -> str:
    """Return a square's name with its zones, such as "F7, in Patrol yard"."""
    zones = listed(dict.fromkeys(each.name for each in reversed(board.zones) if each.has(square)))
    return f"{square_name(square)}, in {zones}" if zones else square_name(square)


def hazard_words(zone: Zone) -> str:
    """Return a zone's hazard and its trigger, such as "Acid, on entering", or "" with none."""
    moment = "entering" if zone.when == "enter" else "ending a turn there"
    return f"{zone.hazard}, on {moment}" if zone.hazard else ""


def door_square(board: Board, door: Door) -> Square | None:
    """Return a square that a door is on or beside, or None if it is off the board."""
    across, down = Segment.of(door.line).middle
    if not (0 <= across <= board.columns and 0 <= down <= board.rows):
        return None
    return board.nearest((int(across), int(down)))


def whereabouts(encounter: Encounter, who: Combatant) -> str:
    """Return where someone is, such as "F7, in Patrol yard, next to Hex"."""
    board, square = encounter.board, who.square
    if board is None or square is None:
        return "not on the board"
    near = [
        each.name
        for each in encounter.combatants
        if each.square and each.key != who.key and distance(square, each.square) <= 1
        if are_next_to(board, square, each.square)
    ]
    place = place_name(board, square)
    return f"{place}, next to {listed(first_of(near, MOST_NAMED))}" if near else place


def _token_line(encounter: Encounter, who: Combatant, unseen: Collection[int]) -> tuple[str, str]:
    words = whereabouts(encounter, who)
    if who.hidden:
        return who.name, f"{words}. Hidden."
    if who.key in unseen:
        return who.name, f"{words}. The players can't see them."
    return who.name, f"{words}."


def _door_lines(board: Board) -> list[tuple[str, str]]:
    """Return a line for the open doors, one for the shut and one for the locked."""
    lines = []
    for state in ("open", "shut", "locked"):
        squares = (door_square(board, each) for each in board.doors if each.state == state)
        if names := [square_name(each) for each in squares if each]:
            places = listed(first_of(names, MOST_DOORS_NAMED))
            lines.append((f"{state.capitalize()} doors", f"by {places}."))
    return lines


def board_lines(encounter: Encounter) -> list[tuple[str, str]]:
    """Return a name and its words for each token, for the doors and the zones, and for the size.

    For the players' version, pass an encounter from which the secrets have been removed.
    """
    board = encounter.board
    if board is None:
        return []
    unseen = unseen_keys(encounter)
    lines = [_token_line(encounter, each, unseen) for each in encounter.combatants if each.square]
    if absent := [each.name for each in encounter.combatants if not each.square]:
        lines.append(("Not on the board", f"{listed(absent)}."))
    lines += _door_lines(board)
    for zone in board.zones:
        last = board.nearest((zone.corner[0] + zone.columns - 1, zone.corner[1] + zone.rows - 1))
        corners = dict.fromkeys(map(square_name, (zone.corner, last)))
        hazard = f" Hazard: {hazard_words(zone)}." if zone.hazard else ""
        lines.append((zone.name, f"{' to '.join(corners)}.{hazard}"))
    far_corner = square_name((board.columns - 1, board.rows - 1))
    size = f"{board.columns} by {board.rows}, from A1 at the top left to {far_corner}."
    return [*lines, ("Squares", size)]


def square_words(encounter: Encounter, square: Square) -> str:
    """Return all that is on one square, as a screen reader says it."""
    board = encounter.board
    if board is None:
        return ""
    here = [each.name for each in encounter.combatants if each.square == square]
    doors = [f"{e.state} door" for e in board.doors if door_square(board, e) == square]
    in_fog = encounter.fog is not None and not encounter.fog.is_lifted(square)
    return ", ".join([place_name(board, square), *here, *doors, *(["in fog"] if in_fog else [])])


def _in_the_way(route: Route) -> str:
    """Return words such as "a fence is in the way", or "" for a clear route."""
    names = listed(f"a {each}" for each in route.barriers)
    return f"{names} {'is' if len(route.barriers) == 1 else 'are'} in the way" if names else ""


def move_words(scene: Scene, key: int, route: Route) -> tuple[str, bool]:
    """Return how far a route takes someone, such as "20 of 30 ft", and whether that is amiss.

    It counts what they have gone already in this turn.
    """
    gone, move = squares_gone(scene, key) + route.steps, move_of(scene.get(key)).value
    block = scene.get(key).character
    further = ""
    if isinstance(block, Villain) and gone > move and route.steps <= move_left(scene, key, 2):
        further = next((f"with {e.name}" for e in block.attacks if e.includes_move), "")
    is_too_far = gone > move and not further
    words = dotted(
        f"{gone * FEET_A_SQUARE:,} of {feet(2 * move if further else move)} {further}".strip(),
        "too far" if is_too_far else "",
        _in_the_way(route),
    )
    return words, is_too_far or route.is_blocked


def measure_words(route: Route) -> str:
    """Return how far apart a route's ends are, and how far it is on foot if that is further."""
    straight = distance(route.squares[0], route.end)
    return dotted(
        feet(straight),
        f"{feet(route.steps)} on foot" if route.steps > straight else "",
        _in_the_way(route),
    )
