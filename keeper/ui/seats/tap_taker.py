"""From a phone's tap to one Undo step in the right file, or to a sentence on why not."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.holding import hero_of
from keeper.brightline.play.zone_hazards import hazards_on_the_way
from keeper.core.errors import KeeperError
from keeper.seats.deeds import Change, Later, Move, Play, deed_for, must_wait, refuse_if_overtaken
from keeper.seats.own_cards import is_own_card
from keeper.seats.question_cards import said_without_a_gm
from keeper.seats.replies import ArrivedTap, Reply
from keeper.seats.spending import ALREADY_SPENT, after_spending
from keeper.seats.taps import CardTap, PlayTap, read_tap
from keeper.storage.safe_write import is_read_only
from keeper.ui.brightline.play.phone_link import PhoneLink
from keeper.ui.seats.hit_dialog import HitDialog
from keeper.ui.seats.questions import PhoneQuestions
from keeper.ui.seats.scenes import SeatScenes
from keeper.ui.seats.seat_news import from_their_phone
from keeper.ui.seats.seat_play import BY_PHONE, NOT_KEPT, ROLL_NOW, WITH_THE_GM, SeatPlay
from keeper.ui.seats.seating import Place
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.real_dice import RealDiceDialog

HOLD_SECONDS = 2.5
LOOK_AGAIN_MS = 50

FROZEN = "The phones are frozen, so nothing was done."
GM_IS_BUSY = "The laptop has a dialog open, so nothing was done. Try again in a moment."
PUT_AWAY = "The GM has put this scene away, so nothing can be done."
NOT_SAVED = "The laptop can't save this just now, so nothing can be done."
READ_ONLY = "The file for this is read-only on the laptop, so nothing was done."
WENT_WRONG = "Something went wrong on the laptop. Check whether that counted."


@contextmanager
def _as_a_tap(link: PhoneLink) -> Iterator[None]:
    """Mark the block's edits as a phone's, and then put the focus back if its widget remains."""
    focus = QApplication.focusWidget()
    link.is_taking_a_tap = True
    try:
        yield
    finally:
        link.is_taking_a_tap = False
    if focus and isValid(focus) and focus.isVisible() and not focus.hasFocus():
        focus.setFocus()


class TapTaker(QObject):
    """Does what each tap asks, in the order of arrival, and answers its phone."""

    answered = Signal()

    def __init__(
        self,
        session: Session,
        scenes: SeatScenes,
        *,
        place_of: Callable[[str], Place],
        asker: PhoneQuestions,
        parent: QObject,
    ) -> None:
        """`place_of` raises KeeperError, saying why, for a seat that can't play now."""
        super().__init__(parent)
        self._session = session
        self._scenes = scenes
        self._place_of = place_of
        self._asker = asker
        # The taps that wait for a dialog to close, each with when it gives up.
        self._held: deque[tuple[ArrivedTap, float]] = deque()
        # By seat, the warning that its latest tap was answered with.
        self._warned: dict[str, str] = {}
        self._timer = QTimer(self, singleShot=True, interval=LOOK_AGAIN_MS)
        self._timer.timeout.connect(self._take_held)

    def take(self, arrived: ArrivedTap) -> None:
        """Do what a tap asks and answer it, or hold it for a moment if a dialog is in the way."""
        self._take(arrived, time.monotonic() + HOLD_SECONDS)

    def _take_held(self) -> None:
        for seat, play in list(self._scenes.plays.items()):
            if play.later:
                self._take_later(seat, play, play.later)
        held, self._held = self._held, deque()
        for arrived, until in held:
            self._take(arrived, until)

    def _is_still_waiting(self, seat: str, play: SeatPlay, later: Later) -> bool:
        """Return whether a tap's turn is still the one on show, and the GM is still not ready.

        Raise KeeperError if the tap is to be dropped.
        """
        place = self._place_of(seat)
        if self._scenes.play_so_far(seat, place) is not play:
            raise KeeperError(PUT_AWAY)
        if QApplication.activeModalWidget():
            return True
        table = self._scenes.table_for(seat, place)
        refuse_if_overtaken(table, place.key, later)
        is_busy = self._scenes.panel.is_busy(play.where.document)
        is_its_turn = later.tap.turn == table.stamp_for(place.key)
        return is_its_turn and must_wait(table, place.key, play.source.scene, is_gm_busy=is_busy)

    def _take_later(self, seat: str, play: SeatPlay, later: Later) -> None:
        """Do a tap that was put off, if its wait is over, and show its seat the reply."""
        try:
            if self._is_still_waiting(seat, play, later):
                self._timer.start()
                return
            play.later = None
            with _as_a_tap(PhoneLink.of(self._session)):
                reply = self._do(seat, later.tap)
        except KeeperError as error:
            play.later, reply = None, str(error)
        if reply not in (WITH_THE_GM, ROLL_NOW):
            play.tell(reply)
        self.answered.emit()

    def _take(self, arrived: ArrivedTap, until: float) -> None:
        reply: Reply | None = Reply(False, WENT_WRONG)
        try:
            reply = self._reply_to(arrived, until)
        except KeeperError as error:
            is_alone = self._scenes.is_on_a_sheet(arrived.seat)
            reply = Reply(False, said_without_a_gm(str(error)) if is_alone else str(error))
        finally:
            # Any other error goes on to be reported, but the phone mustn't wait for ever.
            if reply is not None:
                arrived.answer(reply)
                self.answered.emit()

    def _reply_to(self, arrived: ArrivedTap, until: float) -> Reply | None:
        """Do what a tap asks and return its reply, or hold it and return None."""
        seat, tap = arrived.seat, read_tap(arrived.body)
        self._place_of(seat)
        dialog = QApplication.activeModalWidget()
        # These dialogs ask the phones themselves.
        is_free = dialog is None or isinstance(dialog, HitDialog | RealDiceDialog)
        if isinstance(tap, CardTap) and is_free and not is_own_card(tap.card):
            self._asker.answer(seat, tap)
            return Reply(True)
        # A dialog holds places in the value that it was opened on, so that must not change.
        if dialog or any(each.seat == seat for each, _ in self._held):
            if time.monotonic() >= until:
                raise KeeperError(GM_IS_BUSY)
            self._held.append((arrived, until))
            self._timer.start()
            return None
        with _as_a_tap(PhoneLink.of(self._session)):
            reply = Reply(True, self._do(seat, tap))
        self._asker.put_away(seat)
        return reply

    def _do(self, seat: str, tap: PlayTap | CardTap) -> str:
        """Do what a tap asks, and return the reply for its phone. Raise KeeperError to refuse."""
        place = self._place_of(seat)
        document = self._ready(place.encounter or self._sheet_of(place))
        # Looking at the disk may have reloaded it.
        place = self._place_of(seat)
        if self._scenes.document_at(place) is not document:
            raise KeeperError(GM_IS_BUSY)
        play = self._scenes.play_in(seat, place, document)
        table = self._scenes.table_for(seat, place)
        spent = self._asker.spent_by(seat)
        if isinstance(tap, CardTap):
            return play.answer(table, tap, spent)
        warned = self._warned.pop(seat, "")
        deed_at = partial(
            deed_for,
            key=place.key,
            tap=tap,
            real=play.source.scene,
            hero_at=self._hero_at,
            is_gm_busy=self._scenes.panel.is_busy(document),
        )
        deed = deed_at(table)
        if spent:
            try:
                deed_at(after_spending(table, spent))
            except KeeperError as error:
                raise KeeperError(ALREADY_SPENT) from error
        match deed:
            case Play():
                guests = {key: self._sheet_at(each).path for key, each in deed.guests.items()}
                return play.start(deed, guests, spent)
            case Later():
                self._timer.start()
                return play.put_off(deed)
            case Move():
                return self._move(play, deed)
            case Change():
                if deed.warning and deed.warning != warned:
                    self._warned[seat] = deed.warning
                    raise KeeperError(deed.warning)
                return self._change(play, place, deed)

    def _sheet_at(self, seat: str) -> Document[Hero]:
        """Return another seat's sheet, ready to be changed. Raise KeeperError if it can't be."""
        return self._ready(self._sheet_of(self._place_of(seat)))

    def _hero_at(self, seat: str) -> Hero:
        return self._sheet_at(seat).value

    def _sheet_of(self, place: Place) -> Document[Any]:
        """Return the document of a seat's own file, opening it out of sight if need be."""
        if place.file is None:
            raise KeeperError(PUT_AWAY)
        try:
            document = self._session.documents.open(place.file)
        except KeeperError as error:
            # Its own words name the laptop's folders.
            self._session.navigator.say(str(error))
            raise KeeperError(NOT_KEPT) from error
        return document

    def _ready(self, document: Document[Any]) -> Document[Any]:
        """Return a document that is in step with its file. Raise KeeperError if it can't save."""
        document.look_at_disk()
        if document.fault:
            raise KeeperError(NOT_SAVED)
        if is_read_only(document.path):
            self._session.navigator.say(f"{document.path.name} is read-only, so phones can't play.")
            raise KeeperError(READ_ONLY)
        return document

    def _apply(
        self,
        play: SeatPlay,
        document: Document[Any],
        deed: Move | Change,
        edit: Callable[[Any], Any],
    ) -> None:
        """Make a seat's edit as one undo step, and tell the GM. Raise KeeperError if refused."""
        name = play.source.scene.get(play.where.key).name
        step, before = from_their_phone(name, deed.title), document.stored
        steps = document.undo_stack.index()
        if not document.apply(step, edit):
            raise KeeperError(NOT_KEPT)
        has_changed = document.stored is not before or document.undo_stack.index() != steps
        play.note_done(deed.title, document.stored if has_changed else None)
        self._session.tell_of_edit(document, f"{deed.sentence} {BY_PHONE}", undoable=has_changed)

    def _move(self, play: SeatPlay, move: Move) -> str:
        document = play.where.document
        self._apply(play, document, move, move.edit)
        met = hazards_on_the_way(document.value, move.key, move.route.squares)
        self._scenes.panel.offer_hazards(document, met)
        return move.sentence

    def _change(self, play: SeatPlay, place: Place, change: Change) -> str:
        """Change cash, gear or a resource in the hero's own file, or else in their encounter."""

        def in_encounter(encounter: Encounter) -> Encounter:
            return encounter.changing(
                place.key, lambda each: each.with_character(change.edit(hero_of(each)))
            )

        if place.file:
            sheet = self._ready(self._sheet_of(place))
            # This raises the players' own reason, if the file has moved on.
            change.edit(sheet.value)
            self._apply(play, sheet, change, change.edit)
        else:
            self._apply(play, play.where.document, change, in_encounter)
        return change.sentence
