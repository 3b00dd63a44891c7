"""Field types that accept a name however it is typed, and keep its id."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import TypeVar

from pydantic import AfterValidator, BeforeValidator

from keeper.core.errors import FieldError, unknown
from keeper.core.words import british, id_of

T = TypeVar("T")
Known = Callable[[], Collection[str]]

# Longer than any id, so that huge text is never worked on.
_LONGEST = 200


@lru_cache(maxsize=1024)
def _as_id(typed: str) -> str:
    """Return a typed name as an id, in British spelling."""
    return british(id_of(typed))


# For a Literal, so that "New Session" is as good as "new-session".
AS_ID = BeforeValidator(lambda given: _as_id(given[:_LONGEST]) if isinstance(given, str) else given)


def one_of(what: str, known: Known) -> AfterValidator:
    """Return a validator that turns a typed name into one of the known ids, or refuses it.

    `what` is the noun for the refusal, such as "skill", and `known` returns the ids.
    """

    def check(given: str) -> str:
        """Return the known id that a typed name stands for, or raise ValueError."""
        ids = known()
        if given in ids or (given := _as_id(given[:_LONGEST])) in ids:
            return given
        raise ValueError(unknown(what, given, ids))

    return AfterValidator(check)


def keyed_by(what: str, known: Known, *, zeros: bool = True) -> AfterValidator:
    """Return a validator that turns a table's keys into known ids, or refuses them.

    The keys go in the rulebook's order, so that equal tables save alike. Without `zeros`, entries
    that are zero or empty are dropped.
    """

    def check(given: Mapping[str, T]) -> dict[str, T]:
        """Return the table keyed by ids. Raise FieldError for an unknown or repeated key."""
        ids = known()
        table = {}
        for name, value in given.items():
            key = name if name in ids else _as_id(name[:_LONGEST])
            if key not in ids:
                raise FieldError((name,), unknown(what, key, ids))
            if key in table:
                raise FieldError((name,), f"“{key}” is given twice.")
            table[key] = value
        if not table:
            return {}
        return {key: table[key] for key in ids if key in table and (zeros or table[key])}

    return AfterValidator(check)
