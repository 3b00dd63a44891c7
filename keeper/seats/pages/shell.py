"""The page that every seat starts from, which says nothing of any hero, and the files it loads."""

from xml.etree.ElementTree import Element

from keeper.core.bundled import bundled
from keeper.core.icons import ICON_CREDIT
from keeper.seats.pages.elements import field, html, real_die, secrecy
from keeper.sharing.phone.markup import Child, icon, tag
from keeper.sharing.phone.parts import tabs

_STYLES = ("look.css", "seat.css")
_SCRIPTS = ("seat.js", "seat_form.js", "seat_board.js", "seat_rules.js")
_FONTS = ("Barlow-Regular.ttf", "Barlow-SemiBold.ttf", "BarlowCondensed-Bold.ttf")
_TABS = (
    ("now", "Now", "dice-d20"),
    ("hero", "Hero", "mask"),
    ("gear", "Gear", "toolbox"),
    ("board", "Board", "map"),
)
_NUDGES = (("left", "-1 0"), ("up", "0 -1"), ("down", "0 1"), ("right", "1 0"))


def page_files() -> dict[str, bytes]:
    """Return the style sheets, scripts and fonts that the page loads, by name."""
    paths = {name: f"phone/{name}" for name in (*_STYLES, *_SCRIPTS)}
    paths |= {name: f"fonts/{name}" for name in _FONTS}
    return {name: bundled(path).read_bytes() for name, path in paths.items()}


def _slots(*ids: str) -> list[Element]:
    """Return an empty element for each of those fragments."""
    return [tag("div", id=each) for each in ids]


def _panel(key: str, *children: Child) -> Element:
    hidden = None if key == "now" else ""
    labelled = f"{key}-tab"
    return tag("div", *children, id=key, role="tabpanel", aria_labelledby=labelled, hidden=hidden)


def _icon_button(name: str, picture: str, label: str, **attributes: object) -> Element:
    return tag(name, icon(picture), type="button", aria_label=label, **attributes)


def _now() -> Element:
    chips = tag("div.chips", id="targets", role="group", aria_label="Target")
    return _panel(
        "now",
        tag("section", tag("h2", "Target"), chips, id="target-card", hidden=""),
        *_slots("attacks", "end-turn"),
        secrecy(),
        *_slots("actions", "helpers", "table-rolls", "own-rolls"),
    )


def _map() -> Element:
    layers = (tag("g", id=each) for each in ("ground", "tokens", "pointer"))
    ghost = tag("rect", id="ghost", width=1, height=1, rx=0.2, hidden="")
    nudges = (
        _icon_button("button.chip", f"arrow-{way}", f"One square {way}", data_nudge=by)
        for way, by in _NUDGES
    )
    moving = tag(
        "div.stack",
        tag(
            "div.pair",
            tag("button.main", "Move here", type="button", id="move", data_sends=""),
            tag("button.plain", "Cancel", type="button", id="stay"),
        ),
        tag("div.chips", *nudges),
        id="moving",
        hidden="",
    )
    return tag(
        "section",
        tag("svg", *layers, ghost, id="map", role="img", aria_label="The board"),
        tag(
            "div.map-tools",
            tag("p", id="map-says", role="status"),
            _icon_button("button.chip", "minus", "Zoom out", data_zoom="out"),
            _icon_button("button.chip", "plus", "Zoom in", data_zoom="in"),
            _icon_button("button.chip", "location-crosshairs", "Find me", id="find-me"),
        ),
        moving,
        tag("div.chips", id="movers"),
        tag("details", tag("summary", "The board in words"), tag("ul", id="places")),
        id="map-card",
        hidden="",
    )


def _board() -> Element:
    order = tag("section", *_slots("order-title"), tag("ol", id="order"), id="order-card")
    return _panel("board", *_slots("on-show"), _map(), order)


def _form() -> Element:
    """Return the sheet that explains whatever was tapped, and asks for an offer's inputs."""
    close = _icon_button("button.close", "xmark", "Close", data_closes="")
    rule = tag("button.link", "Read the rule", type="button", id="form-rule")
    real = real_die(
        lambda face: tag("button.chip", str(face), type="button", data_face=face, data_sends="")
    )
    form = tag(
        "form.stack",
        tag("div.top", tag("h2.headline", id="form-title", tabindex=-1), close),
        tag("div.stack", tag("div", id="form-about"), rule, id="form-explains"),
        tag("div.chips", id="form-targets", role="group", aria_label="Targets"),
        *_slots("form-fields"),
        tag("p.bad", id="form-why-not", role="alert"),
        tag("button.main", type="submit", id="form-go", data_sends=""),
        tag("div.stack", real, secrecy(), id="form-dice"),
        *_slots("form-more"),
    )
    return tag("dialog", form, id="form", aria_labelledby="form-title")


def _rules() -> Element:
    label = "Search the rules"
    top = tag(
        "div.top",
        _icon_button("button.close", "arrow-left", "Back", id="rules-back"),
        field("search", type="search", id="rules-search", placeholder=label, aria_label=label),
        _icon_button("button.close", "xmark", "Close", data_closes=""),
    )
    page = tag("div", id="rules-page", tabindex=-1)
    return tag("dialog", tag("div.stack", top, page), id="rules", aria_label="Rules")


def _head() -> Element:
    viewport = "width=device-width, initial-scale=1, viewport-fit=cover"
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        Element("meta", name="viewport", content=viewport),
        tag("title", "Keeper"),
        tag("link", rel="icon", href="data:,"),
        *(tag("link", rel="stylesheet", href=f"files/{e}") for e in ("link.css", *_STYLES)),
        *(tag("script", src=f"files/{e}", defer="") for e in ("link.js", *_SCRIPTS)),
    )


def page_shell() -> str:
    """Return the page, with an empty element for each fragment."""
    hero = _slots("defences", "abilities", "skills", "powers", "edges", "twists", "shine", "rests")
    main = tag(
        "main",
        tag("noscript", tag("p.notice", "Turn on JavaScript in this browser to take your seat.")),
        tag("div", id="notices", role="status"),
        *_slots("card"),
        tag("div", id="turn", aria_live="polite"),
        *_slots("conditions"),
        tag("div", *_slots("just-now"), tag("div", id="latest", aria_live="polite"), id="lately"),
        _now(),
        _panel("hero", *hero, tag("footer", ICON_CREDIT)),
        _panel("gear"),
        _board(),
    )
    fields = tag("div", id="fields", hidden="")
    body = tag("body", *_slots("header"), main, tabs(_TABS), _form(), _rules(), fields)
    return "<!doctype html>\n" + html(tag("html", _head(), body, lang="en"))
