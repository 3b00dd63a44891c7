"""The smallest changes that bring a build within the rules again."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from keeper.brightline.analysis.plans.changes import changes_between, lines_of
from keeper.brightline.analysis.plans.gains import fight_gain
from keeper.brightline.analysis.plans.plan import Plan
from keeper.brightline.analysis.plans.search import fighting
from keeper.brightline.analysis.plans.suggested import suggested_ranks
from keeper.brightline.analysis.rating import rating_of
from keeper.brightline.build.building import at_rest, remove_power, with_one_active_in_each_suite
from keeper.brightline.build.fitting import within_budget, within_caps
from keeper.brightline.build.powers import built, toggled
from keeper.brightline.build.ranks import Ranked, every_ranked
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import ABILITIES
from keeper.core.cancelling import checkpoint
from keeper.core.record import with_item
from keeper.core.words import listed

MOST_REPAIRS = 3
# These keep repairs quick for a hero with very many powers.
_MOST_TRIED = 50
_MOST_CHANGES = 40
_MOST_STARTS = 4
# Over budget by this share, as after a drop in Scale, cutting a few things would gut the hero.
_FAR_OVER = Fraction(1, 5)
# A repair is named for this many of its changes.
_MOST_NAMED = 3
# In comparing repairs, losing 5% in a fight counts as much as a point or another line.
_POINTS_FOR_FIGHTING = 20
# An ability, and what counts in a fight, are the last things that points are taken from.
_SHARE_IF_CENTRAL = 0.3
# A repair that is this many times the size of the smallest is no real choice.
_LARGEST_SIZE = 1.5
# This many ranks above the archetype or the Scale is the likely cause of a fault.
_FAR_ABOVE = 3

# How far a build is from legal, in one way.
Fault = Callable[[Sheet], int | Fraction]


class _Repair(NamedTuple):
    """A repair, with the problems that it leaves and how much it changes."""

    problems: int
    size: float
    plan: Plan
    # It leaves Strike or Hurl past the attack cap, which is allowed but warned of.
    is_past_a_cap: bool

    def order(self) -> tuple[int, float]:
        return self.problems, self.size


def _over_caps(sheet: Sheet) -> int:
    checkpoint()
    return sheet.caps.excess


def _over_budget(sheet: Sheet) -> int | Fraction:
    checkpoint()
    return max(0, -sheet.ledger.left)


def _tidied(hero: Hero) -> Hero:
    """Mend what has only one repair: a rank out of range, a barred Boost, a repeated Edge."""
    first_of_each = {each.edge: each for each in reversed(hero.edges)}
    edges = [first_of_each[ref] for ref in dict.fromkeys(each.edge for each in hero.edges)]
    hero = with_one_active_in_each_suite(hero.but(edges=edges))
    for at, power in enumerate(hero.powers):
        while barred := next(
            filter((e := built(power, hero.catalog)).objection, e.modifiers), None
        ):
            power, _ = toggled(power, barred, hero.catalog)
            hero = hero.but(powers=with_item(hero.powers, at, power))
    for each in every_ranked(hero):
        low, high = each.limits(hero)
        if not low <= each.rank(hero) <= high:
            # Setting a rank holds it to what the rule allows.
            hero = each.at(hero, each.rank(hero))
    return hero


def _lowered(hero: Hero, place: Ranked, lowest: int, fault: Fault) -> Hero:
    """Lower one thing by the least that helps a fault as much as lowering it to `lowest` would."""
    rank = place.rank(hero)
    best = fault(sheet_of(place.at(hero, lowest)))
    drop = bisect_left(
        range(rank - lowest), True, key=lambda n: fault(sheet_of(place.at(hero, rank - n))) <= best
    )
    return place.at(hero, rank - drop)


def _cap_steps(sheet: Sheet) -> list[Hero]:
    """Return the ways to help the first broken cap by lowering one thing, the most help first."""
    hero = sheet.hero
    broken = next(cap for cap in sheet.caps.every if cap.broken)
    options = []
    for each in sheet.causes_of(broken)[:_MOST_TRIED]:
        lowest = max(each.limits(hero)[0], each.rank(hero) + broken.headroom)
        after = sheet_of(_lowered(hero, each, min(lowest, each.rank(hero)), _over_caps))
        if _over_caps(after) < _over_caps(sheet):
            options.append(after)
    options.sort(key=lambda e: (_over_caps(e), _over_budget(e), e.ledger.left))
    return [each.hero for each in options]


def _budget_steps(sheet: Sheet) -> Iterator[Hero]:
    """Yield the ways to save points by taking up to half of one thing, the gentlest first."""
    hero = sheet.hero
    caps = (*sheet.caps.pairs.values(), *sheet.caps.attacks.values(), *sheet.caps.basic_actions)
    capped = {each for cap in caps for each in sheet.causes_of(cap)}
    options = []
    for each in list(every_ranked(hero))[:_MOST_TRIED]:
        rank = each.rank(hero)
        # A skill can go altogether.
        lowest = 0 if each.key in hero.skill_ranks else max(each.limits(hero)[0], rank // 2)
        saved = _over_budget(sheet) - _over_budget(sheet_of(each.at(hero, lowest)))
        if saved > 0:
            share = _SHARE_IF_CENTRAL if each in capped or each.key in ABILITIES else 1
            # Of two that save as much, a skill goes first, and then the one with fewer ranks.
            options.append(((-saved * share, each.sort != "trait", rank), each, lowest))
    for _, each, lowest in sorted(options, key=lambda option: option[0]):
        yield _lowered(hero, each, lowest, _over_budget)


def _steps(hero: Hero) -> Iterator[Hero]:
    """Yield the ways to lower one thing towards a legal build. The caps come before the budget."""
    sheet = sheet_of(hero)
    if _over_caps(sheet):
        yield from _cap_steps(sheet)
    elif _over_budget(sheet):
        yield from _budget_steps(sheet)


def _given_back(original: Hero, hero: Hero) -> Hero:
    """Return the hero with every lowered rank put back that later changes left room for."""
    problems = len(sheet_of(hero).problems)
    for each in every_ranked(original):
        while each.rank(hero) < each.rank(original):
            raised = each.at(hero, each.rank(hero) + 1)
            if problems or sheet_of(raised).problems:
                break
            hero = raised
    return hero


def _lowerings(hero: Hero) -> Iterator[Hero]:
    """Yield the hero with ranks lowered until they fit, once for each of a few first steps."""
    starts = list(islice(_steps(hero), _MOST_STARTS))
    for option in starts or [hero]:
        for _ in range(_MOST_CHANGES):
            lowered = next(_steps(option), None)
            if lowered is None:
                break
            option = lowered
        yield _given_back(hero, option)


def _with_highest_lowered(hero: Hero) -> Hero | None:
    """Return a repair that starts by lowering what is furthest above the archetype or the Scale.

    Return None if nothing is far above, or if lowering it doesn't help.
    """
    usual = dict.fromkeys(every_ranked(hero), hero.scale) | suggested_ranks(hero)
    place = max(usual, key=lambda each: each.rank(hero) - usual[each], default=None)
    if place is None or place.rank(hero) - usual[place] < _FAR_ABOVE:
        return None
    lowered = _lowered(hero, place, usual[place], lambda e: _over_caps(e) + _over_budget(e))
    return None if lowered == hero else next(_lowerings(lowered))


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


def reason_to_repair(sheet: Sheet) -> str:
    """Return words such as "To come within the budget", for a build that breaks the rules."""
    limits = (("the budget", _over_budget(sheet)), ("the caps", _over_caps(sheet)))
    return f"To come within {listed(name for name, broken in limits if broken) or 'the rules'}"


def _in_proportion(hero: Hero) -> tuple[str, tuple[str, ...], Hero]:
    """Return the name, the lines and the hero of a repair that lowers everything evenly."""
    ledger = sheet_of(hero).ledger
    ideal = {each: float(each.rank(hero)) for each in every_ranked(hero)}
    lowered = _given_back(hero, within_budget(within_caps(hero, ideal), ideal, ledger.budget))
    share = float(1 - sheet_of(lowered).ledger.spent / ledger.spent)
    return "Scale everything down", (f"All ranks come down evenly, by about {share:.0%}",), lowered


def _options(
    hero: Hero, highest_lowered: Hero | None
) -> Iterator[tuple[str, tuple[str, ...], Hero]]:
    """Yield the name, the lines and the hero of each repair that is worth comparing."""
    tidied = _tidied(hero)
    ledger = sheet_of(tidied).ledger
    is_far_over = -ledger.left >= _FAR_OVER * ledger.spent and ledger.spent > 0
    if is_far_over:
        yield _in_proportion(tidied)
    lowerings = islice(_lowerings(tidied), 1 if is_far_over else None)
    for option in filter(None, (*lowerings, highest_lowered)):
        changes = changes_between(sheet_of(hero), sheet_of(option))
        lines = lines_of(changes)
        if len(option.edges) < len(hero.edges):
            lines += ("Take each Edge once",)
        subjects = [each.subject for each in changes] or ["the Edges"]
        if len(subjects) > _MOST_NAMED:
            subjects[_MOST_NAMED - 1 :] = [f"{len(subjects) - _MOST_NAMED + 1} more"]
        yield f"Cut back {listed(subjects)}", lines, option
    if removal := _without_latest_power(hero):
        name, option = removal
        yield f"Remove {name}", (f"Remove {name}",), option


def repairs_for(hero: Hero) -> list[Plan]:
    """Return up to three ways to mend a build, the smallest first.

    One that leaves a problem is given only if none mends them all, and one that leaves Strike or
    Hurl past the attack cap comes after those that don't.
    """
    sheet = sheet_of(at_rest(hero))
    before = rating_of(sheet)
    found: dict[str, _Repair] = {}
    highest_lowered = _with_highest_lowered(_tidied(hero))
    for name, lines, option in _options(hero, highest_lowered):
        after = sheet_of(at_rest(option))
        if len(after.problems) >= len(sheet.problems):
            continue
        rating = rating_of(after)
        cost = after.ledger.spent - sheet.ledger.spent
        loss = max(0, fighting(before) - fighting(rating))
        size = round(len(lines) + abs(float(cost)) + _POINTS_FOR_FIGHTING * loss, 2)
        gain = fight_gain(before, rating) or "No change in a fight"
        plan = Plan(name, lines, gain, cost, option, is_repair=True)
        repair = _Repair(
            len(after.problems), size, plan, any(e.broken for e in after.caps.basic_actions)
        )
        found[name] = min(found.get(name, repair), repair, key=_Repair.order)
    best_first = sorted(found.values(), key=_Repair.order)
    mending = [each for each in best_first if each.problems == best_first[0].problems]
    # Lowering the likely cause is offered however much it costs in a fight.
    likely = [each for each in mending if each.plan.hero == highest_lowered][:1]
    small = [e for e in mending if e not in likely and e.size <= _LARGEST_SIZE * mending[0].size]
    offered = (*small[: MOST_REPAIRS - len(likely)], *likely)
    return [each.plan for each in sorted(offered, key=lambda e: (e.is_past_a_cap, e.size))]
