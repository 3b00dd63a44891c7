"""A power as built: its cost, its range, and which Boosts and Limits it can take."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from keeper.brightline.model.catalog import Catalog, is_homebrew, marked, name_in
from keeper.brightline.model.choices import Power
from keeper.brightline.model.effects import CHOSEN
from keeper.brightline.model.pack import ModifierRule, PowerRule, Range
from keeper.core.words import counted, signed

Side = Literal["boosts", "limits"]
SIDES: tuple[Side, ...] = ("boosts", "limits")


class Modifier(NamedTuple):
    """A Boost or a Limit."""

    side: Side
    ref: str
    rule: ModifierRule

    @property
    def title(self) -> str:
        return marked(self.rule.name, self.ref)

    @property
    def price(self) -> int:
        return self.rule.cost if self.side == "boosts" else -self.rule.cost

    @property
    def price_text(self) -> str:
        return f"{signed(self.price)} {'a rank' if self.rule.per == 'rank' else 'once'}"


class Cost(NamedTuple):
    points: int
    # "1 per 2 ranks", where a rank costs less than a point.
    fraction: str
    working: str

    @property
    def text(self) -> str:
        return counted(self.points, "point") + (f" ({self.fraction})" if self.fraction else "")

    @property
    def explained(self) -> str:
        return f"{self.text} = {self.working}"


@dataclass(frozen=True)
class BuiltPower:
    power: Power
    rule: PowerRule
    modifiers: tuple[Modifier, ...]

    @property
    def name(self) -> str:
        return self.power.label or self.rule.name

    @property
    def title(self) -> str:
        """Its name, saying what it really is."""
        really = ([self.rule.name] if self.power.label else []) + (
            ["homebrew"] if is_homebrew(self.power.power) else []
        )
        return f"{self.name} ({', '.join(really)})" if really else self.name

    @property
    def rank(self) -> int:
        """The rank as it stands, after any Fading."""
        fades = any(each.rule.fades for each in self.modifiers)
        return max(0, self.power.rank - self.power.faded) if fades else self.power.rank

    @property
    def range(self) -> Range:
        changes = [each.rule.sets_range for each in self.modifiers if each.rule.sets_range]
        return "perception" if "perception" in changes else next(iter(changes), self.rule.range)

    @property
    def rolls_to_hit(self) -> bool:
        return self.range != "perception" and not any(each.rule.no_roll for each in self.modifiers)

    @property
    def names_a_target(self) -> bool:
        return any(bonus.to == CHOSEN for bonus in self.rule.bonuses)

    @property
    def has_switch(self) -> bool:
        return self.rule.switch or bool(self.power.suite) or not self.power.active

    @property
    def fails_on(self) -> int:
        return max((each.rule.fails_on for each in self.modifiers), default=0)

    @property
    def heals(self) -> int:
        """Its rank as Healing, if it is that."""
        play_effect = self.rule.play_effect
        return (
            play_effect.flat + play_effect.per_rank * self.rank
            if play_effect and play_effect.does == "heal"
            else 0
        )

    @property
    def verb(self) -> str:
        """What its button says, if using it gives Keeper anything to do."""
        if self.rule.attack or self.rule.check:
            return "Attack" if self.rule.attack else "Roll"
        if self.rule.play_effect and self.rule.play_effect.does == "heal":
            return "Heal"
        return "Use" if any(each.rule.costs_a_use for each in self.modifiers) else ""

    @property
    def reminders(self) -> tuple[str, ...]:
        entries = (self.rule, *(each.rule for each in self.modifiers))
        return tuple(entry.reminder for entry in entries if entry.reminder)

    @cached_property
    def cost(self) -> Cost:
        rank = self.power.rank
        per_rank = [each for each in self.modifiers if each.rule.per == "rank"]
        flat = [each for each in self.modifiers if each.rule.per == "once"]
        rate = self.rule.cost + sum(each.price for each in per_rank)
        rate_text = f"({self.rule.cost}{_added(per_rank)})" if per_rank else str(rate)
        if rate >= 1:
            points, fraction, working = rank * rate, "", f"{counted(rank, 'rank')} × {rate_text}"
        else:
            points, fraction = -(-rank // (2 - rate)), f"1 per {2 - rate} ranks"
            working = f"{rate_text} a rank is {fraction}: {rank} ÷ {2 - rate}"
            if rank % (2 - rate):
                working += " rounded up"
        points += sum(each.price for each in flat)
        working += _added(flat) + (", raised to the minimum of 1" if points < 1 else "")
        return Cost(max(1, points), fraction, working)

    def objection(self, modifier: Modifier) -> str:
        """Why this power can't have that Boost or Limit as it is now built. Empty if it can."""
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
            if all(other.ref != needed for other in others):
                return f"Needs {name_in(needed)}"
        return ""


def _added(modifiers: list[Modifier]) -> str:
    return "".join(
        f" {'+' if each.side == 'boosts' else '−'} {each.rule.name} {each.rule.cost}"
        for each in modifiers
    )


def built(power: Power, catalog: Catalog) -> BuiltPower:
    modifiers = tuple(
        Modifier(side, ref, getattr(catalog, side)[ref])
        for side in SIDES
        for ref in getattr(power, side)
    )
    return BuiltPower(power, catalog.powers[power.power], modifiers)


def is_listed(modifier: ModifierRule, rule: PowerRule) -> bool:
    return not modifier.listed_for or any(rule.has(wanted) for wanted in modifier.listed_for)


def modifiers_for(power: Power, catalog: Catalog) -> Iterator[Modifier]:
    """Those it can take, and any that it holds and shouldn't, so that they can be unticked."""
    for side in SIDES:
        for ref, rule in getattr(catalog, side).items():
            if is_listed(rule, catalog.powers[power.power]) or ref in getattr(power, side):
                yield Modifier(side, ref, rule)


def toggled(power: Power, modifier: Modifier, catalog: Catalog) -> tuple[Power, list[Modifier]]:
    """Tick or untick one. Also gives those that went with it because they depended on it."""

    def flip(power: Power, modifier: Modifier) -> Power:
        return power.but(**{modifier.side: {*getattr(power, modifier.side)} ^ {modifier.ref}})

    before = built(power, catalog)
    sound = [each for each in before.modifiers if each != modifier and not before.objection(each)]
    power, dropped = flip(power, modifier), []
    while stranded := next(filter(built(power, catalog).objection, sound), None):
        sound.remove(stranded)
        dropped.append(stranded)
        power = flip(power, stranded)
    return power, dropped
