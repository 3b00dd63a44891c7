"""The switches of a hero's powers and forms. A power works when its own and its form's are on."""

from keeper.brightline.build.numbers import effect_size
from keeper.brightline.build.powers import BuiltPower, built
from keeper.brightline.model.hero import Hero
from keeper.core.record import with_item


def switch_power(hero: Hero, index: int, active: bool) -> Hero:
    """Set one power's own switch. Switching a member of a suite on switches the others off.

    Those powers no longer count as switched off by harm.
    """
    suite = hero.powers[index].suite_key
    powers = hero.powers
    chosen = {powers[index].id}
    if active and suite:
        chosen = {each.id for each in powers if each.suite_key == suite}
        powers = tuple(p.but(active=False) if p.suite_key == suite else p for p in powers)
    status = hero.status
    if chosen.intersection(status.knocked_off):
        status = status.but(knocked_off=[e for e in status.knocked_off if e not in chosen])
    powers = with_item(powers, index, powers[index].but(active=active))
    return hero.but(powers=powers, status=status)


def only_brings_helpers(power: BuiltPower) -> bool:
    """Return whether a power does nothing but bring helpers, whose coming and going tells all."""
    effect = power.rule.play_effect
    return effect is not None and effect.does == "helper" and not power.while_on


def stopped_by_harm(hero: Hero) -> list[int]:
    """Return the places of the powers that harm has switched off, but for those of helpers."""
    return [
        at
        for at, each in enumerate(hero.powers)
        if each.id in hero.status.knocked_off and not only_brings_helpers(built(each, hero.catalog))
    ]


def is_worth_switching(power: BuiltPower) -> bool:
    """Return whether a power's switch does anything that using it doesn't.

    Using an instant power readies it, and one that brings helpers is ended by dismissing them.
    A permanent one in a form comes and goes with its form.
    """
    is_part_of_form = bool(power.power.form_key) and power.power.active and not power.power.suite
    if power.rule.duration == "permanent" and is_part_of_form and not power.bites_on_use:
        return power.has_switch and bool(power.rule.switch)
    is_instant = power.rule.duration == "instant" and not power.while_on
    return power.has_switch and not (is_instant or only_brings_helpers(power))


def switched_by_form(hero: Hero, form_key: str) -> list[int]:
    """Return the places of the powers that a form's switch stops: all but those Always On."""
    return [
        at
        for at, each in enumerate(hero.powers)
        if each.form_key == form_key and "always-on" not in built(each, hero.catalog).features
    ]


def has_every_power_off(hero: Hero, form_key: str) -> bool:
    """Return whether the player, and not harm, has left every power of a form switched off."""
    powers = (hero.powers[at] for at in switched_by_form(hero, form_key))
    return not any(each.active or each.id in hero.status.knocked_off for each in powers)


def is_form_on(hero: Hero, form_key: str) -> bool:
    """Return whether a form is on.

    One with every power off counts as off too, which is how format 2 saved a form that was off.
    """
    return form_key not in hero.status.forms_off and not has_every_power_off(hero, form_key)


def starting_powers(hero: Hero, form_key: str) -> list[int]:
    """Return the places of the powers that a form starts with when it has no switch to remember.

    There is one from each suite, and none that would give the hero a condition.
    """
    places = []
    suites = set()
    for at, power in enumerate(hero.powers):
        if power.form_key != form_key or hero.catalog.powers[power.power].while_on:
            continue
        if not power.suite or power.suite_key not in suites:
            places.append(at)
            suites.add(power.suite_key)
    return places


def rival_loadouts(hero: Hero, form_key: str) -> list[str]:
    """Return the keys of the other loadouts, or none if that form is not a loadout."""
    loadouts = {each.form_key for each in hero.powers if each.paid_by == "pool"}
    return sorted(loadouts - {form_key}) if form_key in loadouts else []


def take_forms_off(hero: Hero, *form_keys: str) -> Hero:
    """Take forms off, leaving their powers' own switches as they are."""
    return hero.but(status=hero.status.but(forms_off=sorted({*hero.status.forms_off, *form_keys})))


def with_form_switch_on(hero: Hero, form_key: str) -> Hero:
    """Set a form's own switch to on, and change nothing else."""
    still_off = [each for each in hero.status.forms_off if each != form_key]
    return hero.but(status=hero.status.but(forms_off=still_off))


def _with_pool_on(hero: Hero) -> Hero:
    """Switch on the first power that gives a pool, unless such a power is already on."""
    pools = [
        at
        for at, each in enumerate(hero.powers)
        if each.paid_by != "pool"
        and effect_size(hero.catalog.powers[each.power], each.rank, "pool")
    ]
    if not pools or running_powers(hero).intersection(pools):
        return hero
    pool_form = hero.powers[pools[0]].form_key
    hero = with_form_switch_on(hero, pool_form)
    return switch_power(hero, pools[0], True)


def put_form_on(hero: Hero, form_key: str) -> Hero:
    """Put a form on, with its powers as they were left, or its starting ones if all were off.

    It takes back any suite that a power outside it was using. A loadout also takes the other
    loadouts off, and switches a pool on.
    """
    if not is_form_on(hero, form_key):
        starts_afresh = has_every_power_off(hero, form_key)
        taken = {
            e.suite_key for e in hero.powers if e.suite and e.active and e.form_key != form_key
        }
        for at in starting_powers(hero, form_key):
            if starts_afresh or hero.powers[at].suite_key in taken:
                hero = switch_power(hero, at, True)
        hero = with_form_switch_on(hero, form_key)
    if any(each.form_key == form_key and each.paid_by == "pool" for each in hero.powers):
        rivals = [each for each in rival_loadouts(hero, form_key) if is_form_on(hero, each)]
        return _with_pool_on(take_forms_off(hero, *rivals))
    return hero


def flip_switch(hero: Hero, index: int, active: bool) -> Hero:
    """Switch one power on or off. Switching it on puts its form on too."""
    if active and (form_key := hero.powers[index].form_key):
        hero = put_form_on(hero, form_key)
    return switch_power(hero, index, active)


def running_powers(hero: Hero) -> set[int]:
    """Return the places of the powers whose own switch is on, and their form's."""
    return {
        at
        for at, each in enumerate(hero.powers)
        if built(each, hero.catalog).is_switched_on(hero.status.forms_off)
    }


def started_between(before: Hero, after: Hero) -> list[int]:
    """Return, in order, the places of the powers that a flip of switches has brought on."""
    return sorted(running_powers(after) - running_powers(before))


def with_harm_undone(hero: Hero) -> Hero:
    """Switch back on what harm switched off, unless it would give its owner a condition."""
    if not hero.status.knocked_off:
        return hero
    for at, power in enumerate(hero.powers):
        if power.id in hero.status.knocked_off and not hero.catalog.powers[power.power].while_on:
            hero = switch_power(hero, at, True)
    return hero.but(status=hero.status.but(knocked_off=()))


def with_scene_switches_off(hero: Hero) -> Hero:
    """Switch off the powers that a scene's end stops.

    Those are had for the scene, give their owner a condition, or are permanent but cost a use.
    """
    powers = []
    for power in (built(each, hero.catalog) for each in hero.powers):
        costs_a_use = power.rule.duration == "permanent" and power.bites_on_use
        stops = costs_a_use or power.rule.while_on or power.power.paid_by == "scene"
        powers.append(power.power.but(active=False) if stops else power.power)
    return hero.but(powers=powers)
