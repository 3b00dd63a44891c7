"""The best next purchases or, for a build that breaks the rules, the gentlest repairs."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import ceil
from typing import NamedTuple

from keeper.brightline.analysis.rating import Rating, rating_of
from keeper.brightline.build.building import at_rest, remove_power
from keeper.brightline.build.fitting import within_budget, within_caps
from keeper.brightline.build.ranks import Ranked, every_ranked
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.choices import Power
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import BOUGHT_DEFENCES, name_of
from keeper.core.comparison import moved
from keeper.core.words import dotted, listed, signed

MOST_ADVICE = 4
# Each can be a dozen changes long.
MOST_REPAIRS = 3
_FIGHTING = ("might", "grit", "agility", "aim", "combat", "sense", "brawling", "marksmanship")
_ALWAYS_OF_USE = ("notice", "athletics", "persuasion", "stealth")


class Advice(NamedTuple):
    what: str
    why: str
    gain: str
    # Below 0 for points that come back.
    cost: int | Fraction
    hero: Hero

    @property
    def text(self) -> str:
        return f"{self.why}: {self.what}"


class _Trial(NamedTuple):
    hero: Hero
    cost: int | Fraction
    rating: Rating


def _changes(was: Hero, now: Hero) -> list[str]:
    lines = []
    for each in dict.fromkeys((*every_ranked(was), *every_ranked(now))):
        is_new = each.sort != "trait" and int(each.key) >= len(getattr(was, each.sort))
        if is_new:
            lines.append(f"{each.name(now)} {each.rank(now)}")
        else:
            lines += moved(each.name(now), each.rank(was), each.rank(now))
    return lines


def _gain(before: Rating, after: Rating) -> str:
    pairs = (
        ("Hits {} {}", before.to_win / after.to_win, "harder", "less hard"),
        ("Lasts {} {}", after.lasts_overall / before.lasts_overall, "longer", "less long"),
    )
    parts = [
        text.format(f"{abs(ratio - 1):.0%}", more if ratio > 1 else less)
        for text, ratio, more, less in pairs
        if abs(ratio - 1) >= 0.005
    ]
    return dotted(*parts) or "No change in a fight"


def _options(hero: Hero) -> Iterator[list[Hero]]:
    """For each thing that could help in a fight: more of it, with the bigger step first."""
    sheet = sheet_of(hero)
    places = [Ranked("trait", each) for each in (*_FIGHTING, *BOUGHT_DEFENCES)]
    for at, power in enumerate(sheet.built):
        places += (
            [Ranked("powers", at)]
            if not power.power.paid_by and (power.rule.attack or power.rule.bonuses)
            else []
        )
    places += [Ranked("edges", at) for at, e in enumerate(sheet.edges) if e.rule.bonuses]
    for each in places[:40]:
        yield [each.at(hero, each.rank(hero) + step) for step in (2, 1)]
    if all(each.power != "protection" for each in hero.powers):
        yield [hero.but(powers=(*hero.powers, Power(power="protection", rank=n))) for n in (2, 1)]
    if not any(each.rule.attack for each in sheet.built):
        ranks = dict.fromkeys((hero.scale, ceil(hero.scale / 2)))
        yield [hero.but(powers=(*hero.powers, Power(power="blast", rank=n))) for n in ranks]


def _purchases(hero: Hero, sheet: Sheet) -> Iterator[Advice]:
    before, trials = rating_of(sheet), []

    def affordable(options: list[Hero]) -> Iterator[tuple[Hero, Sheet]]:
        for option in options:
            after = sheet_of(at_rest(option))
            if option != hero and after.ledger.left >= 0 and not after.problems:
                yield option, after

    for options in _options(hero):
        for option, after in islice(affordable(options), 1):
            trials.append(_Trial(option, after.ledger.spent - sheet.ledger.spent, rating_of(after)))
    trials.sort(key=lambda e: (before.score - e.rating.score) / max(0.5, float(e.cost)))
    for option, cost, after_ in (
        each for each in trials if each.rating.score > before.score * 1.002
    ):
        helped = max(after_.lasts, key=lambda sort: after_.lasts[sort] / before.lasts[sort])
        weak = before.weak_spot
        why = f"To stand up to {helped.lower()}"
        if after_.to_win < before.to_win:
            why = "To end fights sooner"
        elif after_.lasts[weak] > before.lasts[weak]:
            why = f"{weak} are your weak spot"
        yield Advice(", ".join(_changes(hero, option)), why, _gain(before, after_), cost, option)
    for skill in dict.fromkeys(
        (*sorted(hero.skill_ranks, key=lambda e: -hero.skill_ranks[e]), *_ALWAYS_OF_USE)
    ):
        place = Ranked("trait", skill)
        options = (
            [] if skill in _FIGHTING else [place.at(hero, place.rank(hero) + n) for n in (2, 1)]
        )
        for option, after in islice(affordable(options), 1):
            was, now = (signed(each.skills[skill].value) for each in (sheet, after))
            gain = f"{name_of(skill)} {was} → {now}"
            cost = after.ledger.spent - sheet.ledger.spent
            yield Advice(
                ", ".join(_changes(hero, option)),
                "For the scenes between fights",
                gain,
                cost,
                option,
            )


def _ways_under_caps(hero: Hero) -> list[Hero]:
    """One for each cause of the first broken cap. Whatever is then still over comes down evenly."""
    sheet = sheet_of(hero)
    broken = next((cap for cap in sheet.caps.every if cap.broken), None)
    ideal = {each: float(each.rank(hero)) for each in every_ranked(hero)}
    firsts = (
        [within_caps(hero, {each: 1.0}) for each in sheet.causes_of(broken)[:6]]
        if broken
        else [hero]
    )
    return [within_caps(each, ideal) for each in firsts]


def _ways_under_budget(hero: Hero) -> Iterator[Hero]:
    ledger = sheet_of(hero).ledger
    if ledger.left >= 0:
        yield hero
        return
    places = list(every_ranked(hero))
    yield within_budget(hero, {each: float(each.rank(hero)) for each in places}, ledger.budget)
    for each in places[:60]:
        # Half of anything is as much as is gentle.
        if sheet_of(each.at(hero, each.rank(hero) // 2)).ledger.left >= 0:
            yield within_budget(hero, {each: 1.0}, ledger.budget)


def _without_the_latest(hero: Hero) -> Iterator[tuple[str, Hero]]:
    """The last power that the player added, with the rest of its form, is the likeliest cause."""
    for last in (each for each in hero.powers[-1:] if not (each.from_archetype or each.paid_by)):
        name = last.form or Ranked("powers", len(hero.powers) - 1).name(hero)
        for at, each in reversed(list(enumerate(hero.powers))):
            if each is last or (last.form and each.form_key == last.form_key):
                hero = remove_power(hero, at)
        yield name, hero


def _repairs(hero: Hero, sheet: Sheet) -> Iterator[Advice]:
    before, in_range, trials = rating_of(sheet), hero, list[_Trial]()
    for each in every_ranked(hero):
        in_range = in_range if each.sort == "trait" else each.at(in_range, each.rank(hero))
    capped = _ways_under_caps(in_range)
    for option in (
        e
        for each in capped
        for e in islice(_ways_under_budget(each), 1 if len(capped) > 1 else None)
    ):
        after = sheet_of(at_rest(option))
        if len(after.problems) < len(sheet.problems) and all(
            _changes(hero, option)[:6] != _changes(hero, e.hero)[:6] for e in trials
        ):
            trials.append(_Trial(option, after.ledger.spent - sheet.ledger.spent, rating_of(after)))
    trials.sort(key=lambda e: (-round(e.rating.score, 3), len(_changes(hero, e.hero)), -e.cost))
    broken = (("the budget", sheet.ledger.left < 0), ("the caps", sheet.caps.excess))
    why = f"To come within {listed(name for name, is_so in broken if is_so) or 'the rules'}"
    for name, option in _without_the_latest(hero):
        if not (after := sheet_of(at_rest(option))).problems:
            cost = after.ledger.spent - sheet.ledger.spent
            yield Advice(f"Remove {name}", why, _gain(before, rating_of(after)), cost, option)
    for option, cost, rating in trials:
        yield Advice(listed(_changes(hero, option)), why, _gain(before, rating), cost, option)


def advice_for(hero: Hero) -> list[Advice]:
    """The best first."""
    sheet = sheet_of(at_rest(hero))
    if sheet.problems:
        return list(islice(_repairs(hero, sheet), MOST_REPAIRS))
    return list(islice(_purchases(hero, sheet), MOST_ADVICE)) if sheet.ledger.left else []
