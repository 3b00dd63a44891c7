"""Restarting a power that is Nullified, or getting back a Gadget that was lost."""

from collections.abc import Iterator
from functools import reduce

from keeper.brightline.build.switches import with_form_switch_on
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import RestorePower
from keeper.brightline.play.blocking import forms_holding, keys_of_device
from keeper.brightline.play.fighter import PROTECTION_KEY, Fighter
from keeper.brightline.play.offers import Offer, cannot_act
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.scene_powers import end_loans
from keeper.brightline.play.using_powers import device_name


def _names_and_places(fighter: Fighter) -> dict[str, tuple[str, int | None]]:
    """Return, by key, the name and place of each power. A stat block's have no place."""
    if fighter.is_hero:
        return {each.key: (each.name, each.index) for each in fighter.sources}
    attacks = {each.key: (each.name, None) for each in fighter.attacks}
    return {**attacks, PROTECTION_KEY: ("Protection", None)}


def _restore_power_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to get back each lost power, and to restart each Nullified one."""
    powers = _names_and_places(fighter)
    for blocked in fighter.status.blocked:
        if blocked.power not in powers:
            continue
        name, index = powers[blocked.power]
        action = RestorePower(actor=fighter.key, power_key=blocked.power)
        if blocked.why == "lost" and index is not None and forms_holding(fighter, [blocked.power]):
            label = f"Get {device_name(fighter, index)} back"
            yield Offer(action, "restore", "Get it back", label, power=index, for_whole_form=True)
        elif blocked.why != "nullified":
            yield Offer(action, "restore", "Get it back", f"Get {name} back", power=index)
        else:
            yield Offer(
                action,
                group="restore",
                verb="Restart",
                label=f"Restart {name}",
                about="It takes the whole turn",
                cost=("move", "standard"),
                obstacle=cannot_act(fighter),
                power=index,
                takes_whole_turn=True,
            )


def _restore_power(play: Progress, action: RestorePower) -> None:
    """Make a Nullified or lost power usable again. A lost Gadget brings its whole device back."""
    fighter = play.get(action.actor)
    keys = [action.power_key]
    _, index = _names_and_places(fighter)[action.power_key]
    if index is not None and fighter.status.why_blocked(action.power_key) != "nullified":
        keys += keys_of_device(fighter, index)
        end_loans(play, fighter, keys)
    if fighter.status.why_blocked(action.power_key) == "lost":
        forms = forms_holding(fighter, keys)
        play.change_hero(action.actor, lambda hero: reduce(with_form_switch_on, forms, hero))
    left = [each for each in fighter.status.blocked if each.power not in keys]
    play.change_status(action.actor, lambda status: status.but(blocked=left))


RULES = ActionRules(RestorePower, _restore_power, _restore_power_offers)
