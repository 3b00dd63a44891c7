"""Whether two files are of one character."""

import hashlib
from typing import Protocol

_IMPLIED = "named-"


class HasId(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


class Identified(HasId, Protocol):
    @property
    def kind(self) -> str: ...


def _implied_id(name: str) -> str:
    # A digest, because it outlives the name, which may be a secret by then.
    return _IMPLIED + hashlib.sha256(name.casefold().encode(errors="replace")).hexdigest()[:16]


def identity_of(each: HasId) -> str:
    """Its id. One that was typed without has the id that its name implies."""
    return each.id or _implied_id(each.name)


def has_own_id(each: Identified) -> bool:
    return not identity_of(each).startswith(_IMPLIED)


def same_character(one: Identified, other: Identified) -> bool:
    """By id, or by name where one was typed without."""
    namesakes = not (one.id and other.id) and one.name.casefold() == other.name.casefold()
    return one.kind == other.kind and (namesakes or identity_of(one) == identity_of(other))


def id_after_edit(before: Identified, after: Identified) -> str:
    """Renaming one who has no id must not make them somebody else."""
    renamed = before.name.casefold() != after.name.casefold()
    return after.id or (identity_of(before) if renamed else "")
