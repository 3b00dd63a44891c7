"""Phones' connections: how many there may be, and how long each may dawdle."""

import asyncio
import logging
import socket
import traceback
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import cast

from aiohttp import web

from keeper.seats import responses
from keeper.seats.limits import Limits
from keeper.storage.error_log import log

_TURNS_TO_CLOSE = 6
_STREAM_BUFFER_BYTES = 32 * 1024


def log_failure(error: BaseException) -> None:
    """Log an error's kind and place. Its text is left out, since that may quote a link."""
    place = "".join(traceback.format_tb(error.__traceback__))
    log(f"Serving a phone: {type(error).__name__}\n{place}")


class _FailureLog(logging.Handler):
    """Puts the errors that aiohttp reports in Keeper's log."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if error is not None and not isinstance(error, ConnectionError):
            log_failure(error)


class Connection(web.RequestHandler):
    """One connection, which is cut when its time runs out."""

    def __init__(self, owner: "Connections", limits: Limits) -> None:
        super().__init__(
            owner.server,
            loop=asyncio.get_running_loop(),
            logger=owner.logger,
            # The documented way to have none. It would hold the links.
            access_log=None,  # type: ignore[arg-type]
            max_line_size=limits.line_bytes,
            max_field_size=limits.line_bytes,
            auto_decompress=False,
            lingering_time=1,
        )
        self._owner = owner
        self._timer: asyncio.TimerHandle | None = None
        self._socket: asyncio.Transport | None = None
        self.address = ""
        # The seat whose secret it last gave, if it has given one.
        self.seat: str | None = None
        self.is_stream = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # aiohttp lets go of its transport on closing, though unsent data can keep that open.
        self._socket = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self._owner.admit(self)

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self._socket = None
        self.cut()

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """Answer a malformed request or a failure without repeating any of it, and hang up."""
        if status >= 500 and exc is not None and not isinstance(exc, ConnectionError):
            log_failure(exc)
        if request.writer.output_size:
            raise ConnectionError("Part of an answer has been sent.")
        return responses.refusal(status)

    def become_stream(self) -> None:
        """Mark it as a page's stream, and stop the system from saving up old states for it."""
        self.is_stream = True
        if self._socket:
            raw = self._socket.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _STREAM_BUFFER_BYTES)

    def allow(self, seconds: float) -> None:
        """Cut the connection after this long, unless it is allowed more before then."""
        if self._timer:
            self._timer.cancel()
        if self._socket:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.cut)

    def cut(self) -> None:
        """End the connection now, dropping whatever hasn't been sent."""
        self._owner.forget(self)
        if self._timer:
            self._timer.cancel()
        if self._socket:
            self._socket.abort()


class Connections:
    """Every open connection. At a limit, a newcomer displaces the one that matters least."""

    def __init__(
        self, handle: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]], limits: Limits
    ) -> None:
        self.server = web.Server(handle, handler_cancellation=True)
        self.logger = logging.Logger("seats", logging.ERROR)
        self.logger.addHandler(_FailureLog())
        self._limits = limits
        # The one that was used longest ago is first.
        self._open: list[Connection] = []

    def new(self) -> Connection:
        return Connection(self, self._limits)

    def admit(self, connection: Connection) -> None:
        """Count a new connection, and make room for it."""
        connection.allow(self._limits.request_time)
        neighbours = [each for each in self._open if each.address == connection.address]
        self._make_room(neighbours, self._limits.connections_per_address)
        self._make_room(self._open, self._limits.connections)
        self._open.append(connection)

    def give_to(self, seat: str, connection: Connection) -> None:
        """Count a connection as a seat's, and allow it time for one request."""
        self.forget(connection)
        connection.seat = seat
        connection.allow(self._limits.request_time)
        self._make_room(self.of(seat), self._limits.connections_per_seat)
        self._open.append(connection)

    def of(self, seat: str) -> list[Connection]:
        return [each for each in self._open if each.seat == seat]

    def forget(self, connection: Connection) -> None:
        if connection in self._open:
            self._open.remove(connection)

    async def close(self) -> None:
        """Cut every connection, with any that was accepted just before listening stopped."""
        # asyncio takes a few turns of its loop to hand over a connection, and to close one.
        for _ in range(_TURNS_TO_CLOSE):
            for each in list(self._open):
                each.cut()
            await asyncio.sleep(0)

    def _make_room(self, among: list[Connection], most: int) -> None:
        """Cut one of these if there are `most`: a stranger's first, and a page's stream last."""
        if len(among) < most:
            return
        held = Counter((each.address, each.seat) for each in among)
        min(among, key=lambda e: (e.is_stream, e.seat is not None, -held[e.address, e.seat])).cut()
