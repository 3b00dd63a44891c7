"""The window's side of seats: it opens and closes them, and says who is there."""

from __future__ import annotations

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.board_shapes import BoardShapes
from keeper.brightline.text.player_view import names_on_view
from keeper.core.errors import KeeperError
from keeper.seats.links import LinkStore
from keeper.seats.pages.fragments import drawn
from keeper.seats.pages.rules import USUAL_RULES, SeatRules, rules_for
from keeper.seats.pages.shell import page_files, page_shell
from keeper.seats.server import SeatServer
from keeper.seats.showing import seat_view, while_being_asked
from keeper.seats.spending import Spent, after_spending
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.brightline.play.phone_link import PhoneLink
from keeper.ui.seats.pointer import SeatsPointer
from keeper.ui.seats.publisher import Publisher
from keeper.ui.seats.questions import PhoneQuestions, Seats
from keeper.ui.seats.scenes import SeatScenes
from keeper.ui.seats.seating import Place, Seating
from keeper.ui.seats.tap_taker import FROZEN, NOT_SAVED, PUT_AWAY, TapTaker
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from keeper.seats.view import SeatView

NO_SEAT = "This seat has been closed, so nothing was done."


class Seat(NamedTuple):
    """One hero's seat, as the GM sees it."""

    id: str
    hero: Hero
    link: str
    # How many phones are at it now.
    phones: int
    # The encounter that it is in and its hero's key there, or None on their own sheet.
    combatant: tuple[Document[Encounter], int] | None


class Host(QObject):
    """Opens seats for phones. The window has one, which listens only while it is open."""

    # It has opened, closed or frozen, or its seats or who is at them have changed.
    changed = Signal()
    # These two come from the server's thread.
    _tapped = Signal(object)
    _presence_changed = Signal(object)

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.session = session
        self._screen = PlayerScreen.of(window, session)
        self._server = SeatServer(
            page_shell(),
            page_files(),
            on_tap=self._tapped.emit,
            on_presence=self._presence_changed.emit,
            look_up=lambda seat, asked: rules_for(asked, self._rules.get(seat, USUAL_RULES)),
        )
        # By seat. The server's thread reads it.
        self._rules: dict[str, SeatRules] = {}
        self._seating: Seating | None = None
        self._links: LinkStore | None = None
        self._secrets: dict[str, str] = {}
        self._present: frozenset[str] = frozenset()
        self._announced: object = None
        self._failing: list[Path] = []
        seats = Seats(
            lambda: self.places,
            self._can_answer,
            lambda: self.is_frozen,
            self._names_in,
            self.publish_soon,
            lambda: self._seating,
        )
        self.asker = PhoneQuestions(session, seats, self)
        self.changed.connect(self.asker.catch_up_soon)
        self._scenes = SeatScenes(window, session, self.seat_of, lambda: self.places)
        self._taps = TapTaker(
            session,
            self._scenes,
            place_of=self._place_to_play,
            asker=self.asker,
            parent=self,
        )
        self._publisher = Publisher(self._publish, self)
        for each in (self._taps.answered, self._scenes.panel.changed, self._scenes.map.changed):
            each.connect(self.publish_soon)
        self.pointer = SeatsPointer(self._board_of, self)
        self.pointer.changed.connect(self.publish_soon)
        self._screen.point_on_phones = self.pointer.point_at
        session.documents.save_state_changed.connect(self._follow_saving)
        self.is_frozen = False
        # What the GM must be told if codes from an earlier evening no longer work.
        self.notice = ""
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._follow_changes)
        self._tapped.connect(self._taps.take, Qt.ConnectionType.QueuedConnection)
        self._presence_changed.connect(self._note_presence, Qt.ConnectionType.QueuedConnection)
        session.navigator.quitting.connect(self.close)
        self.destroyed.connect(self._server.stop)

    @classmethod
    def of(cls, window: QWidget, session: Session) -> Host:
        """Return the main window's one host, creating it if there is none yet."""
        return window.findChild(cls) or cls(window, session)

    @property
    def is_open(self) -> bool:
        return self._seating is not None

    @property
    def address(self) -> str:
        return self._server.address

    @property
    def port(self) -> int:
        return self._server.port

    @property
    def subject(self) -> Path | None:
        """The encounter, campaign or hero that the seats were opened for."""
        return self._seating.path if self._seating else None

    @property
    def places(self) -> dict[str, Place]:
        """Where each seat is, by its id."""
        return self._seating.places if self._seating else {}

    @property
    def seats(self) -> list[Seat]:
        return [
            Seat(
                seat,
                place.hero,
                self._server.link_to(seat),
                int(seat in self._present),
                (place.encounter, place.key) if place.encounter else None,
            )
            for seat, place in self.places.items()
            if seat in self._secrets
        ]

    def open(self, subject: Document[Any], address: str, port: int | None = None) -> None:
        """Open seats for an encounter's heroes, a campaign's party or one hero.

        With no `port`, it is last time's, and with 0 any that is free. If seats are open already,
        the phones stay connected. Raise KeeperError if it can't listen there.
        """
        is_in_place = self.is_open and address == self.address and port in (None, 0, self.port)
        try:
            self._links = links = self._links or LinkStore()
            self._seat_for(subject)
            self._give_links()
            if not is_in_place:
                self.notice = self._server.start_as_before(links, address, port)
                # Otherwise a full collection now and then stalls the window for 100 ms.
                gc.freeze()
        except KeeperError:
            self.close()
            raise
        self.publish_soon()
        self.changed.emit()

    def move_to(self, address: str) -> None:
        """Listen on another address, with each seat where it is. Close and raise if it can't."""
        assert self._links
        try:
            self.notice = self._server.start_as_before(self._links, address)
        except KeeperError:
            self.close()
            raise
        self._note_presence(frozenset())

    def _seat_for(self, subject: Document[Any]) -> None:
        """Seat a subject's heroes. The same party keeps its scenes, and all that they withhold."""
        if self._seating and self._seating.take_on(subject):
            return
        self._unseat()
        self._screen.clearances.phones_are_open = True
        self._seating = Seating(self.session, self._screen, subject, self)
        self._seating.changed.connect(self.publish_soon)

    def _unseat(self) -> None:
        if self._seating:
            self._pass_questions_to_gm()
            self._seating.stop()
            self._seating, self._secrets = None, {}
            self._server.set_secrets({})
            self._publisher.cancel()
            self._scenes.keep_only({})
            self._tell_of_spent_shine()
            self._screen.clearances.close_phones()

    def close(self) -> None:
        """Stop listening. The links work again the next time that seats are opened."""
        was_open = self.is_open
        # First, or the phones would be told that their links were withdrawn.
        self._server.stop()
        self._unseat()
        self._present, self.is_frozen, self.notice = frozenset(), False, ""
        if was_open:
            gc.unfreeze()
            self.changed.emit()

    def _give_links(self) -> None:
        """Make each seat's secret valid, and no other. Raise KeeperError if they can't be kept."""
        if self._seating and self._links and self._secrets.keys() != self.places.keys():
            self._secrets = self._links.secrets_for(self._seating.party_id, self.places)
            self._server.set_secrets(self._secrets)

    def withdraw(self, seat: str) -> None:
        """Give a seat a new link, and turn away every phone that has the old one."""
        if self._seating and self._links and self._secrets.pop(seat, None):
            self._server.set_secrets(self._secrets)
            try:
                self._links.withdraw(self._seating.party_id, seat)
            except KeeperError as error:
                self.close()
                self.session.navigator.say(f"Phones is closed, as the link is still good. {error}")
            self._follow_changes()

    def freeze(self, frozen: bool) -> None:
        """Make every seat read-only and pass their questions to the GM, or let them play again."""
        self.is_frozen = frozen
        if frozen:
            self._pass_questions_to_gm()
        self.publish_soon()
        self.changed.emit()

    def _pass_questions_to_gm(self) -> None:
        self._scenes.give_up_actions()
        self.asker.pass_to_gm()

    def seat_of(self, document: Document[Encounter], key: int) -> str | None:
        """Return the seat that could answer now for a combatant: a phone is at it, unfrozen."""
        places = () if self.is_frozen else self.places.items()
        found = (e for e, place in places if place.encounter is document and place.key == key)
        return next((each for each in found if each in self._present), None)

    def _can_answer(self, seat: str) -> bool:
        return seat in self._present and not self.is_frozen

    def _names_in(self, document: Document[Encounter]) -> dict[int, str]:
        return names_on_view(document.value, self._screen.clearances[document])

    def _note_presence(self, present: frozenset[str]) -> None:
        if self.is_open:
            self._present = present
            self._follow_changes()

    def _place_to_play(self, seat: str) -> Place:
        """Return where a seat is. Raise KeeperError, saying why, if it can't play now."""
        if self.is_frozen:
            raise KeeperError(FROZEN)
        if seat not in self.places or seat not in self._secrets:
            raise KeeperError(NO_SEAT)
        return self.places[seat]

    @property
    def is_publishing(self) -> bool:
        """Whether any phone is yet to be sent the latest change."""
        return self._soon.isActive() or self._publisher.is_busy

    def view_of(self, seat: str) -> SeatView:
        """Return all that a seat shows now."""
        place = self.places[seat]
        table = self._scenes.table_for(seat, place)
        play = self._scenes.play_so_far(seat, place)
        card = self.asker.card_for(seat)
        # What the GM is waiting for comes first, and what only tells comes last.
        if play and not (card and (card.wants_die or card.choices)):
            card = play.card(table) or card
        document = self._scenes.document_at(place)
        notice = (play.notice or play.news(table)) if play else ""
        if document and document.fault:
            notice = NOT_SAVED
        elif not (place.encounter or place.file):
            notice = PUT_AWAY
        view = seat_view(after_spending(table, self._spent_by(seat)), place.key)
        if self.asker.comes_first_for(seat) and not (play and play.has_passed_on):
            view = view._replace(turn=while_being_asked(view.turn))
        pointer = self.pointer.point_in(place.encounter)
        return view._replace(card=card, is_frozen=self.is_frozen, notice=notice, pointer=pointer)

    def _spent_by(self, seat: str) -> dict[int, Spent]:
        """Return what waiting results have spent of each of a seat's fighters, by their keys."""
        play = self._scenes.play_so_far(seat, self.places[seat])
        return (play.spent if play else {}) | self.asker.spent_by(seat)

    def _tell_of_spent_shine(self) -> None:
        """Have the GM's pages count each hero's Shine as their phone does."""
        spent = {
            (place.encounter, key): each.shine
            for seat, place in self.places.items()
            if place.encounter
            for key, each in self._spent_by(seat).items()
            if each.shine
        }
        PhoneLink.of(self.session).note_spent_shine(spent)

    def _board_of(self, document: Document[Encounter]) -> BoardShapes | None:
        """Return the board that the seats in an encounter are shown, if any."""
        seat = next((e for e, place in self.places.items() if place.encounter is document), None)
        view = None if seat is None else self._scenes.table_for(seat, self.places[seat]).view
        return view.board if view else None

    def publish_soon(self) -> None:
        """Bring the phones up to date, once the window has dealt with what it is doing."""
        if self.is_open:
            self._soon.start()

    def _follow_saving(self) -> None:
        """Publish if a file has begun or ceased to fail to save."""
        failing = [each.path for each in self.session.documents if each.fault]
        if failing != self._failing:
            self._failing = failing
            self.publish_soon()

    def _follow_changes(self) -> None:
        """Bring the links and the phones up to date, and say if the seats have changed."""
        self._soon.stop()
        try:
            self._give_links()
        except KeeperError as error:
            self.session.navigator.say(f"A new seat has no link. {error}")
        self._scenes.keep_only(self.places)
        self._tell_of_spent_shine()
        for seat in self._secrets.keys() - self._present:
            # Whoever comes next must not first be sent what was true a while ago.
            self._server.publish(seat, {})
        self._publisher.publish_soon(each for each in self._secrets if each in self._present)
        seats = [
            (e.link, e.phones, e.combatant, e.hero.name, e.hero.badge, e.hero.portrait)
            for e in self.seats
        ]
        if seats != self._announced:
            self._announced = seats
            self.changed.emit()

    def _note_rules(self, seat: str) -> None:
        """Note the homebrew and the house rule that a seat's search of the rules should have."""
        place = self.places[seat]
        house = self.session.campaigns.rules_for(
            place.encounter.path if place.encounter else place.file
        )
        hero = self._scenes.table_for(seat, place).scene_for(place.key).get(place.key).character
        assert isinstance(hero, Hero)
        rules = SeatRules(hero.homebrew, house.reeling_goes_down)
        # One that is known already has its reference made.
        known = (USUAL_RULES, *self._rules.values())
        self._rules[seat] = next((each for each in known if each == rules), rules)

    def _publish(self, seat: str) -> None:
        if seat in self.places and seat in self._secrets:
            self._note_rules(seat)
            self._server.publish(seat, *drawn(self.view_of(seat)))
