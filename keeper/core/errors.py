"""Failures that a user can be told about in a sentence."""

import difflib
from collections.abc import Iterable

from keeper.core.words import listed

# How alike two spellings must be, from 0 to 1, for one to be a slip for the other.
_NEAR = 0.7
_MOST_LISTED = 30
_MOST_EXAMPLES = 5
# How many characters of a user's own text a message repeats.
LONGEST_QUOTE = 80


class KeeperError(Exception):
    """A failure whose text is fit to show to a user as it is."""


class FieldError(ValueError):
    """Raised by a validator that knows the place better than pydantic does."""

    def __init__(self, place: tuple[str | int, ...], cause: str) -> None:
        super().__init__(cause)
        self.place = place


def unknown(what: str, given: str, known: Iterable[str]) -> str:
    """Return a message that a name is unknown, with a near spelling or else what is allowed.

    For example: "Keeper knows no skill called “stelth”. The nearest is “stealth”." Here `what` is
    "skill".
    """
    given = given[:LONGEST_QUOTE].encode(errors="replace").decode()
    names = list(known)
    if nearest := difflib.get_close_matches(given.lower(), names, n=1, cutoff=_NEAR):
        hint = f" The nearest is “{nearest[0]}”."
    elif len(names) > _MOST_LISTED:
        hint = f" It knows {len(names):,}, such as {listed(names[:_MOST_EXAMPLES])}."
    else:
        hint = f" It knows {listed(names)}." if names else ""
    return f"Keeper knows no {what} called “{given}”.{hint}"
