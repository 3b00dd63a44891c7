"""Setting up any action but an attack. It shows only what the offer says that it needs."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QWidget

from keeper.brightline.analysis.odds import contest_odds
from keeper.brightline.play.actions import Aim, Offer, Option
from keeper.brightline.play.engine import obstacle, options_for
from keeper.brightline.play.events import Checked, Contest, Did
from keeper.brightline.play.playthrough import with_every_die
from keeper.brightline.play.using import EVERYONE
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.descriptions import cost_text
from keeper.core.words import dotted, percent, signed
from keeper.ui.brightline.play.odds_bars import check_slices
from keeper.ui.brightline.play.plan import Plan, Setting
from keeper.ui.brightline.play.roll_options import Modifiers, spread
from keeper.ui.brightline.play.setup_dialog import SetupDialog
from keeper.ui.brightline.play.targets import Chosen, TargetList
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.controls import Text, allow, as_caption, show_if
from keeper.ui.widgets.fields import Choice, Stepper
from keeper.ui.widgets.layout import Card, Part, Scroll, Slot, column, row

MOST_RADIOS = 6


class _Options(Slot):
    """A few are radio buttons, and many a list. The first that can be used is chosen."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(gap=6)
        self._shown: Sequence[Option] = ()
        self.value = ""

    def _choose(self, chosen: str) -> None:
        self.value = chosen
        self.changed.emit()

    def offer(self, options: Sequence[Option]) -> None:
        if options == self._shown:
            return
        self._shown, usable = options, [each for each in options if not each.why_not]
        if all(each.id != self.value for each in usable):
            self.value = usable[0].id if usable else ""
        if len(options) > MOST_RADIOS:
            choice = Choice("Which", [(each.id, each.label) for each in usable], self.value)
            choice.currentIndexChanged.connect(lambda: self._choose(choice.value))
            self.hold(choice)
            return
        radios = []
        for each in options:
            radio = QRadioButton(as_caption(each.label + (each.why_not and f" ({each.why_not})")))
            radio.setChecked(each.id == self.value)
            radio.clicked.connect(lambda _=False, chosen=each.id: self._choose(chosen))
            allow(radio, each.why_not)
            radios.append(radio)
        self.hold(*radios)


class ActionDialog(SetupDialog):
    def __init__(
        self, parent: QWidget, setting: Setting, offer: Offer, carry_out: Callable[[Plan], object]
    ) -> None:
        needs = offer.needs
        assert needs
        super().__init__(
            parent, offer.label, 420 + 260 * bool(needs.targets), 470 if needs.rolls else 400
        )
        self._setting, self._offer = setting, offer
        self.targets = TargetList(setting, offer.action.who, needs) if needs.targets else None
        self._number = (
            Stepper(needs.number, 1, 20, 5) if needs.number and not needs.targets else None
        )
        self._options = _Options()
        self._modifiers = Modifiers(setting.session.dice) if needs.rolls else None
        self._sum = Text(kind="strong", wrap=True)
        self._effect = Text(wrap=True)
        self.bar = ChanceBar()
        about = Text(dotted(offer.about, cost_text(offer.cost)), "small", "muted", wrap=True)
        fields: list[Part] = [spread(needs.number, self._number)] if self._number else []
        fields += [self._options, *filter(None, [self._modifiers])]
        box = Scroll(column(about, *fields, self._sum, self.bar, self._effect, None))
        cards = [Card("Who", (self.targets, 1))] if self.targets else []
        self.add((row(*((each, 1) for each in (*cards, Card("What happens", (box, 1))))), 1))
        self._add_foot("Roll" if needs.rolls else offer.verb, carry_out)
        self._options.changed.connect(self._preview)
        if self._number:
            self._number.valueChanged.connect(self._preview)
        if self._modifiers:
            self._modifiers.changed.connect(self._preview)
        if self.targets:
            self.targets.changed.connect(self._preview)
            self.targets.list.itemDoubleClicked.connect(lambda: self._main.click())
            everyone = needs.allies and needs.targets == EVERYONE
            self.targets.aim(needs, may_just_roll=not needs.number, everyone=everyone)
        self._preview()
        self.first_focus = self.targets.search if self.targets else self._number

    def _remember(self) -> None:
        if self.targets:
            self.targets.remember()

    def _plan(self) -> Plan:
        number = self._number.value() if self._number else None
        chosen = (
            self.targets.chosen() if self.targets else Chosen(self._setting.scene, (), {}, number)
        )
        aim = Aim(self._modifiers.terms if self._modifiers else ())
        action = self._offer.action._replace(
            targets=chosen.keys, number=chosen.number, name=chosen.name, aim=aim
        )
        self._options.offer(options_for(chosen.scene, action))
        action = action._replace(option=self._options.value or action.option)
        throw = self._modifiers.die.throw if self._modifiers else None
        return Plan(self._offer.label, chosen.scene, action, throw, chosen.guests)

    def _show_plan(self, plan: Plan | None) -> None:
        for each in (self._sum, self.bar, self._effect):
            each.hide()
        if plan is None or ((bar := obstacle(plan.scene, plan.action)) and not bar.can_overrule):
            return
        trial = with_every_die(20, plan.scene, plan.action._replace(overruled=True))
        checks = [each for each in trial.events if isinstance(each, Checked)]
        own = next(
            (each.check for each in reversed(checks) if each.who.key == plan.action.who), None
        )
        if not (self._modifiers and own):
            lines = change_lines(trial.before, trial.after)
            if self.targets and not plan.action.targets:
                results = [each.result for each in trial.events if isinstance(each, Did)]
                lines = [*results, "They mark it on their own sheet.", *lines]
            self._effect.say_or_hide("\n".join(lines))
            return
        against = f" against {own.difficulty}" if own.difficulty is not None else ""
        self._sum.say_or_hide(f"{own.name}: d20 {signed(own.modifiers.value)}{against}")
        self.bar.show_chances(check_slices(own))
        show_if(self.bar, own.difficulty is not None)
        theirs = [each.check for each in checks if each.who.key != plan.action.who]
        if theirs and any(isinstance(each, Contest) for each in trial.events):
            bonus = theirs[0].modifiers.value
            chance = percent(contest_odds(own.modifiers.value, bonus))
            self._effect.say_or_hide(f"{chance} to win, against {theirs[0].name} {signed(bonus)}")
