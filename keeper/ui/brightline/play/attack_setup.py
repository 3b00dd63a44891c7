"""Setting up an attack: the target, the options and the odds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker

from keeper.brightline.analysis.odds import attack_odds, chance_to_hit
from keeper.brightline.build.attacks import Attack
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.aiming import (
    aimed,
    attack_edge_of,
    effects_on_offer,
    facing,
    forked,
    prone_term,
)
from keeper.brightline.play.attack_options import AttackOptions, EdgeTaken
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter, shared_name
from keeper.brightline.play.limited_uses import deed_of_attack, name_with_uses
from keeper.brightline.play.modifiers import SITUATIONAL
from keeper.brightline.play.offers import Inputs, Offer
from keeper.brightline.play.scene import Scene
from keeper.brightline.text.descriptions import cost_text
from keeper.brightline.text.forms import putting_on_lines
from keeper.core.words import cut_short, dotted, listed, percent, signed
from keeper.ui.brightline.play.odds_bars import attack_slices
from keeper.ui.brightline.play.plan import ActionContext, Plan
from keeper.ui.brightline.play.roll_options import Modifiers
from keeper.ui.brightline.play.setup import Setup
from keeper.ui.brightline.play.targets import TargetList
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.controls import Text, as_caption, explain, show_if
from keeper.ui.widgets.fields import Choice, Stepper, tick_box
from keeper.ui.widgets.layout import Card, Scroll, Slot, boxed, column, row, spread

if TYPE_CHECKING:
    from PySide6.QtWidgets import QCheckBox

_TAKES_EFFECT = "that it has an effect"


def _changes_to_hit(listed_as: Attack, made: Attack) -> list[str]:
    """Return a line on what the target and options add to an attack's listed bonus, if any."""
    if listed_as.bonus is None or made.bonus is None:
        return []
    added = [e for e in made.bonus.terms if e.amount and e not in listed_as.bonus.terms]
    words = listed(f"{each.label} {signed(each.amount)}" for each in added)
    return [f"That is {signed(listed_as.bonus.value)}, with {words}."] if added else []


def _action_of(offer: Offer) -> MakeAttack:
    """Return an attack offer's action. The offer must be for an attack."""
    assert isinstance(offer.action, MakeAttack)
    return offer.action


def _line_for(scene: Scene, offer: Offer) -> str:
    """Return an attack's line in the list: its name, any uses left in a fight, and its rolls."""
    who = scene.get(offer.action.actor)
    at = _action_of(offer).attack
    name = name_with_uses(who, offer.label, None if scene.lone else deed_of_attack(who, at))
    return dotted(name, aimed(scene, who, who.attacks[at]).text)


def _title(who: Fighter, offers: Sequence[Offer]) -> str:
    """Return the title for a fighter's choice of those attacks."""
    if squad := len(_action_of(offers[0]).also_by):
        return f"{shared_name([who])} × {squad + 1} attack"
    return f"{offers[0].label} · {who.name}" if len(offers) == 1 else f"{who.name} attacks"


class AttackSetup(Setup):
    def __init__(self, context: ActionContext, offers: Sequence[Offer]) -> None:
        self._attacker = who = context.scene.get(offers[0].action.actor)
        super().__init__(_title(who, offers), "Roll", (880, 500))
        self._memory = context.memory
        self._is_lone = context.scene.lone
        self._offers = offers
        self.targets: TargetList = TargetList(
            context, who.key, Inputs(1), _action_of(offers[0]).also_by
        )
        self._offer = Choice("Attack", [(each, _line_for(context.scene, each)) for each in offers])
        self._edges: list[tuple[ActivePlayEffect, QCheckBox | Stepper]] = []
        self._edge_box = Slot()
        self._prone = tick_box("Prone target")
        self._modifiers = Modifiers(context.session.dice, has_die=context.scene.lone)
        self._held_back = explain(
            Stepper("Ranks held back", 0, 99), "It can be used at any lower rank."
        )
        self._forked = Stepper("Ranks for the second target", 1, 99, 1)
        self._rank = Stepper("Change the hit's rank", *SITUATIONAL)
        self._resistance = Stepper("Change their resistance", *SITUATIONAL)
        steppers = (self._held_back, self._forked, self._rank, self._resistance)
        self._rows = {each: boxed(column(spread(each.accessibleName(), each))) for each in steppers}
        self._notes = Text(kind="small", tone="muted", wrap=True)
        self._sum = Text(kind="strong", wrap=True)
        self._working = Text(kind="small", tone="muted", wrap=True)
        self._others = Text(kind="small", wrap=True)
        self.bar = ChanceBar(has_legend=context.scene.lone)
        self._lay_out(is_lone=context.scene.lone)
        show_if(self._offer, len(offers) > 1)
        self.steered = self.targets.list
        self._offer.currentIndexChanged.connect(self._show_chosen_attack)
        self.targets.list.itemDoubleClicked.connect(lambda: self.main.click())
        for signal in (
            self.targets.changed,
            self._prone.toggled,
            self._modifiers.changed,
            *(each.valueChanged for each in steppers),
        ):
            signal.connect(self._preview)
        self._show_chosen_attack()
        self.first_focus = self.targets.search

    def _lay_out(self, *, is_lone: bool) -> None:
        """Place the parts: as three cards for a sheet's dialog, or else in one column."""
        options = (self._edge_box, self._prone, self._modifiers, *self._rows.values())
        if not is_lone:
            odds = column(self._sum, self.bar, self._others, gap=2)
            folded = self._fold(*options, self._working)
            self.setLayout(column(self._offer, self.targets, odds, folded, self._notes, gap=5))
            return
        odds = column(self._sum, self._working, self.bar, self._others, None, gap=4)
        cards = (
            Card("Target", (self.targets, 1)),
            Card("Options", (Scroll(column(*options, self._notes, None)), 1)),
            Card("Odds", (Scroll(odds), 1)),
        )
        self.setLayout(column(self._offer, (row(*((card, 1) for card in cards)), 1)))

    def start_again(self, context: ActionContext, offers: Sequence[Offer]) -> None:
        """Show other attacks in a fight, as a new setup would, which is much slower to make."""
        self._attacker = who = context.scene.get(offers[0].action.actor)
        self._offers = offers
        self.title = _title(who, offers)
        self.targets.start_again(context, who.key, _action_of(offers[0]).also_by)
        self._offer.offer((each, _line_for(context.scene, each)) for each in offers)
        show_if(self._offer, len(offers) > 1)
        for stepper in (self._rank, self._resistance):
            with QSignalBlocker(stepper):
                stepper.setValue(0)
        for switch in (self._prone, self.allowed, self._unfold):
            with QSignalBlocker(switch):
                switch.setChecked(False)
        self._modifiers.clear()
        self._show_options()
        self._sum.say("")
        self._working.say("")
        self._show_chosen_attack()

    def carry_on_from(self, earlier: Setup) -> None:
        if isinstance(earlier, AttackSetup):
            same = (e for e in self._offers if e.label == earlier._offer.value.label)
            self._offer.setCurrentIndex(self._offers.index(next(same, self._offers[0])))
            super().carry_on_from(earlier)
            self.targets.carry_on_from(earlier.targets)

    @property
    def _attack(self) -> Attack:
        """The attack that is now chosen."""
        return self._attacker.attacks[_action_of(self._offer.value).attack]

    def _show_chosen_attack(self) -> None:
        """Fit the options, notes and targets to the attack that is now chosen."""
        attack = self._attack
        offer = self._offer.value
        self._edges = [(e, self._field_for(e)) for e in effects_on_offer(self._attacker, attack)]
        self._edge_box.hold(
            *(
                spread(f"{each.source.name} (up to {each.size})", field)
                if isinstance(field, Stepper)
                else field
                for each, field in self._edges
            )
        )
        self._prone.setText(f"Prone target ({signed(prone_term(attack).amount)})")
        show_if(self._modifiers, attack.bonus is not None)
        show_if(self._rows[self._held_back], "any-rank" in attack.features)
        for each, start in ((self._held_back, 0), (self._forked, attack.rank.value // 2)):
            each.blockSignals(True)
            each.setMaximum(max(1, attack.rank.value - 1))
            each.setValue(start)
            each.blockSignals(False)
        notes = [
            "It isn't active. Attacking switches it on." if not attack.active else "",
            *putting_on_lines(self._attacker, attack.power),
            "" if attack.bonus else "There is no attack roll to change.",
            "Each attacks in turn, going round those who are ticked."
            if offer.action.also_by
            else "",
            cost_text(offer.cost) if offer.cost != ("standard",) else "",
            *attack.automatic_in_play,
            *(f"Reminder: {each}" for each in attack.reminders),
        ]
        self._notes.say_or_hide("\n".join(filter(None, notes)))
        self.rolls_first = attack.bonus is not None
        edges = listed(each.source.name for each, _ in self._edges)
        self._unfold.setText(as_caption(f"Options: {cut_short(edges, 26)}" if edges else "Options"))
        verb = "Roll" if attack.bonus else "Resolve"
        self.main.setText(verb if attack.active else f"Switch on and {verb.lower()}")
        most = max(offer.inputs.targets, 1 + len(offer.action.also_by))
        self.targets.aim(offer.inputs._replace(targets=most), offer)

    def _field_for(self, each: ActivePlayEffect) -> QCheckBox | Stepper:
        """Return a stepper for an Edge that trades points, or else a tick box."""
        if about := attack_edge_of(each).trade:
            stepper = explain(Stepper(each.source.name, 0, each.size), about)
            stepper.valueChanged.connect(self._preview)
            return stepper
        tick = tick_box(f"{each.source.name} (+{each.size})")
        tick.toggled.connect(self._preview)
        return tick

    def spoken_lines(self) -> list[str]:
        title, warning = super().spoken_lines()
        return [f"{title}: {self._offer.currentText()}", self._others.text(), warning]

    def _remember(self) -> None:
        """Note the targets and the attack, for this fighter's next attack to start from."""
        self.targets.remember()
        self._memory.note_attack(self._attacker.key, self._offer.value.label)

    def _plan(self) -> Plan:
        """Return the attack as it is now set up. Raise KeeperError if the targets can't be used.

        It also hides the Prone target box if a target is Prone or there is no attack roll.
        """
        chosen = self.targets.chosen()
        offer = self._offer.value
        edges = [
            EdgeTaken(
                source=each.at,
                amount=field.value()
                if isinstance(field, Stepper)
                else each.size * field.isChecked(),
            )
            for each, field in self._edges
        ]
        prone = any("prone" in chosen.scene.get(key).conditions for key in chosen.keys)
        show_if(self._prone, self._attack.bonus is not None and not prone)
        options = AttackOptions(
            modifiers=self._modifiers.chosen,
            prone_target=self._prone.isChecked() and not prone,
            edges=edges,
            held_back=self._held_back.value(),
            forked=self._forked.value(),
            rank_change=self._rank.value(),
            resistance_change=self._resistance.value(),
        )
        action = offer.action.but(targets=chosen.keys, their_defence=chosen.number, options=options)
        return Plan(offer.label, chosen.scene, action, self._modifiers.die.throw)

    def _show_plan(self, plan: Plan | None) -> None:
        """Show the attack's numbers and its odds on each target, or with no plan the fault."""
        self.bar.hide()
        if plan is None:
            # In a fight, the list's own line is just above.
            self._others.say(self.targets.fault.text() if self._is_lone else "")
            return
        scene = plan.scene
        action = plan.action
        assert isinstance(action, MakeAttack)
        who = self._attacker
        attack = aimed(scene, who, self._attack, action.options)
        targets = [*map(scene.get, action.targets)]
        show_if(
            self._rows[self._forked], len(targets) > attack.targets and "fork" in attack.features
        )
        show_if(self._rows[self._resistance], bool(targets))
        pairs = list(zip(forked(attack, len(targets), action.options), targets, strict=True))
        first = facing(who, *pairs[0])[0] if pairs else attack
        self._sum.say(first.text)
        self._working.say(first.explanation)
        found = [(target.name, attack_odds(scene, who, each, target)) for each, target in pairs]
        lines = [f"{name}: {percent(odds.lands)} {_TAKES_EFFECT}" for name, odds in found]
        if len(found) == 1 and first.bonus and not scene.lone:
            odds = found[0][1]
            hits = percent(1 - odds.outcomes[0].chance)
            lines = [f"{hits} to hit {found[0][0]}, and {percent(odds.lands)} {_TAKES_EFFECT}"]
        if found:
            self.bar.show_chances(attack_slices(found[0][1]))
            show_if(self.bar, True)
        if len(found) > 1:
            lines.insert(0, f"The bar is for {found[0][0]}.")
        if action.their_defence is not None:
            lines = [f"{percent(chance_to_hit(who, attack, action.their_defence))} to hit"]
        if not scene.lone:
            lines[:0] = _changes_to_hit(aimed(scene, who, self._attack), first)
        self._others.say("\n".join(lines) or "Pick a target to see the odds.")
