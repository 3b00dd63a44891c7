"""Setting up an attack: the target, the options and the odds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from keeper.brightline.analysis.odds import attack_odds, chance_to_hit
from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.traits import rulebook
from keeper.brightline.play.aiming import PRONE, Aim, aimed, effects_on_offer
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.core.errors import KeeperError
from keeper.core.words import listed, percent, signed
from keeper.ui.brightline.play.odds_bars import attack_slices
from keeper.ui.brightline.play.roll_options import Modifiers, spread
from keeper.ui.brightline.play.targets import TargetList
from keeper.ui.session.session import Session
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.controls import Text, allow, explain, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.dice_prompt import DiceChoice
from keeper.ui.widgets.fields import Choice, Stepper, tick_box
from keeper.ui.widgets.layout import Card, Scroll, Slot, column, row

if TYPE_CHECKING:
    from PySide6.QtWidgets import QCheckBox, QWidget

_TRADES = {
    "trade-attack-for-rank": "Each 1 comes off the attack roll and goes on the hit's rank.",
    "trade-defence-for-attack": "Each 1 goes on the attack roll and comes off Evade and Guard.",
}


@dataclass(frozen=True)
class Plan:
    # With the aim already in it.
    attack: Attack
    aim: Aim
    targets: list[Fighter]
    keys: list[str]
    throw: DiceChoice


class AttackDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        attacker: Fighter,
        attacks: Sequence[Attack],
        targets: TargetList,
        roll: Callable[[Plan], object],
    ) -> None:
        title = (
            f"{attacks[0].name} · {attacker.name}"
            if len(attacks) == 1
            else f"{attacker.name} attacks"
        )
        super().__init__(parent, title, 880, 480)
        self._session, self._attacker, self.targets = session, attacker, targets
        self._attack = Choice("Attack", [(each, f"{each.name} · {each.text}") for each in attacks])
        self._active_effects: list[tuple[ActivePlayEffect, QCheckBox | Stepper]] = []
        self._chosen: list[Fighter] = []
        self._prone_follows: list[str] | None = None
        self._active_effect_box = Slot()
        self._prone = tick_box("Prone target")
        self._modifiers = Modifiers(session.dice)
        self._notes = Text(kind="small", tone="muted", wrap=True)
        self._warning = Text(tone="bad", wrap=True)
        self._sum = Text(kind="strong", wrap=True)
        self._working = Text(kind="small", tone="muted", wrap=True)
        self._others = Text(kind="small", wrap=True)
        self.bar = ChanceBar()
        options = Scroll(
            column(self._active_effect_box, self._prone, self._modifiers, self._notes, None)
        )
        odds = Scroll(column(self._sum, self._working, self.bar, self._others, None, gap=4))
        cards = Card("Target", (targets, 1)), Card("Options", (options, 1)), Card("Odds", (odds, 1))
        self.add(self._attack, (row(*((card, 1) for card in cards)), 1))
        show_if(self._attack, len(attacks) > 1)
        self.foot.insertWidget(0, self._warning, 100)
        self._main = self.add_buttons("Roll", lambda: roll(self._plan()))
        self._attack.currentIndexChanged.connect(self._take_attack)
        targets.changed.connect(self._take_targets)
        targets.list.itemDoubleClicked.connect(lambda: self._main.click())
        self._prone.toggled.connect(self._preview)
        self._modifiers.changed.connect(self._preview)
        self._take_attack()
        self.present(self._attack if len(attacks) > 1 else targets.search)

    def _take_attack(self) -> None:
        attack: Attack = self._attack.value
        self._active_effects = [
            (t, self._field_for(t)) for t in effects_on_offer(self._attacker, attack)
        ]
        self._active_effect_box.hold(
            *(
                spread(f"{active_effect.name} (up to {active_effect.size})", field)
                if isinstance(field, Stepper)
                else field
                for active_effect, field in self._active_effects
            )
        )
        self._prone.setText(
            f"Prone target ({signed(PRONE if attack.against == 'guard' else -PRONE)})"
        )
        for each in (self._prone, self._modifiers):
            show_if(each, attack.bonus is not None)
        notes = [
            "It isn't active. Attacking switches it on." if not attack.active else "",
            "" if attack.bonus else "There is no attack roll to change.",
            *attack.automatic,
            *(f"Reminder: {each}" for each in attack.reminders),
        ]
        self._notes.say_or_hide("\n".join(filter(None, notes)))
        verb = "Roll" if attack.bonus else "Resolve"
        self._main.setText(verb if attack.active else f"Switch on and {verb.lower()}")
        self.targets.aim_with(attack)

    def _field_for(self, active_effect: ActivePlayEffect) -> QCheckBox | Stepper:
        if about := _TRADES.get(active_effect.play_effect.does):
            stepper = explain(Stepper(active_effect.name, 0, active_effect.size), about)
            stepper.valueChanged.connect(self._preview)
            return stepper
        tick = tick_box(f"{active_effect.name} (+{active_effect.size})")
        tick.toggled.connect(self._preview)
        return tick

    def _take_targets(self) -> None:
        try:
            self._chosen, fault = self.targets.chosen(), ""
        except KeeperError as error:
            self._chosen, fault = [], str(error)
        self.targets.fault.say_or_hide(fault)
        spent = "It has faded to nothing. A rest restores it." if self._attack.value.spent else ""
        allow(self._main, fault or spent)
        rules, held = rulebook().conditions, self._attacker.conditions
        stopped = listed(rules[each].name for each in held if rules[each].stops_actions)
        self._warning.say(
            spent or (stopped and f"{self._attacker.name} is {stopped}, and can't act.")
        )
        if self.targets.keys != self._prone_follows:
            self._prone_follows = list(self.targets.keys)
            self._prone.setChecked(any("prone" in each.conditions for each in self._chosen))
        self._preview()

    def _plan(self) -> Plan:
        used = [
            (
                active_effect,
                field.value()
                if isinstance(field, Stepper)
                else active_effect.size * field.isChecked(),
            )
            for active_effect, field in self._active_effects
        ]
        aim = Aim(self._modifiers.terms, self._prone.isChecked(), tuple(used))
        attack = replace(
            aimed(self._attack.value, aim),
            reeling_goes_down=self._session.preferences.settings.reeling_goes_down,
        )
        return Plan(attack, aim, self._chosen, self.targets.picked, self._modifiers.die.throw)

    def _preview(self) -> None:
        plan = self._plan()
        self._sum.say(plan.attack.text)
        self._working.say(plan.attack.explanation)
        found = [(t.name, attack_odds(plan.attack, t)) for t in plan.targets if t.resists]
        self.bar.show_chances(attack_slices(found[0][1]) if found else [])
        show_if(self.bar, bool(found))
        others = [f"{name}: {percent(odds.lands)} to land something" for name, odds in found]
        if plan.targets and not found:
            others = [f"{percent(chance_to_hit(plan.attack, plan.targets[0]))} to hit"]
        elif len(found) > 1:
            others.insert(0, f"The bar is for {found[0][0]}.")
        self._others.say(
            "\n".join(others) or self.targets.fault.text() or "Pick a target to see the odds."
        )
