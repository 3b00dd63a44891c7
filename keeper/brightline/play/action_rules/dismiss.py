"""Dismissing a helper."""

from collections.abc import Iterator

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import Dismiss
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene


def _dismiss_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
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
    play.remove([action.actor])


RULES = ActionRules(Dismiss, _dismiss, _dismiss_offers)
