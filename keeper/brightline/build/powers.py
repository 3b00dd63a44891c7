"""A power as built: its cost, its range, and which Boosts and Limits it can take."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil
from typing import Literal, NamedTuple

from keeper.brightline.model.catalog import Catalog, core, is_homebrew, marked, name_in
from keeper.brightline.model.choices import Power
from keeper.brightline.model.effects import CHOSEN, ActionCost, Feature, HarmType
from keeper.brightline.model.pack import ModifierRule, PowerRule, Range
from keeper.brightline.model.traits import name_of
from keeper.core.words import counted, dotted, listed, signed

Side = Literal["boosts", "limits"]
RANKS_FOR_A_KIND_OF_HIT = 10
SIDES: tuple[Side, ...] = ("boosts", "limits")


class Modifier(NamedTuple):
    """A Boost or a Limit."""

    side: Side
    ref: str
    rule: ModifierRule

    @property
    def title(self) -> str:
        """Its name, marked if it is homebrew."""
        return marked(self.rule.name, self.ref)

    @property
    def price(self) -> int:
        """What it adds to a power's cost, which is negative for a Limit."""
        return self.rule.cost if self.side == "boosts" else -self.rule.cost

    @property
    def price_text(self) -> str:
        """Its price in words, such as "+1 a rank" or "+2 once"."""
        return f"{signed(self.price)} {'a rank' if self.rule.per == 'rank' else 'once'}"


class Cost(NamedTuple):
    points: int
    # "1 per 2 ranks", where a rank costs less than a point.
    fraction: str
    working: str

    @property
    def text(self) -> str:
        """The cost in words, such as "3 points (1 per 2 ranks)"."""
        return counted(self.points, "point") + (f" ({self.fraction})" if self.fraction else "")

    @property
    def explained(self) -> str:
        """The cost in words, followed by its working."""
        return f"{self.text} = {self.working}"


@dataclass(frozen=True)
class BuiltPower:
    """A hero's power together with its rule and the rules of its Boosts and Limits."""

    power: Power
    rule: PowerRule
    modifiers: tuple[Modifier, ...]
    # The ranks that the caps take off a power that is had for the scene.
    cut: int = 0

    @cached_property
    def name(self) -> str:
        """The player's label for it, or else its rule's name."""
        return self.power.label or self.rule.name

    @property
    def title(self) -> str:
        """Its name, with the rule's name in brackets if it is relabelled, and any homebrew mark."""
        remarks = []
        if self.power.label:
            remarks.append(self.rule.name)
        if is_homebrew(self.power.power):
            remarks.append("homebrew")
        return f"{self.name} ({', '.join(remarks)})" if remarks else self.name

    @property
    def rested_rank(self) -> int:
        """The rank after any cut to the caps, and before Fading."""
        return self.power.rank - self.cut

    @cached_property
    def rank(self) -> int:
        """The rank as it stands, after any cut to the caps and any Fading."""
        fades = any(each.rule.fades for each in self.modifiers)
        return max(0, self.rested_rank - (self.power.faded if fades else 0))

    @cached_property
    def range(self) -> Range:
        """Its range after Boosts and Limits. Perception wins over any other change."""
        changes = [each.rule.sets_range for each in self.modifiers if each.rule.sets_range]
        return "perception" if "perception" in changes else next(iter(changes), self.rule.range)

    @cached_property
    def rolls_to_hit(self) -> bool:
        """Whether it would roll to hit: not at Perception range, nor with a Boost such as Area."""
        return self.range != "perception" and not any(each.rule.no_roll for each in self.modifiers)

    @property
    def names_a_target(self) -> bool:
        """Whether the player chooses the trait that it adds to."""
        return any(bonus.to == CHOSEN for bonus in self.rule.bonuses)

    @cached_property
    def features(self) -> frozenset[Feature]:
        """The features that its Boosts and Limits give it."""
        return frozenset(feature for each in self.modifiers for feature in each.rule.features)

    def source_of(self, feature: Feature) -> str:
        """Return the id of the Boost or Limit that gives a feature, or raise StopIteration."""
        return next(each.ref for each in self.modifiers if feature in each.rule.features)

    @cached_property
    def bites_on_use(self) -> bool:
        """Whether a Limit makes each use risk or cost something, as Unreliable and Fading do."""
        return any(each.rule.costs_a_use for each in self.modifiers)

    @cached_property
    def while_on(self) -> tuple[str, ...]:
        """The conditions that its owner has for as long as it is on."""
        return (*self.rule.while_on, *(e for each in self.modifiers for e in each.rule.while_on))

    @cached_property
    def has_switch(self) -> bool:
        """Whether the sheet offers a switch to turn it on or off.

        Any power that is off has one. One that is on has one if its rule says so, it is sustained,
        it is in a suite, or it is permanent but can lapse; but never if it is Always On.
        """
        power, rule = self.power, self.rule
        if "always-on" in self.features:
            return not power.active
        can_lapse = rule.duration == "permanent" and (
            "gadget" in self.features or self.bites_on_use
        )
        is_sustained = rule.duration == "sustained"
        return bool(rule.switch or is_sustained or can_lapse or power.suite or not power.active)

    def is_switched_on(self, forms_off: Collection[str]) -> bool:
        """Return whether its own switch is on, and its form's too unless it is Always On."""
        is_taken_off = bool(self.power.form_key) and self.power.form_key in forms_off
        return bool(self.power.active) and (not is_taken_off or "always-on" in self.features)

    @cached_property
    def actions(self) -> tuple[ActionCost, ...]:
        """The actions that using it takes, after Boosts and Limits."""
        changes = (each.rule.sets_action for each in self.modifiers if self.rule.action == "move")
        own = next(filter(None, changes), self.rule.action)
        return ("move", own) if "readying" in self.features else (own,)

    @cached_property
    def targets(self) -> int:
        """The most targets that one use can reach."""
        return max([self.rule.targets, *(each.rule.targets for each in self.modifiers)])

    @cached_property
    def gives(self) -> str:
        """What it does at its present rank, in words: the rule's note, a DC and immunities."""
        rule, rank = self.rule, self.rank
        reached = [each for each in rule.at_rank if each.rank <= rank]
        text = max(reached, key=lambda each: each.rank).text if reached else ""
        text = text.replace("{rank}", str(rank)).replace("{doubled}", f"{2 ** max(0, rank - 1):,}")
        dc = ""
        if rule.dc and rank:
            dc = f"{name_of(rule.dc.trait)} DC {10 + rule.dc.per_rank * rank}"
        return dotted(text, dc, f"No {listed(self.covered, 'or')} harm" if self.covered else "")

    @property
    def covered(self) -> tuple[HarmType, ...]:
        """The kinds of harm that it makes its owner immune to, as far as its rank pays."""
        return self.power.covers[: self.rank // RANKS_FOR_A_KIND_OF_HIT] if self.names_harm else ()

    @property
    def names_harm(self) -> bool:
        """Whether it is an Immunity for which the player chooses the kinds of harm."""
        effect = self.rule.play_effect
        return effect is not None and effect.does == "immunity" and effect.harm is None

    def is_wasted(self, modifier: Modifier) -> str:
        """Return why a Boost would add nothing to this power, or "" if it would add something.

        A wasted Boost breaks no rule.
        """
        rule = modifier.rule
        if modifier.side == "limits":
            return ""
        if rule.sets_action and self.rule.action != "move":
            return f"{self.rule.name} doesn't take a move to start"
        rolls = self.rule.has("rolls-to-hit")
        if 1 < rule.targets <= self.rule.targets and not (rule.no_roll and rolls):
            return f"{self.rule.name} already reaches that many"
        return ""

    @cached_property
    def fails_on(self) -> int:
        """The highest d20 face on which it does nothing, or 0 if it never fails."""
        return max((each.rule.fails_on for each in self.modifiers), default=0)

    @cached_property
    def reminders(self) -> tuple[str, ...]:
        """What its rule, Boosts and Limits leave for the table to rule on."""
        entries = (self.rule, *(each.rule for each in self.modifiers))
        return tuple(entry.reminder for entry in entries if entry.reminder)

    @cached_property
    def cost(self) -> Cost:
        """Its cost in points at its full rank, with the working.

        A Boost or Limit per rank adds to or takes from the cost a rank. Below 1 a rank, that
        becomes 1 per 2 ranks, 1 per 3 and so on, rounded up. Those paid once come last, and the
        minimum is 1 point.
        """
        rank = self.power.rank
        per_rank = [each for each in self.modifiers if each.rule.per == "rank"]
        flat = [each for each in self.modifiers if each.rule.per == "once"]
        rate = self.rule.cost + sum(each.price for each in per_rank)
        rate_text = f"({self.rule.cost}{_price_terms(per_rank)})" if per_rank else str(rate)
        if rate >= 1:
            points = rank * rate
            fraction = why = ""
            working = f"{counted(rank, 'rank')} × {rate_text}"
        else:
            ranks_per_point = 2 - rate
            points = ceil(rank / ranks_per_point)
            fraction = f"1 per {ranks_per_point} ranks"
            working = f"{points} for {counted(rank, 'rank')}"
            names = listed(each.rule.name for each in per_rank)
            why = f". With {names}, it is" if names else ". It is"
            why += f" 1 point for every {ranks_per_point} ranks"
            if rank % ranks_per_point:
                why += ", rounded up"
        points += sum(each.price for each in flat)
        working += _price_terms(flat) + (", raised to the minimum of 1" if points < 1 else "")
        return Cost(max(1, points), fraction, working + why)

    def objection(self, modifier: Modifier) -> str:
        """Return why this power, as it is built, can't have a Boost or Limit, or "" if it can."""
        rule = modifier.rule
        if not is_listed(rule, self.rule):
            return f"Not for {self.rule.name}"
        others = [each for each in self.modifiers if each != modifier]
        for other in others:
            if other.ref in rule.excludes or modifier.ref in other.rule.excludes:
                return f"Can't go with {other.rule.name}"
        if rule.sets_range == self.rule.range:
            return f"{self.rule.name} is already {self.rule.range}"
        if rule.needs_range and rule.needs_range != self.range:
            return f"Only for a {rule.needs_range} power"
        for needed in rule.needs:
            if all(other.ref != needed for other in others) and not self._does_without(needed):
                return f"Needs {name_in(needed)}"
        return ""

    def _does_without(self, needed: str) -> bool:
        """Return whether that Boost catches several, as Area does, and this power already can."""
        boost = core().boosts.get(needed)
        return boost is not None and boost.targets > 1 and self.targets > 1


def _price_terms(modifiers: list[Modifier]) -> str:
    """Return the modifiers as terms of a sum, such as " + Area 1 − Fading 1"."""
    return "".join(
        f" {'+' if each.side == 'boosts' else '−'} {each.rule.name} {each.rule.cost}"
        for each in modifiers
    )


# Cached, because an edit leaves most powers as they were, and each keeps what it has worked out.
@lru_cache(maxsize=1024)
def built(power: Power, catalog: Catalog) -> BuiltPower:
    """Return a power with its rule and those of its Boosts and Limits, or raise KeyError."""
    modifiers = tuple(
        Modifier(side, ref, getattr(catalog, side)[ref])
        for side in SIDES
        for ref in getattr(power, side)
    )
    return BuiltPower(power, catalog.powers[power.power], modifiers)


def is_listed(modifier: ModifierRule, rule: PowerRule) -> bool:
    """Return whether a Boost or Limit is meant for that kind of power."""
    return not modifier.listed_for or any(map(rule.has, modifier.listed_for))


def modifiers_for(power: Power, catalog: Catalog) -> Iterator[Modifier]:
    """Yield the Boosts and Limits to offer for a power.

    Any that it holds and shouldn't are included, so that they can be unticked.
    """
    for side in SIDES:
        for ref, rule in getattr(catalog, side).items():
            if is_listed(rule, catalog.powers[power.power]) or ref in getattr(power, side):
                yield Modifier(side, ref, rule)


def toggled(power: Power, modifier: Modifier, catalog: Catalog) -> tuple[Power, list[Modifier]]:
    """Add or remove a Boost or Limit. Return the power, and any others that had to be dropped.

    Another is dropped if the power could have it before the change, and can't after it.
    """

    def flip(power: Power, modifier: Modifier) -> Power:
        """Add the modifier if the power lacks it, and otherwise remove it."""
        return power.but(**{modifier.side: {*getattr(power, modifier.side)} ^ {modifier.ref}})

    before = built(power, catalog)
    allowed = [each for each in before.modifiers if each != modifier and not before.objection(each)]
    power = flip(power, modifier)
    dropped = []
    while disallowed := next(filter(built(power, catalog).objection, allowed), None):
        allowed.remove(disallowed)
        dropped.append(disallowed)
        power = flip(power, disallowed)
    return power, dropped
