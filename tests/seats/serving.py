"""A server with two seats on 127.0.0.1, and a stand-in for the window."""

import json

from keeper.seats.limits import Limits
from keeper.seats.replies import Reply
from keeper.seats.server import SeatServer
from tests.seats.client import SeatClient

SECRETS = {"dana": "d" * 32, "omar": "o" * 32}


class Laptop:
    def __init__(self, page="<!doctype html><title>Seat</title>", files=None, **limits):
        self.arrived = []
        self.presences = []
        # What each tap is answered with at once. With None, the test answers.
        self.reply = Reply(True, "Rolled.")
        self._phones = []
        self.server = SeatServer(
            page,
            files or {},
            on_tap=self.on_tap,
            on_presence=self.presences.append,
            limits=Limits(**limits),
        )
        self.server.set_secrets(SECRETS)
        self.server.start("127.0.0.1", 0)

    def on_tap(self, tap):
        self.arrived.append(tap)
        if isinstance(self.reply, Exception):
            raise self.reply
        if self.reply:
            tap.answer(self.reply)

    @property
    def present(self):
        return self.presences[-1] if self.presences else set()

    @property
    def taps(self):
        """Each tap that has arrived, without its id."""
        taps = (json.loads(each.body) for each in self.arrived)
        return [{key: tap[key] for key in tap if key != "id"} for tap in taps]

    def client(self, seat="dana"):
        self._phones.append(SeatClient(self.server.link_to(seat)))
        return self._phones[-1]

    def phone(self, seat="dana"):
        return self.client(seat).open()

    def restart(self):
        self.server.start("127.0.0.1", self.server.port)

    def close(self):
        self.server.stop()
        for each in self._phones:
            each.close()
