"""Whether two files are of one character."""

from typing import Protocol


class Identified(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


def same_character(one: Identified, other: Identified) -> bool:
    """By id, or by name where one was typed without."""
    if one.kind != other.kind:
        return False
    return (
        one.id == other.id if one.id and other.id else one.name.casefold() == other.name.casefold()
    )
