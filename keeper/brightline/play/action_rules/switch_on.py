"""Switching a power on, which is a use of it unless it only readies an instant power."""

from collections.abc import Iterator
from functools import partial

from keeper.brightline.build.switches import flip_switch
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import SwitchOn
from keeper.brightline.play.blocking import unblocked_powers
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.using_powers import (
    lasting_starters,
    power_obstacle,
    start_together,
    start_using,
)


def _switch_on_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to switch on each power that is off, has a switch and isn't blocked."""
    for index in unblocked_powers(fighter):
        power = fighter.power(index)
        if not fighter.sources[index].active and power.has_switch:
            yield Offer(
                SwitchOn(actor=fighter.key, power=index),
                group="switch",
                verb="On",
                label=f"Switch {fighter.power(index).name} on",
                cost=() if power.rule.duration == "instant" else power.actions,
                obstacle=power_obstacle(fighter, index),
                power=index,
            )


def _switch_on(play: Progress, action: SwitchOn) -> Playing[None]:
    """Switch a power on as a use of it, which may fail and which applies its Limits.

    An instant power is only readied, unless a lasting one comes on with it and so is used.
    """
    fighter = play.get(action.actor)
    if fighter.power(action.power).rule.duration != "instant":
        yield from start_using(play, action.actor, action.power)
        return
    assert fighter.sheet
    switch_on = partial(flip_switch, index=action.power, active=True)
    if lasting := lasting_starters(fighter, switch_on(fighter.sheet.hero)):
        yield from start_together(play, action.actor, lasting, switch_on)
    else:
        play.change_hero(action.actor, switch_on)


RULES = ActionRules(SwitchOn, _switch_on, _switch_on_offers)
