"""A turn has one standard action, and a Rattled or Compelled turn has one action of any kind.

The engine notes both, and stops nothing: the GM can always act. A seat is held to the first.
"""

from keeper.brightline.model.status import ACTION
from keeper.brightline.model.traits import rulebook
from keeper.brightline.play.events import SecondAction
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.movement import has_the_turn
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene


def limiting_condition(fighter: Fighter) -> str:
    """Return the name of a condition that leaves the fighter one action a turn, or "" for none."""
    rules = rulebook().conditions
    return next((rules[each].name for each in fighter.conditions if rules[each].one_action), "")


def count_action(play: Progress, offer: Offer) -> None:
    """Count an action of someone who has only one, and record an event if it is one too many."""
    fighter = play.get(offer.action.actor)
    costs = [each for each in offer.cost if each in ("standard", "move")]
    if not costs:
        return
    is_second = fighter.status.times_used(ACTION) > 0
    if is_second or (len(costs) > 1 and not offer.takes_whole_turn):
        play.tell(SecondAction(fighter.participant, limiting_condition(fighter)))
    if not is_second:
        play.change_status(fighter.key, lambda status: status.using(ACTION, per="turn"))


def has_acted(scene: Scene, key: int) -> bool:
    """Return whether it is a hero's or a helper's turn, and they have taken its standard action."""
    return key in scene.acted and has_the_turn(scene, key)


def is_second_standard_action(scene: Scene, offer: Offer) -> bool:
    """Return whether an offer takes a standard action that its user has taken in this turn."""
    return "standard" in offer.cost and has_acted(scene, offer.action.actor)


def has_one_standard_action(scene: Scene, fighter: Fighter) -> bool:
    """Return whether a standard action would be noted: a hero's or a helper's, in their turn."""
    if scene.is_forecast or not (fighter.is_hero or fighter.helper):
        return False
    return has_the_turn(scene, fighter.key)


def note_standard_action(play: Progress, offer: Offer) -> None:
    """Note that an offer's user has acted, if it takes their standard action."""
    if "standard" in offer.cost:
        play.scene = play.scene._replace(acted=play.scene.acted | {offer.action.actor})
