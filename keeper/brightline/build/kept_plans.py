"""Keeping a plan for a later Scale, and making its changes to the hero as they are by then.

A planned rank is a goal, not a step: ranks bought in the meantime count towards it, and a plan to
raise something never lowers it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from keeper.brightline.build.building import rebuild_power, remove_power
from keeper.brightline.build.ranks import ranks_of, with_ranks
from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.catalog import references
from keeper.brightline.model.choices import Edge, Power
from keeper.brightline.model.hero import Hero, Twist
from keeper.brightline.model.kept_plan import (
    MOST_KEPT_PLANS,
    EdgeChange,
    KeptPlan,
    PowerChange,
    TraitChange,
    bought_traits,
)
from keeper.core.errors import KeeperError
from keeper.core.record import with_item, without_item

# The fields of a power that a plan sets outright, if it changes them.
POWER_SETTINGS = ("suite", "form", "paid_by", "label", "note", "target", "covers")


class Planned(NamedTuple):
    """A hero with a plan's changes made."""

    hero: Hero
    # The names of the powers and Edges that it would have changed, but that are gone.
    gone: tuple[str, ...]


def _as_built(power: Power) -> Power:
    """Return a power without what changes in play."""
    return power.but(active=None, faded=0)


def _bought_powers(hero: Hero) -> dict[str, Power]:
    """Return the powers that aren't had just for the scene, by id, as they are built."""
    return {each.id: _as_built(each) for each in hero.powers if each.paid_by != "scene"}


def _namesakes(hero: Hero, power: Power) -> list[int]:
    """Return the places of the hero's own powers that have this one's rule, label and target."""
    name = (power.power, power.label, power.target)
    return [
        at
        for at, each in enumerate(hero.powers)
        if (each.power, each.label, each.target) == name and each.paid_by != "scene"
    ]


def _power_changes(hero: Hero, trial: Hero) -> Iterator[PowerChange]:
    """Yield each power that the trial removes, changes or adds."""
    before, after = _bought_powers(hero), _bought_powers(trial)
    kept = {key for key in before if key in after and before[key].power == after[key].power}
    removed = [was for key, was in before.items() if key not in kept]
    yield from (PowerChange(was=was) for was in removed)
    for key, now in after.items():
        if key not in kept:
            place = next(at for at, each in enumerate(trial.powers) if each.id == key)
            yield PowerChange(now=now.but(id=""), namesakes=_namesakes(trial, now).index(place))
        elif now != before[key]:
            yield PowerChange(was=before[key], now=now)


def _edge_ranks(hero: Hero) -> dict[str, int]:
    return {each.edge: each.rank for each in hero.edges}


def plan_from(hero: Hero, trial: Hero, name: str) -> KeptPlan:
    """Return the changes that would give the hero the trial's build, as a plan for its Scale."""
    traits = [
        TraitChange(trait=trait, was=ranks_of(hero, trait), now=ranks_of(trial, trait))
        for trait in bought_traits()
    ]
    was, now = _edge_ranks(hero), _edge_ranks(trial)
    edges = [EdgeChange(edge=e, was=was.get(e, 0), now=now.get(e, 0)) for e in was | now]
    edges = [each for each in edges if each.was != each.now]
    powers = list(_power_changes(hero, trial))
    just_these = trial.but(
        archetype=None,
        powers=[each.now for each in powers if each.now],
        edges=[Edge(edge=each.edge) for each in edges if each.now],
    )
    had_twists = {"", *(each.text for each in hero.twists)}
    return KeptPlan(
        name=name,
        scale=trial.scale,
        traits=[each for each in traits if each.was != each.now],
        powers=powers,
        edges=edges,
        twists=[each.text for each in trial.twists if each.text not in had_twists],
        homebrew=trimmed(just_these).homebrew,
    )


def without_plan(hero: Hero, plan_id: str) -> Hero:
    """Return the hero without the kept plan that has that id, if they have it."""
    return hero.but(plans=[each for each in hero.plans if each.id != plan_id])


def keeping(hero: Hero, plan: KeptPlan) -> Hero:
    """Return the hero with the plan kept, in place of any with its id or all the same content.

    Raise KeeperError if they have too many.
    """
    for at, each in enumerate(hero.plans):
        if each.id == plan.id or each == plan.but(id=each.id):
            return hero.but(plans=with_item(hero.plans, at, plan.but(id=each.id)))
    if len(hero.plans) >= MOST_KEPT_PLANS:
        raise KeeperError(f"A hero keeps {MOST_KEPT_PLANS} plans at most. Drop one in Advice.")
    return hero.but(plans=(*hero.plans, plan))


def _rank_after(held: int, was: int, now: int) -> int:
    """Return the rank that a planned change leaves, where the hero has `held` by now."""
    if now == was:
        return held
    return max(held, now) if now > was else min(held, now)


def _changed(held: Power, was: Power, now: Power) -> Power:
    """Return the power that the hero holds, with whatever differs between `was` and `now`."""
    fields = {e: getattr(now, e) for e in POWER_SETTINGS if getattr(now, e) != getattr(was, e)}
    for side in ("boosts", "limits"):
        before, after = set(getattr(was, side)), set(getattr(now, side))
        fields[side] = sorted((set(getattr(held, side)) - (before - after)) | (after - before))
    return held.but(rank=_rank_after(held.rank, was.rank, now.rank), **fields)


def _place_of(hero: Hero, power: Power) -> int | None:
    """Return where the hero has that power: by its id, or else as the only one of its name."""
    for at, each in enumerate(hero.powers):
        if (each.id, each.power) == (power.id, power.power):
            return at
    namesakes = _namesakes(hero, power)
    return namesakes[0] if len(namesakes) == 1 else None


def _with_new_power(hero: Hero, power: Power, namesakes: int) -> Hero:
    """Add the power, or else bring up to it one that the hero has bought since."""
    if bought_since := _namesakes(hero, power)[namesakes:]:
        held = hero.powers[bought_since[0]]
        planned = _changed(held, Power(power=power.power), power)
        return rebuild_power(hero, bought_since[0], planned)
    is_on = not hero.catalog.powers[power.power].while_on
    alone = power.but(suite="", form="", paid_by=None, active=is_on)
    hero = hero.but(powers=(*hero.powers, alone))
    joined = hero.powers[-1].but(suite=power.suite, form=power.form, paid_by=power.paid_by)
    return rebuild_power(hero, len(hero.powers) - 1, joined)


def _with_power_change(hero: Hero, change: PowerChange) -> Hero | None:
    """Return the hero with a power added, changed or removed, or None if it is gone."""
    was, now = change.was, change.now
    named = references([now] if now else [], [])
    if any(ref not in getattr(hero.catalog, section) for _, section, ref in named):
        return None
    if was is None:
        assert now
        return _with_new_power(hero, now, change.namesakes)
    if now is None:
        # Never by its name, which could remove a namesake that the player means to keep.
        places = [at for at, each in enumerate(hero.powers) if each.id == was.id]
        return remove_power(hero, places[0]) if places else hero
    at = _place_of(hero, was)
    return None if at is None else rebuild_power(hero, at, _changed(hero.powers[at], was, now))


def _with_edge_change(hero: Hero, change: EdgeChange) -> Hero | None:
    """Return the hero with an Edge added, changed or removed, or None if it is gone."""
    at = next((at for at, each in enumerate(hero.edges) if each.edge == change.edge), None)
    if at is not None:
        if rank := _rank_after(hero.edges[at].rank, change.was, change.now):
            return hero.but(edges=with_item(hero.edges, at, hero.edges[at].but(rank=rank)))
        return hero.but(edges=without_item(hero.edges, at))
    if not change.now:
        return hero
    if change.was or change.edge not in hero.catalog.edges:
        return None
    return hero.but(edges=(*hero.edges, Edge(edge=change.edge, rank=change.now)))


def with_plan(hero: Hero, plan: KeptPlan) -> Planned:
    """Make a plan's changes to the hero as they are now. Their Scale and kept plans stay."""
    hero = equipped(hero, plan.homebrew)
    gone = []
    for each in plan.traits:
        rank = _rank_after(ranks_of(hero, each.trait), each.was, each.now)
        hero = with_ranks(hero, each.trait, rank)
    for change in plan.powers:
        if changed := _with_power_change(hero, change):
            hero = changed
        elif power := change.was or change.now:
            rule = hero.catalog.powers.get(power.power)
            gone.append(power.label or (rule.name if rule else power.power))
    for edge in plan.edges:
        if changed := _with_edge_change(hero, edge):
            hero = changed
        else:
            known = hero.catalog.edges.get(edge.edge)
            gone.append(known.name if known else edge.edge)
    had = {each.text for each in hero.twists}
    twists = (*hero.twists, *(Twist(text=text) for text in plan.twists if text not in had))
    return Planned(trimmed(hero.but(twists=twists)), tuple(gone))
