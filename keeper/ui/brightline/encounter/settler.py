"""A fight's way of rolling and keeping actions: one at a time, step by step, with no dialog."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal

from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.actions import MakeAttack, MakeCheck, NextTurn
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.questions import Question
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.settling import (
    Answers,
    Roller,
    Settling,
    leave_to_the_table,
    settle,
    why_overtaken,
)
from keeper.brightline.text.changes import main_lines_and_asides
from keeper.brightline.text.events import panel_reports
from keeper.brightline.text.own_rolls import is_gm_only
from keeper.core.dice import Ask
from keeper.core.errors import KeeperError
from keeper.storage.library import fresh_id
from keeper.ui.brightline.encounter.due_hazards import DueHazards
from keeper.ui.brightline.play.plan import CANCELLED, Plan
from keeper.ui.brightline.play.results import OVERTAKEN, Results
from keeper.ui.brightline.play.scenes import EncounterScene
from keeper.ui.session.session import Session
from keeper.ui.session.undo import OpenAction

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from keeper.brightline.play.events import Event
    from keeper.ui.brightline.play.phone_link import PhoneAnswer
    from keeper.ui.brightline.play.setup import Setup

WORKED_OUT_AGAIN = "The fight has changed, so this was worked out again with the same dice."


class Waiting(NamedTuple):
    """An action that has been rolled for, and hasn't been kept."""

    plan: Plan
    settling: Settling
    when_kept: Callable[[], None]
    # The same action as it was kept before a choice was taken.
    earlier: Playthrough | None = None
    note: str = ""


class Chosen(NamedTuple):
    """An action that the GM has asked to set up, and the scene in which they did."""

    make: Callable[[], Setup]
    action: BaseAction
    scene: Scene


class _Signals(QObject):
    changed = Signal()
    # The GM's next step is in the panel.
    wanted = Signal()
    fight_changed = Signal()


class Settler(Results):
    """Holds the action that is being set up or settled, and keeps it true to the fight."""

    source: EncounterScene

    def __init__(self, dialog_parent: QWidget, session: Session, source: EncounterScene) -> None:
        super().__init__(dialog_parent, session, source)
        self.signals = _Signals(dialog_parent)
        self.signals.fight_changed.connect(self.follow_the_fight)
        self.signals.changed.connect(self._ask_the_phones)
        self.signals.changed.connect(self._tell_undo)
        # The plan of the waiting action, as Undo was last told.
        self._undo_knows: Plan | None = None
        self.chosen: Chosen | None = None
        self.waiting: Waiting | None = None
        # The hazards that zones have offered. They come before anything that is chosen.
        self.hazards = DueHazards(source, self.signals)
        self.hazards.offered.connect(self._show)
        self.hazards.changed.connect(self.signals.changed)
        # The latest action that needed no Apply, and what the file then held.
        self._kept: tuple[Settling, object] | None = None

    @property
    def just_kept(self) -> Settling | None:
        """The latest action that needed no Apply, until anything else changes."""
        return self._kept[0] if self._kept and self._kept[1] is self.source.stored else None

    @property
    def ends_the_turn(self) -> bool:
        """Whether the next turn can be offered with the result that is waiting."""
        return bool(self.waiting and self.waiting.plan.ends_the_turn and not self.chosen)

    def adopt(self, waiting: Waiting) -> None:
        """Go on with an action that was begun on a phone, and leave the focus alone."""
        assert self.waiting is None
        self.waiting = waiting
        self.follow_the_fight()
        self.signals.changed.emit()

    def keep(self, text: str, result: Playthrough, logged: Sequence[Event] = ()) -> bool:
        """Keep a result. If it ends a turn, offer the hazards of the zones where that ended."""
        is_kept = super().keep(text, result, logged)
        if is_kept and isinstance(result.action, NextTurn) and not logged:
            self.hazards.meet_at_turns_end(result.before)
        return is_kept

    def _say(self, text: str) -> None:
        self.session.navigator.say(text)

    def _show(self) -> None:
        """Have the panel show how things stand, and take the focus."""
        self.signals.changed.emit()
        self.signals.wanted.emit()

    def _roll_without_phones(self, ask: Ask) -> tuple[int, ...] | None:
        """Return Keeper's roll, or None if the die is rolled at the table."""
        return None if self.source.rolls_real_dice(ask.who) else self.session.dice.faces(ask)

    def _roll(self, ask: Ask) -> tuple[int, ...] | None:
        """Return Keeper's roll, or None if the die is rolled at the table or on a phone."""
        has_a_phone = self.phones.asker.has_a_phone_for(self.source, ask)
        return None if has_a_phone else self._roll_without_phones(ask)

    def _roller_for(self, action: BaseAction) -> Roller:
        return self._roll_without_phones if is_gm_only(action) else self._roll

    def _ask_the_phones(self) -> None:
        if waiting := self.waiting:
            self.phones.asker.follow(self.source, waiting.plan, waiting.settling, self._take_answer)
        else:
            self.phones.asker.end_rolling(self.source)

    def _tell_undo(self) -> None:
        """Have Undo cancel a waiting action before it takes back anything older."""
        plan = self.waiting.plan if self.waiting else None
        if plan is not self._undo_knows:
            self._undo_knows, stored = plan, self.source.stored
            action = plan and OpenAction(
                plan.title, self.cancel, lambda: self.source.stored is stored
            )
            self.session.undo.set_open_action(self.source.document.undo_stack, action)

    def _take_answer(self, answer: PhoneAnswer) -> None:
        """Play a phone's answer, and leave the focus alone. Raise KeeperError if it is stale."""
        if not self._is_current() or (waiting := self.waiting) is None:
            raise KeeperError("The fight has changed, so look at the card again.")
        waiting = waiting._replace(settling=answer(waiting.settling, self._roll), note="")
        lands = waiting.plan.is_from_a_phone and not waiting.settling.wanted
        self.waiting = waiting if self._needs_the_panel(waiting) and not lands else None
        if self.waiting:
            self.signals.changed.emit()
        else:
            self._keep_at_once(waiting, by_phone=True)

    def set_up(self, make: Callable[[], Setup], action: BaseAction) -> None:
        """Have the panel set an action up, as soon as no other is waiting."""
        self.chosen = Chosen(make, action, self.source.scene)
        if self.waiting:
            self._say(f"That comes next, once {self.waiting.plan.title} is applied or cancelled.")
        elif due := self.hazards.first:
            self._say(f"That comes next, once {due.hazard.name} is rolled or skipped.")
        self._show()

    def carry_out(
        self,
        plan: Plan,
        when_rolled: Callable[[], None] = lambda: None,
        when_kept: Callable[[], None] = lambda: None,
    ) -> None:
        """Play a plan as far as it goes unaided. A real `throw` waits for its first die."""
        plan = plan._replace(action_id=fresh_id())
        if self.source.value.gm_only and isinstance(plan.action, MakeCheck):
            plan = plan._replace(action=plan.action.but(gm_only=True))
        else:
            self.phones.asker.begin_rolling(self.source)
        # While the panel is taken, a check that waited for a phone couldn't be made at all.
        roll = self._roll_without_phones if self.waiting else self._roller_for(plan.action)
        roll = leave_to_the_table if plan.throw and plan.throw.real else roll
        answers = Answers(plan.faces or {}, secret=plan.secret)
        try:
            settling = settle(self.source.scene, plan.action, answers, roll)
        except KeeperError as error:
            self._say(str(error))
            self._ask_the_phones()
            return
        when_rolled()
        self._begin(Waiting(plan, settling, when_kept))

    def _take_later(
        self, plan: Plan, kept: Playthrough, again: Playthrough, chosen: Question
    ) -> None:
        answers = Answers(again.faces, again.taken | {chosen.key}, secret=kept.secret)
        settling = settle(again.before, again.action, answers, self._roller_for(again.action))
        self._begin(Waiting(plan, settling, lambda: None, earlier=kept))

    def _begin(self, new: Waiting) -> None:
        """Go on with a new action, unless it needs the panel while another has it."""
        if not self._needs_the_panel(new):
            self._keep_at_once(new)
        elif self.waiting:
            self.say_it_waits(f" Then choose {new.plan.title} again.")
        else:
            self.waiting = new
            self._show()

    def say_it_waits(self, then: str = "") -> None:
        """Say that the waiting action must be settled first, and go to it."""
        if self.waiting:
            title = self.waiting.plan.title
            self._say(f"{title} isn't settled yet. Finish it or cancel it first.{then}")
            self.signals.wanted.emit()

    def _needs_the_panel(self, waiting: Waiting) -> bool:
        """Return whether an action waits for a die, a choice such as Interpose, or Apply."""
        settling = waiting.settling
        pauses = any(each.pause for each in settling.questions)
        return bool(settling.wanted) or pauses or settling.action.is_reviewed(lone=False)

    def _keep_at_once(self, done: Waiting, *, by_phone: bool = False) -> None:
        """Keep an action that needs no Apply, and leave its rolls and choices on show."""
        settling = done.settling
        if self.keep_and_report(done.plan, settling.result, done.earlier, by_phone=by_phone):
            is_news = (settling.answers.faces and not done.plan.faces) or settling.questions
            self._kept = (settling, self.source.stored) if is_news else None
            self.phones.asker.kept(self, done.plan, settling)
            self.signals.changed.emit()
            done.when_kept()
        else:
            self.phones.asker.dropped(done.plan)
            self.signals.changed.emit()

    def _answer(self, play_on: Callable[[Settling], Settling]) -> None:
        """Play the waiting action on with an answer, unless the fight has changed under it."""
        if not self._is_current() or self.waiting is None:
            return
        try:
            waiting = self.waiting._replace(settling=play_on(self.waiting.settling), note="")
        except KeeperError as error:
            self._say(str(error))
            return
        self.waiting = None
        self._begin(waiting)
        self.signals.wanted.emit()

    def give_die(self, faces: tuple[int, ...] | None = None) -> None:
        """Answer the die that is wanted with those faces, or else with Keeper's roll."""
        if self.waiting and (ask := self.waiting.settling.wanted):
            rolled = faces or self.session.dice.faces(ask)
            roll = self._roller_for(self.waiting.plan.action)
            self._answer(partial(Settling.with_die, faces=rolled, roll=roll))

    def roll_the_rest(self) -> None:
        """Have Keeper roll every die that is left, with nobody Interposing."""

        def to_the_end(settling: Settling) -> Settling:
            faces = self.session.dice.faces
            while settling.wanted:
                settling = settling.with_die(faces(settling.wanted), faces)
            return settling

        self._answer(to_the_end)

    def take(self, question: Question) -> None:
        """Take a choice that the waiting action offers.

        One such as Interpose is made while a die is being asked for, so a die is still asked for.
        """
        roll = leave_to_the_table if question.pause else self._roll
        self._answer(partial(Settling.taking, chosen=question, roll=roll))

    def leave_also(self, condition: str | None) -> None:
        """Have the waiting attack's hits leave that condition too, with the same dice."""

        def again(settling: Settling) -> Settling:
            action = settling.action
            assert isinstance(action, MakeAttack)
            action = action.but(options=action.options.but(also_leaves=condition))
            return settle(settling.before, action, settling.answers, self._roll)

        self._answer(again)

    def apply(self) -> bool:
        """Keep the waiting result, and return whether that was done. A stale one never is."""
        if not self._is_current() or self.waiting is None or self.waiting.settling.wanted:
            return False
        waiting, self.waiting = self.waiting, None
        result = waiting.settling.result
        if waiting.earlier:
            is_kept = self.keep_and_report(waiting.plan, result, waiting.earlier)
        else:
            is_kept = self.keep_and_log(waiting.plan.title, result)
        if not is_kept:
            self.waiting = waiting
            return False
        self.phones.asker.kept(self, waiting.plan, waiting.settling)
        changes, _ = main_lines_and_asides(result.before, result.after)
        if changes:
            self.session.navigator.say(" ".join(changes), undoable=True)
        self._show()
        waiting.when_kept()
        return True

    def next_turn(self) -> None:
        """Apply any result that is waiting, and pass the turn. A die that is wanted comes first."""
        turn = self.source.scene.turn
        if self.waiting is None:
            skipped = self.hazards.skip_all()
            self._pass_turn_of(turn)
            if skipped:
                self._say(f"Nobody rolled for {', '.join(skipped)}, as the turn was passed.")
        elif self.waiting.settling.wanted:
            self.say_it_waits()
        elif self._is_current():
            with self.source.as_one_step(f"{self.waiting.plan.title} and next turn"):
                if self.apply():
                    self._pass_turn_of(turn)

    def _pass_turn_of(self, turn: int | None) -> None:
        """Pass that fighter's turn, unless it has passed by itself because they have gone."""
        if turn is not None and self.source.scene.turn == turn:
            self.act("Next turn", NextTurn(actor=turn))

    def cancel(self) -> None:
        """Drop the waiting action, or else a zone's hazard, or else what is being set up."""
        if self.waiting:
            self._drop(CANCELLED)
        elif self.hazards.first:
            self.hazards.drop_first()
        else:
            self.chosen = None
        self._show()

    def abandon(self) -> None:
        """Drop any waiting action because its page is closing, and say so."""
        if self.waiting:
            self._drop_because(f"{self.source.value.name} was put away.")
            self._tell_undo()

    def _drop(self, message: str) -> None:
        """Forget the waiting action, list its rolls as undone, and say that."""
        assert self.waiting
        self.phones.asker.dropped(self.waiting.plan)
        result, self.waiting = self.waiting.settling.result, None
        for report in panel_reports(result.events, result):
            self.session.rolls.add(report._replace(undone=True))
        self._say(message)

    def _drop_because(self, reason: str) -> None:
        assert self.waiting
        self._drop(f"{self.waiting.plan.title} was dropped, and nothing landed. {reason}")

    def _start_of(self, waiting: Waiting) -> Scene:
        """Return the scene from which an action would now be played. Raise KeeperError if none."""
        if waiting.earlier is None:
            return self.source.scene
        if again := waiting.earlier.replayed_from(self.source.scene):
            return again.before
        raise KeeperError(OVERTAKEN)

    def _is_current(self) -> bool:
        """Return whether the waiting action is as the GM saw it, after bringing it up to date."""
        seen = self.waiting
        self.follow_the_fight()
        return self.waiting is seen

    def follow_the_fight(self) -> None:
        """Work the waiting action out again if the fight has changed, or drop it and say why."""
        if self.chosen and why_overtaken(self.chosen.scene, self.source.scene, self.chosen.action):
            self.chosen = None
        if (waiting := self.waiting) is None:
            return
        try:
            scene = self._start_of(waiting)
            if scene == waiting.settling.before:
                return
            settling = waiting.settling.moved_to(scene, self._roll)
            was = waiting.settling
            is_only_a_move = scene.without_board() == was.before.without_board()
            is_the_same = (settling.events, settling.questions) == (was.events, was.questions)
            note = waiting.note if is_only_a_move and is_the_same else WORKED_OUT_AGAIN
            self.waiting = waiting._replace(settling=settling, note=note)
        except KeeperError as error:
            self._drop_because(str(error))
        self.signals.changed.emit()
