"""The best next purchases or, for a build that breaks the rules, the gentlest repairs."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, islice
from math import ceil
from typing import NamedTuple

from keeper.brightline.analysis.rating import Rating, rating_of
from keeper.brightline.build.building import at_rest, remove_power
from keeper.brightline.build.fitting import within_budget, within_caps
from keeper.brightline.build.ranks import Ranked, every_ranked
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.choices import Power
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import PowerRule
from keeper.brightline.model.traits import BOUGHT_DEFENCES, name_of
from keeper.core.comparison import moved
from keeper.core.words import dotted, listed, signed

MOST_ADVICE = 4
# Repairs are fewer, as each can be a dozen changes long.
MOST_REPAIRS = 3
# These keep advice quick for a hero with very many powers.
_MOST_RANKS_RAISED = 40
_MOST_RANKS_LOWERED = 60
_MOST_CAUSES_TRIED = 6
# Two repairs that begin with this many of the same changes count as one.
_CHANGES_COMPARED = 6
# A purchase must multiply the score by more than this.
_LEAST_GAIN = 1.002
# A smaller change would be shown as 0%.
_LEAST_CHANGE_SHOWN = 0.005
# A purchase that costs less is ranked as if it cost this, so that a free one can be ranked too.
_LEAST_COST = 0.5
# The ranks to buy at once, in order of preference.
_RANK_STEPS = (2, 1)
_FIGHTING = ("might", "grit", "agility", "aim", "combat", "sense", "brawling", "marksmanship")
_ALWAYS_OF_USE = ("notice", "athletics", "persuasion", "stealth")


class Advice(NamedTuple):
    """One suggested change to a build, with the hero as it would leave them."""

    what: str
    why: str
    gain: str
    # Below 0 for points that come back.
    cost: int | Fraction
    hero: Hero

    @property
    def text(self) -> str:
        """The reason and the change, such as "To end fights sooner: Blast 10"."""
        return f"{self.why}: {self.what}"


class _Trial(NamedTuple):
    """A changed hero, with the cost of the change and their new rating."""

    hero: Hero
    cost: int | Fraction
    rating: Rating


def _changes(was: Hero, now: Hero) -> list[str]:
    """Return a phrase for each rank that differs, and each power or Edge that is new."""
    lines = []
    for each in dict.fromkeys((*every_ranked(was), *every_ranked(now))):
        is_new = each.sort != "trait" and int(each.key) >= len(getattr(was, each.sort))
        if is_new:
            lines.append(f"{each.name(now)} {each.rank(now)}")
        else:
            lines += moved(each.name(now), each.rank(was), each.rank(now))
    return lines


def _gain(before: Rating, after: Rating) -> str:
    """Return words for how much harder the hero hits, and how much longer they last."""
    measures = (
        ("Hits", before.to_win / after.to_win, "harder", "less hard"),
        ("Lasts", after.lasts_overall / before.lasts_overall, "longer", "less long"),
    )
    parts = [
        f"{verb} {abs(ratio - 1):.0%} {more if ratio > 1 else less}"
        for verb, ratio, more, less in measures
        if abs(ratio - 1) >= _LEAST_CHANGE_SHOWN
    ]
    return dotted(*parts) or "No change in a fight"


def _cost(before: Sheet, after: Sheet) -> int | Fraction:
    """Return the points that a change spends, which are below 0 if points come back."""
    return after.ledger.spent - before.ledger.spent


def _is_armour(rule: PowerRule) -> bool:
    """Return whether a power's ranks add Durability that is permanent, or that Piercing ignores."""
    return any(
        bonus.to == "durability"
        and bonus.per_rank > 0
        and (bonus.pierceable or rule.duration == "permanent")
        for bonus in rule.bonuses
    )


def _fighting_ranks(sheet: Sheet) -> list[Ranked]:
    """Return the traits, powers and Edges whose ranks could help in a fight."""
    places = [Ranked("trait", each) for each in (*_FIGHTING, *BOUGHT_DEFENCES)]
    for at, power in enumerate(sheet.built):
        if not power.power.paid_by and (power.rule.attack or power.rule.bonuses):
            places.append(Ranked("powers", at))
    places += [Ranked("edges", at) for at, edge in enumerate(sheet.edges) if edge.rule.bonuses]
    return places


def _with_more_ranks(hero: Hero, place: Ranked) -> list[Hero]:
    """Return the hero with two more ranks of something, and with one more."""
    return [place.at(hero, place.rank(hero) + step) for step in _RANK_STEPS]


def _with_new_power(hero: Hero, power: str, ranks: Iterable[int]) -> list[Hero]:
    """Return the hero with that power added, once for each of the ranks."""
    return [hero.but(powers=(*hero.powers, Power(power=power, rank=rank))) for rank in ranks]


def _fighting_options(hero: Hero) -> Iterator[list[Hero]]:
    """Yield, for each thing that could help in a fight, the hero with more of it, most first."""
    sheet = sheet_of(hero)
    for place in _fighting_ranks(sheet)[:_MOST_RANKS_RAISED]:
        yield _with_more_ranks(hero, place)
    if not any(_is_armour(each.rule) for each in sheet.built):
        yield _with_new_power(hero, "protection", _RANK_STEPS)
    if not any(each.rule.attack for each in sheet.built):
        yield _with_new_power(hero, "blast", dict.fromkeys((hero.scale, ceil(hero.scale / 2))))


def _first_legal(hero: Hero, sheet: Sheet, options: list[Hero]) -> tuple[Hero, Sheet] | None:
    """Return the first option that changes the hero within the rules, and its sheet, or None.

    `sheet` is the hero's at rest. An option may not raise Strike or Hurl past the attack cap.
    """
    for option in options:
        after = sheet_of(at_rest(option))
        is_legal = after.ledger.left >= 0 and not after.problems
        if option != hero and is_legal and not after.caps.raises_basic_action_past_cap(sheet.caps):
            return option, after
    return None


def _reason_to_buy(before: Rating, after: Rating) -> str:
    """Return a purchase's reason: a quicker win, else the weak spot, else what it helps most."""
    if after.to_win < before.to_win:
        return "To end fights sooner"
    weak = before.weak_spot
    if after.lasts[weak] > before.lasts[weak]:
        return f"{weak} are your weak spot"
    helped = max(after.lasts, key=lambda sort: after.lasts[sort] / before.lasts[sort])
    return f"To stand up to {helped.lower()}"


def _fighting_purchases(hero: Hero, sheet: Sheet) -> Iterator[Advice]:
    """Yield the purchases that help in a fight, starting with the most gain for each point."""
    before = rating_of(sheet)
    trials = []
    for options in _fighting_options(hero):
        if found := _first_legal(hero, sheet, options):
            option, after = found
            trials.append(_Trial(option, _cost(sheet, after), rating_of(after)))
    trials.sort(key=lambda e: (before.score - e.rating.score) / max(_LEAST_COST, float(e.cost)))
    for trial in trials:
        if trial.rating.score > before.score * _LEAST_GAIN:
            yield Advice(
                what=", ".join(_changes(hero, trial.hero)),
                why=_reason_to_buy(before, trial.rating),
                gain=_gain(before, trial.rating),
                cost=trial.cost,
                hero=trial.hero,
            )


def _skill_purchases(hero: Hero, sheet: Sheet) -> Iterator[Advice]:
    """Yield purchases of skills for outside a fight, starting with the hero's best."""
    best_first = sorted(hero.skill_ranks, key=lambda skill: -hero.skill_ranks[skill])
    for skill in dict.fromkeys((*best_first, *_ALWAYS_OF_USE)):
        if skill in _FIGHTING:
            continue
        if found := _first_legal(hero, sheet, _with_more_ranks(hero, Ranked("trait", skill))):
            option, after = found
            was, now = signed(sheet.skills[skill].value), signed(after.skills[skill].value)
            yield Advice(
                what=", ".join(_changes(hero, option)),
                why="For the scenes between fights",
                gain=f"{name_of(skill)} {was} → {now}",
                cost=_cost(sheet, after),
                hero=option,
            )


def _ways_under_caps(hero: Hero) -> list[Hero]:
    """Return the hero brought within the caps, once for each cause of the first broken cap.

    That cause is lowered first, and whatever is then still over comes down evenly.
    With no broken cap, the list has one hero.
    """
    sheet = sheet_of(hero)
    broken = next((cap for cap in sheet.caps.every if cap.broken), None)
    ideal = {each: float(each.rank(hero)) for each in every_ranked(hero)}
    if broken is None:
        return [within_caps(hero, ideal)]
    causes = sheet.causes_of(broken)[:_MOST_CAUSES_TRIED]
    return [within_caps(within_caps(hero, {cause: 1.0}), ideal) for cause in causes]


def _ways_under_budget(hero: Hero) -> Iterator[Hero]:
    """Yield the hero within budget: with all lowered evenly, then with one thing lowered.

    A hero who is within it already is yielded once, unchanged.
    """
    ledger = sheet_of(hero).ledger
    if ledger.left >= 0:
        yield hero
        return
    places = list(every_ranked(hero))
    yield within_budget(hero, {each: float(each.rank(hero)) for each in places}, ledger.budget)
    for each in places[:_MOST_RANKS_LOWERED]:
        # Taking more than half of anything is too harsh to suggest.
        if sheet_of(each.at(hero, each.rank(hero) // 2)).ledger.left >= 0:
            yield within_budget(hero, {each: 1.0}, ledger.budget)


def _without_latest_power(hero: Hero) -> tuple[str, Hero] | None:
    """Return the name of the last power, and the hero without it or the rest of its form.

    Return None unless the player added that power themselves.
    """
    if not hero.powers:
        return None
    last = hero.powers[-1]
    if last.from_archetype or last.paid_by:
        return None
    name = last.form or Ranked("powers", len(hero.powers) - 1).name(hero)
    for at, each in reversed(list(enumerate(hero.powers))):
        if each is last or (last.form and each.form_key == last.form_key):
            hero = remove_power(hero, at)
    return name, hero


def _ways_to_lower_ranks(hero: Hero) -> Iterator[Hero]:
    """Yield versions of the hero with ranks lowered to fit both the caps and the budget."""
    in_range = hero
    for each in every_ranked(hero):
        if each.sort != "trait":
            # Setting a rank holds it to the most that the power or Edge allows.
            in_range = each.at(in_range, each.rank(hero))
    capped = _ways_under_caps(in_range)
    if len(capped) == 1:
        yield from _ways_under_budget(capped[0])
    else:
        yield from (next(_ways_under_budget(each)) for each in capped)


def _repair_trials(hero: Hero, sheet: Sheet) -> list[_Trial]:
    """Return distinct ways to lower ranks that leave fewer problems, the strongest hero first."""
    by_first_changes: dict[tuple[str, ...], _Trial] = {}
    for option in _ways_to_lower_ranks(hero):
        after = sheet_of(at_rest(option))
        first_changes = tuple(_changes(hero, option)[:_CHANGES_COMPARED])
        if len(after.problems) < len(sheet.problems) and first_changes not in by_first_changes:
            by_first_changes[first_changes] = _Trial(option, _cost(sheet, after), rating_of(after))
    return sorted(
        by_first_changes.values(),
        key=lambda e: (-round(e.rating.score, 3), len(_changes(hero, e.hero)), -e.cost),
    )


def _repairs(hero: Hero, sheet: Sheet) -> Iterator[Advice]:
    """Yield ways to bring a build within the rules, the gentlest first."""
    before = rating_of(sheet)
    limits = (("the budget", sheet.ledger.left < 0), ("the caps", sheet.caps.excess))
    why = f"To come within {listed(name for name, broken in limits if broken) or 'the rules'}"
    # The power that was added last is the likeliest cause.
    if removal := _without_latest_power(hero):
        name, option = removal
        after = sheet_of(at_rest(option))
        if not after.problems:
            gain = _gain(before, rating_of(after))
            yield Advice(f"Remove {name}", why, gain, _cost(sheet, after), option)
    for trial in _repair_trials(hero, sheet):
        what = listed(_changes(hero, trial.hero))
        yield Advice(what, why, _gain(before, trial.rating), trial.cost, trial.hero)


def advice_for(hero: Hero) -> list[Advice]:
    """Return up to four purchases for a hero, or three repairs if they break the rules.

    The best comes first. A legal hero with no points left gets none.
    """
    sheet = sheet_of(at_rest(hero))
    if sheet.problems:
        return list(islice(_repairs(hero, sheet), MOST_REPAIRS))
    if not sheet.ledger.left:
        return []
    purchases = chain(_fighting_purchases(hero, sheet), _skill_purchases(hero, sheet))
    return list(islice(purchases, MOST_ADVICE))
