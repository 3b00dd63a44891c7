"""Rolling an action that has been set up, and reviewing, keeping and reporting its result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.actions import TakeRest
from keeper.brightline.play.events import Event, Replaced
from keeper.brightline.play.hiding import secret_keys
from keeper.brightline.play.playthrough import Faces, Playthrough
from keeper.brightline.play.questions import Question
from keeper.brightline.text import events as event_text
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.condition_changes import running_down
from keeper.brightline.text.high_points import high_points
from keeper.brightline.text.unrolled import unrolled_reports
from keeper.core.report import Report
from keeper.storage.library import fresh_id
from keeper.storage.rolls import NEW_SESSION
from keeper.ui.brightline.play.phone_link import PhoneLink
from keeper.ui.brightline.play.plan import Plan
from keeper.ui.brightline.play.rolling import ActionDice
from keeper.ui.brightline.play.scenes import SceneSource
from keeper.ui.session.roll_log import FollowOn
from keeper.ui.session.session import Session

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from keeper.ui.brightline.play.setup import Setup

OVERTAKEN = "Too much has changed since that roll."


def _reports(title: str, result: Playthrough) -> list[Report]:
    """Return what the Rolls tab lists for an action."""
    return list(event_text.panel_reports(result.events, result)) or unrolled_reports(title, result)


def _count_rerolls(result: Playthrough) -> int:
    return sum(isinstance(each, Replaced) for each in result.events)


class Results:
    """Rolls a page's actions, keeps their results in its file, and lists them in the Rolls tab."""

    def __init__(self, dialog_parent: QWidget, session: Session, source: SceneSource[Any]) -> None:
        self.dialog_parent = dialog_parent
        self.session = session
        self.source = source
        self.phones = PhoneLink.of(session)

    def act(self, text: str, action: BaseAction, faces: Faces | None = None) -> None:
        """Play an action that needs no setting up, with any `faces` that are rolled already.

        `text` names its undo step.
        """
        self.carry_out(Plan(text, self.source.scene, action, faces=faces))

    def set_up(self, make: Callable[[], Setup], action: BaseAction) -> None:
        """Show the setup that `make` gives for an action, and carry its plan out."""
        from keeper.ui.brightline.play.setup import SetupDialog  # noqa: PLC0415

        SetupDialog(self.dialog_parent, make(), self.carry_out).present()

    def _dice(self, plan: Plan) -> ActionDice:
        """Return the source of that plan's dice."""
        return ActionDice(self.session, plan.throw)

    def carry_out(
        self,
        plan: Plan,
        when_rolled: Callable[[], None] = lambda: None,
        when_kept: Callable[[], None] = lambda: None,
    ) -> None:
        """Roll a plan's dice, and then keep its result or show it for approval.

        `when_rolled` is called between the two, and never if real dice are cancelled. `when_kept`
        is called once the file has taken the result.
        """
        plan = plan._replace(action_id=fresh_id())
        self.source.guests = plan.guests or {}
        if self.phones.asker.takes_over(self, plan, when_kept):
            when_rolled()
            return

        def done(result: Playthrough) -> None:
            when_rolled()
            if plan.action.is_reviewed(lone=plan.scene.lone):
                self._review(plan, result, when_kept)
            elif self.keep_and_report(plan, result):
                when_kept()

        self._dice(plan).roll(self.dialog_parent, plan.scene, plan.action, done, known=plan.faces)

    def _review(self, plan: Plan, result: Playthrough, when_kept: Callable[[], None]) -> None:
        """Show a result in a dialog, and keep it only if it is applied."""
        from keeper.ui.brightline.play.result_dialog import ResultDialog  # noqa: PLC0415

        def keep(as_chosen: Playthrough) -> None:
            if self.keep_and_log(plan.title, as_chosen):
                when_kept()

        ResultDialog(self.dialog_parent, plan.title, result, self._dice(plan), keep).present()

    def keep(self, text: str, result: Playthrough, logged: Sequence[Event] = ()) -> bool:
        """Keep a result as an undo step called `text`, and return whether that worked.

        `logged` is what was kept of it before a choice was taken.
        """
        self.source.on_phones = self.phones.asker.keys_on_phones(self.source)
        return self.source.keep(text, result, logged, "")

    def _stored_if_changed(self, before: object) -> object:
        """Return what the file holds if that is no longer `before`, or else None."""
        return None if self.source.stored is before else self.source.stored

    def keep_and_log(self, text: str, result: Playthrough) -> bool:
        """Keep a result and list it in the Rolls tab. Return False if the file refuses it."""
        before = self.source.stored
        if not self.keep(text, result):
            return False
        kept = self._stored_if_changed(before)
        self.note_high_points(result, fresh_id(), kept)
        was_reviewed = result.action.is_reviewed(lone=result.before.lone)
        for report in _reports(text, result):
            self.session.rolls.add(report, kept=kept, is_news=not was_reviewed)
        return True

    def note_high_points(
        self, result: Playthrough, action_id: str, kept: object, earlier: Playthrough | None = None
    ) -> None:
        """Keep each hero's high points, which replace those of the `earlier` try at the action.

        A New Session on a hero's own sheet starts them afresh.
        """
        action = result.action
        if result.before.lone and isinstance(action, TakeRest) and action.rest == "new-session":
            for each in result.after.fighters:
                if isinstance(each.character, Hero) and not each.helper:
                    self.session.rolls.add_high_points(each.character.id, (), NEW_SESSION, kept)
        overtaken = dict.fromkeys(high_points(earlier), ()) if earlier else {}
        stored = self.source.stored
        unseen = secret_keys(stored) if isinstance(stored, Encounter) else ()
        for hero_id, sentences in {**overtaken, **high_points(result, unseen)}.items():
            self.session.rolls.add_high_points(hero_id, sentences, action_id, kept)

    def keep_and_report(
        self,
        plan: Plan,
        result: Playthrough,
        earlier: Playthrough | None = None,
        *,
        by_phone: bool = False,
    ) -> bool:
        """Keep a result, say what changed, and give the roll panel its report and choices.

        `earlier` is the same action as it was kept before a choice was taken. If it was finished
        `by_phone`, the GM may be on any page, so its rolls are said too. Return False if the file
        refuses it.
        """
        before = self.source.stored
        if not self.keep(plan.title, result, earlier.events if earlier else ()):
            return False
        kept = self._stored_if_changed(before)
        self.note_high_points(result, plan.action_id, kept, earlier)
        changes = change_lines(result.before, result.after)
        if by_phone and (told := event_text.how_it_went(result, earlier)):
            self._announce(told, undoable=kept is not None)
        elif changes and (result.before.lone or not result.action.passes_the_turn):
            self._announce(" ".join(changes), undoable=True)
        elif result.action.unchanged_message:
            lines = [result.action.unchanged_message, *running_down(result.before, result.after)]
            self._announce(" ".join(lines), undoable=kept is not None)
        if earlier and _count_rerolls(result) > _count_rerolls(earlier):
            for report in _reports(plan.title, earlier):
                self.session.rolls.mark_rerolled(self.source.document, report, kept)
        reports = _reports(plan.title, result)
        if not reports and (result.still_open or earlier):
            who = result.before.get(result.action.actor).name
            reports = [Report(who, plan.title, story=f"{who} chooses “{plan.title}”.")]
        self._list(plan, result, reports, kept)
        return True

    def _announce(self, text: str, *, undoable: bool = False) -> None:
        """Say what has come of an action that was just kept."""
        if document := self.source.document:
            self.session.tell_of_edit(document, text, undoable=undoable)
        else:
            self.session.navigator.say(text, undoable=undoable)

    def _list(self, plan: Plan, result: Playthrough, reports: list[Report], kept: object) -> None:
        """List a kept result's reports in the Rolls tab, with the choices that are still open."""
        questions = sorted(result.still_open, key=lambda each: not each.is_reroll)
        follow_ons = [self._follow_on(plan, result, each) for each in questions]
        document = self.source.document
        for report in reports:
            if document and document is not self.session.navigator.document:
                # A phone has finished it while the GM is on another page.
                self.session.rolls.add_to(document, report, (), kept)
            else:
                self.session.rolls.add(report, follow_ons, self.dialog_parent, kept)

    def _take_later(
        self, plan: Plan, kept: Playthrough, again: Playthrough, chosen: Question
    ) -> None:
        """Take a choice of a result that has been `kept`. `again` is how it would go now."""
        done = partial(self.keep_and_report, plan, earlier=kept)
        self._dice(plan).take(self.dialog_parent, again, chosen, done)

    def _follow_on(self, plan: Plan, result: Playthrough, question: Question) -> FollowOn:
        """Return the roll panel's button for a choice that is still on offer."""

        def why_not_now() -> str:
            """Return why the choice can't be taken as things now stand, or "" if it can."""
            again = result.replayed_from(self.source.scene)
            if again is None:
                return OVERTAKEN
            return next((e.why_not for e in again.questions if e.key == question.key), OVERTAKEN)

        def take() -> None:
            """Replay the action with this choice and keep it, unless too much has changed."""
            if again := result.replayed_from(self.source.scene):
                self._take_later(plan, result, again, question)

        is_advised = question.kind != "immunity" and (
            not question.is_reroll or event_text.follows_a_failure(result, question)
        )
        return FollowOn(event_text.question_text(result, question), take, why_not_now, is_advised)
