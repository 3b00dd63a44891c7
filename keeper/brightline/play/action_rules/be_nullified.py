"""Having a power Nullified by someone who isn't in the scene."""

from collections.abc import Iterator

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.action_rules.nullify import stop_power
from keeper.brightline.play.actions import BeNullified
from keeper.brightline.play.blocking import unblocked_powers
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene


def _be_nullified_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to be Nullified for each power that isn't Inborn, lost or Nullified."""
    for index in unblocked_powers(fighter):
        power = fighter.power(index)
        if "inborn" not in power.features:
            yield Offer(
                BeNullified(actor=fighter.key, power=index),
                group="loss",
                verb="Nullified",
                label=f"{power.name} is Nullified",
                about="Someone has shut it down",
                power=index,
                seldom=True,
                happens_to_them=True,
            )


def _be_nullified(play: Progress, action: BeNullified) -> Playing[None]:
    """Mark the actor's power as Nullified, which sets off its Backlash."""
    return stop_power(play, action.actor, play.get(action.actor).sources[action.power].key)


RULES = ActionRules(BeNullified, _be_nullified, _be_nullified_offers)
