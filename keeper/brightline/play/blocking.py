"""Powers that can't be used because they are Nullified or lost."""

from collections.abc import Sequence
from typing import Literal

from keeper.brightline.build.switches import take_forms_off
from keeper.brightline.model.status import Blocked
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Obstacle, impossible
from keeper.brightline.play.progress import Progress

_REASONS = {
    "nullified": "{} is Nullified.",
    "lost": "{} has been lost.",
    "lent": "{} has been lent.",
}


def blocked_obstacle(fighter: Fighter, power_key: str, name: str) -> Obstacle | None:
    """Return an obstacle if that power or attack is Nullified or lost."""
    why = fighter.status.why_blocked(power_key)
    return impossible(_REASONS[why].format(name)) if why else None


def block(
    play: Progress, key: int, power_keys: Sequence[str], why: Literal["nullified", "lost", "lent"]
) -> None:
    """Mark those powers of a fighter as Nullified, lost or lent. Losing one takes its form off."""
    blocked = [each for each in play.get(key).status.blocked if each.power not in power_keys]
    blocked += [Blocked(power=each, why=why) for each in power_keys]
    play.change_status(key, lambda status: status.but(blocked=blocked))
    if why == "lost" and (forms := forms_holding(play.get(key), power_keys)):
        play.change_hero(key, lambda hero: take_forms_off(hero, *forms))


def forms_holding(fighter: Fighter, power_keys: Sequence[str]) -> list[str]:
    """Return the key of the form that each of those powers is in, if any. No loadout counts."""
    return [
        power.power.form_key
        for power, source in zip(fighter.powers, fighter.sources, strict=False)
        if source.key in power_keys and power.power.form_key and not source.loadout
    ]


def unblocked_powers(fighter: Fighter) -> list[int]:
    """Return the places of a hero's powers that are neither Nullified nor lost."""
    status = fighter.status
    sources = fighter.sources[: len(fighter.powers)]
    return [index for index, each in enumerate(sources) if not status.why_blocked(each.key)]


def keys_of_device(fighter: Fighter, index: int) -> list[str]:
    """Return the keys of a Gadget and of the others in its form or suite, which are one device."""
    own = fighter.power(index).power
    keys = []
    for each, source in zip(fighter.powers, fighter.sources, strict=False):
        same_form = own.form_key and each.power.form_key == own.form_key
        same_suite = own.suite and each.power.suite_key == own.suite_key
        if "gadget" in each.features and (source.index == index or same_form or same_suite):
            keys.append(source.key)
    return keys
