"""What the players at the GM's table see and do: the player view, and their seats."""

import json
import uuid

from keeper.seats.pages.fragments import drawn
from keeper.seats.replies import ArrivedTap
from keeper.storage.campaigns import CAMPAIGN_FILE
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from keeper.ui.seats.host import Host
from keeper.ui.seats.tap_taker import WENT_WRONG, TapTaker
from tests.loopback import LOOPBACK


class Table:
    """Taps go straight to the host, because a socket's would need the timers to run."""

    def __init__(self, gm):
        self._gm = gm

    @property
    def host(self):
        return Host.of(self._gm.window, self._gm.session)

    def seat_in(self, campaign, who, fight=None):
        """Open seats for a campaign, put any fight on the phones, and return a hero's seat."""
        for path in filter(None, (campaign / CAMPAIGN_FILE, fight)):
            self.host.open(self._gm.documents.open(path), LOOPBACK, 0)
        return next(each.id for each in self.host.seats if each.hero.name == who)

    def tap(self, seat, **tap):
        """Send a tap from the page as it is now, and return the reply."""
        tap |= {"id": uuid.uuid4().hex, "turn": self.host.view_of(seat).turn.stamp}
        replies = []
        arrived = ArrivedTap(seat, json.dumps(tap).encode(), replies.append)
        self.host.findChild(TapTaker).take(arrived)
        [reply] = replies
        assert reply.text != WENT_WRONG
        return reply

    def seat_views(self):
        """Return each seat's place and what it shows."""
        host = self._gm.window.findChild(Host)
        return [(place, self.host.view_of(e)) for e, place in host.places.items()] if host else []

    def all_shown(self):
        """Return all that is on the player view, and in every seat's fragments."""
        views = [each.view for each in self._gm.window.findChildren(PlayerWindow)]
        return str([*views, *(drawn(view).fragments for _, view in self.seat_views())])
