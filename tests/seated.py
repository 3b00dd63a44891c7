"""Seats in the real window, with phones that have no browser."""

from PySide6.QtWidgets import QApplication

from keeper.ui.seats.host import Host
from tests.seats.client import SeatClient


class Seated:
    def __init__(self, keeper):
        self.keeper = keeper
        self._phones = []

    @property
    def host(self):
        return Host.of(self.keeper.window, self.keeper.window.session)

    def open(self, kept=None, port=0):
        """Open seats for the page in sight, or start the window with `kept` first."""
        if kept:
            self.keeper.start_with(kept)
        self.host.open(self.keeper.page.document, "127.0.0.1", port)
        self.keeper.settle()
        return self

    @property
    def names(self):
        return [each.hero.name for each in self.host.seats]

    def seat(self, name):
        return next(each for each in self.host.seats if each.hero.name == name)

    def place(self, name):
        """The name of the encounter that a hero's seat is in, or None for their own sheet."""
        document = self.host.places[self.seat(name).id].encounter
        return document.value.name if document else None

    def view(self, name):
        """All that a hero's seat shows now, as a value."""
        return self.host.view_of(self.seat(name).id)

    def join(self, name):
        """Return a phone at a hero's seat, once the window knows that it is there."""
        return self.join_at(self.seat(name))

    def join_at(self, seat):
        def is_there():
            return phone.fragments and any(e.phones for e in self.host.seats if e.id == seat.id)

        phone = SeatClient(seat.link, QApplication.processEvents).open()
        self._phones.append(phone)
        self.keeper.wait_for(is_there)
        return phone

    def tear_down(self):
        for each in self._phones:
            each.close()
        if self.keeper.window:
            self.host.close()
