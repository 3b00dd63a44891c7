"""Bringing a build inside a budget and the caps, while it keeps its proportions."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache

from keeper.brightline.build.budget import POINTS_PER_SCALE
from keeper.brightline.build.ranks import Ranked, every_ranked
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.catalog import core
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Archetype, Pack
from keeper.brightline.model.traits import rulebook

# The Scale that archetypes and ready-built powers are written for.
WRITTEN_FOR = 10
Ideal = Mapping[Ranked, float]


def _most_above(hero: Hero, ideal: Ideal, among: Iterable[Ranked]) -> Ranked | None:
    """The one that would be nearest to its ideal after losing a rank."""
    able = [each for each in among if each in ideal and each.rank(hero) > each.limits(hero)[0]]
    return max(able, key=lambda e: (e.rank(hero) - 0.5) / max(0.1, ideal[e]), default=None)


def within_caps(hero: Hero, ideal: Ideal) -> Hero:
    """Only what `ideal` names is lowered."""
    while True:
        sheet = sheet_of(hero)
        causes = (sheet.causes_of(cap) for cap in sheet.caps.every if cap.broken)
        lower = next(filter(None, (_most_above(hero, ideal, each) for each in causes)), None)
        if lower is None:
            return hero
        hero = lower.at(hero, lower.rank(hero) - 1)


def within_budget(hero: Hero, ideal: Ideal, points: int | Fraction) -> Hero:
    while sheet_of(hero).ledger.spent > points and (lower := _most_above(hero, ideal, ideal)):
        hero = lower.at(hero, lower.rank(hero) - 1)
    return hero


def _spending_up_to(hero: Hero, ideal: Ideal, points: int | Fraction) -> Hero:
    able = dict(ideal)
    while able and sheet_of(hero).ledger.spent < points:
        behind = min(able, key=lambda e: (e.rank(hero) + 0.5) / max(0.1, able[e]))
        sheet = sheet_of(behind.at(hero, behind.rank(hero) + 1))
        if sheet.hero == hero or sheet.ledger.spent > points or sheet.caps.excess:
            del able[behind]
        else:
            hero = sheet.hero
    return hero


def _fitted(archetype: Archetype, scale: int, homebrew: tuple[Pack, ...]) -> Archetype:
    parts = ("abilities", "defence_ranks", "skill_ranks", "powers", "edges")
    hero = Hero(name="Fitted", homebrew=homebrew, **{e: getattr(archetype, e) for e in parts})
    share = Fraction(scale, WRITTEN_FOR)
    ideal = {each: float(each.rank(hero) * share) for each in every_ranked(hero)}
    # One that leaves points for the player leaves its share of them.
    spent, whole = sheet_of(hero).ledger.spent, POINTS_PER_SCALE * WRITTEN_FOR
    points = share * (whole if spent >= whole - 1 else spent)
    hero = hero.but(scale=scale)
    for each, rank in ideal.items():
        hero = each.at(hero, round(rank))
    hero = _spending_up_to(within_budget(within_caps(hero, ideal), ideal, points), ideal, points)
    if spent >= whole - 1:
        # Where its own traits can take no more, what is left goes on skills.
        hero = _spending_up_to(hero, {Ranked("trait", e): 1.0 for e in rulebook().skills}, points)
    return archetype.but(**{each: getattr(hero, each) for each in parts})


@cache
def _fitted_core(ref: str, scale: int) -> Archetype:
    return _fitted(core().archetypes[ref], scale, ())


def fitted_archetype(hero: Hero, ref: str) -> Archetype:
    """At that hero's Scale."""
    archetype = hero.catalog.archetypes[ref]
    if hero.scale == WRITTEN_FOR:
        return archetype
    if ref in core().archetypes:
        return _fitted_core(ref, hero.scale)
    return _fitted(archetype, hero.scale, hero.homebrew)
