"""Edits to a hero's build, each a function from a hero to a hero."""

from collections.abc import Sequence

from keeper.brightline.build import fitting
from keeper.brightline.build.ranks import every_ranked
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.build.switches import (
    has_every_power_off,
    switch_power,
    take_forms_off,
    with_harm_undone,
    with_scene_switches_off,
)
from keeper.brightline.content.homebrew import equipped
from keeper.brightline.model.choices import LONGEST_GROUP_NAME, Edge, Power
from keeper.brightline.model.hero import BOUGHT, Hero
from keeper.brightline.model.status import Status
from keeper.core.record import with_item, without_item


def add_power(hero: Hero, ref: str, loadout: str = "") -> Hero:
    """Add a power at its lowest rank. If a loadout is named, the power joins it.

    It starts switched off if it would give its owner a condition.
    """
    rule = hero.catalog.powers[ref]
    power = Power(power=ref, rank=rule.min_rank, active=not rule.while_on)
    hero = hero.but(powers=(*hero.powers, power))
    if not loadout:
        return hero
    pooled = power.but(form=loadout[:LONGEST_GROUP_NAME], paid_by="pool")
    return rebuild_power(hero, len(hero.powers) - 1, pooled)


def add_edge(hero: Hero, ref: str) -> Hero:
    """Add an Edge at its lowest rank, unless the hero already has it."""
    if any(edge.edge == ref for edge in hero.edges):
        return hero
    return hero.but(edges=(*hero.edges, Edge(edge=ref, rank=hero.catalog.edges[ref].min_rank)))


def _with_successor_on(powers: tuple[Power, ...], gone: Power) -> tuple[Power, ...]:
    """Switch on the first power left in a suite, if `gone` was its only active member."""
    rest = [index for index, power in enumerate(powers) if power.suite_key == gone.suite_key]
    if not (gone.suite and gone.active and rest) or any(powers[index].active for index in rest):
        return powers
    return with_item(powers, rest[0], powers[rest[0]].but(active=True))


def remove_power(hero: Hero, index: int) -> Hero:
    """Remove a power. If it was its suite's active member, the first of the rest comes on."""
    return hero.but(powers=_with_successor_on(without_item(hero.powers, index), hero.powers[index]))


def with_powers_in_order(hero: Hero, order: Sequence[int]) -> Hero:
    """Reorder the powers, given their present places in the order that is wanted.

    Two of one power are told apart by their order, so the keys in the hero's status and helpers are
    changed to match.
    """
    after = hero.but(powers=[hero.powers[at] for at in order])
    was, now = sheet_of(hero).sources, sheet_of(after).sources
    keys = {was[old].key: now[new].key for new, old in enumerate(order)}
    status = hero.status.but(
        blocked=[e.but(power=keys.get(e.power, e.power)) for e in hero.status.blocked],
        follow_ups=[e.but(power=keys.get(e.power, e.power)) for e in hero.status.follow_ups],
    )
    others = []
    for other in hero.others:
        if helper := other.helper:
            other = other.but(helper=helper.but(power=keys.get(helper.power, helper.power)))
        others.append(other)
    return after.but(status=status, others=others)


def _joining_form(hero: Hero, old: Power, power: Power) -> tuple[Hero, Power]:
    """Return the hero and a power that was `old`, with their switches set for its new form.

    A form that it joins stays on or off. A new loadout starts off, and so does a new form that is
    made from one that is off. A member of a suite is never switched on by this.
    """
    if any(each.form_key == power.form_key for each in hero.powers):
        if has_every_power_off(hero, power.form_key):
            return hero, power.but(active=False)
        keeps_switch = power.suite or hero.catalog.powers[power.power].while_on
        return hero, power if keeps_switch else power.but(active=True)
    in_use = {each.form_key for each in hero.powers}
    forms_off = [each for each in hero.status.forms_off if each in in_use]
    hero = hero.but(status=hero.status.but(forms_off=forms_off))
    if old.form_key in forms_off:
        return take_forms_off(hero, power.form_key), power
    return hero, power.but(active=power.active and power.paid_by != "pool")


def rebuild_power(hero: Hero, index: int, power: Power) -> Hero:
    """Replace the power at `index`, and set its switch to suit any form or suite that it joins.

    A power that changes suite is active unless its new suite already has an active member. One that
    no longer has Fading gets its faded ranks back.
    """
    old = hero.powers[index]
    if not any(hero.catalog.limits[ref].fades for ref in power.limits):
        power = power.but(faded=0)
    if power.form_key and power.form_key != old.form_key:
        hero, power = _joining_form(hero, old, power)
    if power.suite_key == old.suite_key:
        return hero.but(powers=with_item(hero.powers, index, power))
    taken = any(each.active and each.suite_key == power.suite_key for each in hero.powers)
    power = power.but(active=not (power.suite and taken))
    return hero.but(powers=_with_successor_on(with_item(hero.powers, index, power), old))


def _own_powers(hero: Hero) -> tuple[Power, ...]:
    """Return the powers that the player added, as they stand once the archetype's are gone."""
    own = tuple(power for power in hero.powers if not power.from_archetype)
    for gone in hero.powers:
        if gone.from_archetype:
            own = _with_successor_on(own, gone)
    return own


def without_archetype(hero: Hero) -> Hero:
    """Remove the archetype with its powers and Edges, and its suggested ranks if unchanged."""
    if hero.archetype is None:
        return hero
    if hero in (_with_archetype_ranks(hero, hero.archetype), use_suggested_build(hero)):
        hero = hero.but(abilities={}, defence_ranks={}, skill_ranks={})
    edges = [edge for edge in hero.edges if not edge.from_archetype]
    return hero.but(archetype=None, powers=_own_powers(hero), edges=edges)


def _with_archetype_edges(hero: Hero, offered: tuple[Edge, ...]) -> list[Edge]:
    """Return a new archetype's Edges and then the player's own, which win where both have one."""
    own = [edge for edge in hero.edges if not edge.from_archetype]
    taken = {edge.edge for edge in own}
    return [edge.but(from_archetype=True) for edge in offered if edge.edge not in taken] + own


def choose_archetype(hero: Hero, ref: str, earlier: Hero | None = None) -> Hero:
    """Replace the old archetype's powers and Edges, and keep those that the player added.

    `earlier` is this hero when they last had that archetype, whose tuning comes back.
    """
    if ref == hero.archetype:
        return hero
    hero = equipped(hero, earlier.homebrew if earlier else ())
    archetype = fitting.fitted_archetype(hero, ref)
    if earlier:
        archetype = archetype.but(
            powers=[each for each in earlier.powers if each.from_archetype],
            edges=[each for each in earlier.edges if each.from_archetype],
        )
    own_powers = _own_powers(hero)
    running = {power.suite_key for power in own_powers if power.active and power.suite}
    powers = [
        power.but(from_archetype=True, active=power.active and power.suite_key not in running)
        for power in archetype.powers
    ]
    edges = _with_archetype_edges(hero, archetype.edges)
    return hero.but(archetype=ref, powers=(*powers, *own_powers), edges=edges)


def _with_archetype_ranks(hero: Hero, ref: str) -> Hero:
    """Return the hero with an archetype's ability, defence and skill ranks for their Scale."""
    archetype = fitting.fitted_archetype(hero, ref)
    return hero.but(
        abilities=archetype.abilities,
        defence_ranks=archetype.defence_ranks,
        skill_ranks=archetype.skill_ranks,
    )


def use_suggested_build(hero: Hero) -> Hero:
    """Set the hero's ability, defence and skill ranks to those that their archetype suggests.

    Any that would pass a cap, with the powers and Edges that the hero now has, are lowered.
    """
    if hero.archetype is None:
        return hero
    hero = _with_archetype_ranks(hero, hero.archetype)
    ideal = {each: float(each.rank(hero)) for each in every_ranked(hero) if each.sort == "trait"}
    return fitting.within_caps(hero, ideal, basic_actions=True)


def ready_to_play(hero: Hero) -> Hero:
    """Return the hero with the suggested build, if they have bought no ranks and it is legal."""
    if any(each.rank(hero) for each in every_ranked(hero) if each.sort == "trait"):
        return hero
    suggested = use_suggested_build(hero)
    return hero if sheet_of(suggested).problems else suggested


def from_archetype(hero: Hero, ref: str) -> Hero:
    """Give the hero an archetype's powers, Edges and suggested ranks, fitted to their Scale."""
    return use_suggested_build(choose_archetype(hero, ref))


def with_one_active_in_each_suite(hero: Hero) -> Hero:
    """Switch off all but the first active member of each suite."""
    for index in range(len(hero.powers)):
        if hero.powers[index].active and hero.powers[index].suite:
            hero = switch_power(hero, index, True)
    return hero


def at_rest(hero: Hero) -> Hero:
    """Return the hero as their build is judged: with a fresh status and no Fading.

    Helpers and targets go, and powers that give their owner a condition are switched off. What harm
    switched off is back on. A Mook stays a Mook, and a form that is off stays off.
    """
    hero = with_harm_undone(hero)
    rules = hero.catalog.powers
    powers = [power.but(faded=0) if power.faded else power for power in hero.powers]
    powers = [each.but(active=False) if rules[each.power].while_on else each for each in powers]
    status = Status(mook=hero.status.mook, forms_off=hero.status.forms_off)
    return hero.but(status=status, powers=powers, others=())


def as_printed(hero: Hero) -> Hero:
    """Return the hero at rest, with their powers as New Session would leave them.

    So a Gadget that is lost stays lost.
    """
    rested = at_rest(hero)
    lost = [each for each in hero.status.blocked if each.why == "lost"]
    return with_scene_switches_off(rested.but(status=rested.status.but(blocked=lost)))


def with_build_of(hero: Hero, other: Hero) -> Hero:
    """Return the hero with `other`'s archetype, ranks, powers, Edges and homebrew."""
    return hero.but(**{each: getattr(other, each) for each in ("archetype", *BOUGHT)})
