"""What the user has said that columns mean, for headings that Keeper doesn't know or misreads."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from keeper.core.errors import KeeperError
from keeper.sharing.tables.cells import plain
from keeper.sharing.tables.columns import column_named

# One of Keeper's own headings, or "" for nothing, by a heading or by a place in one header.
Meanings = Mapping[str, str]
_MOST_REMEMBERED = 500
_DIGEST_LENGTH = 12


class Heading(NamedTuple):
    """A column's heading as it was typed, and what Keeper takes it to mean."""

    text: str
    # The first cell under it that holds anything.
    example: str
    meaning: str


class ColumnsError(KeeperError):
    """The table can't be read until the user says what its columns mean."""

    def __init__(self, cause: str, headings: Sequence[Heading]) -> None:
        super().__init__(cause)
        self.headings = headings


def _places(header: Sequence[str]) -> list[str]:
    """Return a key for each column that applies only to a table with this same header."""
    digest = sha256("|".join(map(plain, header)).encode()).hexdigest()[:_DIGEST_LENGTH]
    return [f"column {at} of {digest}" for at in range(1, len(header) + 1)]


def chosen_in(header: Sequence[str], meanings: Meanings) -> dict[int, str]:
    """Return the meanings that apply to this header, by the column's place.

    One that was chosen in another table gives way to a column that has that meaning here.
    """
    chosen = {at: meanings[key] for at, key in enumerate(_places(header)) if key in meanings}
    taken = {column_named(chosen.get(at, heading)) for at, heading in enumerate(header)}
    for at, heading in enumerate(header):
        meaning = meanings.get(plain(heading), "")
        column = column_named(meaning)
        if column and at not in chosen and (column.part or column not in taken):
            chosen[at] = meaning
            taken.add(column)
    return chosen


def with_choices(meanings: Meanings, header: Sequence[str], choices: Mapping[int, str]) -> Meanings:
    """Return the meanings with these choices added.

    A heading that Keeper knows is changed only for this header, so that other tables still read.
    `choices` gives a meaning by the column's index. Only the latest 500 meanings are kept.
    """
    places = _places(header)
    added: dict[str, str] = {}
    for at, meaning in choices.items():
        added[places[at]] = meaning
        if plain(header[at]) and not column_named(header[at]):
            added[plain(header[at])] = meaning
    older = [each for each in meanings.items() if each[0] not in added]
    return dict([*older, *added.items()][-_MOST_REMEMBERED:])
