"""Failures that a user can be told about in a sentence."""

import difflib
from collections.abc import Iterable


class KeeperError(Exception):
    """Its text is fit to show as it is."""


class FieldError(ValueError):
    """Raised by a validator that knows the place better than pydantic does."""

    def __init__(self, place: tuple[str | int, ...], cause: str) -> None:
        super().__init__(cause)
        self.place = place


def unknown(what: str, given: str, known: Iterable[str]) -> str:
    """Say that a name is unknown, and give the nearest one that isn't."""
    given = given[:80].encode(errors="replace").decode()
    nearest = difflib.get_close_matches(given, list(known), n=1, cutoff=0)
    hint = f" The nearest is “{nearest[0]}”." if nearest else ""
    return f"Keeper knows no {what} called “{given}”.{hint}"
