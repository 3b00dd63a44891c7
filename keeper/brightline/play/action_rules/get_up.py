"""Getting up from Prone, which takes a move."""

from collections.abc import Iterator

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import GetUp
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Obstacle, Offer, cannot_act
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene


def _get_up_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to get up, if the fighter is Prone."""
    if not fighter.status.holds("prone"):
        return
    obstacle = cannot_act(fighter)
    if obstacle is None and "immobile" in fighter.conditions:
        obstacle = Obstacle(f"{fighter.name} is Immobile, and can't move.")
    yield Offer(
        GetUp(actor=fighter.key),
        group="recovery",
        verb="Get up",
        label="Get up",
        about="Ends Prone",
        ends="prone",
        cost=("move",),
        obstacle=obstacle,
    )


def _get_up(play: Progress, action: GetUp) -> None:
    """End the actor's Prone, and record that."""
    who = play.get(action.actor).participant
    play.tell(ActionTaken(who, "Get up", story=f"{who.name} gets up"))
    play.change_status(action.actor, lambda status: status.losing("prone"))


RULES = ActionRules(GetUp, _get_up, _get_up_offers)
