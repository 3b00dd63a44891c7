"""What both games' phone sheets share: the head, the tabs, the result and the carried file."""

import base64
import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from keeper.brightline.model.hero import Hero
from keeper.burnbryte.character import Character
from keeper.core.bundled import bundled
from keeper.core.icons import ICON_CREDIT
from keeper.core.portraits import picture_in
from keeper.core.words import number, signed
from keeper.sharing.phone import WHERE_IT_PLAYS
from keeper.sharing.phone.lookups import Lookups
from keeper.sharing.phone.markup import Child, tag
from keeper.sharing.phone.parts import hero_header, rolled, tabs

# The id of the element that holds the character's own file.
CARRIED = "keeper-file"
# How much of the file's digest names its counts in the browser's storage.
_STORAGE_KEY_LENGTH = 24
_FONTS = (
    ("Body", 400, "Barlow-Regular"),
    ("Body", 600, "Barlow-SemiBold"),
    ("Display", 700, "BarlowCondensed-Bold"),
)
_SCARCE = ("shine", "nova")
_LOADS_NOTHING = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'"
)


class Tab(NamedTuple):
    """One page of a sheet."""

    key: str
    name: str
    icon: str
    cards: Sequence[Child]


def action(label: str, tap: str, style: str = "plain", **attributes: object) -> Element:
    """Return a button that is there only with the script, whose `TAPS` say what `tap` does."""
    return tag(f"button.{style}.needs-script", label, data_tap=tap, **attributes)


def shown_if(tables: Lookups, meaning: str, element: Element) -> Element:
    """Return the element, marked to be shown only while that meaning or fact holds."""
    element.set("data-if", meaning)
    if not tables.passes(meaning):
        element.set("hidden", "")
    return element


def looked_up(tables: Lookups, key: str, name: str = "span") -> Element:
    """Return an element whose text is always the one that applies under `key`."""
    return tag(name, tables.text(key), data_text=key)


def kept_number(key: str, value: int, *, sign: bool = False) -> Element:
    """Return a number that the script keeps true. With `sign`, 3 is shown as "+3"."""
    text = signed(value) if sign else number(value)
    return tag("span", text, data_number=key, data_signed=sign or None)


def counter(tables: Lookups, fact: str, name: str, *, labelled: bool = True) -> Element:
    """Return a fact's count between buttons that lower and raise it."""

    def step_button(by: int, sign: str, word: str) -> Element:
        # Quick taps all count, except where a slip would cost what is scarce.
        repeats = None if fact in _SCARCE else True
        data = {"data_tap": "count", "data_count": fact, "data_by": by, "data_repeats": repeats}
        return tag("button.step", sign, aria_label=f"{word} {name}", **data)

    count = tag("b", str(tables.start.get(fact, 0)), data_counted=fact)
    middle = tag("span", tag("small", name) if labelled else None, count)
    return tag("div.counter", step_button(-1, "−", "Less"), middle, step_button(1, "+", "More"))


def result_panel(*more: Child) -> Element:
    """Return the hidden panel in which the script shows each result, above a game's own parts."""
    told = tag(
        "div",
        rolled("", "", "", tag("small", id="title")),
        tag("div", id="news"),
        tag("small", id="working"),
        role="status",
    )
    after = tag(
        "div.after",
        tag("code", id="chat"),
        action("Undo", "undo", "chip", id="undo-this"),
        action("Close", "close", "chip", id="close"),
    )
    return tag("aside", told, *more, after, id="result", hidden="")


def _header(who: Hero | Character, about: str) -> Element:
    """Return the page's header, with the portrait inside the file, and Undo."""
    address = ""
    if picture := picture_in(who.portrait):
        address = f"data:image/{picture.format};base64,{base64.b64encode(picture.data).decode()}"
    undo = tag("button.needs-script", "Undo", id="undo", data_tap="undo")
    return hero_header(who.name, about, who.badge, address, undo)


def body_of(who: Hero | Character, about: str, pages: Sequence[Tab]) -> list[Element]:
    """Return the header, the tabs' pages and their bar. With no script, each follows the last."""
    panels = (
        tag("div", *each.cards, id=each.key, role="tabpanel", aria_labelledby=f"{each.key}-tab")
        for each in pages
    )
    kept = f"What you tap stays on this phone. Keeper opens this file as {who.name} was when saved."
    main = tag(
        "main",
        tag("p.notice.without-script", f"This is only to read here. {WHERE_IT_PLAYS}"),
        tag("p.notice", "This browser won't remember your changes.", id="forgets", hidden=""),
        *panels,
        tag(
            "footer",
            action("Start again", "reset", "chip", id="reset"),
            tag("p.needs-script", WHERE_IT_PLAYS),
            tag("p", f"{kept} {ICON_CREDIT}"),
        ),
    )
    # Until the script runs, what could be tapped is only something to read.
    for button in main.iter("button"):
        button.set("disabled", "")
    return [_header(who, about), main, tabs(each[:3] for each in pages)]


def _json(name: str, text: str) -> Element:
    """Return a script element with the id `name` that holds JSON text as data."""
    # A script's content is never escaped, so nothing in it may look like a tag.
    return tag("script", text.replace("<", "\\u003c"), type="application/json", id=name)


def _bundled_text(*names: str) -> str:
    """Return those files of the phone's resources, one after another."""
    return "".join(bundled(f"phone/{each}").read_text(encoding="utf-8") for each in names)


def _font_face(family: str, weight: int, name: str) -> str:
    """Return the CSS that embeds a bundled font."""
    font = base64.b64encode(bundled(f"fonts/{name}.ttf").read_bytes()).decode()
    source = f"url(data:font/ttf;base64,{font})"
    return f"@font-face{{font-family:{family};font-weight:{weight};src:{source}}}"


def _style(colour: str) -> str:
    """Return the page's CSS, with the hero's colour and the embedded fonts."""
    own = f":root{{--hero:{colour}}}" + "".join(_font_face(*each) for each in _FONTS)
    return _bundled_text("look.css", "sheet.css") + own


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
    key = f"keeper-facts-{sha256(file).hexdigest()[:_STORAGE_KEY_LENGTH]}"
    data = [
        _json("tables", json.dumps({**tables, "key": key}, separators=(",", ":"))),
        _json(CARRIED, file.decode()),
        tag("script", _bundled_text("lookups.js", "saved.js", script)),
    ]
    html = tag("html", _head(who.name, who.badge.colour), tag("body", *body, *data), lang="en")
    return f"<!doctype html>\n{tostring(html, 'unicode', method='html')}\n"
