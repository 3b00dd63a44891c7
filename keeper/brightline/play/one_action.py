"""A Rattled or Compelled turn has one action. Keeper notes a second, and stops nothing."""

from keeper.brightline.model.status import ACTION
from keeper.brightline.model.traits import rulebook
from keeper.brightline.play.events import SecondAction
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress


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
    has_acted = fighter.status.times_used(ACTION) > 0
    if has_acted or (len(costs) > 1 and not offer.takes_whole_turn):
        play.tell(SecondAction(fighter.participant, limiting_condition(fighter)))
    if not has_acted:
        play.change_status(fighter.key, lambda status: status.using(ACTION, per="turn"))
