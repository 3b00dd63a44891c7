"""What a hero does in play that changes the hero."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import REST_NAMES, Rest
from keeper.brightline.play import recovery
from keeper.brightline.play.aiming import after_attacking, after_using
from keeper.brightline.play.changes import play_changes
from keeper.brightline.play.checks import (
    Check,
    Checked,
    Reroll,
    power_check,
    roll_check,
    trait_check,
)
from keeper.brightline.play.fighter import hero_fighter
from keeper.brightline.play.recovery import Remedy
from keeper.brightline.play.resolver import Exchange, reliability_text, roll_reliability
from keeper.brightline.play.rest import REST_SUMMARIES, take_rest
from keeper.core.dice import Rolling
from keeper.core.report import Report
from keeper.core.words import dotted
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.play import healing, roll_options, take_hit
from keeper.ui.brightline.play.roller import Roller
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import preview
from keeper.ui.widgets.dice_prompt import DiceChoice

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from keeper.ui.brightline.play.attack_dialog import Plan

StatusEdit = Callable[[Status], Status]


def on_status(edit: StatusEdit) -> Callable[[Hero], Hero]:
    return lambda hero: hero.but(status=edit(hero.status))


class HeroController(Roller):
    def __init__(self, dialog_parent: QWidget, session: Session, hero: OpenHero) -> None:
        super().__init__(dialog_parent, session, lambda: hero_fighter(hero.sheet))
        self._hero, self._document = hero, hero.document
        self.own_path = lambda: hero.document.path

    def _confirm(
        self, title: str, about: str, edit: Callable[[Hero], Hero], *, new_scene: bool = False
    ) -> None:
        hero, dinged = self._document.value, self.memory.dinged
        forgets = new_scene and any(dinged.values())

        def act() -> None:
            self._document.apply(title, edit)
            if forgets:
                dinged.clear()

        changes = [
            *play_changes(hero, edit(hero)),
            *(["Your targets' Dinged is forgotten"] if forgets else []),
        ]
        preview(self.dialog_parent, title, about, changes, act)

    def rest(self, rest: Rest) -> None:
        edit = partial(take_rest, rest=rest)
        self._confirm(REST_NAMES[rest], REST_SUMMARIES[rest], edit, new_scene=rest == "new-session")

    def _do(self, text: str, edit: Callable[[Hero], Hero]) -> None:
        """Make the edit, and say what it changed."""
        before = self._document.value
        if self._document.apply(text, edit) and (
            changes := play_changes(before, self._document.value)
        ):
            self.session.navigator.say(f"{text}: {dotted(*changes)}", undoable=True)

    def pay(self, reroll: Reroll) -> None:
        self._document.apply(reroll.label, on_status(reroll.paid))

    def attacked(self, plan: Plan, exchange: Exchange) -> None:
        fighter, attack = self.fighter(), plan.attack
        self._do(
            attack.name, lambda h: after_attacking(h, fighter, attack, plan.aim, exchange.worked)
        )

    def trait(self, trait: str, ask: bool = False) -> None:
        self.ask_or_roll(trait_check(self._hero.sheet, trait), ask)

    def power(self, index: int) -> None:
        """Whatever using that power means."""
        line = self._hero.sheet.powers[index]
        if line.attack:
            self.attack(line.attack)
        elif rule := line.built.rule.check:
            check, roll = power_check(self._hero.sheet, index, 0), partial(self._roll_power, index)
            roll_options.CheckDialog(
                self.dialog_parent,
                self.session.dice,
                check,
                roll,
                against=rule.against or "their rank",
            )
        elif line.built.heals:
            self._heal(index)
        else:
            self._use(index, None, lambda hero: hero, "It works")

    def _roll_power(self, index: int, check: Check, throw: DiceChoice) -> None:
        self._use(index, check, lambda hero: hero, throw=throw)

    def _use(
        self,
        index: int,
        check: Check | None,
        effect: Callable[[Hero], Hero],
        verdict: str = "",
        throw: DiceChoice | None = None,
        afterwards: Callable[[], object] | None = None,
    ) -> None:
        """Unreliable comes first; then the power's own effect; then what it costs its user."""
        power = self._hero.sheet.built[index]

        def rolling() -> Rolling[tuple[int | None, bool, Checked | None]]:
            face = yield from roll_reliability(power.fails_on)
            worked = face is None or face > power.fails_on
            return face, worked, (yield from roll_check(check)) if check and worked else None

        def done(result: tuple[int | None, bool, Checked | None]) -> None:
            face, worked, checked = result
            self._do(
                power.name, lambda h: after_using(effect(h) if worked else h, index, worked=worked)
            )
            lines = (reliability_text(face, power.fails_on),) if face else ()
            if face or not checked:
                text = (verdict or "It works") if worked else "Nothing happens"
                who = self._document.value.name
                self.session.rolls.add(
                    Report(who, power.name, "", text, worked, lines + power.reminders)
                )
            if checked:
                self.show_check(throw, checked)
            if worked and afterwards:
                afterwards()

        self.session.dice.roll(self.dialog_parent, rolling(), done, throw)

    def _other_patients(self) -> Iterator[healing.Patient]:

        def status(path: Path) -> Status:
            return getattr(self.session.documents.peek(path), "status", Status())

        def treat(path: Path, remedy: Remedy) -> None:
            self.session.documents.open(path).apply("Healing", on_status(remedy.act))

        for each in self.session.documents.summaries_of("hero"):
            if (path := Path(each.path)) != self._document.path:
                yield healing.Patient(each.title, partial(status, path), partial(treat, path))

    def _heal(self, index: int) -> None:

        hero, power = self._document.value, self._hero.sheet.built[index]
        me = healing.Patient(hero.name, lambda: hero.status)

        def heal(patient: healing.Patient, remedy: Remedy) -> None:
            def effect(status: Status) -> Status:
                status = remedy.act(status) if patient is me else status
                return status.using(power.power.power, on=patient.name[:80])

            treat = partial(patient.treat, remedy) if patient.treat else None
            self._use(
                index, None, on_status(effect), f"{patient.name}: {remedy.label}", None, treat
            )

        def already(name: str) -> bool:
            return hero.status.has_used(power.power.power, name[:80])

        patients = [me, healing.Patient(""), *self._other_patients()]
        verb = "Heal" if power.power.active else "Switch on and heal"
        healing.HealingDialog(
            self.dialog_parent, power.name, power.heals, patients, already, heal, verb
        )

    def be_healed(self) -> None:

        hero = self._document.value
        healing.HealingDialog(
            self.dialog_parent,
            "Be healed",
            None,
            [healing.Patient(hero.name, lambda: hero.status)],
            # The healer's own sheet keeps count, since another healer may still help.
            lambda _: False,
            lambda _, remedy: self.remedy(remedy._replace(label="Healing")),
        )

    def remedy(self, remedy: Remedy) -> None:
        self._do(remedy.label, on_status(remedy.act))

    def twist_came_up(self) -> None:
        self._do("A Twist came up", on_status(lambda status: status.more_shine(1)))

    def take_hit(self) -> None:

        take_hit.TakeHit(
            self.dialog_parent,
            self.session,
            self.fighter(),
            self._hero.editor.value.catalog,
            lambda result: self._document.apply("Take a hit", on_status(result.applied_to)),
        )

    def start_turn(self) -> None:
        self._do("Start turn", on_status(recovery.start_turn))

    def end_turn(self) -> None:
        fighter = self.fighter()
        about = "Effects that have run their time end"
        about += ", and Regenerate works." if fighter.effects_that("regenerate") else "."
        edit = on_status(lambda status: recovery.regenerate(recovery.end_turn(status), fighter))
        self._confirm("End turn", about, edit)

    def end_scene(self) -> None:
        about = "Down and timed effects end, and once-a-scene uses come back."
        self._confirm("End scene", about, on_status(recovery.end_scene), new_scene=True)
