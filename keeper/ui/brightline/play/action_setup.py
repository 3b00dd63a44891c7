"""Setting up any action but an attack. It shows only what the offer says that it needs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton

from keeper.brightline.analysis.odds import contest_odds
from keeper.brightline.play.checks import Check
from keeper.brightline.play.engine import obstacle, options_for
from keeper.brightline.play.events import ActionTaken, Checked, Contest, Reliability
from keeper.brightline.play.modifiers import NO_MODIFIERS
from keeper.brightline.play.offers import EVERYONE, Inputs, Offer, Option, best_option
from keeper.brightline.play.playthrough import Playthrough, with_every_die
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.descriptions import cost_text
from keeper.brightline.text.forms import putting_on_lines
from keeper.core.words import dotted, percent, signed
from keeper.ui.brightline.play.candidates import Chosen
from keeper.ui.brightline.play.odds_bars import check_slices
from keeper.ui.brightline.play.plan import ActionContext, Plan
from keeper.ui.brightline.play.roll_options import Modifiers
from keeper.ui.brightline.play.setup import Setup
from keeper.ui.brightline.play.targets import TargetList
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.controls import Text, allow, as_caption, show_if
from keeper.ui.widgets.fields import Choice, Stepper
from keeper.ui.widgets.layout import Card, Part, Scroll, Slot, column, row, spread
from keeper.ui.widgets.theme import GAP

MOST_RADIOS = 6


class _Options(Slot):
    """A choice between an action's options: radio buttons for a few, and a list for many."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(gap=6)
        self._shown: Sequence[Option] = ()
        self.value = ""
        self.is_chosen_by_hand = False

    def _choose(self, chosen: str) -> None:
        """Take the option with that id as the value, and emit `changed`."""
        self.value = chosen
        self.is_chosen_by_hand = True
        self.changed.emit()

    def choose(self, chosen: str) -> None:
        """Choose the option with that id as the user would, if it is still usable."""
        self._shown = ()
        self._choose(chosen)

    def offer(self, options: Sequence[Option]) -> None:
        """Show those options. Keep the user's choice if it is usable, or else take the best."""
        if options == self._shown:
            return
        self._shown = options
        usable = [each for each in options if not each.why_not]
        if not self.is_chosen_by_hand or all(each.id != self.value for each in usable):
            best = best_option(options)
            self.value = best.id if best else ""
            self.is_chosen_by_hand = False
        if len(options) > MOST_RADIOS:
            choice = Choice("Which", [(each.id, each.label) for each in usable], self.value)
            choice.currentIndexChanged.connect(lambda: self._choose(choice.value))
            self.hold(choice)
            return
        radios = []
        for each in options:
            label = f"{each.label} ({each.why_not})" if each.why_not else each.label
            radio = QRadioButton(as_caption(label))
            radio.setChecked(each.id == self.value)
            radio.clicked.connect(lambda _=False, chosen=each.id: self._choose(chosen))
            allow(radio, each.why_not)
            radios.append(radio)
        self.hold(*radios)


class ActionSetup(Setup):
    def __init__(self, context: ActionContext, offer: Offer) -> None:
        inputs = offer.inputs
        assert inputs
        size = (420 + 260 * bool(inputs.targets), 470 if inputs.rolls else 400)
        super().__init__(offer.label, "Roll" if inputs.rolls else offer.verb, size)
        self.rolls_first = inputs.rolls
        is_lone = context.scene.lone
        self._context = context
        self._offer = offer
        self.targets = TargetList(context, offer.action.actor, inputs) if inputs.targets else None
        self._number = (
            Stepper(inputs.number, 1, 20, 5) if inputs.number and not inputs.targets else None
        )
        self._options = _Options()
        self._modifiers = Modifiers(context.session.dice, has_die=is_lone) if inputs.rolls else None
        self._unreliable = Text(kind="strong", wrap=True)
        self._sum = Text(kind="strong", wrap=True)
        self._effect = Text(wrap=True)
        self.bar = ChanceBar()
        putting_on = putting_on_lines(context.scene.get(offer.action.actor), offer.power)
        about = Text(
            dotted(offer.about, cost_text(offer.cost), *putting_on), "small", "muted", wrap=True
        )
        fields: list[Part] = [spread(inputs.number, self._number)] if self._number else []
        fields.append(self._options)
        outcome = (self._unreliable, self._sum, self.bar, self._effect)
        if is_lone:
            content = column(about, *fields, *filter(None, [self._modifiers]), *outcome, None)
            # The margin keeps the fields clear of the scroll bar.
            content.setContentsMargins(0, 0, GAP, 0)
            cards = [Card("Who", (self.targets, 1))] if self.targets else []
            cards.append(Card("What happens", (Scroll(content), 1)))
            self.setLayout(row(*((each, 1) for each in cards)))
        else:
            folded = [self._fold(self._modifiers)] if self._modifiers else []
            targets = filter(None, [self.targets])
            self.setLayout(column(about, *targets, *fields, *outcome, *folded, gap=5))
        self.steered = self.targets.list if self.targets else None
        self._connect_fields(inputs)
        self._preview()
        self.first_focus = self.targets.search if self.targets else self._number

    def _connect_fields(self, inputs: Inputs) -> None:
        """Make each field refresh the preview, and fill the list of targets."""
        self._options.changed.connect(self._preview)
        if self._number:
            self._number.valueChanged.connect(self._preview)
        if self._modifiers:
            self._modifiers.changed.connect(self._preview)
        if self.targets:
            self.targets.changed.connect(self._preview)
            self.targets.list.itemDoubleClicked.connect(lambda: self.main.click())
            everyone = inputs.allies and inputs.targets == EVERYONE
            self.targets.aim(
                inputs, self._offer, may_just_roll=not inputs.number, everyone=everyone
            )

    def carry_on_from(self, earlier: Setup) -> None:
        if isinstance(earlier, ActionSetup):
            if earlier._options.is_chosen_by_hand:
                self._options.choose(earlier._options.value)
            if self.targets and earlier.targets:
                self.targets.carry_on_from(earlier.targets)
        super().carry_on_from(earlier)

    def _remember(self) -> None:
        if self.targets:
            self.targets.remember()

    def _plan(self) -> Plan:
        """Return the action as it is now set up, and refresh the options that it offers.

        Raise KeeperError if the targets can't be used.
        """
        number = self._number.value() if self._number else None
        chosen = (
            self.targets.chosen() if self.targets else Chosen(self._context.scene, (), {}, number)
        )
        with_answers = partial(
            self._offer.action_with,
            targets=chosen.keys,
            number=chosen.number,
            name=chosen.name,
            modifiers=self._modifiers.chosen if self._modifiers else NO_MODIFIERS,
        )
        self._options.offer(options_for(chosen.scene, with_answers()))
        action = with_answers(option=self._options.value)
        throw = self._modifiers.die.throw if self._modifiers else None
        return Plan(self._offer.label, chosen.scene, action, throw, chosen.guests)

    def _show_plan(self, plan: Plan | None) -> None:
        """Show the odds or changes from a trial run, or nothing if the plan can't be played."""
        for each in (self._unreliable, self._sum, self.bar, self._effect):
            each.hide()
        if plan is None:
            return
        found = obstacle(plan.scene, plan.action)
        if found and not found.can_overrule:
            return
        self._show_trial(with_every_die(20, plan.scene, plan.action.but(overruled=True)))

    def _show_trial(self, trial: Playthrough) -> None:
        """Show the odds of the actor's check in a trial run or, with none, what it changed."""
        if tried := next((each for each in trial.events if isinstance(each, Reliability)), None):
            self._unreliable.say_or_hide(
                f"Unreliable: nothing happens on a d20 of {tried.fails_on} or less. If it works:"
            )
        checks = [each for each in trial.events if isinstance(each, Checked)]
        own = [each.check for each in checks if each.who.key == trial.action.actor]
        theirs = [each.check for each in checks if each.who.key != trial.action.actor]
        if self._modifiers and own:
            is_opposed = bool(theirs) and any(isinstance(each, Contest) for each in trial.events)
            self._show_odds(own[-1], theirs[0] if is_opposed else None)
        else:
            self._show_changes(trial)

    def _show_changes(self, trial: Playthrough) -> None:
        """Show what an action that has no check of its own would change."""
        lines = change_lines(trial.before, trial.after)
        if self.targets and not self.targets.chosen().keys:
            results = [each.result for each in trial.events if isinstance(each, ActionTaken)]
            lines = [*results, "They mark it on their own sheet.", *lines]
        self._effect.say_or_hide("\n".join(lines))

    def _show_odds(self, own: Check, opposing: Check | None) -> None:
        """Show the actor's check and its odds, and the chance to beat any `opposing` check."""
        against = f" against {own.difficulty}" if own.difficulty is not None else ""
        self._sum.say_or_hide(f"{own.name}: d20 {signed(own.modifiers.value)}{against}")
        self.bar.show_chances(check_slices(own))
        show_if(self.bar, own.difficulty is not None)
        if opposing:
            bonus = opposing.modifiers.value
            chance = percent(contest_odds(own.modifiers.value, bonus))
            self._effect.say_or_hide(f"{chance} to win, against {opposing.name} {signed(bonus)}")
