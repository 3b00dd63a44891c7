"""An attack as it stands on a sheet, ready to be rolled."""

from typing import NamedTuple

from keeper.brightline.build.numbers import Numbers, Source
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.model.effects import Effect, Feature
from keeper.brightline.model.pack import Range
from keeper.brightline.model.status import Trade
from keeper.brightline.model.traits import (
    CLOSE_ATTACKS,
    HURL_RANK,
    RANGED_ATTACKS,
    condition_names,
    name_of,
)
from keeper.brightline.model.villain import AttackSource
from keeper.core.total import Term, Total
from keeper.core.words import dotted, signed

BASIC_ACTIONS: dict[str, Range] = {"Strike": "close", "Hurl": "ranged"}


class Attack(NamedTuple):
    """A power, basic action or stat block attack, with every number needed to roll it."""

    name: str
    range: Range
    # None when there is no roll to hit.
    bonus: Total | None
    rank: Total
    effect: Effect
    targets: int = 1
    flurry: int = 0
    piercing: bool = False
    fails_on: int = 0
    # Its place among the hero's powers, if it is one.
    power: int | None = None
    active: bool = True
    # Fading has taken its last rank.
    spent: bool = False
    # What Keeper does by itself, and what it leaves to the table.
    automatic: tuple[str, ...] = ()
    reminders: tuple[str, ...] = ()
    # Identifies the power or stat block attack. It is empty for a basic action.
    key: str = ""
    features: frozenset[Feature] = frozenset()
    target_must_be: str | None = None
    also_leaves: str | None = None
    # Added to the target's roll to resist.
    resistance: int = 0
    # The trades, such as Heavy Hitter's, that its numbers include.
    trades: tuple[Trade, ...] = ()
    # What a stat block says that it is, if it says.
    source: AttackSource | None = None

    def may_be(self, source: AttackSource) -> bool:
        """Return whether its stat block says that it has this source, or doesn't say."""
        return self.source in (source, None)

    @property
    def automatic_in_play(self) -> tuple[str, ...]:
        """What Keeper does by itself, less a stat block's source, which seldom matters."""
        return self.automatic[1:] if self.source else self.automatic

    @property
    def against(self) -> str:
        """The defence that it rolls against: "evade" if it is ranged, and otherwise "guard"."""
        return "evade" if self.range == "ranged" else "guard"

    @property
    def dc(self) -> Total:
        """The DC to resist it: 15 + rank for harm, or 10 + rank for an affliction."""
        return Total.of("", self.effect.base_dc).plus(*self.rank.terms)

    @property
    def to_hit_text(self) -> str:
        """The roll to hit, such as "+8 against Evade", or else "No roll to hit"."""
        if self.bonus is None:
            return "No roll to hit"
        return f"{signed(self.bonus.value)} against {name_of(self.against)}"

    @property
    def resist_text(self) -> str:
        """The roll to resist, such as "Durability DC 25"."""
        return f"{name_of(self.effect.resisted_with)} DC {self.dc.value}"

    @property
    def text(self) -> str:
        """Both rolls on one line, such as "+8 against Evade · Durability DC 25"."""
        return dotted(self.to_hit_text, self.resist_text)

    @property
    def explanation(self) -> str:
        """How the bonus and the DC add up, and what a hit does, on three lines."""
        to_hit = self.bonus.explained("Attack") if self.bonus else "No roll to hit"
        return f"{to_hit}\n{self.dc.explained('DC')}\n{ladder_text(self.effect)}"


def ladder_text(effect: Effect) -> str:
    """Describe what a hit does: an affliction's conditions in order, or the kind of harm."""
    if effect.affliction:
        return " › ".join(condition_names(rung) for rung in effect.affliction.ladder)
    return f"{str(effect.harm).title()} harm"


def attack_traits(range_: Range) -> tuple[str, str]:
    """Return the skill that an attack rolls, and the trait that adds to such attacks alone.

    The skill is Marksmanship for a ranged attack, and Brawling for any other.
    """
    return ("marksmanship", RANGED_ATTACKS) if range_ == "ranged" else ("brawling", CLOSE_ATTACKS)


def _bonus_to_hit(numbers: Numbers, range_: Range, penalty: Total) -> Total:
    """Return the bonus to hit at a range: the skill, what powers add, and the penalty."""
    skill, extra = attack_traits(range_)
    base = Total.of(name_of(skill), numbers.total(skill).value)
    return base.plus(*numbers.from_powers(extra).terms, *penalty.terms)


def basic_action(name: str, numbers: Numbers, penalty: Total) -> Attack:
    """Return the Strike or Hurl of a hero with these numbers and this Check Penalty.

    Both are kinetic hits with a rank equal to Might. Powers and Edges may add to Hurl's.
    """
    range_ = BASIC_ACTIONS[name]
    rank = Total.of("Might", numbers.total("might").value)
    if range_ == "ranged":
        rank = rank.plus(*numbers.from_powers(HURL_RANK).terms)
    return Attack(
        name, range_, _bonus_to_hit(numbers, range_, penalty), rank, Effect(harm="kinetic")
    )


def power_attack(
    power: BuiltPower, effect: Effect, source: Source, numbers: Numbers, penalty: Total
) -> Attack:
    """Return the attack that a power makes, with its Boosts, Limits and Fading applied.

    `source` gives its place, key and switch, and `penalty` is the hero's Check Penalty.
    """
    rules = [each.rule for each in power.modifiers]
    bonus = None
    if power.rolls_to_hit:
        bonus = _bonus_to_hit(numbers, power.range, penalty)
        bonus = bonus.plus(*(Term(rule.name, rule.attack_bonus) for rule in rules))
    return Attack(
        name=power.name,
        range=power.range,
        bonus=bonus,
        rank=Total.of("rank", power.power.rank).plus(
            Term("cut to the cap", -power.cut),
            Term("faded", power.rank - power.rested_rank),
        ),
        effect=effect,
        targets=power.targets,
        flurry=sum(rule.flurry for rule in rules),
        piercing=any(rule.piercing for rule in rules),
        fails_on=power.fails_on,
        power=source.index,
        active=source.active,
        spent=not power.rank,
        automatic=tuple(f"{rule.name}: {rule.summary}" for rule in rules if rule.is_applied),
        reminders=power.reminders,
        key=source.key,
        features=power.features,
        target_must_be=next(filter(None, (rule.target_must_be for rule in rules)), None),
    )
