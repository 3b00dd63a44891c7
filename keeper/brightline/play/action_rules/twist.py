"""A Twist coming up, which gives its hero 1 Shine."""

from collections.abc import Iterator

from keeper.brightline.model.hero import Hero
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import TwistCameUp
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene


def _twist_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to gain 1 Shine from a Twist, for a hero who has any."""
    if isinstance(fighter.character, Hero) and fighter.character.twists:
        yield Offer(
            TwistCameUp(actor=fighter.key),
            group="twist",
            verb="It came up",
            label="A Twist came up",
            about="Gain 1 Shine",
            seldom=True,
            happens_to_them=True,
        )


def _gain_shine(play: Progress, action: TwistCameUp) -> None:
    """Give the actor 1 Shine."""
    play.change_status(action.actor, lambda status: status.more_shine(1))


RULES = ActionRules(TwistCameUp, _gain_shine, _twist_offers)
