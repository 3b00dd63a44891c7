"""A power as built: its cost, its range, and which Boosts and Limits it can take."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from keeper.brightline.model.catalog import Catalog, is_homebrew, marked, name_in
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

    @cached_property
    def name(self) -> str:
        return self.power.label or self.rule.name

    @property
    def title(self) -> str:
        """Its name, saying what it really is."""
        really = ([self.rule.name] if self.power.label else []) + (
            ["homebrew"] if is_homebrew(self.power.power) else []
        )
        return f"{self.name} ({', '.join(really)})" if really else self.name

    @cached_property
    def rank(self) -> int:
        """The rank as it stands, after any Fading."""
        fades = any(each.rule.fades for each in self.modifiers)
        return max(0, self.power.rank - self.power.faded) if fades else self.power.rank

    @cached_property
    def range(self) -> Range:
        changes = [each.rule.sets_range for each in self.modifiers if each.rule.sets_range]
        return "perception" if "perception" in changes else next(iter(changes), self.rule.range)

    @cached_property
    def rolls_to_hit(self) -> bool:
        return self.range != "perception" and not any(each.rule.no_roll for each in self.modifiers)

    @property
    def names_a_target(self) -> bool:
        return any(bonus.to == CHOSEN for bonus in self.rule.bonuses)

    @cached_property
    def features(self) -> frozenset[Feature]:
        return frozenset(feature for each in self.modifiers for feature in each.rule.features)

    def source_of(self, feature: Feature) -> str:
        """The id of the Boost or Limit that gives it that."""
        return next(each.ref for each in self.modifiers if feature in each.rule.features)

    @cached_property
    def bites_on_use(self) -> bool:
        return any(each.rule.costs_a_use for each in self.modifiers)

    @cached_property
    def while_on(self) -> tuple[str, ...]:
        return (*self.rule.while_on, *(e for each in self.modifiers for e in each.rule.while_on))

    @cached_property
    def has_switch(self) -> bool:
        power, rule = self.power, self.rule
        if "always-on" in self.features:
            return not power.active
        can_lapse = rule.duration == "permanent" and (
            "gadget" in self.features or self.bites_on_use
        )
        grouped = power.suite or power.form_key
        return bool(
            rule.switch or rule.duration == "sustained" or can_lapse or grouped or not power.active
        )

    @cached_property
    def actions(self) -> tuple[ActionCost, ...]:
        """What using it takes."""
        changes = (each.rule.sets_action for each in self.modifiers if self.rule.action == "move")
        own = next(filter(None, changes), self.rule.action)
        return ("move", own) if "readying" in self.features else (own,)

    @cached_property
    def targets(self) -> int:
        return max([self.rule.targets, *(each.rule.targets for each in self.modifiers)])

    @cached_property
    def gives(self) -> str:
        """What its present rank comes to."""
        rule, rank = self.rule, self.rank
        reached = [each for each in rule.at_rank if each.rank <= rank]
        text = max(reached, key=lambda each: each.rank).text if reached else ""
        text = text.replace("{rank}", str(rank)).replace("{doubled}", f"{2 ** max(0, rank - 1):,}")
        dc = (
            f"{name_of(rule.dc.trait)} DC {10 + rule.dc.per_rank * rank}"
            if rule.dc and rank
            else ""
        )
        return dotted(text, dc, f"No {listed(self.covered, 'or')} harm" if self.covered else "")

    @property
    def covered(self) -> tuple[HarmType, ...]:
        """The whole kinds of hit that it names, as far as its rank pays for them."""
        return self.power.covers[: self.rank // RANKS_FOR_A_KIND_OF_HIT] if self.names_harm else ()

    @property
    def names_harm(self) -> bool:
        effect = self.rule.play_effect
        return effect is not None and effect.does == "immunity" and effect.harm is None

    def is_wasted(self, modifier: Modifier) -> str:
        """Why that Boost would add nothing here. Having it is a pity, and breaks no rule."""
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
        return max((each.rule.fails_on for each in self.modifiers), default=0)

    @cached_property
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


# An edit leaves most powers as they were, and with them all that was worked out about each.
@lru_cache(maxsize=1024)
def built(power: Power, catalog: Catalog) -> BuiltPower:
    modifiers = tuple(
        Modifier(side, ref, getattr(catalog, side)[ref])
        for side in SIDES
        for ref in getattr(power, side)
    )
    return BuiltPower(power, catalog.powers[power.power], modifiers)


def is_listed(modifier: ModifierRule, rule: PowerRule) -> bool:
    return not modifier.listed_for or any(map(rule.has, modifier.listed_for))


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
