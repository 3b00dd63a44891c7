"""Dismissing a helper."""

from collections.abc import Iterator

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import Dismiss
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene


def _dismiss_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to be dismissed, if the fighter is a helper."""
    if fighter.helper:
        yield Offer(
            Dismiss(actor=fighter.key),
            group="helper",
            verb="Dismiss",
            label="Dismiss",
            about="They leave the scene",
            seldom=True,
            happens_to_them=True,
        )


def _dismiss(play: Progress, action: Dismiss) -> None:
    """Take the actor, who is a helper, out of the scene."""
    play.remove([action.actor])


RULES = ActionRules(Dismiss, _dismiss, _dismiss_offers)
