"""Giving an encounter a board, and changing it while it is prepared."""

from collections.abc import Callable

from keeper.brightline.board.fog import lifted_by_sight
from keeper.brightline.board.tokens import with_arrivals_placed
from keeper.brightline.model.board import Board, Fog, Square
from keeper.brightline.model.encounter import Combatant, Encounter, Hazard
from keeper.core.errors import KeeperError
from keeper.core.words import counted, listed

MOST_HAZARDS = 100


def _unplaced(combatant: Combatant) -> Combatant:
    return combatant.but(square=None, prepared_square=None, off_board=False, gone=0)


def _settled(encounter: Encounter) -> Encounter:
    """Return the encounter with its arrivals placed, and its fog true to what they see.

    Until it has begun, nobody remembers what they saw before a wall was drawn.
    """
    if encounter.fog and not encounter.has_begun:
        encounter = encounter.but(fog=Fog(rows=encounter.fog.prepared_rows))
    return lifted_by_sight(with_arrivals_placed(encounter))


def with_new_board(encounter: Encounter, board: Board | None, *, fog: bool = False) -> Encounter:
    """Return the encounter with another board or none, and no token left from the old one."""
    combatants = [_unplaced(each) for each in encounter.combatants]
    covered = Fog() if fog and board else None
    return _settled(encounter.but(board=board, fog=covered, combatants=combatants))


def with_board_edited(encounter: Encounter, edit: Callable[[Board], Board]) -> Encounter:
    """Return the encounter with an edit of its board. Raise KeeperError if it has none."""
    if encounter.board is None:
        raise KeeperError("This encounter has no board.")
    board = edit(encounter.board)
    return encounter if board == encounter.board else _settled(encounter.but(board=board))


def with_party_start(encounter: Encounter, square: Square) -> Encounter:
    """Return the encounter with its party start there. Until it has begun, the heroes go too."""
    if encounter.board and encounter.board.party_start != square and not encounter.has_begun:
        combatants = [
            _unplaced(each) if each.is_hero and not each.off_board else each
            for each in encounter.combatants
        ]
        encounter = encounter.but(combatants=combatants)
    return with_board_edited(encounter, lambda board: board.but(party_start=square))


def with_fog(encounter: Encounter, is_on: bool) -> Encounter:
    """Return the encounter with fog over all that the heroes can't see, or with no fog."""
    return lifted_by_sight(encounter.but(fog=(encounter.fog or Fog()) if is_on else None))


def with_new_hazard(encounter: Encounter, hazard: Hazard) -> Encounter:
    """Return the encounter with a hazard for a zone to name. Raise KeeperError if it can't be."""
    if any(each.name == hazard.name for each in encounter.hazards):
        raise KeeperError(f"There is a hazard called {hazard.name} already.")
    if len(encounter.hazards) >= MOST_HAZARDS:
        raise KeeperError(f"An encounter has room for {MOST_HAZARDS} hazards.")
    return encounter.but(hazards=(*encounter.hazards, hazard))


def board_summary(board: Board) -> str:
    """Describe a board, such as "30 by 20 squares, a picture, 12 walls and 1 door"."""
    drawn = {"wall": board.walls, "fence": board.fences, "door": board.doors, "zone": board.zones}
    parts = [f"{board.columns} by {board.rows} squares"]
    if board.picture:
        parts.append("a picture")
    return listed([*parts, *(counted(len(each), noun) for noun, each in drawn.items() if each)])
