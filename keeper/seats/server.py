"""The server that phones join. It carries fragments, pictures and taps, and knows no game."""

import asyncio
import socket
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, NamedTuple

from keeper.core.bundled import bundled
from keeper.core.errors import KeeperError
from keeper.seats.connections import log_failure
from keeper.seats.limits import Limits
from keeper.seats.links import LinkStore
from keeper.seats.listening import PortTaken, listening_socket
from keeper.seats.replies import ArrivedTap
from keeper.seats.routes import Routes, Site
from keeper.seats.streams import Published

# Outside the range that systems hand out by themselves, so it is likely to be free next time.
USUAL_PORTS = range(8734, 8744)
_CODES_CHANGED = "The codes have changed, so everyone must scan theirs again."
_USUAL_LIMITS = Limits()


class _Running(NamedTuple):
    loop: asyncio.AbstractEventLoop
    routes: Routes
    stopping: asyncio.Event


class SeatServer:
    """Serves seats from a thread of its own. Call its methods from one other thread.

    A seat is named by any text. Every seat gets the same `page`, which loads "files/link.css",
    "files/link.js" and any of `files` as "files/NAME". The fragments then fill its elements.
    `on_tap`, and `on_presence` with the seats that have a page open, are called on the server's
    thread, and must return at once. So is `look_up`, which gives a seat's HTML for
    "look-up?for=TEXT".
    """

    def __init__(
        self,
        page: str,
        files: Mapping[str, bytes],
        *,
        on_tap: Callable[[ArrivedTap], object],
        on_presence: Callable[[frozenset[str]], object],
        look_up: Callable[[str, str], str] | None = None,
        limits: Limits = _USUAL_LIMITS,
    ) -> None:
        own = {name: bundled(f"phone/{name}").read_bytes() for name in ("link.js", "link.css")}
        self._site = Site(page, {**files, **own}, on_tap, on_presence, limits, look_up)
        self._secrets: dict[str, str] = {}
        self._published: dict[str, Published] = {}
        self._thread: threading.Thread | None = None
        self._running: _Running | None = None
        self.address = ""
        self.port = 0

    def start(self, address: str, port: int) -> None:
        """Listen on one local address, and nowhere else. Port 0 means any that is free.

        Raise PortTaken if the port is in use, and KeeperError if the address won't do.
        """
        self.stop()
        listener = listening_socket(address, port)
        self.address, self.port = listener.getsockname()
        started: Future[_Running] = Future()
        self._thread = threading.Thread(
            target=self._run, args=(listener, started), name="seats", daemon=True
        )
        self._thread.start()
        self._running = started.result()

    def start_as_before(self, links: LinkStore, address: str, port: int | None = None) -> str:
        """Listen on `port`, or else on last time's port or the next that is free, and remember it.

        Port 0 is any that is free, for this once, so it isn't remembered. Return what the GM must
        be told if earlier codes no longer work, or else "". Raise KeeperError if it can't listen.
        """
        obstacle = ""
        if port is not None:
            self.start(address, port)
        else:
            obstacle = self._start_on_first_free(address, links.port or USUAL_PORTS[0])
        before = (links.address, links.port)
        try:
            if port != 0:
                links.remember_place(self.address, self.port)
        except KeeperError:
            self.stop()
            raise
        if links.was_damaged:
            links.was_damaged = False
            return f"Keeper's list of links was damaged. {_CODES_CHANGED}"
        if before in (("", 0), (self.address, self.port)):
            return ""
        return f"{obstacle or 'Keeper has a new address.'} {_CODES_CHANGED}"

    def _start_on_first_free(self, address: str, first: int) -> str:
        """Listen on the first port that is free, and return why an earlier one wasn't, if so."""
        obstacle = ""
        for port in (first, *USUAL_PORTS):
            try:
                self.start(address, port)
            except PortTaken as taken:
                obstacle = obstacle or str(taken)
            else:
                return obstacle
        self.start(address, 0)
        return obstacle

    def stop(self) -> None:
        """End every connection, and return once the port is free."""
        running, self._running = self._running, None
        if running and self._thread:
            running.loop.call_soon_threadsafe(running.stopping.set)
            self._thread.join()

    def link_to(self, seat: str) -> str:
        """Return the address that a seat's QR code holds."""
        return f"http://{self.address}:{self.port}/{self._secrets[seat]}/"

    def set_secrets(self, secrets: Mapping[str, str]) -> None:
        """Make these, by seat, the only valid secrets. Any other's phones are sent away at once.

        Call it before `start` too, so that a phone which was waiting finds its seat.
        """
        self._secrets = dict(secrets)
        self._published = {e: self._published[e] for e in secrets if e in self._published}
        if running := self._running:
            seats = (self._secrets, dict(self._published))
            running.loop.call_soon_threadsafe(running.routes.set_seats, *seats)

    def publish(
        self, seat: str, fragments: Mapping[str, str], pictures: Mapping[str, bytes] | None = None
    ) -> None:
        """Set all that a seat shows. Its pages are sent only what has changed, if anything has.

        `fragments` has the HTML inside each element, by the element's id, and one fragment may hold
        another's element. `pictures` has the only ones that it may load, as "pictures/DIGEST".
        """
        published = Published(dict(fragments), dict(pictures or {}))
        if published == self._published.get(seat):
            return
        self._published[seat] = published
        if running := self._running:
            running.loop.call_soon_threadsafe(running.routes.publish, seat, published)

    def _run(self, listener: socket.socket, started: Future[_Running]) -> None:
        """Run the server until it is stopped. This is its thread's whole work."""
        try:
            # Windows' usual loop stops listening if a phone drops out while it is being accepted.
            with listener, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self._serve(listener, started))
        except Exception as error:
            log_failure(error)
            if not started.done():
                started.set_exception(error)

    async def _serve(self, listener: socket.socket, started: Future[_Running]) -> None:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(_log_loop_failure)
        routes = Routes(self._site, f"{self.address}:{self.port}")
        routes.set_seats(self._secrets, self._published)
        server = await loop.create_server(routes.connections.new, sock=listener)
        stopping = asyncio.Event()
        started.set_result(_Running(loop, routes, stopping))
        await stopping.wait()
        server.close()
        await routes.connections.close()


def _log_loop_failure(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log an error that nothing caught, unless it is only a phone that went away."""
    error = context.get("exception")
    if error is not None and not isinstance(error, ConnectionError):
        log_failure(error)
