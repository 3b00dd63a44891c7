"""Edits to a hero's build, each a function from a hero to a hero."""

from itertools import chain, groupby

from keeper.brightline.build import fitting
from keeper.brightline.build.numbers import effect_size
from keeper.brightline.build.powers import built
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.homebrew import equipped
from keeper.brightline.model.choices import Edge, Power
from keeper.brightline.model.hero import BOUGHT, Hero
from keeper.brightline.model.status import Status
from keeper.core.record import moved_item, with_item, without_item


def add_power(hero: Hero, ref: str, loadout: str = "") -> Hero:
    rule = hero.catalog.powers[ref]
    power = Power(power=ref, rank=rule.min_rank, active=not rule.while_on)
    hero = hero.but(powers=(*hero.powers, power))
    pooled = power.but(form=loadout[:40], paid_by="pool")
    return rebuild_power(hero, len(hero.powers) - 1, pooled) if loadout else hero


def add_edge(hero: Hero, ref: str) -> Hero:
    if any(edge.edge == ref for edge in hero.edges):
        return hero
    return hero.but(edges=(*hero.edges, Edge(edge=ref, rank=hero.catalog.edges[ref].min_rank)))


def switch_power(hero: Hero, index: int, active: bool) -> Hero:
    """Switching one member of a suite on switches the others off."""
    suite = hero.powers[index].suite_key
    powers = hero.powers
    if active and suite:
        powers = tuple(p.but(active=False) if p.suite_key == suite else p for p in powers)
    return hero.but(powers=with_item(powers, index, powers[index].but(active=active)))


def switched_together(hero: Hero, index: int, active: bool) -> list[int]:
    """The powers that one switch moves: the rest of its form too, with one from each suite."""
    power, catalog = hero.powers[index], hero.catalog
    form = [
        at for at, e in enumerate(hero.powers) if power.form_key and e.form_key == power.form_key
    ]
    if not active:
        locked = {
            at for at in (index, *form) if "always-on" in built(hero.powers[at], catalog).features
        }
        return [at for at in form or [index] if at not in locked]
    together, suites = (
        [index],
        {power.suite_key} | {hero.powers[at].suite_key for at in form if hero.powers[at].active},
    )
    for at in form:
        each = hero.powers[at]
        exposing = catalog.powers[each.power].while_on
        if not (
            at == index or each.active or exposing or (each.suite and each.suite_key in suites)
        ):
            together.append(at)
            suites.add(each.suite_key)
    if power.paid_by == "pool":
        pools = [
            at
            for at, e in enumerate(hero.powers)
            if effect_size(catalog.powers[e.power], e.rank, "pool")
        ]
        together += [] if any(hero.powers[at].active for at in pools) else pools[:1]
    return together


def flip_switch(hero: Hero, index: int, active: bool) -> Hero:
    """With the rest of its form. Taking up one loadout puts the others away."""
    power = hero.powers[index]
    for at in switched_together(hero, index, active):
        hero = switch_power(hero, at, active)
    if active and power.paid_by == "pool":
        rivals = [e.paid_by == "pool" and e.form_key != power.form_key for e in hero.powers]
        hero = hero.but(
            powers=[
                e.but(active=False) if off else e
                for e, off in zip(hero.powers, rivals, strict=True)
            ]
        )
    return hero


def _hand_over(powers: tuple[Power, ...], gone: Power) -> tuple[Power, ...]:
    """When a suite's active member leaves, the first of the rest takes over."""
    rest = [index for index, power in enumerate(powers) if power.suite_key == gone.suite_key]
    if not (gone.suite and gone.active and rest) or any(powers[index].active for index in rest):
        return powers
    return with_item(powers, rest[0], powers[rest[0]].but(active=True))


def remove_power(hero: Hero, index: int) -> Hero:
    return hero.but(powers=_hand_over(without_item(hero.powers, index), hero.powers[index]))


def order_after_moving(hero: Hero, index: int, to: int) -> tuple[int, ...]:
    """The powers' old places. A suite or a form stays together, so it moves or is passed whole."""
    places = tuple(range(len(hero.powers)))
    keys = [
        (e.form_key, "") if e.form_key else e.suite_key or at for at, e in enumerate(hero.powers)
    ]
    runs = tuple(tuple(run) for _, run in groupby(places, keys.__getitem__))
    own, other = (next(n for n, run in enumerate(runs) if at in run) for at in (index, to))
    if own == other:
        return moved_item(places, index, to)
    return tuple(chain(*moved_item(runs, own, other)))


def move_power(hero: Hero, index: int, to: int) -> Hero:
    """Two of one power are told apart by their order, so whatever names them must follow."""
    order = order_after_moving(hero, index, to)
    after = hero.but(powers=[hero.powers[at] for at in order])
    was, now = sheet_of(hero).sources, sheet_of(after).sources
    keys = {was[old].key: now[new].key for new, old in enumerate(order)}
    status = hero.status.but(
        blocked=[e.but(power=keys.get(e.power, e.power)) for e in hero.status.blocked],
        follow_ups=[e.but(power=keys.get(e.power, e.power)) for e in hero.status.follow_ups],
    )
    others = [
        e.but(helper=e.helper.but(power=keys.get(e.helper.power, e.helper.power)))
        if e.helper
        else e
        for e in hero.others
    ]
    return after.but(status=status, others=others)


def rebuild_power(hero: Hero, index: int, power: Power) -> Hero:
    """A power that changes suite is active unless its new suite already has an active member."""
    old = hero.powers[index]
    if not any(hero.catalog.limits[ref].fades for ref in power.limits):
        power = power.but(faded=0)
    if power.form_key and power.form_key != old.form_key:
        # It joins its form as that stands. A new loadout waits to be taken up.
        rest = [each.active for each in hero.powers if each.form_key == power.form_key]
        power = power.but(active=any(rest) if rest else power.active and power.paid_by != "pool")
    if power.suite_key == old.suite_key:
        return hero.but(powers=with_item(hero.powers, index, power))
    taken = any(each.active and each.suite_key == power.suite_key for each in hero.powers)
    power = power.but(active=not (power.suite and taken))
    return hero.but(powers=_hand_over(with_item(hero.powers, index, power), old))


def _own_powers(hero: Hero) -> tuple[Power, ...]:
    own = tuple(power for power in hero.powers if not power.from_archetype)
    for gone in hero.powers:
        if gone.from_archetype:
            own = _hand_over(own, gone)
    return own


def without_archetype(hero: Hero) -> Hero:
    """Its suggested build goes too, unless the player has since tuned it."""
    if hero.archetype is None:
        return hero
    if hero == use_suggested_build(hero):
        hero = hero.but(abilities={}, defence_ranks={}, skill_ranks={})
    edges = [edge for edge in hero.edges if not edge.from_archetype]
    return hero.but(archetype=None, powers=_own_powers(hero), edges=edges)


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
    own_edges = [edge for edge in hero.edges if not edge.from_archetype]
    taken = {edge.edge for edge in own_edges}
    edges = [edge.but(from_archetype=True) for edge in archetype.edges if edge.edge not in taken]
    return hero.but(archetype=ref, powers=(*powers, *own_powers), edges=(*edges, *own_edges))


def use_suggested_build(hero: Hero) -> Hero:
    if hero.archetype is None:
        return hero
    archetype = fitting.fitted_archetype(hero, hero.archetype)
    return hero.but(
        abilities=archetype.abilities,
        defence_ranks=archetype.defence_ranks,
        skill_ranks=archetype.skill_ranks,
    )


def from_archetype(hero: Hero, ref: str) -> Hero:
    """The archetype, fitted to their Scale."""
    return use_suggested_build(choose_archetype(hero, ref))


def with_one_active_in_each_suite(hero: Hero) -> Hero:
    """The first that is on stays on."""
    for index in range(len(hero.powers)):
        if hero.powers[index].active and hero.powers[index].suite:
            hero = switch_power(hero, index, True)
    return hero


def at_rest(hero: Hero) -> Hero:
    """The hero with no harm, conditions or Fading, as their build is judged and printed."""
    rules = hero.catalog.powers
    powers = [power.but(faded=0) if power.faded else power for power in hero.powers]
    powers = [each.but(active=False) if rules[each.power].while_on else each for each in powers]
    return hero.but(status=Status(mook=hero.status.mook), powers=powers, others=())


def with_build_of(hero: Hero, other: Hero) -> Hero:
    """With that one's ranks, powers and Edges, and their own notes, gear and harm."""
    return hero.but(**{each: getattr(other, each) for each in ("archetype", *BOUGHT)})
