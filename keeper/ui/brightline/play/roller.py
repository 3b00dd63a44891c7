"""Rolls made from a page, on to the roll panel. Heroes and stat blocks both roll through it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.traits import name_of
from keeper.brightline.play.checks import (
    Check,
    Checked,
    Reroll,
    defence_roll,
    initiative_roll,
    rerolls_for,
    roll_check,
)
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.resolver import Exchange, resolve, resolve_again
from keeper.core.dice import Rolling
from keeper.core.report import Report
from keeper.ui.brightline.play import attack_dialog, roll_options, targets
from keeper.ui.brightline.play.target_memory import TargetMemory
from keeper.ui.session.roll_log import Offer
from keeper.ui.session.session import Session
from keeper.ui.widgets.dice_prompt import DiceChoice
from keeper.ui.widgets.pick import Pick

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class Roller:
    def __init__(
        self, dialog_parent: QWidget, session: Session, fighter: Callable[[], Fighter]
    ) -> None:
        self.dialog_parent, self.session, self.fighter = dialog_parent, session, fighter
        self.memory = TargetMemory()
        self.own_path: Callable[[], Path | None] = lambda: None

    def pay(self, reroll: Reroll) -> None:
        """Only a hero has anything to pay with."""

    def record(self, report: Report) -> None:
        """Only an encounter keeps a log."""

    def attacked(self, plan: attack_dialog.Plan, exchange: Exchange) -> None:
        """Only a hero has anything that an attack uses up."""

    def _log(
        self,
        report: Report,
        rerolls: list[Reroll],
        again: Callable[[Reroll], Rolling[Any]],
        done: Callable[[Any], None],
        throw: DiceChoice | None,
    ) -> None:
        def take(reroll: Reroll) -> None:
            def paid(result: Any) -> None:
                self.pay(reroll)
                done(result)

            self.session.dice.roll(self.dialog_parent, again(reroll), paid, throw and throw.again)

        def why_not(reroll: Reroll) -> str:
            return reroll.why_not(self.fighter().status)

        offers = [
            Offer(each.label, partial(take, each), partial(why_not, each)) for each in rerolls
        ]
        self.record(report)
        self.session.rolls.add(report, offers, self.dialog_parent)

    def show_check(self, throw: DiceChoice | None, result: Checked) -> None:
        fighter = self.fighter()
        rerolls = rerolls_for(fighter, result.check.defence) if result.may_reroll else []
        again, done = partial(roll_check, result.check), partial(self.show_check, throw)
        self._log(result.report(fighter.name), rerolls, again, done, throw)

    def check(self, check: Check, throw: DiceChoice | None = None) -> None:
        self.session.dice.roll(
            self.dialog_parent, roll_check(check), partial(self.show_check, throw), throw
        )

    def ask_or_roll(self, check: Check, ask: bool, **options: Any) -> None:
        if ask:
            roll_options.CheckDialog(
                self.dialog_parent, self.session.dice, check, self.check, **options
            )
        else:
            self.check(check)

    def defence(self, defence: str, ask: bool = False) -> None:
        fighter = self.fighter()
        # Whether Dinged counts against Nerve depends on what it resists, so that must be asked.
        dinged = fighter.status.dinged if defence == "nerve" else 0
        self.ask_or_roll(defence_roll(fighter, defence), ask or bool(dinged), dinged=dinged)

    def initiative(self, ask: bool = False) -> None:
        self.ask_or_roll(initiative_roll(self.fighter()), ask)

    def commands(self, attacks: Iterable[Attack]) -> Iterator[Pick]:
        fighter = self.fighter()
        for defence, total in fighter.defences.items():
            name = name_of(defence)
            yield Pick(name, "Roll", total.explained(name), partial(self.defence, defence))
        yield Pick(
            "Initiative", "Roll", fighter.initiative.explained("Initiative"), self.initiative
        )
        for attack in attacks:
            yield Pick(attack.name, "Attack", attack.text, partial(self.attack, attack))

    def attack(self, attack: Attack) -> None:

        choice = targets.TargetList(
            targets.candidates(self.session, self.own_path()), self.memory, loose=True
        )
        attack_dialog.AttackDialog(
            self.dialog_parent, self.session, self.fighter(), [attack], choice, self._carry_out
        )

    def _carry_out(self, plan: attack_dialog.Plan) -> None:
        self.memory.keys = plan.keys

        def show(exchange: Exchange) -> None:
            fighter = self.fighter()
            rerolls = rerolls_for(fighter) if exchange.may_reroll else []
            self.memory.note(exchange)
            again = partial(resolve_again, exchange)
            self._log(exchange.report(fighter.name), rerolls, again, show, plan.throw)

        def done(exchange: Exchange) -> None:
            self.attacked(plan, exchange)
            show(exchange)

        self.session.dice.roll(
            self.dialog_parent, resolve(plan.attack, plan.targets), done, plan.throw
        )
