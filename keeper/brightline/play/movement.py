"""How far someone can move in a turn, and how far they have gone. It never stops a token."""

from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.model.board import FEET_A_SQUARE
from keeper.brightline.model.encounter import FURTHEST_GONE, Encounter
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene, scene_of
from keeper.core.total import Term, Total

SQUARES_A_MOVE = 6


def feet(squares: int) -> str:
    """Return a number of squares as a length, such as "25 ft"."""
    return f"{squares * FEET_A_SQUARE:,} ft"


def _lengthening(power: BuiltPower) -> Term:
    """Return the squares that a power adds to a move, which for most is none."""
    added = power.rule.adds_to_move * power.rank
    if power.rule.doubles == "move":
        added += SQUARES_A_MOVE * (2**power.rank - 1)
    return Term(f"{power.name} at rank {power.rank}, adding", added)


def move_of(fighter: Fighter) -> Total:
    """Return a fighter's move in squares. Of their movement powers, only the best counts."""
    move = Total.of("a move of", SQUARES_A_MOVE)
    if added := [_lengthening(each) for each in fighter.powers_on]:
        move = move.plus(max(added, key=lambda each: each.amount))
    if "immobile" in fighter.conditions:
        return move.plus(Term("none while Immobile", -move.value, as_remark=True))
    if fighter.why_cannot_act:
        return move.plus(Term("none while they can't act", -move.value, as_remark=True))
    if "hindered" in fighter.conditions:
        return move.plus(Term("halved while Hindered", -(move.value // 2), as_remark=True))
    return move


def has_the_turn(scene: Scene, key: int) -> bool:
    """Return whether it is the turn of that fighter, or of their squad."""
    return scene.turn is not None and key in scene.squad_keys(scene.turn)


def squares_gone(scene: Scene, key: int) -> int:
    """Return how many squares a fighter has gone in this turn, which is 0 if it isn't theirs."""
    return scene.gone.get(key, 0) if has_the_turn(scene, key) else 0


def having_gone(encounter: Encounter, key: int, squares: int) -> Encounter:
    """Return the encounter with those squares added to how far someone has gone in their turn.

    A token that is moved at any other time has been pushed or put right, so that isn't counted.
    """
    if not (squares and has_the_turn(scene_of(encounter), key)):
        return encounter
    return encounter.changing(key, lambda e: e.but(gone=min(FURTHEST_GONE, e.gone + squares)))
