"""Giving an encounter a board, and changing it. `upkeep.py` then sees to its tokens and fog."""

from collections.abc import Callable

from keeper.brightline.board.drawing import with_zone
from keeper.brightline.board.upkeep import without_token
from keeper.brightline.model.board import Board, Fog
from keeper.brightline.model.encounter import MOST_HAZARDS, Encounter, Hazard
from keeper.core.errors import KeeperError
from keeper.core.words import counted, listed


def with_new_board(encounter: Encounter, board: Board, *, fog: bool = False) -> Encounter:
    """Return the encounter with that board, and no token left from any old one."""
    combatants = [without_token(each) for each in encounter.combatants]
    return encounter.but(board=board, fog=Fog() if fog else None, combatants=combatants)


def with_board_edited(encounter: Encounter, edit: Callable[[Board], Board]) -> Encounter:
    """Return the encounter with an edit of its board. Raise KeeperError if it has none."""
    if encounter.board is None:
        raise KeeperError("This encounter has no board.")
    return encounter.but(board=edit(encounter.board))


def why_no_hazard(encounter: Encounter, name: str) -> str:
    """Return why a zone can't be given a new hazard of that name, or "" if it can."""
    if len(encounter.hazards) >= MOST_HAZARDS:
        return f"An encounter has room for {MOST_HAZARDS} hazards."
    if any(each.name == name for each in encounter.hazards):
        return f"There is a hazard called {name} already."
    return ""


def with_new_hazard(encounter: Encounter, place: int, hazard: Hazard) -> Encounter:
    """Return the encounter with another hazard, which the zone at that place holds."""
    if why_not := why_no_hazard(encounter, hazard.name):
        raise KeeperError(why_not)
    encounter = encounter.but(hazards=(*encounter.hazards, hazard))
    return with_board_edited(
        encounter, lambda board: with_zone(board, place, board.zones[place].but(hazard=hazard.name))
    )


def board_summary(board: Board) -> str:
    """Describe a board, such as "30 by 20 squares, a picture, 12 walls and 1 door"."""
    drawn = {"wall": board.walls, "fence": board.fences, "door": board.doors, "zone": board.zones}
    parts = [f"{board.columns} by {board.rows} squares"]
    if board.picture:
        parts.append("a picture")
    return listed([*parts, *(counted(len(each), noun) for noun, each in drawn.items() if each)])
