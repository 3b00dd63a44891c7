"""Spending Shine to shake off Rattled or Reeling."""

from collections.abc import Iterator

from keeper.brightline.model.traits import condition_names
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import ShakeOff
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene

SHAKEABLE = ("reeling", "rattled")


def _shake_off_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to spend Shine on each of Reeling and Rattled that a hero has."""
    for condition in SHAKEABLE:
        if fighter.is_hero and fighter.status.holds(condition):
            label = f"Spend Shine to shake off {condition_names([condition])}"
            obstacle = None if fighter.status.shine else impossible("No Shine left")
            action = ShakeOff(actor=fighter.key, condition=condition)
            verb = "Shake off for 1 Shine"
            yield Offer(action, "recovery", verb, label, obstacle=obstacle, ends=condition)


def _shake_off(play: Progress, action: ShakeOff) -> None:
    """Spend 1 Shine to end the actor's Rattled or Reeling."""
    play.change_status(action.actor, lambda status: status.losing(action.condition).more_shine(-1))


RULES = ActionRules(ShakeOff, _shake_off, _shake_off_offers)
