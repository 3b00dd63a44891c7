"""What each seat shows now, and the open pages that are kept up to date with it."""

import asyncio
import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from aiohttp import web

from keeper.seats.connections import Connection
from keeper.seats.limits import Limits
from keeper.seats.replies import TapMemory

Ending = Literal["withdrawn", "displaced"]
# How long an ended page has to take its last message, in seconds.
_LAST_WORD_TIME = 1


class Published(NamedTuple):
    """All that one seat may be sent."""

    # The HTML inside each element, by the element's id.
    fragments: Mapping[str, str]
    # By digest.
    pictures: Mapping[str, bytes]


class Stream:
    """One open page. It has no queue: it is sent how the latest state differs from its own."""

    def __init__(self, seat: "OpenSeat", connection: Connection) -> None:
        self._seat = seat
        self.connection = connection
        self._wanted = asyncio.Event()
        self._ending: Ending | None = None

    def wake(self) -> None:
        self._wanted.set()

    def end(self, why: Ending) -> None:
        """Tell the page why it gets no more, and hang up."""
        self._ending = why
        self.connection.is_stream = False
        self.connection.allow(_LAST_WORD_TIME)
        self.wake()

    async def run(self, response: web.StreamResponse, heartbeat: float) -> None:
        """Send everything, and then each change and a steady heartbeat, until it is ended."""

        async def send(**fields: object) -> None:
            await response.write(f"data: {json.dumps(fields)}\n\n".encode())

        clock = asyncio.get_running_loop().time
        sent = self._seat.published.fragments
        if not self._ending:
            await send(all=dict(sent), stamp=self._seat.taps.stamp, heartbeat=heartbeat)
        next_beat = clock() + heartbeat
        while not self._ending:
            self._wanted.clear()
            latest = self._seat.published.fragments
            if clock() >= next_beat:
                await send(stamp=self._seat.taps.stamp, heartbeat=heartbeat)
                next_beat = clock() + heartbeat
            elif changed := _differences(sent, latest):
                sent = latest
                await send(changed=changed)
            else:
                # Waking for a hidden change mustn't move the beat, which would give it away.
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(next_beat):
                        await self._wanted.wait()
        await send(end=self._ending)


def _differences(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str | None]:
    """Return each fragment that is new or changed, and None for each that has gone."""
    return {key: new.get(key) for key in {**old, **new} if old.get(key) != new.get(key)}


def digest_of_secret(secret: str) -> bytes:
    """Return a secret's digest, which takes as long to compare whatever the secret's length."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


class OpenSeat:
    """One valid link, with its taps and its open pages."""

    def __init__(self, name: str, secret: str, published: Published, limits: Limits) -> None:
        self.name = name
        self.secret_digest = digest_of_secret(secret)
        self.published = published
        self.taps = TapMemory(limits.remembered_taps_per_seat)
        # By the id that each page gave itself. The oldest is first.
        self.streams: dict[str, Stream] = {}
        self._most_pages = limits.pages_per_seat

    def show(self, published: Published) -> None:
        self.published = published
        for each in self.streams.values():
            each.wake()

    def open_stream(self, page: str, connection: Connection) -> Stream:
        """Return a new stream, in place of that page's last, or of the oldest if it is full."""
        if page in self.streams:
            self.streams.pop(page).connection.cut()
        elif len(self.streams) >= self._most_pages:
            self.streams.pop(next(iter(self.streams))).end("displaced")
        connection.become_stream()
        self.streams[page] = Stream(self, connection)
        return self.streams[page]

    def close_stream(self, page: str, stream: Stream) -> None:
        if self.streams.get(page) is stream:
            del self.streams[page]
