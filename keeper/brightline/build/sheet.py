"""The one read model: everything that the form, the printer and the commands show of a hero."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from keeper.brightline.build.attacks import BASIC_ACTIONS, Attack, basic_action, power_attack
from keeper.brightline.build.budget import Ledger, PowerForm, Suite, forms_of, ledger_of, suites_of
from keeper.brightline.build.caps import Cap, Caps, caps_of
from keeper.brightline.build.numbers import Numbers, Source, effect_size, sources_of
from keeper.brightline.build.powers import BuiltPower, built
from keeper.brightline.build.problems import problems_of
from keeper.brightline.build.ranks import Ranked, ranks_of
from keeper.brightline.build.scene_caps import cut_to_caps
from keeper.brightline.build.switches import is_form_on
from keeper.brightline.model.catalog import marked
from keeper.brightline.model.choices import Edge
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import EdgeRule
from keeper.brightline.model.status import Held, Status, as_it_stands, check_penalty, conditions_of
from keeper.brightline.model.traits import (
    ABILITIES,
    DEFENCES,
    INITIATIVE,
    name_of,
    rulebook,
    traits,
)
from keeper.core.appearance import Badge
from keeper.core.total import Total
from keeper.core.words import dotted, number, signed


class PowerLine(NamedTuple):
    """One power as the sheet shows it."""

    built: BuiltPower
    active: bool
    # The name of its suite, as the first member spells it.
    suite: str
    attack: Attack | None
    # What it adds to the hero's numbers, such as "Durability +4".
    adds: str
    # The reminders that no row above has, so that nine gadgets show their warning once.
    new_reminders: tuple[str, ...]
    # "nullified", "lost" or "lent".
    blocked: str | None
    # It counts towards a cap that is broken. Only `Sheet.checked_powers` sets this.
    over_cap: bool = False
    colour: str = Badge().colour

    @property
    def modifier_names(self) -> str:
        """Its Boosts and Limits, such as "Area, Tiring"."""
        return ", ".join(each.title for each in self.built.modifiers)

    @property
    def rank_text(self) -> str:
        """Its rank, such as "Rank 8" or "Rank 6 (faded from 8)"."""
        now, full = self.built.rank, self.built.power.rank
        if self.built.cut:
            return f"Rank {now} (cut from {full} by the caps)"
        return f"Rank {full}" if now == full else f"Rank {now} (faded from {full})"


class EdgeLine(NamedTuple):
    """One Edge as the sheet shows it."""

    edge: Edge
    rule: EdgeRule
    adds: str
    over_cap: bool = False
    colour: str = Badge().colour

    @property
    def title(self) -> str:
        """Its name, marked if it is homebrew."""
        return marked(self.rule.name, self.edge.edge)

    @property
    def cost(self) -> int:
        return self.edge.rank * self.rule.cost


def _adds_text(source: Source) -> str:
    """Describe what a power or an Edge adds, such as "Might +2, Durability +4"."""
    if not source.rule.bonuses:
        return ""
    return ", ".join(f"{name_of(key)} {signed(n)}" for key, n in source.added.items() if key and n)


def _stops_the_same_powers(one: Status, other: Status) -> bool:
    """Return whether two statuses have the same powers blocked and the same forms off."""
    return one.blocked == other.blocked and one.forms_off == other.forms_off


class Sheet:
    """A hero's numbers, attacks, costs and problems, each worked out when first asked for."""

    def __init__(self, hero: Hero, same_build: "Sheet | None" = None) -> None:
        """Start a sheet, reusing the work of `same_build` if it is given.

        `same_build` must be the sheet of a hero who differs only in their status.
        """
        self.hero = hero
        self.catalog = hero.catalog
        self.built: tuple[BuiltPower, ...]
        self.sources: Sequence[Source]
        self.numbers: Numbers
        # By Check Penalty, which is all that a status changes in an attack.
        self._attacks: dict[Total, tuple[Attack, ...]] = {}
        if same_build and _stops_the_same_powers(same_build.hero.status, hero.status):
            self.built = same_build.built
            self.sources = same_build.sources
            self.numbers = same_build.numbers
            self._attacks = same_build._attacks
        else:
            self.built = cut_to_caps(hero, [built(power, self.catalog) for power in hero.powers])
            self.sources = sources_of(hero, self.built)
            self.numbers = Numbers.now(hero, self.sources)
        brought = (
            Held(condition, rulebook().conditions[condition].name, implied_by=power.name)
            for power, source in zip(self.built, self.sources, strict=False)
            if source.active and (power.rule.while_on or power.modifiers)
            for condition in power.while_on
        )
        self.conditions: dict[str, Held] = conditions_of(hero.status, (), brought)
        self.check_penalty = check_penalty(self.conditions)

    @property
    def archetype(self) -> str:
        """The name of the hero's archetype, or "" if they have none."""
        ref = self.hero.archetype
        return marked(self.catalog.archetypes[ref].name, ref) if ref else ""

    @property
    def subtitle(self) -> str:
        """A line such as "Blaster · Scale 10 · 148 of 150 points"."""
        points = f"{number(self.ledger.spent)} of {number(self.ledger.budget)} points"
        return dotted(self.archetype, f"Scale {self.hero.scale}", points)

    @cached_property
    def abilities(self) -> dict[str, Total]:
        return {ability: self.numbers.total(ability) for ability in ABILITIES}

    @cached_property
    def resting_defences(self) -> dict[str, Total]:
        """The defences before any harm or condition."""
        return {defence: self.numbers.total(defence) for defence in DEFENCES}

    @cached_property
    def defences(self) -> dict[str, Total]:
        """The defences as they stand, after harm and conditions."""
        return {
            defence: as_it_stands(defence, resting, self.hero.status, self.conditions, self.catalog)
            for defence, resting in self.resting_defences.items()
        }

    @cached_property
    def skills(self) -> dict[str, Total]:
        return {skill: self.numbers.total(skill) for skill in rulebook().skills}

    @cached_property
    def initiative(self) -> Total:
        return self.numbers.total(INITIATIVE)

    @cached_property
    def basic_actions(self) -> tuple[Attack, ...]:
        """Strike and Hurl, with any Check Penalty taken off their bonuses."""
        return tuple(basic_action(each, self.numbers, self.check_penalty) for each in BASIC_ACTIONS)

    @cached_property
    def suites(self) -> dict[str, Suite]:
        return suites_of(self.built)

    @cached_property
    def forms(self) -> dict[str, PowerForm]:
        return forms_of(self.built)

    def is_lost(self, form: PowerForm) -> bool:
        """Return whether a form is off with one of its Gadgets lost. A loadout is never lost."""
        members = [self.sources[at] for at in form.members]
        status = self.hero.status
        has_lost_one = any(status.why_blocked(e.key) == "lost" and not e.loadout for e in members)
        return has_lost_one and not self.is_on(form)

    def is_on(self, form: PowerForm) -> bool:
        """Return whether a form is on. A loadout also needs a pool, and no other to be using it."""
        first = self.sources[form.members[0]]
        if not is_form_on(self.hero, self.hero.powers[form.members[0]].form_key):
            return False
        if not first.loadout:
            return True
        active = [each for each in self.sources if each.active]
        has_pool = any(effect_size(each.rule, each.rank, "pool") for each in active)
        return has_pool and all(each.loadout in ("", first.loadout) for each in active)

    @cached_property
    def badge(self) -> Badge:
        """The hero's colour and emblem, which take a look through all their powers."""
        return self.hero.badge

    @property
    def equipment(self) -> tuple[int, int]:
        """The points of gear that the hero has, and that they may have."""
        allowed = sum(effect_size(each.rule, each.rank, "equipment") for each in self.sources)
        return sum(each.points * each.quantity for each in self.hero.gear), allowed

    def numbers_using(self, index: int) -> Numbers:
        """Return the hero's numbers as they would be with the power at `index` switched on."""
        source = self.sources[index]
        return self.numbers if source.active else Numbers.now(self.hero, self.sources, source)

    @cached_property
    def powers(self) -> tuple[PowerLine, ...]:
        """A line for each power, in order. An attack's numbers are as if its power were on."""
        lines = []
        reminded: set[str] = set()
        for index, (power, source) in enumerate(zip(self.built, self.sources, strict=False)):
            attack = None
            if effect := power.rule.attack:
                numbers = self.numbers_using(index)
                attack = power_attack(power, effect, source, numbers, self.check_penalty)
            suite = self.suites[source.suite].name if source.suite else ""
            new = tuple(each for each in power.reminders if each not in reminded)
            reminded.update(new)
            blocked = self.hero.status.why_blocked(source.key)
            lines.append(
                PowerLine(
                    built=power,
                    active=source.active,
                    suite=suite,
                    attack=attack,
                    adds=_adds_text(source),
                    new_reminders=new,
                    blocked=blocked,
                )
            )
        return tuple(lines)

    @cached_property
    def edges(self) -> tuple[EdgeLine, ...]:
        return tuple(
            EdgeLine(edge, self.catalog.edges[edge.edge], _adds_text(source))
            for edge, source in zip(self.hero.edges, self.sources[len(self.built) :], strict=True)
        )

    @property
    def attacks(self) -> tuple[Attack, ...]:
        """Strike, Hurl, then the attack powers in order, active or not."""
        if self.check_penalty not in self._attacks:
            of_powers = (line.attack for line in self.powers if line.attack)
            self._attacks[self.check_penalty] = (*self.basic_actions, *of_powers)
        return self._attacks[self.check_penalty]

    @cached_property
    def ledger(self) -> Ledger:
        return ledger_of(self.hero, self.built)

    @cached_property
    def caps(self) -> Caps:
        return caps_of(self.hero, self.built, self.sources)

    def causes_of(self, cap: Cap) -> list[Ranked]:
        """Return every trait, power and Edge that the hero bought and that counts towards a cap."""
        bases = (traits()[each].ability for each in cap.traits)
        summed = list(dict.fromkeys((*cap.traits, *filter(None, bases))))
        causes = [Ranked("trait", each) for each in summed if ranks_of(self.hero, each) > 0]
        for at, source in enumerate(self.sources):
            if at == cap.power or any(source.added.get(each, 0) > 0 for each in summed):
                edge = at - len(self.built)
                causes.append(Ranked("powers", at) if edge < 0 else Ranked("edges", edge))
        return causes

    @cached_property
    def over_cap(self) -> frozenset[Ranked]:
        """The traits, powers and Edges that best explain the broken caps.

        One is left out if another counts towards all of its broken caps and more. An attack that
        breaks its own cap is always in.
        """
        broken = [cap for cap in self.caps.every if cap.broken]
        counts_for: dict[Ranked, set[int]] = {}
        for at, cap in enumerate(broken):
            for cause in self.causes_of(cap):
                counts_for.setdefault(cause, set()).add(at)
        widest = (
            e for e, own in counts_for.items() if not any(own < o for o in counts_for.values())
        )
        attacks = (Ranked("powers", cap.power) for cap in broken if cap.power is not None)
        return frozenset((*widest, *attacks))

    @cached_property
    def checked_powers(self) -> list[PowerLine]:
        """The power lines in the hero's colour, marked if they count towards a broken cap."""
        colour = self.hero.badge.colour
        return [
            e._replace(over_cap=("powers", at) in self.over_cap, colour=colour)
            for at, e in enumerate(self.powers)
        ]

    @property
    def checked_edges(self) -> list[EdgeLine]:
        """The Edge lines in the hero's colour, marked if they count towards a broken cap."""
        colour = self.hero.badge.colour
        return [
            e._replace(over_cap=("edges", at) in self.over_cap, colour=colour)
            for at, e in enumerate(self.edges)
        ]

    @cached_property
    def problems(self) -> tuple[str, ...]:
        """A sentence for each rule that the build breaks."""
        return tuple(problems_of(self.hero, self.built, self.ledger, self.caps))

    @property
    def advice(self) -> tuple[str, ...]:
        """A sentence for each thing that breaks no rule, but that the player may want to change.

        These are strong attacks that no cap covers, powers with no target named, wasted Boosts, and
        more gear than Equipment allows.
        """
        advice = list(self.caps.advice)
        for power in self.built:
            if power.names_a_target and not power.power.target:
                advice.append(f"{power.name} adds to nothing until you name its target.")
        for power in self.built:
            for modifier in power.modifiers:
                if why := power.is_wasted(modifier):
                    advice.append(f"{power.name}'s {modifier.rule.name} does nothing. {why}.")
        held, allowed = self.equipment
        if held > allowed:
            advice.append(f"The gear costs {held} points; Equipment allows {allowed}.")
        return tuple(advice)


def sheet_of(hero: Hero) -> Sheet:
    return Sheet(hero)
