"""Joining two sets of changes that were made to one record, when what it first held is at hand."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeVar

from keeper.core.record import Record

H = TypeVar("H", bound=Hashable)


def interleaved(leading: Sequence[H], other: Iterable[H]) -> list[H]:
    """Return `leading`, with each key that only `other` has placed after its neighbour there."""
    known = set(leading)
    first: list[H] = []
    followers: dict[H, list[H]] = {}
    place = first
    for key in other:
        if key in known:
            place = followers.setdefault(key, [])
        else:
            place.append(key)
    return first + [each for key in leading for each in (key, *followers.get(key, ()))]


def _by_key(items: tuple[Any, ...]) -> dict[tuple[str, int], Any]:
    """Key each item by its id. One that has no id is the same item only while it is unchanged."""
    counts: Counter[str] = Counter()
    keyed = {}
    for item in items:
        key = getattr(item, "id", "") or repr(item)
        counts[key] += 1
        keyed[key, counts[key]] = item
    return keyed


def _merged_tables(
    base: dict[H, Any], mine: dict[H, Any], theirs: dict[H, Any], order: Iterable[H]
) -> dict[H, Any]:
    """Return three tables merged key by key in that order, less the entries that were removed."""
    table = {key: merged(base.get(key), mine.get(key), theirs.get(key)) for key in order}
    return {key: value for key, value in table.items() if value is not None}


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Return `base` with both sides' changes. Where both changed one thing, theirs stands.

    It raises `ValidationError` if the result is no valid record.
    """
    if mine in (base, theirs):
        return theirs
    if theirs == base:
        return mine
    sides = (base, mine, theirs)
    if isinstance(theirs, Record) and type(base) is type(mine) is type(theirs):
        fields = {name: merged(*(getattr(each, name) for each in sides)) for name, _ in theirs}
        return theirs.but(**fields)
    if all(isinstance(each, dict) for each in sides):
        return _merged_tables(base, mine, theirs, theirs | mine)
    if all(isinstance(each, tuple) for each in sides):
        old, own, new = map(_by_key, sides)
        return tuple(_merged_tables(old, own, new, interleaved(list(new), own)).values())
    return theirs
