"""Opening seats on the right network, and telling the rest of the window how they stand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from keeper.core.errors import KeeperError
from keeper.seats.addresses import Network, usual_address
from keeper.seats.links import LinkStore
from keeper.ui.seats import networks
from keeper.ui.seats.host import Host
from keeper.ui.session.document import Document
from keeper.ui.session.navigator import OpenSeats
from keeper.ui.session.session import Session

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

LOOK_EVERY_MS = 5000
HELP_AFTER_MS = 40_000
NOBODY_CAME = "No phone has got through yet. Press Phones, and then “Can't get through?”"
NO_NETWORK = (
    "This computer is on no local network, so Keeper isn't listening. "
    "Join the players' Wi-Fi, or a phone's hotspot, and the codes will appear here."
)
ADDRESS_GONE = (
    "This computer has left the network that the codes are for. Join it again and the phones "
    "will come back. On another network, everyone must scan a new code."
)


class Joining(QObject):
    """Opens the window's `Host` on a network, and watches that network while seats are wanted."""

    changed = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._session = session
        self.host = Host.of(window, session)
        self.networks: list[Network] = networks.networks_now()
        # Why the seats couldn't be opened.
        self.fault = ""
        # What to open seats for as soon as that can be done.
        self._waiting: Document[Any] | None = None
        self._timer = QTimer(self, interval=LOOK_EVERY_MS)
        self._timer.timeout.connect(self.look_at_networks)
        # Whether a phone has come, or help has been offered, since the seats were opened.
        self._needs_no_help = False
        self._help_timer = QTimer(self, singleShot=True, interval=HELP_AFTER_MS)
        self._help_timer.timeout.connect(self.help_if_nobody_came)
        self.host.changed.connect(self._follow_host)
        self._follow_host()

    @classmethod
    def of(cls, window: QWidget, session: Session) -> Joining:
        """Return the main window's one `Joining`, creating it if there is none yet."""
        return window.findChild(cls) or cls(window, session)

    @property
    def has_lost_address(self) -> bool:
        """Whether seats are open on an address that this computer no longer has."""
        return self.host.is_open and all(e.address != self.host.address for e in self.networks)

    def open(self, subject: Document[Any], address: str = "") -> None:
        """Open seats for a document's heroes, or set `fault` to say why not.

        With no `address`, it is the one in use, or last time's, or else the likeliest.
        """
        self.networks = networks.networks_now()
        self.fault = ""
        try:
            self.host.open(subject, address or self._address_to_use())
        except KeeperError as error:
            self.fault = str(error)
        self._waiting = None if self.host.is_open else subject
        self._follow_host()

    def _address_to_use(self) -> str:
        """Return the address to listen on, or raise KeeperError if there is no local network."""
        if self.host.is_open:
            return self.host.address
        if address := usual_address(self.networks, LinkStore().address):
            return address
        raise KeeperError(NO_NETWORK)

    def move_to(self, address: str) -> None:
        """Listen on another address, for the same heroes."""
        if self._waiting:
            self.open(self._waiting, address)
        elif self.host.is_open and address != self.host.address:
            try:
                self.host.move_to(address)
            except KeeperError as error:
                self.fault = f"Seats are closed. {error}"
            self._follow_host()

    def stop_waiting(self) -> None:
        """Give up on seats that couldn't be opened, so that a network's coming opens nothing."""
        self._waiting = None
        self.fault = ""
        self._follow_host()

    def look_at_networks(self) -> None:
        """Open any seats that waited for a network, and say if the one in use has gone."""
        found = networks.networks_now()
        if found == self.networks:
            return
        was_lost = self.has_lost_address
        self.networks = found
        if self._waiting is not None and self._waiting in self._session.documents:
            self.open(self._waiting)
        if self.has_lost_address and not was_lost:
            self._session.navigator.say(ADDRESS_GONE)
        self._follow_host()

    def help_if_nobody_came(self) -> None:
        """Say in the main window, once, where to find help if no phone has come."""
        if self.host.seats and not self._needs_no_help:
            self._needs_no_help = True
            self._session.navigator.say(NOBODY_CAME)

    def _follow_host(self) -> None:
        """Tell the pages how the seats stand, and watch the networks only while that matters."""
        host = self.host
        if not (host.is_open or self._waiting):
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
        here = [each for each in host.seats if each.phones]
        self._needs_no_help = host.is_open and (self._needs_no_help or bool(here))
        if self._needs_no_help or not host.is_open:
            self._help_timer.stop()
        elif not self._help_timer.isActive():
            self._help_timer.start()
        combatants = frozenset(each.combatant for each in here if each.combatant)
        seats = OpenSeats(len(here), combatants, host.is_frozen, self.has_lost_address)
        self._session.navigator.note_seats(seats if host.is_open else None)
        self.changed.emit()
