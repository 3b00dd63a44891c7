"""The server's answers, each with the headers that keep a page to itself."""

import json
from http import HTTPStatus
from pathlib import PurePosixPath

from aiohttp import web

_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; font-src 'self'; "
    # A hero's colour and a token's place are style attributes.
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-DNS-Prefetch-Control": "off",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "Keeper",
}
_HTML = "text/html; charset=utf-8"
_UNKNOWN_TYPE = "application/octet-stream"
_FILE_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".ttf": "font/ttf",
}
_PICTURE_TYPES = {b"\x89PNG": "image/png", b"\xff\xd8": "image/jpeg", b"RIFF": "image/webp"}
# It looks again by itself, since the GM may only have another campaign's seats open.
_NO_SEAT = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Ask the GM</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><meta http-equiv="refresh" content="20">
<link rel="icon" href="data:,">
<body style="font: 1.1rem/1.5 system-ui, sans-serif; max-width: 24rem; margin: 25vh auto 0;
padding: 0 1.5rem"><main><h1 style="font-size: 1.5rem">This link has no seat</h1>
<p>Ask the GM for your hero's code, and scan it.</p></main></body></html>
"""


def _response(body: bytes, content_type: str, status: int = HTTPStatus.OK) -> web.Response:
    return web.Response(body=body, status=status, headers=_HEADERS | {"Content-Type": content_type})


def page(html: str) -> web.Response:
    return _response(html.encode(), _HTML)


def file(name: str, data: bytes) -> web.Response:
    """Return a script, a style sheet or a font, by its name's ending."""
    return _response(data, _FILE_TYPES.get(PurePosixPath(name).suffix, _UNKNOWN_TYPE))


def picture(data: bytes) -> web.Response:
    """Return a PNG, JPEG or WebP picture, by how its data starts."""
    types = (kind for start, kind in _PICTURE_TYPES.items() if data.startswith(start))
    return _response(data, next(types, _UNKNOWN_TYPE))


def message(**fields: str) -> web.Response:
    """Return a JSON object with these fields."""
    return _response(json.dumps(fields).encode(), "application/json")


def stream() -> web.StreamResponse:
    """Return an answer that stays open, and is its connection's last."""
    response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
    response.force_close()
    return response


def redirect(to: str) -> web.Response:
    return web.Response(status=HTTPStatus.FOUND, headers=_HEADERS | {"Location": to})


def no_seat() -> web.Response:
    """Return the one answer to every link that is wrong or withdrawn, and hang up."""
    response = _response(_NO_SEAT.encode(), _HTML, HTTPStatus.GONE)
    response.force_close()
    return response


def refusal(status: int) -> web.Response:
    """Return an error that says only its status, and hang up."""
    response = _response(HTTPStatus(status).phrase.encode(), "text/plain", status)
    response.force_close()
    return response
