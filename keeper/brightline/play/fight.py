"""What happens in a fight: turns, attacks and hazards, each with its lines in the log."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.encounter import Combatant, Encounter, Hazard
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status, check_penalty
from keeper.brightline.model.traits import DEFENCES, condition_names, name_of
from keeper.brightline.play import lineup, recovery
from keeper.brightline.play.aiming import Aim, after_attacking
from keeper.brightline.play.changes import status_changes
from keeper.brightline.play.checks import (
    Check,
    Checked,
    Reroll,
    defence_roll,
    roll_check,
    trait_check,
)
from keeper.brightline.play.fighter import Fighter, combatant_fighter
from keeper.brightline.play.harm import Resisted
from keeper.brightline.play.resolver import Exchange
from keeper.core.dice import Rolling
from keeper.core.report import Report
from keeper.core.total import Total
from keeper.core.words import dotted, listed


def with_status(encounter: Encounter, key: int, status: Status) -> Encounter:
    """The log is told what changed."""
    before = encounter.get(key)
    if status == before.status:
        return encounter
    quiet = before.status.but(
        used=status.used, timed=[t.but(due=True) for t in before.status.timed]
    )
    changes = dotted(
        *status_changes(
            quiet, status.but(timed=[t.but(due=True) for t in status.timed]), before.catalog
        )
    )
    encounter = encounter.changing_status(key, lambda _: status)
    return encounter.with_log_entry(f"{before.name}: {changes}") if changes else encounter


def _sits_out(fighter: Fighter) -> bool:
    return (
        "down" in fighter.conditions
        and recovery.regenerate(fighter.status, fighter) == fighter.status
    )


def next_turn(encounter: Encounter, *, regenerate: bool = True) -> Encounter:
    """Those who are Down are passed over, unless Regenerate has work to do."""
    order = [each.key for each in encounter.combatants]
    for _ in order:
        current = encounter.current
        assert current
        fighter = combatant_fighter(current)
        status = recovery.end_turn(current.status)
        # The first round is over for them.
        status = status.using(*(each.ref for each in fighter.effects_that("first-attack-bonus")))
        encounter = with_status(
            encounter, current.key, recovery.regenerate(status, fighter) if regenerate else status
        )
        at = (order.index(current.key) + 1) % len(order)
        encounter = encounter.but(turn=order[at])
        if at == 0:
            encounter = encounter.but(round=encounter.round + 1).with_log_entry(
                f"Round {encounter.round + 1}"
            )
        encounter = with_status(
            encounter, order[at], recovery.start_turn(encounter.get(order[at]).status)
        )
        if not _sits_out(combatant_fighter(encounter.get(order[at]))):
            break
    return encounter


def remove(encounter: Encounter, keys: Collection[int]) -> Encounter:
    """If it was their turn, it goes on as any turn does."""
    if not encounter.round:
        return lineup.leave(encounter, keys)
    names = listed(encounter.get(key).name for key in keys)
    left = lineup.leave(encounter.with_log_entry(f"Left the fight: {names}"), keys)
    if left.turn == encounter.turn or (current := left.current) is None:
        return left
    left = with_status(left, current.key, recovery.start_turn(current.status))
    return next_turn(left) if _sits_out(combatant_fighter(left.get(current.key))) else left


def end_scene(encounter: Encounter) -> Encounter:
    """The heroes get up. Villains stay as they fell, and the turn order is put away."""
    combatants = [
        (
            e.with_status(recovery.end_scene(e.status))
            if e.is_hero
            else e.with_status(e.status.but(timed=()))
        ).but(initiative=None)
        for e in encounter.combatants
    ]
    return encounter.with_log_entry("The scene ends", "The scene ends").but(
        combatants=combatants, round=0, turn=None
    )


@dataclass(frozen=True)
class HazardResult:
    """One combatant against a hazard."""

    hazard: Hazard
    target: Fighter
    checked: Checked | None

    @property
    def failed(self) -> bool:
        return not (self.checked and self.checked.band and self.checked.band.success)

    @property
    def lands(self) -> tuple[str, ...]:
        condition = self.hazard.condition
        return (
            (condition,)
            if self.failed and condition and condition not in self.target.cannot_be
            else ()
        )

    @property
    def outcome(self) -> str:
        return condition_names(self.lands) or ("No condition" if self.failed else "Avoided")

    @property
    def may_reroll(self) -> bool:
        return self.checked is not None and self.checked.may_reroll

    @property
    def defence(self) -> str | None:
        return self.hazard.check

    def again(self, reroll: Reroll) -> Rolling["HazardResult"]:
        assert self.checked
        return replace(
            self, checked=(yield from roll_check(self.checked.check, reroll, self.target.name))
        )

    def applied_to(self, status: Status) -> Status:
        if self.checked and self.checked.roll.reroll:
            status = self.checked.roll.reroll.paid(status)
        return status.gaining(*self.lands)

    def report(self) -> Report:
        note = (self.hazard.note,) if self.hazard.note else ()
        if self.checked is None:
            return Report(
                self.target.name, self.hazard.name, "", self.outcome, not self.lands, note
            )
        rolled = self.checked.report(self.target.name)
        title, lines = f"{self.hazard.name}: {rolled.title}", (*rolled.lines, rolled.verdict, *note)
        return rolled._replace(title=title, verdict=self.outcome, lines=lines)


def check_of(combatant: Combatant, trait: str) -> Check:
    """A stat block has no abilities, and a skill that it doesn't list is 0."""
    fighter, character = combatant_fighter(combatant), combatant.character
    if trait in DEFENCES:
        return defence_roll(fighter, trait)
    if isinstance(character, Hero):
        return trait_check(sheet_of(character), trait)
    modifiers = Total.of(name_of(trait), character.skills.get(trait, 0))
    return Check(name_of(trait), modifiers.plus(*check_penalty(fighter.conditions).terms), None)


def roll_hazard(hazard: Hazard, combatants: Sequence[Combatant]) -> Rolling[list[HazardResult]]:
    results = []
    for each in combatants:
        checked = None
        if hazard.check:
            check = check_of(each, hazard.check)
            if hazard.check == "durability":
                # A hazard is not a hit, so Dinged doesn't count.
                check = replace(check, modifiers=Total(check.modifiers.terms[:1]))
            checked = yield from roll_check(
                replace(check, difficulty=hazard.difficulty), who=each.name
            )
        results.append(HazardResult(hazard, combatant_fighter(each), checked))
    return results


def land(encounter: Encounter, results: Sequence[Resisted | HazardResult]) -> Encounter:
    """Players are told what landed, and the total only if it was a hero's own roll."""
    for result in results:
        target, report = encounter.get(result.target.key), result.report()
        check = name_of(result.defence) if result.defence else ""
        rolled = f" rolls {check} {report.total}" if target.is_hero and report.total else ""
        public = f"{target.name}{rolled}: {result.outcome}"
        encounter = encounter.changing_status(target.key, result.applied_to)
        encounter = encounter.with_log_entry(report.text, public, target.key)
    return encounter


def carry_out(
    encounter: Encounter,
    attacker: Fighter,
    aim: Aim,
    exchange: Exchange,
    results: Sequence[Resisted],
) -> Encounter:
    def spent(each: Combatant) -> Combatant:
        if not isinstance(hero := each.character, Hero):
            return each
        each = each.but(
            character=after_attacking(hero, attacker, exchange.attack, aim, exchange.worked)
        )
        reroll = exchange.roll and exchange.roll.reroll
        return each.with_status(reroll.paid(each.status)) if reroll else each

    report = exchange.report(attacker.name, with_resistance=False)
    seen = [each for each in exchange.targets if not encounter.get(each.key).hidden]
    public = f"{attacker.name}: {exchange.attack.name}" + (
        f" at {listed(e.name for e in seen)}" if seen else ""
    )
    if report.good is not None:
        total = f"{report.total}, " if attacker.has_shine and report.total else ""
        public += f": {total}{exchange.verdict(with_numbers=False)[0]}"
    encounter = encounter.changing(attacker.key, spent)
    encounter = encounter.with_log_entry(report.text, public, attacker.key, *(e.key for e in seen))
    return land(encounter, results)


def also_landing(encounter: Encounter, exchange: Exchange, condition: str) -> Encounter:
    """For an action such as Pounce, which leaves something on whoever it hits."""
    for target in (blow.target for blow in exchange.blows if blow.hit):
        if target and condition not in target.cannot_be:
            text = f"{target.name}: {condition_names([condition])}"
            encounter = encounter.changing_status(
                target.key, lambda status: status.gaining(condition)
            )
            encounter = encounter.with_log_entry(text, text, target.key)
    return encounter
