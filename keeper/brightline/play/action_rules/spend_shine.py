"""Spending Shine to add a detail to the scene, or to ask the GM for a nudge."""

from collections.abc import Iterator

from keeper.brightline.play.action_parts import ShinePurchase
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import SpendShine
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene

_PURCHASES: dict[ShinePurchase, str] = {
    "detail": "Add a detail to the scene",
    "nudge": "Ask the GM for a nudge",
}


def _spend_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield a hero's offers to spend Shine on a detail and on a nudge."""
    if not fighter.is_hero:
        return
    for purchase, about in _PURCHASES.items():
        yield Offer(
            SpendShine(actor=fighter.key, buys=purchase),
            group="use",
            verb="Spend",
            label=f"Spend Shine on a {purchase}",
            about=about,
            obstacle=None if fighter.status.shine else impossible("No Shine left"),
            seldom=True,
        )


def _spend_shine(play: Progress, action: SpendShine) -> None:
    """Take 1 Shine from the actor, and record what it bought."""
    who = play.get(action.actor).participant
    story = f"{who.name} spends Shine on a {action.buys}"
    play.tell(ActionTaken(who, f"Shine for a {action.buys}", story=story))
    play.change_status(action.actor, lambda status: status.more_shine(-1))


RULES = ActionRules(SpendShine, _spend_shine, _spend_offers)
