"""Fog: what the heroes' sight lifts, what the GM reveals or covers, and whom it keeps unseen."""

from collections.abc import Iterable

from keeper.brightline.board.masks import Mask, as_fog_rows, has_square, lifted_in, mask_of
from keeper.brightline.board.sight import view_from
from keeper.brightline.model.board import Board, Fog, Square
from keeper.brightline.model.encounter import Combatant, Encounter


def _is_with_heroes(combatant: Combatant) -> bool:
    """Return whether someone is on the heroes' side for good. Being Compelled changes nothing."""
    if combatant.side:
        return combatant.side == "heroes"
    return combatant.is_hero or bool(combatant.helper and not combatant.helper.for_villains)


def _sees_for_players(combatant: Combatant) -> bool:
    """Return whether someone is a hero, or a hero's helper with eyes, who is up and on show."""
    has_eyes = combatant.is_hero or bool(combatant.helper and not combatant.helper.is_object)
    if not (has_eyes and _is_with_heroes(combatant)):
        return False
    return not (combatant.hidden or combatant.status.holds("down"))


def lookouts(encounter: Encounter) -> dict[int, Square]:
    """Return the squares of those who see for the players, by their keys."""
    return {e.key: e.square for e in encounter.combatants if e.square and _sees_for_players(e)}


def seen_from_any(board: Board, squares: Iterable[Square]) -> Mask:
    """Return the mask of what can be seen from any of those squares."""
    seen = 0
    for square in squares:
        seen |= view_from(board, square)
    return seen


def with_lifted_mask(encounter: Encounter, lifted: Mask) -> Encounter:
    """Return the encounter with just those squares lifted, remembering how its fog was prepared."""
    board, fog = encounter.board, encounter.fog
    if board is None or fog is None or lifted == lifted_in(board, fog.rows):
        return encounter
    rows = as_fog_rows(board, lifted)
    prepared = None if rows == fog.prepared_rows else fog.prepared_rows
    return encounter.but(fog=Fog(rows=rows, prepared=prepared))


def lifted_from(encounter: Encounter, squares: Iterable[Square]) -> Encounter:
    """Return the encounter with its fog lifted from all that can be seen from those squares."""
    board, fog = encounter.board, encounter.fog
    if board is None or fog is None:
        return encounter
    return with_lifted_mask(encounter, lifted_in(board, fog.rows) | seen_from_any(board, squares))


def lifted_by_sight(encounter: Encounter) -> Encounter:
    """Return the encounter with its fog lifted from all that the heroes can see now."""
    return lifted_from(encounter, lookouts(encounter).values())


def with_squares(encounter: Encounter, squares: Iterable[Square], *, lifted: bool) -> Encounter:
    """Return the encounter with those squares revealed or covered by hand.

    Covering some of a board that has no fog gives it fog just there. Until the encounter has begun,
    this is also how the fog is prepared.
    """
    board = encounter.board
    if board is None or (encounter.fog is None and lifted):
        return encounter
    fog = encounter.fog or Fog(rows=as_fog_rows(board, (1 << board.columns * board.rows) - 1))
    chosen = mask_of(board.columns, board.rows, squares)

    def changed(rows: tuple[str, ...]) -> tuple[str, ...]:
        was = lifted_in(board, rows)
        now = was | chosen if lifted else was & ~chosen
        return rows if now == was else as_fog_rows(board, now)

    rows = changed(fog.rows)
    prepared = fog.prepared_rows if encounter.has_begun else changed(fog.prepared_rows)
    return encounter.but(fog=Fog(rows=rows, prepared=None if prepared == rows else prepared))


def unseen_keys(encounter: Encounter) -> frozenset[int]:
    """Return the keys of those whose token the fog keeps from the players now.

    That is anyone not on the heroes' side whose square is covered, or whom no hero sees. If no hero
    has a token, as with miniatures, it is enough that the square is lifted.
    """
    board, fog = encounter.board, encounter.fog
    if board is None or fog is None:
        return frozenset()
    tokens = [(e, e.square) for e in encounter.combatants if e.square and board.has(e.square)]
    shown = lifted_in(board, fog.rows)
    if any(each.is_hero for each, _ in tokens):
        shown &= seen_from_any(board, lookouts(encounter).values())
    return frozenset(
        each.key
        for each, square in tokens
        if not (_is_with_heroes(each) or has_square(board, shown, square))
    )
