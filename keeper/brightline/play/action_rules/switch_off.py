"""Switching a power off."""

from collections.abc import Iterator

from keeper.brightline.build.switches import flip_switch
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import SwitchOff
from keeper.brightline.play.blocking import unblocked_powers
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene


def _switch_off_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to switch off each power that is on, has a switch and isn't blocked."""
    for index in unblocked_powers(fighter):
        if fighter.sources[index].active and fighter.power(index).has_switch:
            yield Offer(
                SwitchOff(actor=fighter.key, power=index),
                group="switch",
                verb="Off",
                label=f"Switch {fighter.power(index).name} off",
                power=index,
            )


def _switch_off(play: Progress, action: SwitchOff) -> None:
    play.change_hero(action.actor, lambda hero: flip_switch(hero, action.power, False))


RULES = ActionRules(SwitchOff, _switch_off, _switch_off_offers)
