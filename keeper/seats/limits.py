"""How much phones may ask of the laptop."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Rate(NamedTuple):
    """How often something may happen: `burst` times at once, and then `per_second`."""

    burst: int
    per_second: float


class Limits(NamedTuple):
    """The server's limits. Times are in seconds."""

    tap_bytes: int = 8 * 1024
    line_bytes: int = 4 * 1024
    # A Mac lets a program have 256 files and sockets open, and saving needs some of those.
    connections: int = 128
    connections_per_address: int = 64
    connections_per_seat: int = 16
    pages_per_seat: int = 3
    taps: Rate = Rate(20, 5)
    requests_per_seat: Rate = Rate(120, 40)
    requests_per_address: Rate = Rate(600, 200)
    wrong_requests_per_address: Rate = Rate(20, 2)
    waiting_taps_per_seat: int = 2
    remembered_taps_per_seat: int = 200
    # How long a connection may take over a request, or say nothing.
    request_time: float = 10
    download_time: float = 60
    # How long a tap's request waits for the window, before the phone is told to ask again.
    reply_time: float = 3
    # How long a request over a limit waits for its refusal, which slows a phone stuck in a loop.
    refusal_pause: float = 0.25
    heartbeat: float = 5
    # How long a page may leave heartbeats unanswered, and still count as there.
    silence: float = 16


class RateLimit:
    """Holds each of several users, such as seats or addresses, to one rate."""

    _MOST_USERS = 1024

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._clock = clock
        # How many turns each had left, and when. The latest user is last.
        self._left: dict[str, tuple[float, float]] = {}

    def allows(self, user: str) -> bool:
        """Take one of a user's turns, and return whether there was one to take."""
        now = self._clock()
        left, then = self._left.pop(user, (self._rate.burst, now))
        left = min(self._rate.burst, left + (now - then) * self._rate.per_second)
        is_allowed = left >= 1
        self._left[user] = (left - 1 if is_allowed else left, now)
        if len(self._left) > self._MOST_USERS:
            del self._left[next(iter(self._left))]
        return is_allowed
