"""A turn has a move and a standard action. A Rattled or Compelled turn has only one of them.

Moving on a board is the move, and so is getting up or Sure Aim. The engine notes one too many, and
stops nothing: the GM can always act. A seat is held to what is left.
"""

from keeper.brightline.model.status import ACTION, MOVE
from keeper.brightline.model.traits import rulebook
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.aiming import edges_taken
from keeper.brightline.play.events import SecondAction
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.movement import has_the_turn, move_of, squares_gone
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene


def limiting_condition(fighter: Fighter) -> str:
    """Return the name of a condition that leaves the fighter one action a turn, or "" for none."""
    rules = rulebook().conditions
    return next((rules[each].name for each in fighter.conditions if rules[each].one_action), "")


def _costs(fighter: Fighter, offer: Offer, action: BaseAction) -> list[str]:
    """Return each standard action and move that an offer takes, with the choices of `action`."""
    costs: list[str] = [each for each in offer.cost if each in ("standard", "move")]
    if isinstance(action, MakeAttack) and action.options.edges:
        taken = edges_taken(fighter, fighter.attacks[action.attack], action.options)
        costs += ["move" for _, edge, _ in taken if edge.takes_move]
    return costs


def _has_moved(scene: Scene, fighter: Fighter) -> bool:
    return bool(squares_gone(scene, fighter.key) or fighter.status.times_used(MOVE))


def has_used_only_action(scene: Scene, fighter: Fighter) -> bool:
    """Return whether a fighter has one action a turn, and has moved or done something else."""
    if not limiting_condition(fighter):
        return False
    return fighter.status.times_used(ACTION) > 0 or _has_moved(scene, fighter)


def one_too_many(scene: Scene, offer: Offer, action: BaseAction) -> SecondAction | None:
    """Return the note on an action that is a second move, or a second where one is allowed."""
    fighter = scene.get(action.actor)
    if not (costs := _costs(fighter, offer, action)):
        return None
    if condition := limiting_condition(fighter):
        is_two = len(costs) > 1 and not offer.takes_whole_turn
        is_extra = is_two or has_used_only_action(scene, fighter)
    else:
        is_extra = "move" in costs and _has_moved(scene, fighter)
    return SecondAction(fighter.participant, condition) if is_extra else None


def move_too_many(scene: Scene, key: int) -> SecondAction | None:
    """Return the note on moving that fighter's token now, if their turn has no move left for it."""
    fighter = scene.get(key)
    condition, status = limiting_condition(fighter), fighter.status
    is_spent = status.times_used(MOVE) or (condition and status.times_used(ACTION))
    if is_spent and has_the_turn(scene, key):
        return SecondAction(fighter.participant, condition)
    return None


def move_left(scene: Scene, key: int, moves: int = 1) -> int:
    """Return how many squares of a fighter's move are left.

    `moves` is 2 before an attack that includes a move of its own. The turn's move doesn't count if
    it is spent, or if that attack would be their only action.
    """
    if move_too_many(scene, key) or (moves > 1 and limiting_condition(scene.get(key))):
        moves -= 1
    return max(0, moves * move_of(scene.get(key)).value - squares_gone(scene, key))


def is_counted(scene: Scene, fighter: Fighter) -> bool:
    """Return whether anything that a fighter does now could count against their turn."""
    return bool(limiting_condition(fighter)) or _is_their_turn_in_play(scene, fighter.key)


def _is_their_turn_in_play(scene: Scene, key: int) -> bool:
    return not scene.is_forecast and has_the_turn(scene, key)


def count_action(play: Progress, offer: Offer, action: BaseAction) -> None:
    """Count an action against its actor's turn, and record an event if it is one too many."""
    fighter = play.get(action.actor)
    key, costs = fighter.key, _costs(fighter, offer, action)
    if extra := one_too_many(play.scene, offer, action):
        play.tell(extra)
    if costs and limiting_condition(fighter) and not fighter.status.times_used(ACTION):
        play.change_status(key, lambda status: status.using(ACTION, per="turn"))
    if not _is_their_turn_in_play(play.scene, key):
        return
    if "move" in costs and not fighter.status.times_used(MOVE):
        play.change_status(key, lambda status: status.using(MOVE, per="turn"))
    if "standard" in costs and (fighter.is_hero or fighter.helper):
        play.scene = play.scene._replace(acted=play.scene.acted | {key})


def has_acted(scene: Scene, key: int) -> bool:
    """Return whether it is a hero's or a helper's turn, and they have taken its standard action."""
    return key in scene.acted and has_the_turn(scene, key)


def is_second_standard_action(scene: Scene, offer: Offer) -> bool:
    """Return whether an offer takes a standard action that its user has taken in this turn."""
    return "standard" in offer.cost and has_acted(scene, offer.action.actor)
