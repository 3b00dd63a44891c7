"""One seat's way of rolling and keeping actions: each lands at once, with no click from the GM."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from keeper.brightline.model.encounter import OwnRoll
from keeper.brightline.play.actions import MakeAttack, MakeCheck, NextTurn
from keeper.brightline.play.events import Event
from keeper.brightline.play.looking_ahead import Outlook
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.questions import Question
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.settling import Answers, Roller, leave_to_the_table, settle
from keeper.brightline.play.zone_hazards import hazards_at_turns_end
from keeper.brightline.text.reach import out_of_reach_note
from keeper.core.dice import Ask
from keeper.core.errors import KeeperError
from keeper.core.report import Report
from keeper.seats import own_cards
from keeper.seats.deeds import Later, Play, is_still_allowed, what_was_done
from keeper.seats.question_cards import OWN_DICE
from keeper.seats.seen_table import SeenTable, is_played_by, sheet_rolls
from keeper.seats.spending import Spent, less_held_shine, refuse_if_spent, spent_between
from keeper.seats.taps import CardTap, RollForCard
from keeper.seats.view import Card
from keeper.storage.library import fresh_id
from keeper.ui.brightline.encounter.settler import Waiting
from keeper.ui.brightline.play.plan import Plan
from keeper.ui.brightline.play.results import OVERTAKEN, Results
from keeper.ui.brightline.play.scenes import EncounterScene, SceneSource
from keeper.ui.seats.gms_panel import GmsPanel, doubt_about
from keeper.ui.seats.seat_news import Done, News, from_their_phone
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

MOST_REMEMBERED = 20
NOT_KEPT = "Keeper couldn't keep that, so nothing was done. Look at the laptop."
# It ends a message, which is one line and so has the outcome first.
BY_PHONE = "Done by phone."
WITH_THE_GM = "The GM has the next step."
ROLL_NOW = "Now roll."


class PlayedIn(NamedTuple):
    """The document that a seat plays in, and who its hero is there."""

    document: Document[Any]
    source: SceneSource[Any]
    key: int


class SeatPlay(Results):
    """Holds one seat's action while it wants a real die, and its result while it has choices."""

    def __init__(
        self,
        window: QWidget,
        session: Session,
        where: PlayedIn,
        panel: GmsPanel,
        has_phone: Callable[[int], object],
    ) -> None:
        """`has_phone` says whether another seat can answer for the fighter with that key."""
        super().__init__(window, session, where.source)
        self.where = where
        self._document, self._key = where.document, where.key
        self._panel = panel
        self._has_phone = has_phone
        self._waiting: Waiting | None = None
        self._open: tuple[Plan, Playthrough] | None = None
        # A result, the scene in which it was last replayed, and what came of that.
        self._again: tuple[Playthrough, Scene, Playthrough | None] | None = None
        self._with_the_gm: Waiting | None = None
        # A tap that is to be taken again once the GM is ready for it.
        self.later: Later | None = None
        self._done: deque[Done] = deque(maxlen=MOST_REMEMBERED)
        self._news: News | None = None
        self._has_spoken = False
        # The player entered the face of their latest die, and so will enter its reroll's.
        self._rolled_for_real = False
        # What the GM is told first about the result that is being kept.
        self._note = ""
        # What waiting results had spent at the seat's latest tap.
        self._held: Mapping[int, Spent] = {}

    @property
    def sheet_rolls(self) -> list[OwnRoll]:
        """The rolls that stand on a lone sheet, with the latest last."""
        return [roll for each in self._done if not each.is_undone for roll in each.rolls]

    @property
    def notice(self) -> str:
        """What the seat is waiting for the GM to finish, in a sentence, or ""."""
        self._follow_the_gm()
        waiting = self._with_the_gm.plan if self._with_the_gm else self.later
        return f"Waiting for the GM: {waiting.title}." if waiting else ""

    @property
    def has_passed_on(self) -> bool:
        """Whether the GM's panel has an action of the seat's to finish."""
        return self._with_the_gm is not None

    def _follow_the_gm(self) -> None:
        """Tell the seat if what it passed on has left the GM's panel without being kept."""
        if (passed := self._with_the_gm) and not self._panel.has(passed.plan.action_id):
            self._with_the_gm = None
            if not passed.earlier:
                self.tell(f"The GM cancelled this: {passed.plan.title}.")

    def tell(self, text: str) -> None:
        """Show the seat a sentence, until the turn passes or it rolls again."""
        self._news = News(text)

    def refuse_if_waiting(self) -> None:
        """Raise KeeperError if the seat's last action still wants its die, or is with the GM."""
        self._follow_the_scene()
        if self._waiting:
            raise KeeperError(f"Roll for your {self._waiting.plan.title} first.")
        if notice := self.notice:
            advice = "Cancel that first, or wait." if self.later else "Try again in a moment."
            raise KeeperError(f"{notice} {advice}")

    def put_off(self, later: Later) -> str:
        """Hold a tap until the GM is ready for it, tell them, and return what to tell the phone."""
        self.refuse_if_waiting()
        self.later, self._open, self._news = later, None, None
        self.session.navigator.say(f"{self._step_name(later.title)}, waits for you.")
        return WITH_THE_GM

    def _is_own(self, key: int | None) -> bool:
        fighter = self.source.scene.find(key)
        return fighter is not None and is_played_by(fighter, self._key)

    def _roll(self, ask: Ask) -> tuple[int, ...] | None:
        """Return the laptop's roll, or None for a real die or one that another seat must roll."""
        if self._is_own(ask.who) and ask.kind not in OWN_DICE:
            is_asked = False
        elif self._is_own(ask.who) and ask.kind == "reroll" and self._rolled_for_real:
            is_asked = True
        elif isinstance(self.source, EncounterScene):
            is_anothers = ask.who is not None and not self._is_own(ask.who)
            is_asked = self.source.rolls_real_dice(ask.who) or (
                is_anothers and bool(self._has_phone(ask.who or 0))
            )
        else:
            settings = self.session.preferences.settings
            is_asked = self._is_own(ask.who) and (settings.real_dice or settings.players_roll)
        return None if is_asked else self.session.dice.faces(ask)

    def _roller_with(self, face: int | None) -> Roller:
        """Return a roller that takes a real d20, if there is one, for the seat's first roll."""
        unused = [face] if face else []

        def roll(ask: Ask) -> tuple[int, ...] | None:
            is_theirs = self._is_own(ask.who) and ask.kind in OWN_DICE
            return (unused.pop(),) if unused and is_theirs else self._roll(ask)

        return roll

    def start(self, play: Play, guests: Mapping[int, Path], spent: Mapping[int, Spent]) -> str:
        """Play an action as far as it goes, and return what to tell the phone.

        `guests` has the files of any other heroes whom it helps from a lone sheet.
        The reply leaves out the Shine that waiting results have `spent`.
        Raise KeeperError, in words that the player may read, if nothing is done.
        """
        self.refuse_if_waiting()
        plan = Plan(play.title, play.scene or self.source.scene, play.action, action_id=fresh_id())
        self.source.guests, self._held = guests, spent
        self._rolled_for_real = bool(play.face)
        answers = Answers(secret=play.secret)
        settling = settle(plan.scene, plan.action, answers, self._roller_with(play.face))
        self._open = self._news = None
        return self._go_on(Waiting(plan, settling, lambda: None))

    def _go_on(self, waiting: Waiting) -> str:
        """Keep an action, or wait for the seat's own die, or pass it to the GM for any other."""
        settling, self._waiting = waiting.settling, None
        while settling.wanted and settling.before.lone and not self._is_own(settling.wanted.who):
            settling = settling.with_die(self.session.dice.faces(settling.wanted), self._roll)
        waiting = waiting._replace(settling=settling)
        pauses = any(each.pause for each in settling.questions) and not settling.before.lone
        is_anothers = settling.wanted and not self._is_own(settling.wanted.who)
        if pauses or is_anothers or (not settling.wanted and doubt_about(waiting)):
            self._pass_to_gm(waiting)
            return WITH_THE_GM
        if settling.wanted:
            self._waiting = waiting
            return ROLL_NOW
        return self._land(waiting.plan, settling.result, waiting.earlier)

    def _pass_to_gm(self, waiting: Waiting) -> None:
        self._with_the_gm, plan = waiting, waiting.plan
        title, doubt = self._step_name(plan.title, plan), doubt_about(waiting)
        named = plan._replace(title=title, reason=doubt, is_last=False, is_from_a_phone=not doubt)

        def when_kept() -> None:
            self._with_the_gm = None
            self.note_done(plan.title, self._document.stored)

        self._panel.take_over(self._document, waiting._replace(plan=named, when_kept=when_kept))

    def _step_name(self, title: str, plan: Plan | None = None) -> str:
        """Return what Undo calls something that the seat has done."""
        name = self.source.scene.get(self._key).name
        is_a_noun = plan is not None and isinstance(plan.action, MakeAttack | MakeCheck)
        return f"{name}'s {title}, from their phone" if is_a_noun else from_their_phone(name, title)

    def keep(self, text: str, result: Playthrough, logged: Sequence[Event] = ()) -> bool:
        plan = Plan(text, result.before, result.action)
        return super().keep(self._step_name(text, plan), result, logged)

    def _land(self, plan: Plan, result: Playthrough, earlier: Playthrough | None) -> str:
        """Keep a result, tell the GM of it, and return what to tell the phone."""
        before, self._has_spoken = self.source.stored, False
        name = self._step_name(plan.title, plan)
        self._note = "" if earlier else out_of_reach_note(result.before, result.action)
        if not self.keep_and_report(plan, result, earlier, by_phone=True):
            raise KeeperError(NOT_KEPT)
        kept = self._stored_if_changed(before)
        if not self._has_spoken:
            self._tell_the_gm(f"{name}.", undoable=kept is not None)
        self.note_done(plan.title, kept, sheet_rolls(result) if result.before.lone else ())
        self._open = (plan, result) if result.still_open else None
        self.phones.played.emit(self._document, result)
        if isinstance(self.source, EncounterScene) and isinstance(result.action, NextTurn):
            met = [] if earlier else hazards_at_turns_end(self.source.value, result.before)
            self._panel.offer_hazards(self._document, met)
        as_seen = result._replace(
            before=less_held_shine(result.before, self._held),
            after=less_held_shine(result.after, self._held),
        )
        return what_was_done(as_seen, self._key, self.source.guests)

    def _announce(self, text: str, *, undoable: bool = False) -> None:
        self._has_spoken = True
        self._tell_the_gm(f"{text} {BY_PHONE}", undoable=undoable)

    def _tell_the_gm(self, text: str, *, undoable: bool) -> None:
        told = f"{self._note} {text}".lstrip()
        self.session.tell_of_edit(self._document, told, undoable=undoable)

    def _list(self, plan: Plan, result: Playthrough, reports: list[Report], kept: object) -> None:
        """List the reports among the file's rolls, with the choices that aren't the player's."""
        theirs = [each for each in result.still_open if not own_cards.is_for(each, self._is_own)]
        follow_ons = [self._follow_on(plan, result, each) for each in theirs]
        for report in reports:
            self.session.rolls.add_to(self._document, report, follow_ons, kept)

    def _take_later(
        self, plan: Plan, kept: Playthrough, again: Playthrough, chosen: Question
    ) -> None:
        """Take one of the GM's own choices about the seat's result."""
        try:
            self._go_on(self._taking(plan, kept, again, chosen))
        except KeeperError as error:
            self.session.navigator.say(str(error))

    def _taking(
        self, plan: Plan, kept: Playthrough, again: Playthrough, chosen: Question
    ) -> Waiting:
        answers = Answers(again.faces, again.taken | {chosen.key}, secret=kept.secret)
        settling = settle(again.before, again.action, answers, self._roll)
        self._open = None
        return Waiting(plan, settling, lambda: None, earlier=kept)

    def note_done(self, title: str, kept: object, rolls: Sequence[OwnRoll] = ()) -> None:
        """Remember something that the seat has done, so that it can be told of an Undo."""
        self._done.append(Done(title, kept, rolls))
        self._news = None

    def follow_undo(self, value: object, undone: bool) -> None:
        """Tell the seat if the edit that left that very `value` was its own, and is `undone`."""
        for each in self._done:
            if each.kept is value and each.is_undone != undone:
                each.is_undone = undone
                self._open = self._waiting = None
                who = "The laptop" if self.source.scene.lone else "The GM"
                self._news = News(f"{who} undid this: {each.title}.") if undone else None

    def _follow_the_scene(self) -> None:
        """Work the waiting action out again if the scene has changed, or drop it and say so."""
        if (waiting := self._waiting) is None:
            return
        scene = self.source.scene
        try:
            if waiting.earlier:
                if (again := waiting.earlier.replayed_from(scene)) is None:
                    raise KeeperError(OVERTAKEN)
                scene = again.before
            if scene != waiting.settling.before:
                moved = waiting.settling.moved_to(scene, leave_to_the_table)
                self._waiting = waiting._replace(settling=moved)
                is_allowed = waiting.earlier or is_still_allowed(scene, moved.action)
                if not (is_allowed and moved.wanted and self._is_own(moved.wanted.who)):
                    raise KeeperError(OVERTAKEN)
        except KeeperError:
            # The engine's own reason may name someone whom the players can't see.
            self._waiting = None
            self.tell(f"Something changed before your roll for {waiting.plan.title}.")

    def _replayed(self, result: Playthrough) -> Playthrough | None:
        """Return a kept result as it would go now, or None if too much has changed."""
        scene = self.source.scene
        if self._again is None or self._again[0] is not result or self._again[1] != scene:
            self._again = result, scene, result.replayed_from(scene)
        return self._again[2]

    def _prompt(self, table: SeenTable) -> own_cards.OwnPrompt | None:
        """Return what the seat is being asked about its own action, as things now stand."""
        self._follow_the_scene()
        if waiting := self._waiting:
            plan = waiting.plan
            die = own_cards.for_die(table, self._key, plan.title, plan.action_id, waiting.settling)
            return die._replace(card=die.card._replace(expects_real_die=self._rolled_for_real))
        if self.later:
            return own_cards.for_waiting_tap(self.later.title, self.later.tap.turn)
        if self._open:
            plan, result = self._open
            if again := self._replayed(result):
                again = again._replace(secret=result.secret)
                return own_cards.for_choices(table, self._key, plan.title, plan.action_id, again)
            self._open = None
        return None

    def card(self, table: SeenTable) -> Card | None:
        """Return the card about the seat's own action, if it has one."""
        prompt = self._prompt(table)
        return prompt.card if prompt else None

    def news(self, table: SeenTable) -> str:
        """Return what became of the seat's last action, until the turn passes or it rolls again."""
        if self._news is None:
            return ""
        own = [each for each in table.rolls if each.who == self._key]
        moment = table.stamp_for(self._key), own[-1:]
        self._news.moment = self._news.moment or moment
        if self._news.moment != moment:
            self._news = None
        return self._news.text if self._news else ""

    @property
    def spent(self) -> dict[int, Spent]:
        """What the seat's own action has spent while it waits for a real die, by the hero's key."""
        self._follow_the_scene()
        if self._waiting is None:
            return {}
        return {self._key: spent_between(self.source.scene, self._waiting.settling.now, self._key)}

    def answer(self, table: SeenTable, tap: CardTap, spent: Mapping[int, Spent]) -> str:
        """Take an answer to the seat's own card, and return what to tell the phone.

        Raise KeeperError if the card has gone or changed, takes no such answer, or needs what a
        waiting result has `spent`.
        """
        prompt = self._prompt(table)
        if prompt is None or prompt.card.id != tap.card:
            raise KeeperError(own_cards.CARD_HAS_GONE)
        self._held = spent
        if isinstance(tap, RollForCard):
            return self._roll_own_die(tap)
        if not tap.choice and prompt.card.decline:
            if self.later:
                self.session.navigator.say(f"{self._step_name(self.later.title)}, was cancelled.")
            self._waiting = self._open = self.later = None
            return ""
        chosen = prompt.chosen(tap.choice)
        assert self._open
        plan, result = self._open
        again = self._replayed(result)
        assert again
        if held := spent.get(chosen.who):
            answers = Answers(again.faces, again.taken)
            outlook = Outlook(again.action, answers, (), again.events, again.before, again.after)
            refuse_if_spent(outlook, chosen, held, self.source.scene)
        return self._go_on(self._taking(plan, result, again, chosen))

    def _roll_own_die(self, tap: RollForCard) -> str:
        waiting = self._waiting
        if waiting is None or (ask := waiting.settling.wanted) is None:
            raise KeeperError(own_cards.CARD_HAS_GONE)
        settling = waiting.settling
        if tap.secret and ask.who is not None:
            answers = settling.answers._replace(secret=settling.answers.secret | {ask.who})
            settling = settling._replace(answers=answers)
        self._rolled_for_real = bool(tap.face)
        faces = (tap.face,) if tap.face else self.session.dice.faces(ask)
        return self._go_on(waiting._replace(settling=settling.with_die(faces, self._roll)))

    def give_up(self) -> None:
        """Drop the seat's choices and waiting tap, and pass a die that it owes to the GM."""
        self._follow_the_scene()
        if self.later:
            self.tell(f"The GM cancelled this: {self.later.title}.")
            self.later = None
        waiting, self._waiting, self._open = self._waiting, None, None
        if waiting and isinstance(self.source, EncounterScene):
            self._pass_to_gm(waiting)
