"""Shaking an Entranced ally, which takes a standard action."""

from collections.abc import Iterator

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import ShakeAlly
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Inputs, Obstacle, Offer, cannot_act, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene
from keeper.core.words import listed


def _shake_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to shake an ally, if one is Entranced.

    A hero's own sheet doesn't know how the others stand, so there it is always in the menu.
    """
    entranced = tuple(e.key for e in scene.allies_of(fighter) if e.status.holds("entranced"))
    is_own_sheet = scene.is_sheet_of(fighter)
    if entranced or is_own_sheet:
        yield Offer(
            ShakeAlly(actor=fighter.key),
            group="use",
            verb="Shake",
            label="Shake an Entranced ally",
            about="Ends Entranced",
            cost=("standard",),
            obstacle=cannot_act(fighter),
            inputs=Inputs(1, allies=True, among=None if is_own_sheet else entranced),
            seldom=not entranced,
        )


def _obstacle(scene: Scene, action: ShakeAlly) -> Obstacle | None:
    """Return an obstacle if the target is the actor, or isn't Entranced."""
    if action.actor in action.targets:
        return impossible("It takes an ally to shake them.")
    for target in map(scene.get, action.targets):
        if not target.status.holds("entranced"):
            return impossible(f"{target.name} isn't Entranced.")
    return None


def _shake(play: Progress, action: ShakeAlly) -> None:
    """End the target's Entranced, and record that."""
    targets = tuple(play.get(key).participant for key in action.targets)
    who = play.get(action.actor).participant
    story = f"{who.name} shakes {listed(each.name for each in targets)} out of being Entranced"
    play.tell(ActionTaken(who, "Shake", targets, story=story))
    for key in action.targets:
        play.change_status(key, lambda status: status.losing("entranced"))


RULES = ActionRules(ShakeAlly, _shake, _shake_offers, _obstacle)
