"""Checking each request and answering it. All of this runs on the server's thread."""

import asyncio
import hmac
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, NamedTuple, cast

from aiohttp import web
from pydantic import BaseModel, StringConstraints, ValidationError

from keeper.seats import responses
from keeper.seats.connections import Connection, Connections, log_failure
from keeper.seats.limits import Limits, RateLimit
from keeper.seats.replies import ArrivedTap, Reply
from keeper.seats.streams import OpenSeat, Published, digest_of_secret

ALREADY_DONE = "Already done."
BEFORE_RESTART = "Keeper has restarted, so that wasn't done again. Check whether it counted."
TOO_OLD = "That was too long ago to do now. Check whether it counted."
WENT_WRONG = "Something went wrong on the laptop. Check whether that counted."
_STAMP_HEADER = "Keeper-Stamp"
_LONGEST_ID = 64
_LONGEST_LOOK_UP = 100
_NOTHING = Published({}, {})


class Site(NamedTuple):
    """What is the same for every seat."""

    page: str
    # Scripts, style sheets and fonts, by name.
    files: Mapping[str, bytes]
    on_tap: Callable[[ArrivedTap], object]
    on_presence: Callable[[frozenset[str]], object]
    limits: Limits
    look_up: Callable[[str, str], str] | None


class _TapId(BaseModel):
    """The one part of a tap that the server reads."""

    id: Annotated[str, StringConstraints(min_length=1, max_length=_LONGEST_ID)]


class Routes:
    """The seats of a server that is listening, and the answers to their requests."""

    def __init__(self, site: Site, host: str) -> None:
        self._site = site
        self._limits = limits = site.limits
        # A browser leaves the usual port out of its headers.
        self._host = host.removesuffix(":80")
        self.connections = Connections(self._handle, limits)
        self._seats: dict[str, OpenSeat] = {}
        self._present: frozenset[str] = frozenset()
        self._taps = RateLimit(limits.taps)
        self._seat_requests = RateLimit(limits.requests_per_seat)
        self._address_requests = RateLimit(limits.requests_per_address)
        self._wrong_requests = RateLimit(limits.wrong_requests_per_address)

    def set_seats(self, secrets: Mapping[str, str], published: Mapping[str, Published]) -> None:
        """Make these the only valid links, and end every connection that used another."""
        digests = {name: digest_of_secret(secret) for name, secret in secrets.items()}
        for seat in list(self._seats.values()):
            if digests.get(seat.name) != seat.secret_digest:
                self._withdraw(seat)
        for name in secrets.keys() - self._seats.keys():
            shown = published.get(name, _NOTHING)
            self._seats[name] = OpenSeat(name, secrets[name], shown, self._limits)
        self._report_presence()

    def publish(self, seat: str, published: Published) -> None:
        if seat in self._seats:
            self._seats[seat].show(published)

    def _withdraw(self, seat: OpenSeat) -> None:
        del self._seats[seat.name]
        for connection in self.connections.of(seat.name):
            if not connection.is_stream:
                connection.cut()
        for stream in seat.streams.values():
            stream.end("withdrawn")

    def _report_presence(self) -> None:
        present = frozenset(name for name, seat in self._seats.items() if seat.streams)
        if present != self._present:
            self._present = present
            self._site.on_presence(present)

    def _seat_with(self, secret: str) -> OpenSeat | None:
        """Return the seat that has this secret, taking as long however near a wrong one is."""
        given = digest_of_secret(secret)
        found = [e for e in self._seats.values() if hmac.compare_digest(e.secret_digest, given)]
        return found[0] if found else None

    def _is_from_own_page(self, request: web.BaseRequest) -> bool:
        """Return whether a request names this server, and no other site's page made it."""
        origins = request.headers.getall("Origin", [])
        may_lack_origin = request.method == "GET" and not origins
        is_own_origin = may_lack_origin or origins == [f"http://{self._host}"]
        return is_own_origin and request.headers.getall("Host", []) == [self._host]

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = cast(Connection, request.protocol)
        is_own = self._is_from_own_page(request)
        secret, slash, path = request.path.removeprefix("/").partition("/")
        seat = self._seat_with(secret)
        if seat is None or not is_own:
            if not self._wrong_requests.allows(connection.address):
                return await self._too_many()
            return responses.no_seat() if is_own else responses.refusal(HTTPStatus.FORBIDDEN)
        # The seat's is first, so that a noisy seat can't use up an address that others share.
        if not (
            self._seat_requests.allows(seat.name)
            and self._address_requests.allows(connection.address)
        ):
            return await self._too_many()
        self.connections.give_to(seat.name, connection)
        if not slash:
            return responses.redirect(f"/{secret}/")
        return await self._route(request, seat, path)

    async def _too_many(self) -> web.Response:
        await asyncio.sleep(self._limits.refusal_pause)
        return responses.refusal(HTTPStatus.TOO_MANY_REQUESTS)

    async def _route(
        self, request: web.BaseRequest, seat: OpenSeat, path: str
    ) -> web.StreamResponse:
        connection = cast(Connection, request.protocol)
        match request.method, path.split("/"):
            case "GET", [""]:
                return responses.page(self._site.page)
            case "GET", ["files", name] if name in self._site.files:
                return responses.file(name, self._site.files[name])
            case "GET", ["look-up"] if self._site.look_up:
                asked = request.query.get("for", "")[:_LONGEST_LOOK_UP]
                return responses.page(self._site.look_up(seat.name, asked))
            case "GET", ["pictures", digest] if digest in seat.published.pictures:
                connection.allow(self._limits.download_time)
                return responses.picture(seat.published.pictures[digest])
            case "GET", ["stream", page] if len(page) <= _LONGEST_ID:
                return await self._stream(request, seat, page)
            case "POST", ["here", page] if page in seat.streams:
                seat.streams[page].connection.allow(self._limits.silence)
                return responses.message()
            case "POST", ["tap"]:
                return await self._read_tap(request, seat)
        return responses.refusal(HTTPStatus.NOT_FOUND)

    async def _stream(
        self, request: web.BaseRequest, seat: OpenSeat, page: str
    ) -> web.StreamResponse:
        """Keep one page up to date until it goes."""
        connection = cast(Connection, request.protocol)
        connection.allow(self._limits.silence)
        stream = seat.open_stream(page, connection)
        response = responses.stream()
        try:
            self._report_presence()
            await response.prepare(request)
            await stream.run(response, self._limits.heartbeat)
        finally:
            seat.close_stream(page, stream)
            self._report_presence()
        return response

    async def _read_tap(self, request: web.BaseRequest, seat: OpenSeat) -> web.Response:
        if request.content_length is None:
            return responses.refusal(HTTPStatus.LENGTH_REQUIRED)
        if request.content_length > self._limits.tap_bytes:
            return responses.refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if request.content_type != "application/json":
            return responses.refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
        body = await request.read()
        if self._seats.get(seat.name) is not seat:
            return responses.no_seat()
        try:
            tap_id = _TapId.model_validate_json(body).id
        except ValidationError:
            return responses.refusal(HTTPStatus.BAD_REQUEST)
        stamp = request.headers.get(_STAMP_HEADER, "")[:_LONGEST_ID]
        outcome, text = await self._outcome_of(seat, tap_id, stamp, body)
        return responses.message(outcome=outcome, text=text, stamp=seat.taps.stamp)

    async def _outcome_of(
        self, seat: OpenSeat, tap_id: str, stamp: str, body: bytes
    ) -> tuple[str, str]:
        """Have a tap done unless it has been, and return its outcome and a sentence.

        After "busy" it hasn't been done, and after "waiting" it may yet be: the phone asks again.
        """
        if not seat.taps.gave(stamp):
            return "unknown", BEFORE_RESTART
        reply = seat.taps.reply_to(tap_id)
        is_repeat = reply is not None
        if reply is None:
            if not seat.taps.goes_back_to(stamp):
                return "unknown", TOO_OLD
            has_room = seat.taps.waiting < self._limits.waiting_taps_per_seat
            if not (has_room and self._taps.allows(seat.name)):
                return "busy", ""
            reply = seat.taps.add(tap_id)
            self._pass_on(seat.name, body, reply)
        await asyncio.wait([reply], timeout=self._limits.reply_time)
        if not reply.done():
            return "waiting", ""
        done, text = reply.result()
        if not done:
            return "refused", text
        return ("already", ALREADY_DONE) if is_repeat else ("done", text)

    def _pass_on(self, seat: str, body: bytes, reply: asyncio.Future[Reply]) -> None:
        """Give a tap to the window, whose answer goes in `reply`."""

        def keep(given: Reply) -> None:
            if not reply.done():
                reply.set_result(given)

        def answer(given: Reply) -> None:
            # The loop has closed if the server has stopped, and then there is nobody to tell.
            with suppress(RuntimeError):
                reply.get_loop().call_soon_threadsafe(keep, given)

        try:
            self._site.on_tap(ArrivedTap(seat, body, answer))
        except Exception as error:
            log_failure(error)
            keep(Reply(False, WENT_WRONG))
