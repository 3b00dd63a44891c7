"""The window's side of seats: it opens and closes them, and says who is there."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from PySide6.QtCore import QObject, Signal

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.seats.seating import Seating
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

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.session = session
        self._screen = PlayerScreen.of(window, session)
        self._seating: Seating | None = None
        self._phones: dict[str, int] = {}
        self.questions: list[Questions] = []
        self.is_frozen = False
        self.address, self.port = "", 0

    @classmethod
    def of(cls, window: QWidget, session: Session) -> Host:
        """Return the main window's one host, creating it if there is none yet."""
        return window.findChild(cls) or cls(window, session)

    @property
    def is_open(self) -> bool:
        return self._seating is not None

    @property
    def subject(self) -> Path | None:
        """The encounter, campaign or hero that the seats were opened for."""
        return self._seating.path if self._seating else None

    @property
    def seats(self) -> list[Seat]:
        places = self._seating.places if self._seating else {}
        return [Seat(e, place.hero, "", self._phones.get(e, 0)) for e, place in places.items()]

    def open(self, subject: Document[Any], address: str, port: int | None = None) -> None:
        """Open seats for an encounter's heroes, a campaign's party or one hero.

        With no `port`, it is the usual one, and with 0 any that is free. If seats are open already,
        the phones stay connected. Raise KeeperError if it can't listen there.
        """
        self.close()
        self.address, self.port = address, port or 0
        self._screen.clearances.phones_are_open = True
        self._seating = Seating(self.session, self._screen, subject, self)
        self.changed.emit()

    def close(self) -> None:
        """Stop listening. The links work again the next time that seats are opened."""
        if self._seating:
            self._pass_questions_to_gm()
            self._seating.deleteLater()
            self._seating, self.is_frozen = None, False
            self._screen.clearances.close_phones()
            self.changed.emit()

    def withdraw(self, seat: str) -> None:
        """Give a seat a new link, and turn away every phone that has the old one."""
        self.changed.emit()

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
        if self._seating is None or self.is_frozen:
            return None
        places = self._seating.places.items()
        found = (e for e, place in places if place.encounter is document and place.key == key)
        return next((each for each in found if self._phones.get(each)), None)

    def publish_soon(self) -> None:
        """Bring the phones up to date, once the window has dealt with what it is doing."""
