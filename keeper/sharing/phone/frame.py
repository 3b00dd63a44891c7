"""What both games' phone sheets share: the head, the header, counters and the carried file."""

import base64
import json
from collections.abc import Mapping
from hashlib import sha256
from xml.etree.ElementTree import Element, tostring

from keeper.brightline.model.hero import Hero
from keeper.burnbryte.character import Character
from keeper.core.bundled import bundled
from keeper.core.icons import ICON_CREDIT
from keeper.core.portraits import picture_in
from keeper.sharing.phone.markup import Child, icon, tag

# The id of the element that holds the character's own file.
CARRIED = "keeper-file"
# How much of the file's digest names its counts in the browser's storage.
_STORAGE_KEY_LENGTH = 24
_LOADS_NOTHING = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'"
)


def header(who: Hero | Character, about: str) -> Element:
    """Return the page's header, with the framed portrait or the emblem, the name and `about`."""
    face = icon(who.badge.emblem)
    if picture := picture_in(who.portrait):
        across, down, zoom = who.badge.framing
        place = f"{across}% {down}%"
        face = tag(
            "img",
            src=f"data:image/{picture.format};base64,{base64.b64encode(picture.data).decode()}",
            alt="",
            style=f"object-position:{place};transform-origin:{place};transform:scale({zoom / 100})",
        )
    return tag("header", tag("div.face", face), tag("div", tag("h1", who.name), tag("p", about)))


def counter(key: str, name: str, value: int) -> Element:
    """Return a number between buttons that lower and raise it.

    `key` is what the page's script calls the count, and `name` is its label.
    """

    def step_button(by: int, sign: str, word: str) -> Element:
        return tag("button.step", sign, data_count=key, data_by=by, aria_label=f"{word} {name}")

    middle = tag("span", tag("small", name), tag("b", str(value), data_counted=key))
    return tag("div.counter", step_button(-1, "−", "Less"), middle, step_button(1, "+", "More"))


def main(noun: str, *cards: Child) -> Element:
    """Return the cards between the notices and the footer. `noun` is "hero" or "character"."""
    return tag(
        "main",
        tag("noscript", tag("p.notice", "To roll and keep count, open this file in a browser.")),
        tag("p.notice", "This browser won't remember your changes.", id="forgets", hidden=""),
        *cards,
        tag(
            "footer",
            tag("button.chip", "Start again", id="reset"),
            tag("p", f"Keeper opens this file as the {noun} was when it was made. {ICON_CREDIT}"),
        ),
    )


def _json(name: str, text: str) -> Element:
    """Return a script element with the id `name` that holds JSON text as data."""
    # A script's content is never escaped, so nothing in it may look like a tag.
    return tag("script", text.replace("<", "\\u003c"), type="application/json", id=name)


def _style(colour: str) -> str:
    """Return the page's CSS, with the hero's colour and the embedded font."""
    font = bundled("fonts/BarlowCondensed-Bold.ttf").read_bytes()
    source = f"url(data:font/ttf;base64,{base64.b64encode(font).decode()})"
    own = f":root{{--hero:{colour}}}@font-face{{font-family:Display;font-weight:700;src:{source}}}"
    return own + bundled("phone/sheet.css").read_text(encoding="utf-8")


def _head(name: str, colour: str) -> Element:
    """Return the HTML head, with the title, the style and the policy that nothing is loaded."""
    children = [
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_LOADS_NOTHING),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", name),
        tag("style", _style(colour)),
    ]
    return tag("head", *children)


def whole_page(
    who: Hero | Character,
    body: list[Element],
    *,
    tables: Mapping[str, object],
    script: str,
    file: bytes,
) -> str:
    """Return the page, with the bundled `script`, the `tables` that it reads and `file` carried."""
    # The key follows the file, so that a new sheet doesn't pick up an older sheet's counts.
    key = f"keeper-{sha256(file).hexdigest()[:_STORAGE_KEY_LENGTH]}"
    data = [
        _json("tables", json.dumps({**tables, "key": key}, separators=(",", ":"))),
        _json(CARRIED, file.decode()),
        tag("script", bundled(f"phone/{script}").read_text(encoding="utf-8")),
    ]
    html = tag("html", _head(who.name, who.badge.colour), tag("body", *body, *data), lang="en")
    return f"<!doctype html>\n{tostring(html, 'unicode', method='html')}\n"
