"""A tap on its way to the window, its reply, and the memory that has each tap done once."""

import asyncio
import secrets
from collections.abc import Callable
from typing import NamedTuple


class Reply(NamedTuple):
    """What became of a tap, with any sentence for the phone to show."""

    done: bool
    text: str = ""


class ArrivedTap(NamedTuple):
    """A tap that a seat sent."""

    seat: str
    # A JSON object with an "id". Nothing else in it has been checked.
    body: bytes
    # Call it once, from any thread, whatever happens: a seat may have only a few taps waiting.
    answer: Callable[[Reply], None]


class TapMemory:
    """The replies to one seat's latest taps, by their ids.

    Each tap carries the `stamp` that its page last had. That tells a new tap from one which has
    been forgotten, or was sent before a restart.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._name = secrets.token_hex(8)
        self._count = 0
        self._replies: dict[str, asyncio.Future[Reply]] = {}
        self._waiting: set[asyncio.Future[Reply]] = set()

    @property
    def stamp(self) -> str:
        return f"{self._name}.{self._count}"

    @property
    def waiting(self) -> int:
        """How many taps the window hasn't answered."""
        return len(self._waiting)

    def gave(self, stamp: str) -> bool:
        """Return whether a stamp is from this memory, and not from one before a restart."""
        return stamp.partition(".")[0] == self._name

    def goes_back_to(self, stamp: str) -> bool:
        """Return whether every tap since one of this memory's stamps is still remembered."""
        count = stamp.partition(".")[2]
        return count.isdecimal() and self._count - self._size <= int(count) <= self._count

    def reply_to(self, tap_id: str) -> asyncio.Future[Reply] | None:
        """Return the reply, made or still to come, to a tap that has arrived before."""
        return self._replies.get(tap_id)

    def add(self, tap_id: str) -> asyncio.Future[Reply]:
        """Remember a new tap, and return the future to put its reply in."""
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting.add(reply)
        reply.add_done_callback(self._waiting.discard)
        self._replies[tap_id] = reply
        self._count += 1
        if len(self._replies) > self._size:
            del self._replies[next(iter(self._replies))]
        return reply
