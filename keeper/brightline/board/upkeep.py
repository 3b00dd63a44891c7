"""Keeping an encounter's tokens and fog true after any edit, and putting them back for Reset."""

from keeper.brightline.board.fog import (
    lifted_by_sight,
    lifted_from,
    lookouts,
    seen_from_any,
    with_lifted_mask,
)
from keeper.brightline.board.masks import as_fog_rows, lifted_in
from keeper.brightline.board.tokens import free_square_near, placed_near, with_arrivals_placed
from keeper.brightline.model.board import Board, Fog
from keeper.brightline.model.encounter import Combatant, Encounter


def without_token(combatant: Combatant) -> Combatant:
    """Return someone as they are before they have been on any board."""
    return combatant.but(square=None, prepared_square=None, off_board=False, gone=0)


def with_everyone_placed(encounter: Encounter) -> Encounter:
    """Return the encounter with its arrivals on the board, and no token beyond the board's edge.

    Fog that nothing has touched, as in a file typed by hand, is lifted from where the heroes stand.
    """
    board = encounter.board
    if board is None:
        return encounter
    for each in encounter.combatants:
        if each.square and not board.has(each.square):
            free = free_square_near(encounter, each.square)
            encounter = encounter.replacing(each.but(square=free))
    placed = with_arrivals_placed(encounter)
    return lifted_by_sight(placed) if encounter.fog and not encounter.fog.rows else placed


def _with_copies_placed(before: Encounter, after: Encounter) -> Encounter:
    """Return `after` with each new villain beside one of the same name who has a token."""
    known = {each.key for each in before.combatants}
    for each in after.combatants:
        if each.key in known or each.is_hero or each.helper or each.off_board:
            continue
        alike = (e for e in before.combatants if e.character.name == each.character.name)
        if square := next((e.square for e in alike if e.square), None):
            after = placed_near(after, [each.key], square)
    return after


def _without_tokens_at_start(before: Encounter, after: Encounter) -> Encounter:
    """Return `after` without the tokens of the heroes who stood where they arrived in `before`."""
    unplaced = [e.but(square=None) if e.is_hero else e for e in before.combatants]
    arrived = with_arrivals_placed(before.but(combatants=unplaced, fog=None))
    at_start = {each.square for each in arrived.heroes if each.square}
    waiting = {each.key for each in before.heroes if each.square in at_start}
    return after.but(
        combatants=[without_token(e) if e.key in waiting else e for e in after.combatants]
    )


def _is_redrawn(was: Board, now: Board) -> bool:
    """Return whether a board's size, walls, places of doors or party start have changed."""

    def drawn(board: Board) -> tuple[object, ...]:
        doors = [(each.line, each.see_through) for each in board.doors]
        return board.columns, board.rows, board.walls, doors, board.party_start

    return was is not now and drawn(was) != drawn(now)


def _with_fog_redrawn(before: Encounter, after: Encounter) -> Encounter:
    """Return an encounter whose board was redrawn with its fog fitted to what is now in sight.

    While the heroes have explored nothing, a new wall covers what it hides again, so that a board
    can be drawn with the party already on it. What the GM has covered by hand stays covered.
    """
    was, now = before.board, after.board
    assert was and now and before.fog and after.fog
    saw = seen_from_any(was, lookouts(before).values())
    had_lifted = lifted_in(was, before.fog.rows)
    explored = had_lifted & ~saw & ~lifted_in(was, before.fog.prepared_rows)
    # As rows, because the board's size may have changed.
    covered_by_hand = lifted_in(now, as_fog_rows(was, saw & ~had_lifted))
    lifted = lifted_in(now, after.fog.rows)
    if not (explored or before.has_begun):
        lifted &= lifted_in(now, after.fog.prepared_rows)
    sees = seen_from_any(now, lookouts(after).values())
    return with_lifted_mask(after, lifted | (sees & ~covered_by_hand))


def _with_fog_lifted(before: Encounter, after: Encounter) -> Encounter:
    """Return `after` with its fog lifted by whatever the edit has let the heroes see."""
    was, now = before.board, after.board
    if now is None or after.fog is None:
        return after
    if was is None or before.fog is None:
        # Fog that comes partly lifted is the GM's covering by hand.
        return after if was and after.fog.rows else lifted_by_sight(after)
    if _is_redrawn(was, now):
        return _with_fog_redrawn(before, after)
    if was is not now and was.doors != now.doors:
        return lifted_by_sight(after)
    new_views = lookouts(after).items() - lookouts(before).items()
    return lifted_from(after, [square for _, square in new_views]) if new_views else after


def kept_true(before: Encounter, after: Encounter) -> Encounter:
    """Return an edited encounter with its tokens and fog brought into line with the edit.

    Whoever has arrived gets a token, and fog lifts from what has come into sight. Until the
    encounter has begun, the heroes at the party start go where it goes. With the board go its
    tokens and fog.
    """
    was, now = before.board, after.board
    if now is None:
        if was is None:
            return after
        return after.but(fog=None, combatants=[without_token(e) for e in after.combatants])
    if was and now.party_start not in (None, was.party_start) and not after.has_begun:
        after = _without_tokens_at_start(before, after)
    placed = with_everyone_placed(_with_copies_placed(before, after))
    return _with_fog_lifted(before, placed)


def _token_as_prepared(combatant: Combatant, board: Board) -> Combatant:
    """Return someone on the square that was prepared for them. A hero's is any party start."""
    if combatant.is_hero and board.party_start and (combatant.square or combatant.prepared_square):
        return without_token(combatant)
    if combatant.prepared_square is None:
        return combatant.but(gone=0)
    return without_token(combatant).but(square=combatant.prepared_square)


def with_board_as_prepared(encounter: Encounter) -> Encounter:
    """Return the encounter with its tokens, doors and fog as the GM prepared them.

    Any heroes who are in it then lift the fog from where they stand.
    """
    board, fog = encounter.board, encounter.fog
    if board is None:
        return encounter
    if any(each.prepared for each in board.doors):
        doors = [e.but(state=e.prepared or e.state, prepared=None) for e in board.doors]
        board = board.but(doors=doors)
    prepared = encounter.but(
        board=board,
        fog=Fog(rows=fog.prepared_rows) if fog else None,
        combatants=[_token_as_prepared(each, board) for each in encounter.combatants],
    )
    return lifted_by_sight(with_everyone_placed(prepared))
