"""Play, for any page: it asks what an action needs, rolls it, shows the result and keeps it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from keeper.brightline.model.traits import name_of
from keeper.brightline.play.actions import Action, Offer, Question
from keeper.brightline.play.checks import Check, added_to_die, check_of
from keeper.brightline.play.engine import actions_for
from keeper.brightline.play.events import Event
from keeper.brightline.play.playthrough import Playthrough, without_dice
from keeper.brightline.play.scene import OWNER, Scene
from keeper.brightline.text import events as event_text
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.descriptions import cost_text
from keeper.core.report import Report
from keeper.core.words import dotted
from keeper.ui.brightline.play.plan import Plan, Setting, TargetMemory
from keeper.ui.brightline.play.rolling import ActionDice
from keeper.ui.brightline.play.scenes import SceneSource
from keeper.ui.session.roll_log import FollowOn
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import add_item, allow, button
from keeper.ui.widgets.dialog import Dialog, lines_card, preview
from keeper.ui.widgets.dice_prompt import DiceChoice
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.pick import Pick

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu, QWidget

OVERTAKEN = "Too much has changed since that roll."


class PlayController:
    def __init__(self, dialog_parent: QWidget, session: Session, source: SceneSource[Any]) -> None:
        self.dialog_parent, self.session, self.source = dialog_parent, session, source
        self.memory = TargetMemory()
        self._offers: tuple[Scene, int, list[Offer]] | None = None

    @property
    def scene(self) -> Scene:
        return self.source.scene

    def offers(self, who: int = OWNER) -> list[Offer]:
        scene = self.scene
        if self._offers is None or self._offers[0] is not scene or self._offers[1] != who:
            self._offers = scene, who, actions_for(scene, who)
        return self._offers[2]

    def start(self, offer: Offer) -> None:
        """With a dialog only if there is something to choose."""
        from keeper.ui.brightline.play import action_dialog, attack_dialog  # noqa: PLC0415

        action, bar = offer.action, offer.bar
        if bar and not bar.can_overrule:
            self.session.navigator.say(bar.reason)
        elif action.verb == "attack":
            attack_dialog.AttackDialog(
                self.dialog_parent, self._setting(), [offer], self.carry_out
            ).present()
        elif action.verb == "check":
            self.roll(str(action.subject), who=action.who)
        elif action.verb == "take-hit":
            self.take_hit(action.who, action.also_by)
        elif action.verb == "end-scene":
            self.confirm(offer.label, offer.about, action)
        elif offer.needs:
            action_dialog.ActionDialog(
                self.dialog_parent, self._setting(), offer, self.carry_out
            ).present()
        elif bar:
            dialog = Dialog(self.dialog_parent, offer.label)
            dialog.add(lines_card([bar.reason]))
            allowed = partial(self.act, offer.label, action._replace(overruled=True))
            dialog.add_other("The GM allows it", allowed)
            dialog.add_buttons("OK", cancel="")
            dialog.present()
        else:
            self.act(offer.label, action)

    def _setting(self) -> Setting:
        return Setting(self.session, self.scene, self.memory, self.source.path)

    def attack(self, who: int, also_by: Sequence[int] = ()) -> None:
        """With a choice of attacks: the one that they last used, and then the likeliest."""
        from keeper.ui.brightline.play import attack_dialog  # noqa: PLC0415

        fighter = self.scene.get(who)

        def unlikely(offer: Offer) -> tuple[bool, bool, bool, int]:
            attack, last = fighter.attacks[offer.action.at], self.memory.attacks.get(who)
            return bool(why_not(offer)), offer.label != last, not attack.active, -attack.rank.value

        alike = tuple(
            e.key for e in map(self.scene.get, also_by) if e.character == fighter.character
        )
        own = (e._replace(action=e.action._replace(also_by=alike)) for e in self.offers(who))
        if offers := sorted((e for e in own if e.action.verb == "attack"), key=unlikely):
            attack_dialog.AttackDialog(
                self.dialog_parent, self._setting(), offers, self.carry_out
            ).present()
        else:
            self.session.navigator.say(f"{fighter.name} has no attacks.")
        if len(alike) < len(also_by):
            self.session.navigator.say(
                f"Only those with {fighter.name}'s stat block attack together."
            )

    def attack_with(self, at: int) -> None:
        self.start(next(each for each in self.offers() if each.action[:3] == ("attack", OWNER, at)))

    def take_hit(self, who: int = OWNER, also_by: tuple[int, ...] = ()) -> None:
        from keeper.ui.brightline.play import take_hit  # noqa: PLC0415

        def for_all(plan: Plan) -> None:
            self.carry_out(plan._replace(action=plan.action._replace(also_by=also_by)))

        take_hit.TakeHit(self.dialog_parent, self._setting(), who, for_all).present()

    def roll_for_all(self, trait: str, keys: Sequence[int]) -> None:
        if len(keys) == 1:
            self.roll(trait, True, keys[0])
        elif keys:
            self.act(name_of(trait), Action("check", keys[0], trait, also_by=tuple(keys[1:])))

    def roll(self, trait: str, ask: bool = False, who: int = OWNER) -> None:
        from keeper.ui.brightline.play import roll_options  # noqa: PLC0415

        def roll(check: Check, throw: DiceChoice | None = None) -> None:
            self.carry_out(
                Plan(check.name, self.scene, Action("check", who, trait, check=check), throw)
            )

        fighter = self.scene.get(who)
        # Whether Dinged counts against Nerve depends on what it resists, so that must be asked.
        dinged = fighter.status.dinged if trait == "nerve" else 0
        if ask or dinged:
            check, dice = check_of(fighter, trait), self.session.dice
            roll_options.CheckDialog(self.dialog_parent, dice, check, roll, dinged=dinged).present()
        else:
            roll(check_of(fighter, trait))

    def confirm(self, title: str, about: str, action: Action, *also: str) -> Dialog:
        result = without_dice(self.scene, action)
        changes = [*change_lines(result.before, result.after), *also]
        return preview(
            self.dialog_parent, title, about, changes, partial(self._keep, title, result)
        )

    def status_form(self, keys: Callable[[], Sequence[int]] = lambda: (OWNER,)) -> Form:
        """It shows the first one's, and edits them all, through the engine.

        So a condition that is set by hand has its full effect.
        """

        def apply(text: str, edit: Edit, run: str) -> bool:
            start = as_asked = scene = self.scene
            for key in keys():
                result = without_dice(
                    scene, Action("set-status", key, status=edit(scene.get(key).status))
                )
                scene = result.after
                as_asked = as_asked.with_fighter(start.get(key).with_status(scene.get(key).status))
            kept = self.source.keep(
                text, result._replace(before=start), (), run and f"{run} {keys()}"
            )
            if kept and (also := change_lines(as_asked, scene)):
                self.session.navigator.say(dotted(*also), undoable=True)
            return kept

        return Form(lambda: self.scene.get(keys()[0]).status, apply)

    def act(self, text: str, action: Action) -> None:
        self.carry_out(Plan(text, self.scene, action))

    def _dice(self, plan: Plan) -> ActionDice:
        return ActionDice(self.session, self.source.real_rollers, plan.throw)

    def carry_out(self, plan: Plan) -> None:
        from keeper.ui.brightline.play import result_dialog  # noqa: PLC0415

        self.source.guests = plan.guests or {}

        def done(result: Playthrough) -> None:
            verb = plan.action.verb
            if verb in ("take-hit", "hazard") or (verb == "attack" and not plan.scene.lone):
                keep = partial(self._keep_and_log, plan.title)
                has_turn = verb == "attack" and plan.scene.turn in (
                    plan.action.who,
                    *plan.action.also_by,
                )
                then = (
                    partial(self.act, "Next turn", Action("next-turn", plan.action.who))
                    if has_turn
                    else None
                )
                result_dialog.ResultDialog(
                    self.dialog_parent,
                    self.session,
                    plan.title,
                    result,
                    self._dice(plan),
                    keep,
                    then,
                ).present()
            else:
                self._show(plan, result)

        self._dice(plan).roll(self.dialog_parent, plan.scene, plan.action, done)

    def _keep(self, text: str, result: Playthrough, logged: Sequence[Event] = ()) -> bool:
        return self.source.keep(text, result, logged, "")

    def _made_since(self, before: object) -> object:
        return None if self.source.stored is before else self.source.stored

    def _keep_and_log(self, text: str, result: Playthrough) -> None:
        before = self.source.stored
        self._keep(text, result)
        for event in result.events:
            self.session.rolls.add(event_text.report_of(event), kept=self._made_since(before))

    def _show(self, plan: Plan, result: Playthrough, earlier: Playthrough | None = None) -> None:
        before = self.source.stored
        if not self._keep(plan.title, result, earlier.events if earlier else ()):
            return
        changes = change_lines(result.before, result.after)
        if changes and (
            result.before.lone or result.action.verb not in ("next-turn", "initiative")
        ):
            self.session.navigator.say(f"{plan.title}: {dotted(*changes)}", undoable=True)
        elif result.action.verb == "end-turn":
            self.session.navigator.say("The turn is over. Nothing has changed.")
        questions = sorted(result.questions, key=lambda each: not each.is_reroll)
        follow_ons = [self._follow_on(plan, result, each) for each in questions]
        reports = list(event_text.panel_reports(result.events))
        if not reports and (questions or earlier):
            reports = [Report(result.before.get(result.action.who).name, plan.title)]
        for report in reports:
            self.session.rolls.add(report, follow_ons, self.dialog_parent, self._made_since(before))

    def _follow_on(self, plan: Plan, result: Playthrough, question: Question) -> FollowOn:
        def why_not_now() -> str:
            again = result.replayed_from(self.scene)
            still = (e.why_not for e in (again.questions if again else ()) if e.key == question.key)
            return next(still, OVERTAKEN)

        def take() -> None:
            if again := result.replayed_from(self.scene):
                done = partial(self._show, plan, earlier=result)
                self._dice(plan).take(self.dialog_parent, again, question, done)

        return FollowOn(event_text.question_text(result, question), take, why_not_now)

    def add_items(self, menu: QMenu, offers: Sequence[Offer]) -> None:
        for offer in offers:
            start, barred = partial(self.start, offer), why_not(offer).rstrip(".")
            add_item(menu, caption_of(offer), start, why_not=barred, tip=about(offer))

    def button_for(self, offer: Offer) -> QWidget:
        made = button(caption_of(offer), partial(self.start, offer), "small")
        allow(made, why_not(offer), about(offer))
        return made

    def commands(self, who: int = OWNER) -> Iterator[Pick]:
        fighter = self.scene.get(who)
        for offer in self.offers(who):
            action, start = offer.action, partial(self.start, offer)
            if action.verb == "check":
                working = added_to_die(fighter, str(action.subject)).explained(offer.label)
                yield Pick(offer.label, "Roll", working, start)
            elif action.verb == "attack":
                yield Pick(offer.label, "Attack", fighter.attacks[action.at].text, start)
            elif not why_not(offer):
                yield Pick(
                    offer.label, offer.verb if action.verb == "use" else "Do", offer.about, start
                )


def caption_of(offer: Offer) -> str:
    asks = offer.needs or offer.action.verb == "take-hit"
    return f"{offer.label}…" if asks else offer.label


def about(offer: Offer) -> str:
    return dotted(offer.bar.reason if offer.bar else "", offer.about, cost_text(offer.cost))


def why_not(offer: Offer) -> str:
    """Empty for one that the GM could allow, as that is asked when it is chosen."""
    return offer.bar.reason if offer.bar and not offer.bar.can_overrule else ""
