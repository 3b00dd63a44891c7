"""Moving and placing tokens, and opening doors."""

from collections.abc import Collection, Iterator
from itertools import product
from math import dist, floor

from keeper.brightline.board.drawing import doors_stacked_on
from keeper.brightline.board.fog import lifted_by_sight, lifted_from, lookouts, seen_from_any
from keeper.brightline.board.layout import layout_of
from keeper.brightline.board.masks import has_square
from keeper.brightline.model.board import Board, Door, DoorState, Segment, Square
from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.core.errors import KeeperError
from keeper.core.record import with_item

_LOOSEST_FIRST = ("open", "shut", "locked")


def _board_of(encounter: Encounter) -> Board:
    """Return an encounter's board. Raise KeeperError if it has none."""
    if encounter.board is None:
        raise KeeperError("This encounter has no board.")
    return encounter.board


def moved(encounter: Encounter, key: int, square: Square | None) -> Encounter:
    """Return the encounter with a token on a square, or taken off the board for None.

    A hero's move lifts the fog. Raise KeeperError if they have left, or there is no such square.
    """
    who = encounter.get(key)
    if square is not None and not _board_of(encounter).has(square):
        raise KeeperError("That square is off the board.")
    if square == who.square:
        return encounter
    prepared = (who.prepared_square or who.square) if encounter.has_begun else None
    encounter = encounter.replacing(
        who.but(
            square=square,
            prepared_square=None if prepared == square else prepared,
            off_board=square is None,
        )
    )
    return lifted_by_sight(encounter) if key in lookouts(encounter) else encounter


def _heroes_see(encounter: Encounter, door: Door) -> bool:
    """Return whether the heroes can see any square that the middle of a door is at."""
    board = _board_of(encounter)
    x, y = Segment.of(door.line).middle
    beside = product({floor(x - 0.4), floor(x + 0.4)}, {floor(y - 0.4), floor(y + 0.4)})
    seen = seen_from_any(board, lookouts(encounter).values())
    return any(has_square(board, seen, each) for each in beside)


def _prepared_state(encounter: Encounter, door: Door, state: DoorState) -> DoorState:
    """Return how a door counts as prepared, once it has been put in that state.

    Opening or unlocking it in the heroes' sight is play, even before the encounter has begun.
    """
    was = door.prepared or door.state
    if encounter.has_begun:
        return was
    if _heroes_see(encounter, door):
        return max(was, state, key=_LOOSEST_FIRST.index)
    return state


def with_door(encounter: Encounter, index: int, state: DoorState) -> Encounter:
    """Return the encounter with a door open, shut or locked, and the fog lifted by what is seen.

    Raise KeeperError if there is no such door.
    """
    board = _board_of(encounter)
    if not 0 <= index < len(board.doors):
        raise KeeperError("That door is no longer on the board.")
    doors = board.doors
    for place in doors_stacked_on(board, index):
        if (door := doors[place]).state != state:
            prepared = _prepared_state(encounter, door, state)
            door = door.but(state=state, prepared=None if prepared == state else prepared)
            doors = with_item(doors, place, door)
    if doors is board.doors:
        return encounter
    return lifted_by_sight(encounter.but(board=board.but(doors=doors)))


def _squares_round(board: Board, square: Square) -> Iterator[Square]:
    """Yield a square and those that can be walked to from it, the nearest first."""
    for ring in layout_of(board).to_steps.rings_round(square):
        yield from sorted(ring, key=lambda each: dist(each, square))


def free_square_near(encounter: Encounter, square: Square) -> Square:
    """Return the nearest square with no token that can be walked to from a square, or is that one.

    If there is none, return the square itself, to be shared. One off the board counts as the
    nearest on it. Raise KeeperError if there is no board.
    """
    board = _board_of(encounter)
    start = board.nearest(square)
    taken = {each.square for each in encounter.combatants}
    return next((each for each in _squares_round(board, start) if each not in taken), start)


def placed_near(encounter: Encounter, keys: Collection[int], square: Square) -> Encounter:
    """Return the encounter with a token near a square for each of those who has none.

    Raise KeeperError if there is no board.
    """
    placed = [each for each in encounter.combatants if each.key in keys and each.square is None]
    for each in placed:
        free = free_square_near(encounter, square)
        encounter = encounter.replacing(each.but(square=free, off_board=False))
    looking = lookouts(encounter)
    return lifted_from(encounter, [looking[each.key] for each in placed if each.key in looking])


def _arrival_square(encounter: Encounter, who: Combatant) -> Square | None:
    """Return where someone arrives by themselves: beside their maker, or at the party start."""
    if who.helper:
        return next((e.square for e in encounter.combatants if e.key == who.helper.by), None)
    return _board_of(encounter).party_start if who.is_hero else None


def with_arrivals_placed(encounter: Encounter) -> Encounter:
    """Return the encounter with a token for each hero and helper who has a place to arrive at.

    One whom the GM has taken off the board stays off.
    """
    if encounter.board is None:
        return encounter
    waiting = [each for each in encounter.combatants if not (each.square or each.off_board)]
    # A helper's key is higher than their maker's, so the maker is placed first.
    for each in sorted(waiting, key=lambda each: each.key):
        if square := _arrival_square(encounter, each):
            encounter = placed_near(encounter, [each.key], square)
    return encounter
