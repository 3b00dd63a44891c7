"""The parts that a seat and the saved sheet share. `resources/phone/look.css` styles them."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from keeper.core.appearance import Badge
from keeper.sharing.phone.markup import Child, icon, tag

_COLOUR = re.compile("#[0-9a-fA-F]{6}")


def colour_style(colour: str) -> str | None:
    """Return the style that gives an element someone's colour, or None if that isn't a colour."""
    return f"--hero:{colour}" if _COLOUR.fullmatch(colour) else None


def face(badge: Badge, portrait_address: str = "") -> Element:
    """Return someone's framed portrait, or without one their emblem on their colour."""
    inside = icon(badge.emblem)
    if portrait_address:
        across, down, zoom = badge.framing
        place = f"{across}% {down}%"
        framing = f"object-position:{place};transform-origin:{place};transform:scale({zoom / 100})"
        inside = tag("img", src=portrait_address, alt="", style=framing)
    return tag("span.face", inside, style=colour_style(badge.colour))


def hero_header(
    name: str, about: Child, badge: Badge, portrait_address: str = "", *more: Child
) -> Element:
    """Return a page's header, in the hero's colour. Whatever is in `more` goes at its right."""
    words = tag("div.words", tag("h1", name), tag("p", about))
    style = colour_style(badge.colour)
    return tag("header", face(badge, portrait_address), words, *more, style=style)


def words(name: Child, *about: Child) -> Element:
    """Return a name in bold over smaller lines, leaving out any that are empty."""
    lines = (tag("small", each) for each in about if each is not None and each != "")
    return tag("span.words", tag("b", name), *lines)


def figure(value: Child, label: Child) -> Element:
    """Return a large number over its label, such as "+10" over "to hit"."""
    return tag("span.figure", tag("b", value), tag("small", label))


def attack_row(
    icon_name: str, name: str, about: Child, figures: Iterable[Element], **attributes: object
) -> Element:
    """Return the button that shows an attack with its `figure`s."""
    picture = tag("span.icon", icon(icon_name))
    return tag(
        "button.row", picture, words(name, about), tag("span.figures", *figures), **attributes
    )


def tile(name: str, value: Child, **attributes: object) -> Element:
    """Return a button that shows a trait's name over its value."""
    return tag("button.tile", tag("small", name), tag("b", value), **attributes)


def switch(name: str, on: bool, **attributes: object) -> Element:
    """Return a switch. `name` is what a screen reader calls it."""
    checked = str(on).lower()
    return tag("button.switch", role="switch", aria_checked=checked, aria_label=name, **attributes)


def rolled(die: Child, total: Child, headline: Child, *lines: Child) -> Element:
    """Return a result: the die and the total, if there are any, beside what they mean."""
    said = tag("div.words", tag("b.headline", headline), *lines)
    shape = None if die is None else tag("b.die", die)
    return tag("div.rolled", shape, None if total is None else tag("b.total", total), said)


def tabs(named: Iterable[tuple[str, str, str]]) -> Element:
    """Return the bar of tabs, given each one's id, name and icon. The first is selected."""
    buttons = (
        tag(
            "button",
            icon(icon_name),
            name,
            role="tab",
            id=f"{key}-tab",
            aria_controls=key,
            aria_selected=str(at == 0).lower(),
        )
        for at, (key, name, icon_name) in enumerate(named)
    )
    return tag("nav", *buttons, role="tablist", aria_label="Pages")
