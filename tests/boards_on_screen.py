"""A small board for the tests that drive the window."""

from keeper.brightline.board.fog import lifted_by_sight
from keeper.brightline.model.board import Board, Fog

DOOR = (6.0, 3.5)
TWO_ROOMS = Board(
    columns=16,
    rows=8,
    walls=["6,0 6,3", "6,4 6,8"],
    doors=[{"line": "6,3 6,4"}],
    zones=[{"name": "Vault", "corner": (12, 0), "columns": 4, "rows": 2}],
)


def on_two_rooms(encounter):
    """Heroes stand down column B and the rest down column J, with a shut door and fog between."""
    heroes = [each for each in encounter.combatants if each.is_hero]
    others = [each for each in encounter.combatants if not each.is_hero]
    squares = {each.key: (1, 1 + at) for at, each in enumerate(heroes)}
    squares |= {each.key: (9, 1 + at) for at, each in enumerate(others)}
    placed = [each.but(square=squares[each.key]) for each in encounter.combatants]
    return lifted_by_sight(encounter.but(board=TWO_ROOMS, fog=Fog(), combatants=placed))
