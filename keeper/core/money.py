"""Dollars and cents, with no floats."""

import re

MOST_CENTS = 10**15

# Commas that group thousands are dropped; a comma before one or two last digits is a decimal mark.
_AMOUNT = re.compile(r"(\d{1,3}(?:,\d{3})+|\d{0,14})(?:[.,](\d{0,2}))?", re.ASCII)


def dollars(cents: int) -> str:
    """Return an amount as text, such as "$1,250.00"."""
    whole, part = divmod(abs(cents), 100)
    return f"{'−' if cents < 0 else ''}${whole:,}.{part:02}"


def cents_in(text: str) -> int | None:
    """Return a typed amount of dollars in cents, or None if it isn't an amount."""
    text = "".join(text.replace("$", "").replace("−", "-").split())
    if re.fullmatch(r"-?[0-9][0-9,]*\.[0-9]{0,2}", text):
        # Before a point, commas only group, even where typing has left them out of step.
        text = text.replace(",", "")
    found = _AMOUNT.fullmatch(text.removeprefix("-"))
    if not found or not (found[1] or found[2]):
        return None
    cents = int(found[1].replace(",", "") or 0) * 100 + int((found[2] or "").ljust(2, "0"))
    if cents > MOST_CENTS:
        return None
    return -cents if text.startswith("-") else cents
