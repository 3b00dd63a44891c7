"""Switching a power on, which is a use of it unless it only readies an instant power."""

from collections.abc import Iterator

from keeper.brightline.build.building import flip_switch
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import SwitchOn
from keeper.brightline.play.blocking import unblocked_powers
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.using_powers import (
    lasting_companions,
    power_obstacle,
    start_using,
    switch_name,
)


def _switch_on_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to switch on each power that is off, and neither lost nor Nullified."""
    for index in unblocked_powers(fighter):
        power = fighter.power(index)
        if not fighter.sources[index].active:
            yield Offer(
                SwitchOn(actor=fighter.key, power=index),
                group="switch",
                verb="On",
                label=f"Switch {switch_name(fighter, index)} on",
                cost=() if power.rule.duration == "instant" else power.actions,
                obstacle=power_obstacle(fighter, index),
                power=index,
                for_whole_form=True,
            )


def _switch_on(play: Progress, action: SwitchOn) -> Playing[None]:
    """Switch a power on as a use of it, which may fail and which applies its Limits.

    An instant power is only readied, unless a lasting one comes on with it and so is used.
    """
    fighter = play.get(action.actor)
    if fighter.power(action.power).rule.duration != "instant":
        yield from start_using(play, action.actor, action.power)
        return
    lasting = lasting_companions(fighter, action.power)
    if not lasting or (yield from start_using(play, action.actor, lasting[0])):
        play.change_hero(action.actor, lambda hero: flip_switch(hero, action.power, True))


RULES = ActionRules(SwitchOn, _switch_on, _switch_on_offers)
