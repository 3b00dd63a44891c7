"""Joining two sets of changes that were made to one record."""

from typing import Any

from keeper.core.comparison import paired
from keeper.core.record import Record


def _name_of(item: Any) -> Any:
    """What stays the same in a list's item while the rest of it is edited: its first field."""
    return next(iter(vars(item).values())) if isinstance(item, Record) else item


def _mark_of(item: Any) -> Any:
    """The same for one thing that both sides have added. Two entries of one day are two."""
    return item if hasattr(item, "date") else _name_of(item)


def _matches(old: tuple[Any, ...], new: tuple[Any, ...]) -> list[tuple[Any, Any]]:
    return paired(old, new, repr, _name_of)


def _merged_lists(
    base: tuple[Any, ...], mine: tuple[Any, ...], theirs: tuple[Any, ...]
) -> tuple[Any, ...]:
    # Indexed by `id`, as records hold dicts and so have no hash.
    my_pairs = _matches(base, mine)
    my_version = {id(was): now for was, now in my_pairs if was is not None}
    items, added = [], []
    for was, now in _matches(base, theirs):
        if was is None:
            items.append(now)
            added.append(_mark_of(now))
        elif now is not None and (own := my_version[id(was)]) is not None:
            items.append(merged(was, own, now))
        elif now not in (None, was):
            items.append(now)
    return (*items, *(now for was, now in my_pairs if was is None and _mark_of(now) not in added))


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Their changes to `base`, and mine to whatever they left alone. Raises if that is invalid."""
    if mine in (base, theirs):
        return theirs
    if theirs == base:
        return mine
    if isinstance(theirs, Record) and type(base) is type(mine) is type(theirs):
        return theirs.but(
            **{
                name: merged(getattr(base, name), getattr(mine, name), each)
                for name, each in theirs
            }
        )
    if all(isinstance(each, dict) for each in (base, mine, theirs)):
        table = {k: merged(base.get(k), mine.get(k), theirs.get(k)) for k in theirs | mine}
        return {key: value for key, value in table.items() if value is not None}
    if all(isinstance(each, tuple) for each in (base, mine, theirs)):
        return _merged_lists(base, mine, theirs)
    return theirs
