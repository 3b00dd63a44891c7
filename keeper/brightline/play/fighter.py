"""A hero or a stat block as a fight sees them, so that one engine serves both."""

import re
from collections.abc import Sequence
from dataclasses import InitVar, dataclass, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.numbers import Source, effect_size, has_effect
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.catalog import Catalog, core
from keeper.brightline.model.effects import PlayEffect, PlayEffectKind
from keeper.brightline.model.encounter import Side
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import (
    Held,
    Helper,
    Status,
    as_it_stands,
    check_penalty,
    conditions_of,
)
from keeper.brightline.model.traits import DEFENCES, INITIATIVE, condition_names, rulebook
from keeper.brightline.model.villain import SOURCE_NAMES, Villain, VillainAttack
from keeper.core.total import Term, Total
from keeper.core.words import id_of, listed

UNHURT = Status(shine=0)
# The power key of a stat block's Protection. No attack's key has a "#".
PROTECTION_KEY = "protection#stat-block"
# The conditions under which someone can be turned against their side.
TAKEN_OVER = frozenset({"compelled", "controlled"})


class ActivePlayEffect(NamedTuple):
    """A play effect as one hero has it."""

    source: Source
    effect: PlayEffect
    size: int
    # Its place among the sheet's sources.
    at: int


@dataclass(frozen=True)
class Participant:
    """All that an event records of a fighter. It holds nothing from their file but a colour."""

    key: int
    name: str
    side: Side | None
    is_hero: bool
    hidden: bool
    colour: str


def _stat_block_attack(attack: VillainAttack, penalty: Total) -> Attack:
    """Return a stat block's attack in the form that a hero's has, with that Check Penalty."""
    flurry = core().boosts["flurry"]
    piercing = core().boosts["piercing"]
    unreliable = core().limits["unreliable"]
    automatic = [f"{SOURCE_NAMES[attack.source]} attack"] if attack.source else []
    automatic += attack.terms
    if attack.targets > 1:
        automatic.append(f"Up to {attack.targets} targets")
    if attack.includes_move:
        automatic.append("Includes a move")
    if attack.also_leaves:
        automatic.append(f"A hit also leaves them {condition_names([attack.also_leaves])}")
    held = ((flurry, attack.flurry), (piercing, attack.piercing), (unreliable, attack.unreliable))
    automatic += [f"{rule.name}: {rule.summary}" for rule, has in held if has]
    bonus = Total.of("bonus", attack.bonus).plus(*penalty.terms)
    return Attack(
        name=attack.name,
        range="perception" if attack.reach == "no-roll" else attack.reach,
        bonus=None if attack.reach == "no-roll" else bonus,
        rank=Total.of("rank", attack.rank),
        effect=attack.effect,
        targets=attack.targets,
        flurry=flurry.flurry if attack.flurry else 0,
        piercing=attack.piercing,
        fails_on=unreliable.fails_on if attack.unreliable else 0,
        automatic=tuple(automatic),
        reminders=(attack.note,) if attack.note.rstrip(".") not in ("", *automatic) else (),
        key=id_of(attack.name) or "unnamed",
        also_leaves=attack.also_leaves,
        source=attack.source,
    )


@dataclass(frozen=True)
class Fighter:
    """A hero or a stat block in a scene. Its numbers are worked out once, when first asked for."""

    name: str
    character: Hero | Villain
    # A stat block's status. A hero's is part of the hero.
    harm: Status | None = None
    key: int = 0
    helper: Helper | None = None
    hidden: bool = False
    # What they rolled for Initiative.
    place: int | None = None
    # Split from their squad.
    apart: bool = False
    # Like Mooks are one squad only if they have the same number here.
    squad: int = 0
    # The side that they have been put on, if it isn't their own.
    given_side: Side | None = None
    # They fight for the other side for as long as they are Compelled or Controlled.
    turned: bool = False
    # Their sheet from before a change of status, to reuse. `replace` doesn't copy it.
    same_build: InitVar[Sheet | None] = None

    def __post_init__(self, same_build: Sheet | None) -> None:
        """Build a hero's sheet from `same_build`, if given, to save working the build out again."""
        if same_build and isinstance(self.character, Hero):
            self.__dict__["sheet"] = Sheet(self.character, same_build)

    @cached_property
    def sheet(self) -> Sheet | None:
        """A hero's sheet, or None for a stat block."""
        return sheet_of(self.character) if isinstance(self.character, Hero) else None

    @cached_property
    def participant(self) -> Participant:
        """The little that an event records of them, such as their key, name and side."""
        return Participant(
            key=self.key,
            name=self.name,
            side=self.side,
            is_hero=self.is_hero,
            hidden=self.hidden,
            colour=self.character.badge.colour,
        )

    @property
    def powers(self) -> Sequence[BuiltPower]:
        """A hero's powers. A stat block has none."""
        return self.sheet.built if self.sheet else ()

    @property
    def powers_on(self) -> list[BuiltPower]:
        """A hero's powers that are switched on."""
        pairs = zip(self.powers, self.sources, strict=False)
        return [power for power, source in pairs if source.active]

    @property
    def sources(self) -> Sequence[Source]:
        """A hero's powers and then their Edges. A stat block has none."""
        return self.sheet.sources if self.sheet else ()

    @property
    def is_down(self) -> bool:
        return "down" in self.conditions

    @property
    def is_hero(self) -> bool:
        return isinstance(self.character, Hero)

    @cached_property
    def side(self) -> Side | None:
        """The side that they fight for now. A bystander or an object has none."""
        if self.is_turned:
            return "villains" if self.lasting_side == "heroes" else "heroes"
        return self.lasting_side

    @property
    def is_turned(self) -> bool:
        """Whether they are fighting against their side because they are Compelled or Controlled."""
        return self.turned and not TAKEN_OVER.isdisjoint(self.conditions)

    @property
    def lasting_side(self) -> Side | None:
        """The side that they fight for of their own will."""
        return self.given_side or self.own_side

    @property
    def own_side(self) -> Side | None:
        """The side that their kind of character starts on."""
        if self.helper:
            if self.helper.is_object:
                return None
            return "villains" if self.helper.for_villains else "heroes"
        if isinstance(self.character, Hero):
            return "heroes"
        return None if self.character.role == "bystander" else "villains"

    @cached_property
    def status(self) -> Status:
        """A hero's own status, or a stat block's `harm`, which is UNHURT if it has none."""
        return self.character.status if isinstance(self.character, Hero) else self.harm or UNHURT

    def with_status(self, status: Status) -> "Fighter":
        if status is self.status or status == self.status:
            return self
        if isinstance(self.character, Hero):
            hero = self.character.but(status=status)
            return replace(self, character=hero, same_build=self.sheet)
        return replace(self, harm=status)

    @property
    def is_mook(self) -> bool:
        """Whether they are a Mook: by a stat block's role, or by the flag in a hero's status."""
        character = self.character
        return character.status.mook if isinstance(character, Hero) else character.role == "mook"

    @cached_property
    def can_be_in_a_squad(self) -> bool:
        """Whether they are a Mook with a stat block and a side, who hasn't been split off alone."""
        return self.is_mook and bool(self.side) and not (self.is_hero or self.apart)

    def is_like(self, other: "Fighter") -> bool:
        """Return whether two have one stat block, side and maker, and both or neither is hidden."""
        if self.character.name != other.character.name:
            return False
        if (self.hidden, self.helper, self.side) != (other.hidden, other.helper, other.side):
            return False
        return self.character is other.character or self.character == other.character

    @property
    def catalog(self) -> Catalog:
        """The rules that a hero's sheet uses, or the core rules for a stat block."""
        return self.sheet.catalog if self.sheet else core()

    @property
    def cannot_be(self) -> tuple[str, ...]:
        """The conditions that a stat block can never have. A hero has none."""
        return self.character.cannot_be if isinstance(self.character, Villain) else ()

    @cached_property
    def conditions(self) -> dict[str, Held]:
        """Every condition that they have now, by id, including timed and implied ones."""
        return self.sheet.conditions if self.sheet else conditions_of(self.status, self.cannot_be)

    @cached_property
    def why_cannot_act(self) -> str:
        """A sentence such as "Thug is Down, and can't act.", or "" if they can act."""
        rules = rulebook().conditions
        stopped = listed(rules[each].name for each in self.conditions if rules[each].stops_actions)
        return f"{self.name} is {stopped}, and can't act." if stopped else ""

    def trait(self, trait: str) -> Total:
        """Return a trait at rest. A stat block's Agility is its Initiative, and unlisted is 0."""
        if self.sheet:
            return self.sheet.numbers.total(trait)
        block = self.character
        assert isinstance(block, Villain)
        if trait == "durability" and self.status.why_blocked(PROTECTION_KEY):
            nullified = Term("Protection Nullified", -self.stat_block_protection)
            return Total.of("stat block", block.defences.durability).plus(nullified)
        if trait in DEFENCES:
            return Total.of("stat block", getattr(block.defences, trait))
        quick = trait in (INITIATIVE, "agility")
        return Total.of("stat block", block.initiative if quick else block.skills.get(trait, 0))

    @cached_property
    def resting_defences(self) -> dict[str, Total]:
        """Each defence by its id, before conditions and timed effects change it."""
        return {each: self.trait(each) for each in DEFENCES}

    @cached_property
    def defences(self) -> dict[str, Total]:
        """Each defence by its id, as conditions and timed effects leave it, without Dinged."""
        return {
            defence: as_it_stands(defence, resting, self.status, self.conditions, self.catalog)
            for defence, resting in self.resting_defences.items()
        }

    @property
    def initiative(self) -> Total:
        """Their Initiative bonus. What they rolled is `place`."""
        return self.trait(INITIATIVE)

    @property
    def stat_block_protection(self) -> int:
        """How much of a stat block's Durability is Protection, Nullified or not. A hero has 0."""
        if isinstance(block := self.character, Villain):
            return min(block.protection, max(0, block.defences.durability))
        return 0

    @cached_property
    def pierceable(self) -> int:
        """The part of their Durability that Piercing ignores."""
        if self.sheet:
            return self.sheet.numbers.pierceable
        return 0 if self.status.why_blocked(PROTECTION_KEY) else self.stat_block_protection

    @cached_property
    def attacks(self) -> tuple[Attack, ...]:
        """All their attacks, usable or not, with any Check Penalty in the attack bonus."""
        if isinstance(block := self.character, Villain):
            penalty = check_penalty(self.conditions)
            return tuple(_stat_block_attack(each, penalty) for each in block.attacks)
        assert self.sheet
        return self.sheet.attacks

    @cached_property
    def every_effect(self) -> tuple[ActivePlayEffect, ...]:
        """All their play effects, including those of powers that are off."""
        return tuple(
            ActivePlayEffect(source, effect, effect_size(source.rule, source.rank), at)
            for at, source in enumerate(self.sources)
            if (effect := source.rule.play_effect) and has_effect(source, effect.does)
        )

    def effects_that(self, *does: PlayEffectKind) -> list[ActivePlayEffect]:
        """Return their play effects of those kinds, from Edges and from powers that are on."""
        return [e for e in self.every_effect if e.effect.does in does and e.source.active]

    def power(self, index: int) -> BuiltPower:
        return self.powers[index]


def fighter_of(character: Hero | Villain, harm: Status | None = None) -> Fighter:
    """Return a character as a fighter with key 0. `harm` is a stat block's status."""
    return Fighter(character.name, character, harm)


def shared_name(group: Sequence[Fighter]) -> str:
    """Return the "Thug" of "Thug 1" and "Thug 2", or their stat block's name if names differ."""
    stems = {re.sub(" [0-9]+$", "", each.name) for each in group}
    return stems.pop() if len(stems) == 1 else group[0].character.name


def name_of_group(group: Sequence[Fighter]) -> str:
    """Return a name for like fighters, such as "Thug × 3". A group of one has its own name.

    A later squad that hasn't been renamed is such as "Thug #2 × 3".
    """
    first = group[0]
    if len(group) == 1:
        return first.name
    stem = shared_name(group)
    is_later_squad = first.squad > 0 and all(each.squad == first.squad for each in group)
    if is_later_squad and stem == first.character.name:
        return f"{stem} #{first.squad + 1} × {len(group)}"
    return f"{stem} × {len(group)}"


def distinct_names(groups: Sequence[Sequence[Fighter]]) -> dict[int, str]:
    """Return a different name for each group, by the key of its first member.

    Where two would have one name, the one who joined later is such as "Choir #2 × 3".
    """
    usual = {name_of_group(group) for group in groups}
    names: dict[int, str] = {}
    for group in sorted(groups, key=lambda members: members[0].key):
        name = name_of_group(group)
        if name in names.values():
            size = f" × {len(group)}" if len(group) > 1 else ""
            stem = shared_name(group) if size else name
            taken = {*usual, *names.values()}
            numbered = (f"{stem} #{number}{size}" for number in count(2))
            name = next(each for each in numbered if each not in taken)
        names[group[0].key] = name
    return names
