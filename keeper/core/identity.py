"""Whether two files are of one character."""

import hashlib
from typing import Protocol

_IMPLIED = "named-"
_DIGEST_LENGTH = 16


class HasId(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


class Identified(HasId, Protocol):
    @property
    def kind(self) -> str: ...


def _implied_id(name: str) -> str:
    """Return the id of a character who has a name but no id of their own."""
    # A digest, because it outlives the name, which may be a secret by then.
    digest = hashlib.sha256(name.casefold().encode(errors="replace")).hexdigest()
    return _IMPLIED + digest[:_DIGEST_LENGTH]


def identity_of(each: HasId) -> str:
    """Return a record's id, or the id that its name implies if it has none."""
    return each.id or _implied_id(each.name)


def has_own_id(each: Identified) -> bool:
    """Return whether a record has an id that didn't come from its name."""
    return not identity_of(each).startswith(_IMPLIED)


def same_character(one: Identified, other: Identified) -> bool:
    """Return whether two records are one character: by id, or by name if either has none.

    Records of different kinds never are.
    """
    namesakes = not (one.id and other.id) and one.name.casefold() == other.name.casefold()
    return one.kind == other.kind and (namesakes or identity_of(one) == identity_of(other))


def id_after_edit(before: Identified, after: Identified) -> str:
    """Return the id for an edited record: its own, if it has one.

    If it has none, a renamed record gets the identity that it had `before`, and any other gets "".
    """
    renamed = before.name.casefold() != after.name.casefold()
    return after.id or (identity_of(before) if renamed else "")
