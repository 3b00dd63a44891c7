"""Refuses an edit that would make a file too big to save, without encoding the file each time."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from pydantic_core import to_json

from keeper.core.errors import KeeperError
from keeper.core.record import Record
from keeper.kinds import SavedFile
from keeper.storage import file_format

# More than a key and its indentation take, on the line of any value in a file.
_BYTES_A_LINE = 64


def _added(old: Any, new: Any) -> Iterator[Any]:
    """Yield the parts of `new` that `old` doesn't have. Edits share the rest, so this is quick."""
    if isinstance(new, Record) and type(old) is type(new):
        for name, value in vars(new).items():
            before = getattr(old, name)
            # A changed board has a new tuple of the same thousands of walls.
            if value is not before and not (isinstance(value, tuple) and value == before):
                yield from _added(before, value)
    elif isinstance(new, tuple) and isinstance(old, tuple):
        was, now = set(map(id, old)), set(map(id, new))
        # A repeat of something that was there already still takes room.
        fresh = [each for each in new if id(each) not in was] if len(now) == len(new) else new
        for before, value in zip_longest([e for e in old if id(e) not in now], fresh):
            yield from _added(before, value)
    elif new and new != old:
        yield new


class SizeLimit:
    """Adds up what edits may have added, and measures the file only when that could be too much."""

    def __init__(self, value: SavedFile) -> None:
        self._checked = value
        self._bytes_left = self._values_left = 0

    def check(self, value: SavedFile) -> None:
        """Raise if this edited record would be too big to save."""
        if added := list(_added(self._checked, value)):
            data = to_json(added)
            values = file_format.values_in(data) + len(added)
            self._values_left -= values
            self._bytes_left -= len(data) + 2 * _BYTES_A_LINE * values
            if min(self._values_left, self._bytes_left) < 0:
                self._measure(value)
        self._checked = value

    def _measure(self, value: SavedFile) -> None:
        """Encode a record to learn how much room is left, or raise if it is too big."""
        try:
            data = file_format.encode(value)
        except KeeperError as error:
            raise KeeperError(f"The file would be too big to save. {error}") from None
        self._bytes_left = file_format.MOST_BYTES - len(data)
        self._values_left = file_format.MOST_VALUES - file_format.values_in(data)
