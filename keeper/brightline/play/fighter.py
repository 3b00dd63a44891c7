"""A hero or a villain as a fight sees them, so that one resolver serves both."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.catalog import Catalog, core
from keeper.brightline.model.effects import PlayEffect, PlayEffectKind
from keeper.brightline.model.encounter import Combatant
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Held, Status, as_it_stands, check_penalty, conditions_of
from keeper.brightline.model.traits import DEFENCES, name_of
from keeper.brightline.model.villain import Villain, VillainAttack
from keeper.core.total import Total


class ActivePlayEffect(NamedTuple):
    """A play effect as one hero has it."""

    name: str
    play_effect: PlayEffect
    size: int
    # The id of the power or Edge.
    ref: str


@dataclass(frozen=True)
class Fighter:
    name: str
    status: Status
    resting_defences: dict[str, Total]
    initiative: Total
    attacks: tuple[Attack, ...]
    pierceable: int = 0
    cannot_be: tuple[str, ...] = ()
    active_effects: tuple[ActivePlayEffect, ...] = ()
    has_shine: bool = False
    # Its combatant's, in an encounter.
    key: int = 0
    catalog: Catalog = field(default_factory=core, compare=False)

    @cached_property
    def conditions(self) -> dict[str, Held]:
        return conditions_of(self.status, self.cannot_be)

    @cached_property
    def defences(self) -> dict[str, Total]:
        return {
            defence: as_it_stands(defence, resting, self.status, self.conditions, self.catalog)
            for defence, resting in self.resting_defences.items()
        }

    @property
    def resists(self) -> bool:
        """Whether enough is known of them to roll their resistance."""
        return len(self.resting_defences) == len(DEFENCES)

    def effects_that(self, *does: PlayEffectKind) -> list[ActivePlayEffect]:
        return [
            active_effect
            for active_effect in self.active_effects
            if active_effect.play_effect.does in does
        ]


def hero_fighter(sheet: Sheet) -> Fighter:
    active_effects = tuple(
        ActivePlayEffect(
            source.name,
            play_effect,
            play_effect.flat + play_effect.per_rank * source.rank,
            source.ref,
        )
        for source in sheet.sources
        if (play_effect := source.rule.play_effect) and source.rank and source.active
    )
    return Fighter(
        sheet.hero.name,
        sheet.hero.status,
        sheet.resting_defences,
        sheet.initiative,
        sheet.attacks,
        sheet.numbers.pierceable,
        active_effects=active_effects,
        has_shine=True,
        catalog=sheet.catalog,
    )


def villain_attack(attack: VillainAttack, penalty: Total) -> Attack:
    rolls = attack.reach != "no-roll"
    boosts, limits = core().boosts, core().limits
    flurry, piercing, unreliable = boosts["flurry"], boosts["piercing"], limits["unreliable"]
    held = (
        ([flurry] if attack.flurry else [])
        + ([piercing] if attack.piercing else [])
        + ([unreliable] if attack.unreliable else [])
    )
    several = [f"Up to {attack.targets} targets"] if attack.targets > 1 else []
    return Attack(
        attack.name,
        "perception" if attack.reach == "no-roll" else attack.reach,
        Total.of("bonus", attack.bonus).plus(*penalty.terms) if rolls else None,
        Total.of("rank", attack.rank),
        attack.effect,
        attack.targets,
        flurry.flurry * attack.flurry,
        attack.piercing,
        unreliable.fails_on * attack.unreliable,
        automatic=(*several, *(f"{rule.name}: {rule.summary}" for rule in held)),
        reminders=(attack.note,) if attack.note else (),
    )


def villain_fighter(villain: Villain, status: Status | None = None, name: str = "") -> Fighter:
    status = (status or Status(shine=0)).but(mook=villain.role == "mook")
    penalty = check_penalty(conditions_of(status, villain.cannot_be))
    return Fighter(
        name or villain.name,
        status,
        {each: Total.of("stat block", getattr(villain.defences, each)) for each in DEFENCES},
        Total.of("stat block", villain.initiative),
        tuple(villain_attack(attack, penalty) for attack in villain.attacks),
        min(villain.protection, max(0, villain.defences.durability)),
        villain.cannot_be,
    )


def fighter_of(character: Hero | Villain) -> Fighter:
    if isinstance(character, Hero):
        return hero_fighter(sheet_of(character))
    return villain_fighter(character)


def known_only_by(defence: str, value: int) -> Fighter:
    """Someone of whom the GM has told just one defence. They resist at the GM's end."""
    defences = {defence: Total.of(name_of(defence), value)}
    return Fighter(f"{name_of(defence)} {value}", Status(), defences, Total(), ())


def combatant_fighter(combatant: Combatant) -> Fighter:
    if isinstance(combatant.character, Hero):
        fighter = hero_fighter(sheet_of(combatant.character))
    else:
        fighter = villain_fighter(combatant.character, combatant.harm)
    return replace(fighter, name=combatant.name, key=combatant.key)
