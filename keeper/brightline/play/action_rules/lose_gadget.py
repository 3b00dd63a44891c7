"""Losing a Gadget, with the rest of its form or suite."""

from collections.abc import Iterator

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import LoseGadget
from keeper.brightline.play.blocking import block, keys_of_device, unblocked_powers
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.using_powers import device_name


def _lose_gadget_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to lose each Gadget that isn't already lost or Nullified."""
    for index in unblocked_powers(fighter):
        if "gadget" in fighter.power(index).features:
            yield Offer(
                LoseGadget(actor=fighter.key, power=index),
                group="loss",
                verb="Lose it",
                label=f"Lose {device_name(fighter, index)}",
                about="It is taken, broken or stolen",
                power=index,
                seldom=True,
                happens_to_them=True,
                for_whole_form=True,
            )


def _lose_gadget(play: Progress, action: LoseGadget) -> None:
    """Mark the Gadget as lost, with the other Gadgets of its form or suite."""
    block(play, action.actor, keys_of_device(play.get(action.actor), action.power), "lost")


RULES = ActionRules(LoseGadget, _lose_gadget, _lose_gadget_offers)
