"""Bringing a build inside a budget and the caps, while it keeps its proportions."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache

from keeper.brightline.build.budget import POINTS_PER_SCALE
from keeper.brightline.build.powers import RANKS_FOR_A_KIND_OF_HIT, BuiltPower
from keeper.brightline.build.ranks import Ranked, every_ranked
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.catalog import core
from keeper.brightline.model.choices import Power
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Archetype, Pack
from keeper.brightline.model.traits import rulebook
from keeper.core.words import counted

# The Scale that archetypes and ready-built powers are written for.
WRITTEN_FOR = 10
# The rank that each thing would have, if ranks could be fractions and nothing limited them.
Ideal = Mapping[Ranked, float]
# An ideal of 0 counts as this, so that it can be divided by.
_SMALLEST_IDEAL = 0.1
# The fields that an archetype and a hero share.
_PARTS = ("abilities", "defence_ranks", "skill_ranks", "powers", "edges")


def _next_to_lower(hero: Hero, ideal: Ideal, among: Iterable[Ranked]) -> Ranked | None:
    """Return the one that is furthest above its ideal, of those that can lose a rank."""
    able = [each for each in among if each in ideal and each.rank(hero) > each.limits(hero)[0]]
    return max(
        able, key=lambda e: (e.rank(hero) - 0.5) / max(_SMALLEST_IDEAL, ideal[e]), default=None
    )


def within_caps(hero: Hero, ideal: Ideal, *, basic_actions: bool = False) -> Hero:
    """Lower ranks one by one until no cap is broken, or nothing in `ideal` can mend one.

    `ideal` has the rank wanted for each thing that may be lowered. The furthest above it goes
    first. With `basic_actions`, Strike and Hurl are held to the attack cap too.
    """
    while True:
        sheet = sheet_of(hero)
        caps = sheet.caps.with_basic_actions if basic_actions else sheet.caps.every
        causes = (sheet.causes_of(cap) for cap in caps if cap.broken)
        lower = next(filter(None, (_next_to_lower(hero, ideal, each) for each in causes)), None)
        if lower is None:
            return hero
        hero = lower.at(hero, lower.rank(hero) - 1)


def within_budget(hero: Hero, ideal: Ideal, points: int | Fraction) -> Hero:
    """Lower the ranks in `ideal` one by one, until the hero costs no more than `points`.

    The one furthest above its ideal goes first. If none can go lower, the hero stays over.
    """
    while sheet_of(hero).ledger.spent > points and (lower := _next_to_lower(hero, ideal, ideal)):
        hero = lower.at(hero, lower.rank(hero) - 1)
    return hero


def _spending_up_to(hero: Hero, ideal: Ideal, points: int | Fraction) -> Hero:
    """Raise the ranks that are furthest below their ideal, while `points` and the caps allow."""
    able = dict(ideal)
    while able and sheet_of(hero).ledger.spent < points:
        behind = min(able, key=lambda e: (e.rank(hero) + 0.5) / max(_SMALLEST_IDEAL, able[e]))
        sheet = sheet_of(behind.at(hero, behind.rank(hero) + 1))
        passes_a_cap = any(cap.broken for cap in sheet.caps.with_basic_actions)
        if sheet.hero == hero or sheet.ledger.spent > points or passes_a_cap:
            del able[behind]
        else:
            hero = sheet.hero
    return hero


def _hero_from(archetype: Archetype, scale: int, homebrew: tuple[Pack, ...]) -> Hero:
    """Return a hero of that Scale who has exactly an archetype's ranks, powers and Edges."""
    parts = {each: getattr(archetype, each) for each in _PARTS}
    return Hero(name="Fitted", scale=scale, homebrew=homebrew, **parts)


def _naming_what_it_pays_for(power: BuiltPower, written_rank: int) -> Power:
    """Return a power without the senses, quirks or immunities that its lost ranks paid for.

    A note counts as such a list if it has one item for each written rank, or is an Immunity's.
    """
    rank = power.power.rank
    items = power.power.note.split(", ")
    is_list = power.names_harm or (len(items) == written_rank and not power.rule.attack)
    if rank >= written_rank or not is_list:
        return power.power
    return power.power.but(
        note=", ".join(items[: len(items) * rank // written_rank]),
        covers=power.power.covers[: rank // RANKS_FOR_A_KIND_OF_HIT],
    )


def _fitted(archetype: Archetype, scale: int, homebrew: tuple[Pack, ...]) -> Archetype:
    """Return an archetype rebuilt for a Scale, in the same proportions and within the caps."""
    hero = _hero_from(archetype, WRITTEN_FOR, homebrew)
    share = Fraction(scale, WRITTEN_FOR)
    ideal = {each: float(each.rank(hero) * share) for each in every_ranked(hero)}
    spent = sheet_of(hero).ledger.spent
    budget = POINTS_PER_SCALE * WRITTEN_FOR
    spends_everything = spent >= budget - 1
    # An archetype that leaves points for the player leaves the same share at every Scale.
    points = share * (budget if spends_everything else spent)
    hero = hero.but(scale=scale)
    for each, rank in ideal.items():
        hero = each.at(hero, round(rank))
    hero = within_caps(hero, ideal, basic_actions=True)
    hero = within_budget(hero, ideal, points)
    hero = _spending_up_to(hero, ideal, points)
    if spends_everything:
        # Where its own traits can take no more, what is left goes on skills.
        hero = _spending_up_to(hero, {Ranked("trait", e): 1.0 for e in rulebook().skills}, points)
    pairs = zip(sheet_of(hero).built, archetype.powers, strict=True)
    hero = hero.but(powers=[_naming_what_it_pays_for(now, written.rank) for now, written in pairs])
    return archetype.but(**{each: getattr(hero, each) for each in _PARTS})


@cache
def _fitted_core(ref: str, scale: int) -> Archetype:
    """Return a core archetype fitted to a Scale. It is cached, since fitting is slow."""
    return _fitted(core().archetypes[ref], scale, ())


def fitted_archetype(hero: Hero, ref: str) -> Archetype:
    """Return an archetype with its ranks fitted to the hero's Scale."""
    archetype = hero.catalog.archetypes[ref]
    if hero.scale == WRITTEN_FOR:
        return archetype
    if ref in core().archetypes:
        return _fitted_core(ref, hero.scale)
    return _fitted(archetype, hero.scale, hero.homebrew)


def why_it_does_not_fit(hero: Hero, ref: str) -> str:
    """Return a sentence if an archetype can't be fitted to the hero's Scale, or else nothing."""
    archetype = fitted_archetype(hero, ref)
    sheet = sheet_of(_hero_from(archetype, hero.scale, hero.homebrew))
    opening = f"{archetype.name} doesn't fit Scale {hero.scale}"
    if sheet.ledger.left < 0:
        return f"{opening}: it is {counted(-sheet.ledger.left, 'point')} over."
    return f"{opening}: it breaks a cap." if sheet.caps.excess else ""
