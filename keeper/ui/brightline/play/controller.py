"""Play, for any page: it asks what an action needs, rolls it, shows the result and keeps it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.traits import name_of
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.actions import (
    EndScene,
    MakeAttack,
    MakeCheck,
    NextTurn,
    SetStatus,
    TakeHit,
)
from keeper.brightline.play.dinged import penalty_in_doubt
from keeper.brightline.play.engine import actions_for, obstacle
from keeper.brightline.play.events import Event
from keeper.brightline.play.moments import attacks_set_off
from keeper.brightline.play.offers import Offer, without_repeats
from keeper.brightline.play.playthrough import Faces, Playthrough, without_dice
from keeper.brightline.play.questions import Question
from keeper.brightline.play.scene import OWNER, Scene
from keeper.brightline.text import events as event_text
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.forms import putting_on_lines
from keeper.brightline.text.high_points import high_points
from keeper.brightline.text.offers import offer_figures
from keeper.brightline.text.unrolled import unrolled_reports
from keeper.core.report import Report
from keeper.core.words import listed
from keeper.storage.library import fresh_id
from keeper.ui.brightline.play.ending_scene import preview_end_of_scene
from keeper.ui.brightline.play.offer_text import about, caption_of, why_not
from keeper.ui.brightline.play.plan import ActionContext, Plan, TargetMemory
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
    from pathlib import Path

    from PySide6.QtWidgets import QMenu, QWidget

PUTS_FORM_ON = "This power is part of a form that is switched off. Using it switches the form on."
OVERTAKEN = "Too much has changed since that roll."


def _reports(title: str, result: Playthrough) -> list[Report]:
    """Return what the Rolls tab lists for an action."""
    return list(event_text.panel_reports(result.events)) or unrolled_reports(title, result)


def _same_harm(one: Scene, other: Scene) -> bool:
    """Return whether a sheet's owner has the same Dinged and conditions in both scenes."""
    first, second = one.get(OWNER).status, other.get(OWNER).status
    return (first.dinged, first.conditions) == (second.dinged, second.conditions)


class PlayController:
    """Play for one page: it sets actions up, rolls them, and keeps and shows their results."""

    def __init__(self, dialog_parent: QWidget, session: Session, source: SceneSource[Any]) -> None:
        self.dialog_parent = dialog_parent
        self.session = session
        self.source = source
        self.memory = TargetMemory()
        # The last change by hand that cost more than was asked, and what the file has held since.
        self._costly_tick: tuple[Playthrough, object] | None = None
        self._offers: tuple[Scene, int, list[Offer]] | None = None

    @property
    def scene(self) -> Scene:
        return self.source.scene

    def offers(self, who: int = OWNER) -> list[Offer]:
        """Return a fighter's offers, which are worked out again only when the scene has changed."""
        scene = self.scene
        if self._offers is None or self._offers[0] is not scene or self._offers[1] != who:
            self._offers = scene, who, actions_for(scene, who)
        return self._offers[2]

    def start(self, offer: Offer) -> None:
        """Take up an offer, with a dialog only if there is something to choose or to overrule.

        If it can't be taken at all, only say why.
        """
        if why_not(offer):
            self.session.navigator.say(why_not(offer))
        elif set_up := _OWN_SETUPS.get(type(offer.action)):
            set_up(self, offer, offer.action)
        elif offer.inputs:
            self._ask_inputs(offer)
        elif offer.obstacle:
            self._ask_to_overrule(offer, offer.obstacle.reason)
        elif changes := self._putting_on_lines(offer):
            act = partial(self.act, offer.label, offer.action)
            preview(self.dialog_parent, offer.label, PUTS_FORM_ON, changes, act)
        else:
            self.act(offer.label, offer.action)

    def _putting_on_lines(self, offer: Offer) -> list[str]:
        """Return what else would change if an offer uses a power whose form is off."""
        if offer.group not in ("use", "switch"):
            return []
        return putting_on_lines(self.scene.get(offer.action.actor), offer.power)

    def _ask_inputs(self, offer: Offer) -> None:
        """Open the dialog that asks for an offer's targets and options, and then plays it."""
        from keeper.ui.brightline.play.action_dialog import ActionDialog  # noqa: PLC0415

        ActionDialog(self.dialog_parent, self.context(), offer, self.carry_out).present()

    def _ask_to_overrule(self, offer: Offer, reason: str) -> None:
        """Show why an offer is barred, with a button that plays it if the GM allows it."""
        dialog = Dialog(self.dialog_parent, offer.label)
        dialog.add(lines_card([reason, *self._putting_on_lines(offer)]))
        allowed = partial(self.act, offer.label, offer.action.but(overruled=True))
        dialog.add_other("The GM allows it", allowed)
        dialog.add_buttons("OK", cancel="")
        dialog.present()

    def set_up_attack(self, offers: Sequence[Offer]) -> None:
        """Open the attack dialog with a choice of those attacks."""
        from keeper.ui.brightline.play.attack_dialog import AttackDialog  # noqa: PLC0415

        AttackDialog(self.dialog_parent, self.context(), offers, self.carry_out).present()

    def set_up_hit(self, action: TakeHit) -> None:
        """Open the dialog that asks what the hit is."""
        from keeper.ui.brightline.play.take_hit import TakeHitDialog  # noqa: PLC0415

        TakeHitDialog(self.dialog_parent, self.context(), action, self.carry_out).present()

    def _attack_offers(self, who: int) -> list[Offer]:
        """Return a fighter's offers to attack, in the order of their attacks."""
        return [each for each in self.offers(who) if each.group == "attack"]

    def context(self) -> ActionContext:
        """Return what a dialog, or a list of targets, needs to know about this page."""
        return ActionContext(self.session, self.scene, self.memory, self.source.path)

    def attack(self, who: int, also_by: Sequence[int] = ()) -> None:
        """Open the attack dialog with a fighter's attacks, the last used and likeliest first.

        Those of `also_by` who have the same stat block attack too. With no attacks, say so.
        """
        fighter = self.scene.get(who)
        last_used = self.memory.attacks.get(who)

        def unlikely(pair: tuple[Offer, Attack]) -> tuple[bool, bool, bool, bool, int]:
            """Return a sort key that is lowest for the attack that is most likely to be wanted."""
            offer, attack = pair
            return (
                bool(why_not(offer)),
                offer.obstacle is not None,
                offer.label != last_used,
                not attack.active,
                -attack.rank.value,
            )

        alike = [e.key for e in map(self.scene.get, also_by) if e.character == fighter.character]
        pairs = sorted(zip(self._attack_offers(who), fighter.attacks, strict=True), key=unlikely)
        if pairs:
            self.set_up_attack([offer.shared_with(alike) for offer, _ in pairs])
        else:
            self.session.navigator.say(f"{fighter.name} has no attacks.")
        if len(alike) < len(also_by):
            self.session.navigator.say(
                f"Only those with {fighter.name}'s stat block attack together."
            )

    def attack_with(self, at: int) -> None:
        """Start the attack at that place among those of the sheet's owner."""
        self.start(self._attack_offers(OWNER)[at])

    def attack_now(
        self,
        offer: Offer,
        scene: Scene,
        targets: Sequence[int] = (),
        *,
        guests: Mapping[int, Path] | None = None,
        their_defence: int | None = None,
    ) -> None:
        """Make an attack on those targets with no dialog. `scene` has them in it.

        `guests` has the files of any heroes among them, and `their_defence` is a typed Evade or
        Guard. If something is in the way, the attack dialog opens to say what.
        """
        action = offer.action.but(targets=tuple(targets), their_defence=their_defence)
        if why_not(offer) or obstacle(scene, action):
            self.start(offer)
            return
        note = partial(self.memory.note_attack, action.actor, offer.label)
        self.carry_out(Plan(offer.label, scene, action, guests=guests), when_rolled=note)

    def take_hit(self, who: int = OWNER, also_by: tuple[int, ...] = ()) -> None:
        """Open the Take a hit dialog for a fighter, and for those in `also_by` who are hit too."""
        self.set_up_hit(TakeHit(actor=who, also_by=also_by))

    def roll_for_all(self, trait: str, keys: Sequence[int], difficulty: int | None = None) -> None:
        """Roll one check for each of those fighters. For just one, show its options first.

        Several roll against `difficulty` or, without one, each against their own sheet's.
        """
        if len(keys) == 1:
            self.roll(trait, True, keys[0])
        elif keys:
            check = MakeCheck(actor=keys[0], trait=trait, also_by=keys[1:], difficulty=difficulty)
            self.act(name_of(trait), check)

    def roll(self, trait: str, ask: bool = False, who: int = OWNER) -> None:
        """Roll a check. Show its options first with `ask`, or if Dinged may or may not count."""

        def roll_as(action: MakeCheck, throw: DiceChoice | None = None) -> None:
            self.carry_out(Plan(name_of(trait), self.scene, action, throw))

        fighter = self.scene.get(who)
        action = MakeCheck(actor=who, trait=trait)
        if ask or penalty_in_doubt(fighter.status, trait):
            from keeper.ui.brightline.play.roll_options import CheckDialog  # noqa: PLC0415

            CheckDialog(self.dialog_parent, self.session.dice, fighter, action, roll_as).present()
        else:
            roll_as(action)

    def confirm(self, title: str, about: str, action: BaseAction, *also: str) -> Dialog:
        """Open and return a dialog of what a diceless action would change, kept if agreed to.

        `about` explains the action, and `also` are further lines for the list of changes.
        """
        result = without_dice(self.scene, action)
        changes = [*change_lines(result.before, result.after), *also]
        return preview(
            self.dialog_parent, title, about, changes, partial(self._keep_and_log, title, result)
        )

    def end_scene(self, action: EndScene, *also: str) -> Dialog:
        """Open and return End scene's preview. `also` are further lines for its list of changes."""

        def end(as_ticked: EndScene) -> None:
            self._keep("End scene", without_dice(self.scene, as_ticked))

        return preview_end_of_scene(self.dialog_parent, self.scene, action, also, end)

    def status_form(self, keys: Callable[[], Sequence[int]] = lambda: (OWNER,)) -> Form:
        """Return a form that shows the first fighter's status and edits them all.

        It goes through the engine, so a condition that is set by hand has its full effect.
        """

        def apply(text: str, edit: Edit, run: str) -> bool:
            """Edit each fighter's status as one undo step, and return whether it was kept.

            Any further changes that follow from it are announced.
            """
            start = as_asked = scene = self.scene
            events: list[Event] = []
            for key in keys():
                result = without_dice(
                    scene, SetStatus(actor=key, status=edit(scene.get(key).status))
                )
                scene = result.after
                events += result.events
                as_asked = as_asked.with_fighter(start.get(key).with_status(scene.get(key).status))
            result = result._replace(before=start, events=tuple(events))
            earlier = self._latest_costly_tick()
            kept = self.source.keep(text, result, (), run and f"{run} {keys()}")
            if kept and (also := change_lines(as_asked, scene)):
                self.session.navigator.say(" ".join(also), undoable=True)
                self._costly_tick = result, self.source.stored
            elif kept and earlier and start.lone and _same_harm(earlier.before, scene):
                self._costly_tick = earlier, self.source.stored
                self.memory.changed.emit()
            if kept:
                self._note_high_points(result, fresh_id(), self.source.stored)
                self._roll_attacks_set_off(start)
            return kept

        return Form(lambda: self.scene.get(keys()[0]).status, apply)

    def _latest_costly_tick(self) -> Playthrough | None:
        """Return the change by hand that cost powers, if only its unticking has happened since."""
        if self._costly_tick and self._costly_tick[1] is self.source.stored:
            return self._costly_tick[0]
        return None

    @property
    def can_take_back_tick(self) -> bool:
        """Whether a condition that cost powers or helpers has just been ticked and unticked."""
        tick = self._latest_costly_tick()
        return bool(tick and self.scene.lone and _same_harm(tick.before, self.scene))

    def take_back_tick(self) -> None:
        """Put the scene back as it was before a condition was ticked and unticked."""
        if tick := self._latest_costly_tick():
            self._keep(
                "Take back a tick", tick._replace(before=self.scene, after=tick.before, events=())
            )
        self.memory.changed.emit()

    def _roll_attacks_set_off(self, before: Scene) -> None:
        """Roll the first attack that a change by hand has set off, and name any others."""
        attacks = attacks_set_off(before, self.scene)
        names = [self.scene.get(each.actor).attacks[each.attack].name for each in attacks]
        if len(attacks) > 1:
            self.session.navigator.say(f"That also sets off {listed(names[1:])}, for you to roll.")
        if attacks:
            self.act(names[0], attacks[0])

    def act(self, text: str, action: BaseAction, faces: Faces | None = None) -> None:
        """Play an action that needs no setting up, with any `faces` that are rolled already.

        `text` names its undo step.
        """
        self.carry_out(Plan(text, self.scene, action, faces=faces))

    def _dice(self, plan: Plan) -> ActionDice:
        """Return the source of that plan's dice."""
        return ActionDice(self.session, self.source.real_rollers, plan.throw)

    def carry_out(self, plan: Plan, when_rolled: Callable[[], None] = lambda: None) -> None:
        """Roll a plan's dice, and then keep its result or show it for approval.

        `when_rolled` is called between the two, and never if real dice are cancelled.
        """
        plan = plan._replace(action_id=fresh_id())
        self.source.guests = plan.guests or {}
        is_reviewed = plan.action.is_reviewed(lone=plan.scene.lone)
        finish = self._review if is_reviewed else self._keep_and_report

        def done(result: Playthrough) -> None:
            when_rolled()
            finish(plan, result)

        self._dice(plan).roll(self.dialog_parent, plan.scene, plan.action, done, known=plan.faces)

    def _review(self, plan: Plan, result: Playthrough) -> None:
        """Show a result in a dialog, and keep it only if it is applied."""
        from keeper.ui.brightline.play.result_dialog import ResultDialog  # noqa: PLC0415

        next_turn = None
        if plan.action.fills_a_turn and plan.scene.turn in plan.action.actors:
            next_turn = partial(self.act, "Next turn", NextTurn(actor=plan.action.actor))
        keep = partial(self._keep_and_log, plan.title)
        ResultDialog(
            self.dialog_parent, plan.title, result, self._dice(plan), keep=keep, next_turn=next_turn
        ).present()

    def _keep(self, text: str, result: Playthrough, logged: Sequence[Event] = ()) -> bool:
        """Keep a result as an undo step called `text`, and return whether that worked.

        `logged` is what was kept of it before a choice was taken.
        """
        return self.source.keep(text, result, logged, "")

    def _stored_if_changed(self, before: object) -> object:
        """Return what the file holds if that is no longer `before`, or else None."""
        return None if self.source.stored is before else self.source.stored

    def _keep_and_log(self, text: str, result: Playthrough) -> None:
        """Keep a result, and list it in the Rolls tab unless the file refuses it."""
        before = self.source.stored
        if not self._keep(text, result):
            return
        kept = self._stored_if_changed(before)
        self._note_high_points(result, fresh_id(), kept)
        for report in _reports(text, result):
            self.session.rolls.add(report, kept=kept)

    def _note_high_points(
        self, result: Playthrough, action_id: str, kept: object, earlier: Playthrough | None = None
    ) -> None:
        """Keep each hero's high points, which replace those of the `earlier` try at the action."""
        overtaken = dict.fromkeys(high_points(earlier), ()) if earlier else {}
        for hero_id, sentences in {**overtaken, **high_points(result)}.items():
            self.session.rolls.add_high_points(hero_id, sentences, action_id, kept)

    def _keep_and_report(
        self, plan: Plan, result: Playthrough, earlier: Playthrough | None = None
    ) -> None:
        """Keep a result, say what changed, and give the roll panel its report and choices.

        `earlier` is the same action as it was kept before a choice was taken.
        """
        before = self.source.stored
        if not self._keep(plan.title, result, earlier.events if earlier else ()):
            return
        kept = self._stored_if_changed(before)
        self._note_high_points(result, plan.action_id, kept, earlier)
        changes = change_lines(result.before, result.after)
        if changes and (result.before.lone or not result.action.passes_the_turn):
            self.session.navigator.say(" ".join(changes), undoable=True)
        elif result.action.unchanged_message:
            self.session.navigator.say(result.action.unchanged_message)
        questions = sorted(result.still_open, key=lambda each: not each.is_reroll)
        follow_ons = [self._follow_on(plan, result, each) for each in questions]
        reports = _reports(plan.title, result)
        if not reports and (questions or earlier):
            who = result.before.get(result.action.actor).name
            reports = [Report(who, plan.title, story=f"{who} chooses “{plan.title}”.")]
        for report in reports:
            self.session.rolls.add(report, follow_ons, self.dialog_parent, kept)

    def _follow_on(self, plan: Plan, result: Playthrough, question: Question) -> FollowOn:
        """Return the roll panel's button for a choice that is still on offer."""

        def why_not_now() -> str:
            """Return why the choice can't be taken as things now stand, or "" if it can."""
            again = result.replayed_from(self.scene)
            if again is None:
                return OVERTAKEN
            return next((e.why_not for e in again.questions if e.key == question.key), OVERTAKEN)

        def take() -> None:
            """Replay the action with this choice and keep it, unless too much has changed."""
            if again := result.replayed_from(self.scene):
                done = partial(self._keep_and_report, plan, earlier=result)
                self._dice(plan).take(self.dialog_parent, again, question, done)

        return FollowOn(event_text.question_text(result, question), take, why_not_now)

    def add_items(self, menu: QMenu, offers: Sequence[Offer]) -> None:
        """Add an item to a menu for each offer, with the reason if it can't be taken."""
        for offer in offers:
            start = partial(self.start, offer)
            barred = why_not(offer).rstrip(".")
            add_item(menu, caption_of(offer), start, why_not=barred, tip=about(offer))

    def button_for(self, offer: Offer) -> QWidget:
        """Return a button that starts an offer, disabled with the reason if it can't be taken."""
        made = button(caption_of(offer), partial(self.start, offer), "small")
        allow(made, why_not(offer), about(offer))
        return made

    def commands(self, who: int = OWNER) -> Iterator[Pick]:
        """Yield a fighter's offers for the command palette, but no barred one without figures."""
        fighter = self.scene.get(who)
        for offer in without_repeats(self.offers(who)):
            start = partial(self.start, offer)
            if figures := offer_figures(fighter, offer):
                yield Pick(offer.label, offer.verb, figures, start)
            elif not why_not(offer):
                yield Pick(
                    offer.label,
                    offer.verb if offer.is_named_for_its_source else "Do",
                    offer.about,
                    start,
                )


# The actions that have a dialog of their own. Any other is set up from its offer's inputs.
_OWN_SETUPS: dict[type[BaseAction], Callable[[PlayController, Offer, Any], object]] = {
    MakeAttack: lambda play, offer, action: play.set_up_attack([offer]),
    MakeCheck: lambda play, offer, action: play.roll(action.trait, who=action.actor),
    TakeHit: lambda play, offer, action: play.set_up_hit(action),
    EndScene: lambda play, offer, action: play.end_scene(action),
}
