"""The immutable record that every saved value is made of, and the shared field types."""

from functools import cache
from typing import Annotated, Any, Self, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

T = TypeVar("T")


class Record(BaseModel):
    """An immutable value that is valid however it was made."""

    # Deferred, so that starting up pays only for the kinds of file that it opens.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def but(self, **changes: object) -> Self:
        """Return a copy with those fields changed. Raise ValidationError if it isn't valid."""
        return self.model_validate(self.__dict__ | changes)

    def compact(self) -> Self:
        """Return an equal record in about half the memory, for one that is kept by the thousand."""
        # Otherwise each has a set of its own, of which fields it was given.
        kind = type(self)
        return cast(Self, kind.model_construct(_field_names(kind), **self.__dict__))


@cache
def _field_names(kind: type[Record]) -> set[str]:
    return set(kind.model_fields)


class CommonRecord(Record):
    """For a part of several kinds of file. Its schema is built once, and not again inside each."""

    model_config = ConfigDict(defer_build=False)


LONGEST_NAME = 80
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)
]
Day = Annotated[str, StringConstraints(pattern=r"^[0-9]{4}-[01][0-9]-[0-3][0-9]$")]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME)]
LONGEST_REMARK = 2_000
Remark = Annotated[str, StringConstraints(max_length=LONGEST_REMARK)]
Notes = Annotated[str, StringConstraints(max_length=200_000)]
# Base64 of a JPEG or PNG. It is never decoded here: a bad picture must not cost the character.
Portrait = Annotated[str, StringConstraints(max_length=2_000_000)]


def name_ending_in(name: str, ending: str) -> str:
    """Return a name with an ending such as " (copy)", cut short if both wouldn't fit."""
    return name[: LONGEST_NAME - len(ending)] + ending


def stem_for_numbering(name: str) -> str:
    """Return as much of a name as leaves room for a space and a number of four digits."""
    return name[: LONGEST_NAME - len(" 9999")].rstrip()


def at_most(count: int) -> Any:
    """Return a field constraint that limits a list's length.

    Validation stops at the list's first fault, so a huge bad file is refused as fast as any.
    """
    return Field(max_length=count, fail_fast=True)


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return the items with the one at that index replaced."""
    return (*items[:index], item, *items[index + 1 :])


def without_item(items: tuple[T, ...], index: int) -> tuple[T, ...]:
    return items[:index] + items[index + 1 :]


def sharing_parts(old: Any, new: T) -> T:
    """Return `new`, reusing `old`'s objects where they are equal, to save memory."""
    if old == new:
        return cast(T, old)
    if isinstance(new, Record) and type(old) is type(new):
        parts = {name: sharing_parts(getattr(old, name), each) for name, each in new}
        return cast(T, new.but(**parts))
    if isinstance(new, tuple) and isinstance(old, tuple):
        return cast(T, (*map(sharing_parts, old, new), *new[len(old) :]))
    return new


def moved_item(items: tuple[T, ...], index: int, to: int) -> tuple[T, ...]:
    """Return the items with the one at `index` moved to the index `to`."""
    rest = without_item(items, index)
    return (*rest[:to], items[index], *rest[to:])
