"""Puts the dice and choices of the GM's actions to the players' phones, and plays their answers."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QTimer

from keeper.brightline.play.events import Checked, Event, Resisted
from keeper.brightline.play.looking_ahead import (
    Outlook,
    look_ahead,
    taking_in_any_order,
    with_die_in_any_order,
)
from keeper.brightline.play.scene import OWNER
from keeper.brightline.play.settling import Answers, Settling, leave_to_the_table, settle
from keeper.brightline.text.own_rolls import is_gm_only
from keeper.core.dice import Ask, DieKey
from keeper.core.errors import KeeperError
from keeper.core.words import listed
from keeper.seats.open_questions import GM_ROLLED, TIME_IS_UP, Cast, OpenQuestions, Seated
from keeper.seats.question_cards import PLAYERS_DICE, without_a_gm
from keeper.seats.spending import Spent, in_all, refuse_if_spent, spent_between
from keeper.seats.taps import CardTap, RollForCard
from keeper.storage.library import fresh_id
from keeper.ui.brightline.play.phone_link import Asker, PhoneLink
from keeper.ui.seats.hit_dialog import HitDialog
from keeper.ui.seats.initiative_rows import InitiativeRows
from keeper.ui.seats.kept_action import MOVED_ON, KeptAction

if TYPE_CHECKING:
    from PySide6.QtCore import QObject

    from keeper.brightline.play.questions import Question
    from keeper.seats.view import Card
    from keeper.ui.brightline.play.phone_link import KeepsResults, PhoneAnswer
    from keeper.ui.brightline.play.plan import Plan
    from keeper.ui.brightline.play.scenes import SceneSource
    from keeper.ui.seats.seating import Place, Seating
    from keeper.ui.session.document import Document
    from keeper.ui.session.session import Session
    from keeper.ui.widgets.real_dice import RealDiceDialog

CANCELLED = "That was cancelled, so nothing landed."
UNDONE = "The GM undid that."


class Seats(NamedTuple):
    """What the questions need of the host."""

    places: Callable[[], dict[str, Place]]
    # Whether a phone is at that seat, and could answer.
    is_there: Callable[[str], bool]
    is_frozen: Callable[[], bool]
    # What the players call those whom they can see in an encounter, by the GM's key.
    names_in: Callable[[Document[Any]], dict[int, str]]
    publish: Callable[[], None]
    seating: Callable[[], Seating | None]


class _Followed(NamedTuple):
    """An action whose questions are out, and what plays their answers."""

    source: SceneSource[Any]
    outlook: Outlook
    play: Callable[[PhoneAnswer], None] | InitiativeRows


class PhoneQuestions(Asker):
    """The asker while seats are open. The window's pages tell it what their actions wait for."""

    def __init__(self, session: Session, seats: Seats, parent: QObject) -> None:
        self._session = session
        self._seats = seats
        self.clock: Callable[[], float] = time.monotonic
        self._open = OpenQuestions(self._now, seats.is_there, self._turn_at)
        self._followed: dict[str, _Followed] = {}
        self._kept: dict[str, KeptAction] = {}
        self._link = PhoneLink.of(session)
        self._link.asker = self
        self._timer = QTimer(parent, singleShot=True)
        self._timer.timeout.connect(self.catch_up)
        session.documents.value_changed.connect(self.catch_up_soon)
        session.documents.swapped.connect(self._follow_undo)

    def _now(self) -> float:
        return self.clock()

    def _turn_at(self, seat: str) -> object:
        place = self._seats.places().get(seat)
        fight = place and place.encounter
        return (fight, fight.value.round, fight.value.turn) if fight else None

    def _seated(self, source: SceneSource[Any]) -> dict[int, Seated]:
        """Return the seat of each hero in a scene who has one, and of each of their helpers."""
        places = self._seats.places().items()
        if not places or source.document is None:
            return {}
        scene = source.scene
        if scene.lone:
            own = next((seat for seat, place in places if place.file == source.path), None)
            seated = {OWNER: Seated(own)} if own else {}
        else:
            seated = {e.key: Seated(seat) for seat, e in places if e.encounter is source.document}
        for each in scene.fighters:
            if each.helper and not each.helper.for_villains and each.helper.by in seated:
                seated[each.key] = seated[each.helper.by]._replace(whom=each.name)
        return {key: each for key, each in seated.items() if scene.find(key)}

    def _cast(self, source: SceneSource[Any]) -> Cast:
        seated = self._seated(source)
        if not seated or source.document is None:
            return Cast({}, {}, {})
        names = {each.key: each.name for each in source.scene.fighters}
        if source.scene.lone:
            return Cast(seated, {key: names[key] for key in seated}, names)
        return Cast(seated, self._seats.names_in(source.document), names)

    def _follow(self, action_id: str, followed: _Followed) -> None:
        self._followed[action_id] = followed
        cast = self._cast(followed.source)
        self._open.follow(action_id, followed.outlook, cast, is_kept=action_id in self._kept)
        if self._seats.is_frozen():
            self._open.pass_to_gm(action_id)

    def _follow_kept(self, action_id: str) -> None:
        kept = self._kept[action_id]
        self._follow(action_id, _Followed(kept.source, look_ahead(kept.settling), kept.play))

    def _end(self, action_id: str, reason: str, *, stands: bool) -> None:
        self._followed.pop(action_id, None)
        self._kept.pop(action_id, None)
        self._open.end(action_id, reason, stands=stands)

    def _show(self) -> None:
        """Bring the phones and the GM's screen up to date, and wait for the next card's time."""
        seconds = self._open.seconds_to_next_tick()
        if seconds is not None and not 0 <= self._timer.remainingTime() <= seconds * 1000:
            self._timer.start(ceil(seconds * 1000))
        self._seats.publish()
        self._link.changed.emit()

    def catch_up_soon(self, *_: object) -> None:
        """Catch up once the window has dealt with what it is doing, if any question is out."""
        if self._followed:
            self._timer.start(0)

    def catch_up(self) -> None:
        """Take in the time, who is there, and what has happened since each result was kept."""
        self._timer.stop()
        for action_id, followed in list(self._followed.items()):
            document = followed.source.document
            if document and document in self._session.documents:
                self._follow(action_id, followed)
            else:
                self._end(action_id, MOVED_ON, stands=True)
        self._open.tick()
        for action_id in list(self._kept):
            self._finish_if_over(action_id)
        self._show()

    def _finish_if_over(self, action_id: str) -> None:
        """Close a kept action once nobody can add to it. Keeper rolls a die that no phone will."""
        kept = self._kept[action_id]
        waiting = self._open.waiting(action_id)
        if (waiting or kept.settling.wanted) and kept.is_overtaken:
            self._end(action_id, MOVED_ON, stands=True)
            deciding = (kept.settling.before.get(each.prompt.who).name for each in waiting)
            if names := listed(dict.fromkeys(deciding)):
                self._session.navigator.say(f"{names} hadn't finished deciding. {MOVED_ON}")
        elif (ask := kept.settling.wanted) and all(e.prompt.keys != (ask.key,) for e in waiting):
            faces = self._session.dice.faces(ask)
            try:
                kept.play(lambda settling, roll: settling.with_die(faces, roll))
            except KeeperError as error:
                self._end(action_id, str(error), stands=True)
                return
            self._follow_kept(action_id)
            self._finish_if_over(action_id)
        elif not waiting:
            self._end(action_id, TIME_IS_UP, stands=True)

    def _follow_undo(self, stored: object, is_undone: bool) -> None:
        for action_id, kept in list(self._kept.items()):
            if is_undone and kept.stored is stored:
                self._end(action_id, UNDONE, stands=False)
                self._show()

    def begin_rolling(self, source: SceneSource[Any]) -> None:
        if (seating := self._seats.seating()) and source.document:
            seating.begin_rolling(source.document)

    def end_rolling(self, source: SceneSource[Any]) -> None:
        if (seating := self._seats.seating()) and source.document:
            seating.end_rolling(source.document)

    def has_a_phone_for(self, source: SceneSource[Any], ask: Ask) -> bool:
        if ask.kind not in PLAYERS_DICE or ask.who is None:
            return False
        seated = self._seated(source).get(ask.who)
        return seated is not None and self._seats.is_there(seated.seat)

    def keys_on_phones(self, source: SceneSource[Any]) -> frozenset[int]:
        seated = self._seated(source).items()
        return frozenset(key for key, each in seated if self._seats.is_there(each.seat))

    def follow(
        self,
        source: SceneSource[Any],
        plan: Plan,
        settling: Settling,
        play: Callable[[PhoneAnswer], None],
    ) -> None:
        if is_gm_only(plan.action):
            return
        if plan.action_id in self._followed or self._seated(source):
            self._kept.pop(plan.action_id, None)
            self._follow(plan.action_id, _Followed(source, look_ahead(settling), play))
            self._show()

    def kept(self, results: KeepsResults, plan: Plan, settling: Settling) -> None:
        if is_gm_only(plan.action):
            return
        seated = self._seated(results.source) if settling.questions else {}
        if plan.action_id in self._followed or any(e.who in seated for e in settling.questions):
            self._kept[plan.action_id] = KeptAction(results, plan, settling)
            self._follow_kept(plan.action_id)
            self._finish_if_over(plan.action_id)
            self._show()

    def dropped(self, plan: Plan) -> None:
        if plan.action_id in self._followed:
            self._end(plan.action_id, CANCELLED, stands=False)
            self._show()

    def note_typing(self, plan: Plan, dice: Collection[DieKey]) -> None:
        if plan.action_id in self._followed:
            self._open.note_typing(plan.action_id, dice)
            self._seats.publish()

    def lines(self, plan: Plan, die: DieKey | None = None) -> list[str]:
        return self._open.lines_for_gm(plan.action_id, die)

    def lines_of_kept(self, source: SceneSource[Any]) -> list[str]:
        here = (each for each, kept in self._kept.items() if kept.source is source)
        return [line for each in here for line in self._open.lines_for_gm(each)]

    def early_rolls(self, plan: Plan, settling: Settling) -> Sequence[Event]:
        followed = self._followed.get(plan.action_id)
        later = followed.outlook.events[len(settling.events) :] if followed else ()
        return [each for each in later if isinstance(each, Checked | Resisted)]

    def ask_for_initiative(
        self, source: SceneSource[Any], dialog: RealDiceDialog
    ) -> Collection[int]:
        self.begin_rolling(source)
        if not self._seated(source):
            return ()
        action_id, rows = fresh_id(), InitiativeRows(source.scene, dialog)

        def show_waiting() -> None:
            rows.show_waiting(partial(self._open.line_for_die, action_id))

        def note_typing() -> None:
            self._open.note_typing(action_id, rows.typed)
            self._seats.publish()

        def finish(is_rolled: int) -> None:
            self._link.changed.disconnect(show_waiting)
            self._end(action_id, GM_ROLLED if is_rolled else CANCELLED, stands=bool(is_rolled))
            self.end_rolling(source)
            self._show()

        self._link.changed.connect(show_waiting)
        dialog.typed.connect(note_typing)
        dialog.finished.connect(finish)
        self._follow(action_id, _Followed(source, rows.outlook, rows))
        self._show()
        return rows.secret

    def takes_over(self, results: KeepsResults, plan: Plan, when_kept: Callable[[], None]) -> bool:
        is_typed = plan.throw and plan.throw.typed
        if is_typed or not (plan.action.is_reviewed(lone=True) and self._seated(results.source)):
            return False
        try:
            settling = settle(plan.scene, plan.action, Answers(), leave_to_the_table)
        except KeeperError as error:
            self._session.navigator.say(str(error))
            return True
        if settling.wanted and self.has_a_phone_for(results.source, settling.wanted):
            HitDialog(results, plan, settling, when_kept).present()
            return True
        return False

    def card_for(self, seat: str) -> Card | None:
        """Return the card that a seat is being shown, if any."""
        card = self._open.card_for(seat)
        return without_a_gm(card) if card and self._turn_at(seat) is None else card

    def comes_first_for(self, seat: str) -> bool:
        """Return whether an action that the GM has yet to keep is about a seat's hero."""
        return self._open.is_in_unkept_action(seat)

    def put_away(self, seat: str) -> None:
        """Take away a seat's card that asks nothing, as its player has done something newer."""
        self._open.put_away(seat)

    def _spent_in(self, action_id: str, key: int) -> Spent:
        """Return what an action has spent of a fighter's that its file doesn't yet show."""
        source, outlook, play = self._followed[action_id]
        if isinstance(play, InitiativeRows):
            return Spent()
        kept = self._kept.get(action_id)
        return spent_between(kept.left if kept else source.scene, outlook.after, key)

    def spent_by(self, seat: str) -> dict[int, Spent]:
        """Return what waiting results have spent of each of a seat's fighters, by their keys."""
        found: dict[int, list[Spent]] = {}
        for action_id, followed in self._followed.items():
            for key, seated in self._seated(followed.source).items():
                if seated.seat == seat and any(spent := self._spent_in(action_id, key)):
                    found.setdefault(key, []).append(spent)
        return {key: in_all(each) for key, each in found.items()}

    def _refuse_if_spent(self, seat: str, action_id: str, chosen: Question) -> None:
        """Raise KeeperError if a choice needs what a waiting result has spent."""
        if held := self.spent_by(seat).get(chosen.who):
            source, outlook, _ = self._followed[action_id]
            refuse_if_spent(outlook, chosen, held, source.scene)

    def answer(self, seat: str, tap: CardTap) -> None:
        """Take the answer to a seat's card. Raise KeeperError, in the players' words, if not."""
        self.catch_up()
        if accepted := self._open.accept(seat, tap):
            asked, answered = accepted
            try:
                if isinstance(answered, Ask):
                    assert isinstance(tap, RollForCard)
                    self._give_die(asked.action_id, answered, tap)
                else:
                    self._refuse_if_spent(seat, asked.action_id, answered)
                    self._play(asked.action_id, partial(taking_in_any_order, key=answered.key))
            except KeeperError:
                asked.is_answered = False
                raise
        self.catch_up()

    def _give_die(self, action_id: str, ask: Ask, tap: RollForCard) -> None:
        """Play a player's real die, or else Keeper's roll for them."""
        faces = (tap.face,) if tap.face else self._session.dice.faces(ask)
        followed = self._followed[action_id]
        if isinstance(rows := followed.play, InitiativeRows):
            rows.give_die(ask, faces, tap.secret)
            self._follow(action_id, followed._replace(outlook=rows.outlook))
        else:
            answer = partial(with_die_in_any_order, ask=ask, faces=faces, is_secret=tap.secret)
            self._play(action_id, answer)

    def _play(self, action_id: str, answer: PhoneAnswer) -> None:
        play = self._followed[action_id].play
        assert not isinstance(play, InitiativeRows)
        play(answer)
        if action_id in self._kept:
            self._follow_kept(action_id)

    def pass_to_gm(self) -> None:
        """Take every card back, because the seats have been frozen or closed."""
        self._open.pass_to_gm()
        self.catch_up()
