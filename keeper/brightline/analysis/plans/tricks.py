"""New powers that suit a hero, placed in their suite or form as a player would place them."""

from collections.abc import Iterator
from functools import cache
from math import ceil
from typing import NamedTuple

from pydantic import TypeAdapter

from keeper.brightline.analysis.plans.purchases import NewPower
from keeper.brightline.analysis.plans.search import Search, Trial
from keeper.brightline.analysis.plans.suited import Suited
from keeper.brightline.build.powers import BuiltPower, built
from keeper.brightline.model.catalog import is_homebrew
from keeper.brightline.model.choices import LONGEST_GROUP_NAME, Power
from keeper.core.bundled import bundled
from keeper.core.record import Record

_MOST_HOMEBREW = 4
# A trick below this share of its full rank is too feeble to learn.
_GOOD_ENOUGH = 0.5


class Trick(Record):
    """A power that some heroes might learn."""

    # Its rank is the most that is worth having. An attack's is the hero's Scale instead.
    power: Power
    # The archetypes that it suits and, for a hero with none, the powers and best abilities.
    suits: tuple[str, ...] = ()


class _Home(NamedTuple):
    """The power that a trick takes its form and Gadget from, and whether they share a suite."""

    at: int
    power: BuiltPower
    shares_suite: bool


@cache
def core_tricks() -> list[Trick]:
    """Return the tricks that come with Keeper."""
    return TypeAdapter(list[Trick]).validate_json(bundled("rules/tricks.json").read_bytes())


def _area_version(suited: Suited) -> list[Power]:
    """Return the hero's main attack with Area, if it is ranged and none catches several yet."""
    attacks = [suited.powers[each.power] for each in suited.attacks if each.power is not None]
    if not attacks or any(each.targets > 1 for each in suited.powers.values()):
        return []
    main = max(attacks, key=lambda each: each.cost.points)
    if main.range != "ranged":
        return []
    reach = [each.ref for each in main.modifiers if each.rule.sets_range and each.side == "boosts"]
    return [Power(power=main.power.power, boosts=(*reach, "area"), label="Barrage")]


def _ideas(suited: Suited) -> list[Power]:
    """Return the powers that suit a hero and that they lack, the most fitting first."""
    sheet, hero = suited.sheet, suited.sheet.hero
    had = {each.power for each in hero.powers}
    best_ability = max(sheet.abilities, key=lambda each: sheet.abilities[each].value)
    core = [each.power for each in core_tricks() if hero.archetype in each.suits]
    if not core:
        core = [e.power for e in core_tricks() if had.intersection(e.suits)]
    if not core:
        core = [e.power for e in core_tricks() if best_ability in e.suits]
    categories = {each.rule.category for each in suited.powers.values()}
    has_attack = any(each.rule.attack for each in suited.powers.values())
    homebrew = [
        Power(power=ref, rank=max(rule.min_rank, ceil(hero.scale / 2)))
        for ref, rule in suited.allowed(sheet.catalog.powers).items()
        if is_homebrew(ref)
        and ref not in had
        and not rule.bonuses
        and (has_attack if rule.attack else rule.category in categories)
    ]
    core = [each for each in core if each.power not in had]
    area = [each for each in core if "area" in each.boosts] or _area_version(suited)
    return list(dict.fromkeys((*homebrew[:_MOST_HOMEBREW], *area, *core)))


def _home_for(idea: BuiltPower, suited: Suited) -> _Home | None:
    """Return where a trick belongs, or None if it stands alone.

    What is used for a moment shares a suite with the dearest attack. Anything else follows the
    dearest Gadget or power, if most of the hero's powers are Gadgets or in a form.
    """
    powers = suited.powers
    dearest_first = sorted(powers, key=lambda at: -powers[at].cost.points)
    attacks = [at for at in dearest_first if powers[at].rule.attack]
    if attacks and idea.rule.duration == "instant":
        at = next((each for each in attacks if powers[each].power.suite), attacks[0])
        return _Home(at, powers[at], shares_suite=True)
    worn = [at for at in dearest_first if powers[at].power.form or "gadget" in powers[at].features]
    if 2 * len(worn) > len(powers):
        at = next((each for each in worn if "gadget" in powers[each].features), worn[0])
        return _Home(at, powers[at], shares_suite=False)
    return None


def _placed(idea: Power, suited: Suited) -> NewPower:
    """Return the purchase of a trick, with the suite, form and Gadget of where it belongs."""
    power = built(idea, suited.sheet.catalog)
    home = _home_for(power, suited)
    idea = idea.but(active=not power.rule.while_on)
    if home is None:
        return NewPower(idea)
    gadget = [each.ref for each in home.power.modifiers if "gadget" in each.rule.features]
    idea = idea.but(form=home.power.power.form, limits=(*idea.limits, *gadget))
    if not home.shares_suite:
        return NewPower(idea)
    suite = home.power.power.suite or home.power.name[:LONGEST_GROUP_NAME]
    return NewPower(idea.but(suite=suite, active=False), beside=home.at)


def _learning(search: Search, trial: Trial, trick: NewPower) -> Trial | None:
    """Return the trial with a trick at a rank worth having, or None if no such rank fits.

    Alone, it takes the highest rank that fits. In a suite it takes the cheapest, as the suite's
    growth will raise it for free.
    """
    rule = trial.sheet.catalog.powers[trick.power.power]
    scale = trial.hero.scale
    full = min(rule.max_rank, scale if rule.attack else min(scale, trick.power.rank))
    ranks = range(full, max(rule.min_rank, ceil(_GOOD_ENOUGH * full)) - 1, -1)
    tried = (search.adding(trial, NewPower(trick.power.but(rank=n), trick.beside)) for n in ranks)
    fitting = filter(None, tried)
    if trick.beside is None:
        return next(fitting, None)
    return max(fitting, key=lambda each: each.left, default=None)


def with_each_trick(search: Search, suited: Suited, trial: Trial) -> Iterator[Trial]:
    """Yield the trial with one more trick, for each that suits the hero, fits and is new.

    One new attack is enough for a plan.
    """
    rules = trial.sheet.catalog.powers
    learnt = {each.power.power for each in trial.bought if isinstance(each, NewPower)}
    has_new_attack = any(rules[each].attack for each in learnt)
    for idea in _ideas(suited):
        if idea.power in learnt or (has_new_attack and rules[idea.power].attack):
            continue
        if after := _learning(search, trial, _placed(idea, suited)):
            yield after
