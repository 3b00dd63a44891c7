"""The options before a roll, with its exact odds."""

from __future__ import annotations

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from keeper.brightline.model.traits import name_of
from keeper.brightline.play.action_parts import DIFFICULTIES
from keeper.brightline.play.action_rules.check import check_for
from keeper.brightline.play.actions import MakeCheck
from keeper.brightline.play.dinged import penalty_in_doubt
from keeper.brightline.play.modifiers import SITUATIONAL, RollModifiers, help_options
from keeper.brightline.text.terms import trait_key
from keeper.core.words import dotted, signed
from keeper.ui.brightline.play.odds_bars import check_slices
from keeper.ui.brightline.play.plan import ActionContext, Plan
from keeper.ui.brightline.play.setup import Setup
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.controls import Text, show_if
from keeper.ui.widgets.dice_prompt import DiceRoller, RealDie
from keeper.ui.widgets.fields import Choice, Stepper, tick_box
from keeper.ui.widgets.layout import Card, Part, column, row, spread
from keeper.ui.widgets.rule_links import rule_button


class Modifiers(QWidget):
    """The fields that any roll has: a situational modifier, help, and a real die."""

    changed = Signal()

    def __init__(self, dice: DiceRoller, *, has_die: bool = True) -> None:
        super().__init__()
        self.situational = Stepper("Situational modifier", *SITUATIONAL)
        self._help = Choice("Help from an ally", help_options())
        self.die = RealDie(dice)
        self.setLayout(
            column(spread("Situational modifier", self.situational), self._help, self.die)
        )
        show_if(self.die, has_die)
        if has_die:
            self.die.take_stray_digits()
        self.situational.valueChanged.connect(self.changed)
        self._help.currentIndexChanged.connect(self.changed)

    def clear(self) -> None:
        """Go back to no modifier and no help, without emitting `changed`."""
        with QSignalBlocker(self):
            self.situational.setValue(0)
            self._help.setCurrentIndex(0)

    @property
    def chosen(self) -> RollModifiers:
        """The situational modifier and the help that are now set."""
        return RollModifiers(
            situational=self.situational.value(), helpers_teamwork=self._help.value
        )

    @property
    def first_field(self) -> QWidget:
        """The field to focus first: the die's face with real dice, or else the modifier."""
        return self.die.face if self.die.throw.real else self.situational


class CheckSetup(Setup):
    def __init__(self, context: ActionContext, action: MakeCheck) -> None:
        self._scene = scene = context.scene
        fighter = scene.get(action.actor)
        check = check_for(fighter, action)
        dinged = penalty_in_doubt(fighter.status, action.trait)
        title = dotted(f"Roll {check.name}", "" if scene.lone else fighter.name)
        super().__init__(title, "Roll", (620, 330))
        self.rolls_first = True
        self._fighter = fighter
        self._action = action
        self._modifiers = Modifiers(context.session.dice, has_die=scene.lone)
        start = 15 if check.difficulty is None else check.difficulty
        self._difficulty = Stepper("Difficulty", *DIFFICULTIES, start)
        self._judged = tick_box("Against a Difficulty", check.difficulty is not None)
        self._mental = tick_box(f"Resisting a Mental hit (Dinged −{dinged})")
        parts: list[Part] = [self._mental] if dinged else []
        if check.difficulty is None and check.can_fail:
            parts.append(row(self._judged, None, self._difficulty))
        elif check.can_fail:
            parts.append(spread("Difficulty", self._difficulty))
        self._sum = Text(kind="strong", wrap=True)
        self._working = Text(kind="small", tone="muted", wrap=True)
        self.bar = ChanceBar()
        rule = trait_key(check.trait) if check.trait else "topic:checks"
        read = row(rule_button(rule, check.name, "Read the rule"), None)
        odds = (self._sum, self._working, self.bar)
        if scene.lone:
            options = Card("Options", *parts, self._modifiers, None, gap=8)
            self.setLayout(row((options, 1), (Card("Odds", *odds, None, read), 1)))
        else:
            self.setLayout(column(*parts, *odds, self._fold(self._modifiers, read), gap=5))
        self._difficulty.valueChanged.connect(lambda: self._judged.setChecked(True))
        for signal in (
            self._modifiers.changed,
            self._difficulty.valueChanged,
            self._judged.toggled,
            self._mental.toggled,
        ):
            signal.connect(self._preview)
        self._preview()
        self.first_focus = self._modifiers.first_field

    def _chosen(self) -> MakeCheck:
        """Return the action with the options as they are now set."""
        return self._action.but(
            modifiers=self._modifiers.chosen,
            difficulty=self._difficulty.value() if self._judged.isChecked() else None,
            against_harm=self._mental.isChecked(),
        )

    def _plan(self) -> Plan:
        action = self._chosen()
        return Plan(name_of(action.trait), self._scene, action, self._modifiers.die.throw)

    def _show_plan(self, plan: Plan | None) -> None:
        """Show the sum and the odds of the check as it is now set up."""
        check = check_for(self._fighter, self._chosen())
        against = (
            ", as a plain total" if check.difficulty is None else f" against {check.difficulty}"
        )
        self._sum.say(f"d20 {signed(check.modifiers.value)}{against}")
        self._working.say(check.modifiers.working)
        self.bar.show_chances(check_slices(check))
        show_if(self.bar, check.difficulty is not None)
