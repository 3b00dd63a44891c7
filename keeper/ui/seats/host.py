"""The window's side of seats: it opens and closes them, and says who is there."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.player_view import names_on_view
from keeper.core.errors import KeeperError
from keeper.seats.links import LinkStore
from keeper.seats.pages.rules import rules_for
from keeper.seats.pages.shell import page_files, page_shell
from keeper.seats.replies import ArrivedTap, Reply
from keeper.seats.server import SeatServer
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.seats.questions import PhoneQuestions, Seats
from keeper.ui.seats.seating import Place, Seating
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from keeper.seats.taps import CardTap
    from keeper.seats.view import Card


class Seat(NamedTuple):
    """One hero's seat, as the GM sees it."""

    id: str
    hero: Hero
    link: str
    # How many phones are at it now.
    phones: int


class Questions(Protocol):
    """Something that puts cards on the phones. It calls `Host.publish_soon` when they change."""

    def card_for(self, seat: str) -> Card | None:
        """Return the card that a seat is being shown, if any."""

    def answer(self, seat: str, tap: CardTap) -> None:
        """Take the answer to a seat's card. Raise KeeperError, in the players' words, if not."""

    def pass_to_gm(self) -> None:
        """Take every card back, because the seats have been frozen or closed."""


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
            look_up=rules_for,
        )
        self._seating: Seating | None = None
        self._links: LinkStore | None = None
        self._secrets: dict[str, str] = {}
        self._present: frozenset[str] = frozenset()
        self._announced: list[Seat] = []
        seats = Seats(
            lambda: self.places,
            self._can_answer,
            lambda: self.is_frozen,
            self._names_in,
            self.publish_soon,
        )
        self.asker = PhoneQuestions(session, seats, self)
        self.changed.connect(self.asker.catch_up_soon)
        self.questions: list[Questions] = [self.asker]
        self.is_frozen = False
        # What the GM must be told if codes from an earlier evening no longer work.
        self.notice = ""
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._publish)
        self._tapped.connect(self._take_tap, Qt.ConnectionType.QueuedConnection)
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
            Seat(seat, place.hero, self._server.link_to(seat), int(seat in self._present))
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
        except KeeperError:
            self.close()
            raise
        self.publish_soon()
        self.changed.emit()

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
            self._screen.clearances.close_phones()

    def close(self) -> None:
        """Stop listening. The links work again the next time that seats are opened."""
        was_open = self.is_open
        # First, or the phones would be told that their links were withdrawn.
        self._server.stop()
        self._unseat()
        self._present, self.is_frozen, self.notice = frozenset(), False, ""
        if was_open:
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
            self._publish()

    def freeze(self, frozen: bool) -> None:
        """Make every seat read-only and pass their questions to the GM, or let them play again."""
        self.is_frozen = frozen
        if frozen:
            self._pass_questions_to_gm()
        self.publish_soon()
        self.changed.emit()

    def _pass_questions_to_gm(self) -> None:
        for each in self.questions:
            each.pass_to_gm()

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
            self._publish()

    def _take_tap(self, arrived: ArrivedTap) -> None:
        arrived.answer(Reply(False))

    def publish_soon(self) -> None:
        """Bring the phones up to date, once the window has dealt with what it is doing."""
        self._soon.start()

    def _publish(self) -> None:
        """Bring the links and the phones up to date, and say if the seats have changed."""
        self._soon.stop()
        try:
            self._give_links()
        except KeeperError as error:
            self.session.navigator.say(f"A new seat has no link. {error}")
        if (seats := self.seats) != self._announced:
            self._announced = seats
            self.changed.emit()
