"""What every fragment of a seat's page is made with."""

import json
from collections.abc import Callable
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from keeper.sharing.phone.markup import Child, tag


def html(*elements: Element | None) -> str:
    """Return elements as HTML, one after another, leaving out any that are None."""
    return "".join(tostring(e, "unicode", method="html") for e in elements if e is not None)


_FACES = range(1, 21)

# These remember what was drawn for a part of one seat's page, and for one combatant. Each has room
# for a full table.
kept_for_seats = lru_cache(maxsize=96)
kept_for_combatants = lru_cache(maxsize=512)


def flag(is_set: object) -> str | None:
    """Return the value of an attribute that is either there or not."""
    return "" if is_set else None


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def line(name: str, text: str) -> Element | None:
    """Return an element that holds some text, or None if there is no text."""
    return tag(name, text) if text else None


def tap_button(name: str, label: Child, tap: dict[str, object], **attributes: object) -> Element:
    """Return a button that sends a tap just as it is given."""
    return tag(name, label, type="button", data_tap=as_json(tap), **attributes)


def field(name: str, **attributes: object) -> Element:
    """Return an input that its form sends under that name."""
    made = tag("input", autocomplete="off", **attributes)
    made.set("name", name)
    return made


def real_die(button_for: Callable[[int], Element]) -> Element:
    """Return a button that opens the faces of a d20, each with the button that it is given."""
    faces = map(button_for, _FACES)
    group = tag("div.faces", *faces, role="group", aria_label="What your d20 shows")
    return tag("details.real", tag("summary.plain", "I rolled a real die"), group)


def secrecy() -> Element:
    """Return the choice of Open or Secret, which the script sets to what the browser remembers."""
    choices = (
        tag("button.chip", word, type="button", data_secrecy=word.lower())
        for word in ("Open", "Secret")
    )
    return tag("div.chips.secrecy", *choices, role="group", aria_label="Who sees your roll")
