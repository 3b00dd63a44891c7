"""What differs between two records, in words."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple, TypeVar

from keeper.core.record import Record
from keeper.core.words import cut_short, number

T = TypeVar("T")

# Too long to quote, or not ours to quote.
_UNQUOTED = ("private_notes", "portrait", "log")
# What Keeper keeps for itself, and no reader would call a difference.
_BOOKKEEPING = ("id", "lineage", "handed_over", "last_gift")
_PROSE = ("notes", "description")
_LONGEST_QUOTE = 60


class Comparison(NamedTuple):
    """The differences between two versions of a file, as lines of text in three groups."""

    build: tuple[str, ...] = ()
    play: tuple[str, ...] = ()
    other: tuple[str, ...] = ()

    @property
    def sections(self) -> list[tuple[str, tuple[str, ...]]]:
        """The title and lines of each group that has any."""
        every = (("Build", self.build), ("In play", self.play), ("Other", self.other))
        return [(title, lines) for title, lines in every if lines]

    @property
    def text(self) -> str:
        """Each group's title with its lines indented below it, or "" if nothing differs."""
        return "\n\n".join("\n  ".join((title, *lines)) for title, lines in self.sections)

    @property
    def lines(self) -> list[str]:
        """The lines of all three groups in order, without titles."""
        return [*self.build, *self.play, *self.other]


def moved(label: str, before: int, after: int) -> Iterator[str]:
    """Yield a line such as "Shine 1 → 2" if a number changed, and otherwise nothing."""
    if before != after:
        yield f"{label} {number(before)} → {number(after)}"


def what_became(before: object, after: object) -> str:
    """Return "changed", "added" or "removed", for two values that differ."""
    if before and after:
        return "changed"
    return "added" if after else "removed"


def paired(
    old: Sequence[T], new: Sequence[T], *keys: Callable[[T], Hashable]
) -> list[tuple[T | None, T | None]]:
    """Return (old, new) pairs of items, matched by each key in turn.

    An item that was added or removed is paired with None. The pairs follow the order of `new`, and
    removed items come last.
    """
    spare = dict(enumerate(old))
    found: dict[int, T] = {}
    for key in keys:
        waiting: dict[Hashable, list[int]] = {}
        for at, item in spare.items():
            waiting.setdefault(key(item), []).append(at)
        for at, item in enumerate(new):
            if at not in found and waiting.get(key(item)):
                found[at] = spare.pop(waiting[key(item)].pop(0))
    return [
        *((found.get(at), item) for at, item in enumerate(new)),
        *((e, None) for e in spare.values()),
    ]


def _value_text(value: Any) -> str:
    """Return a value as a comparison writes it. Text is quoted and cut short."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return number(value)
    if isinstance(value, tuple):
        return ", ".join(map(_value_text, value)) or "none"
    if isinstance(value, Record):
        return ", ".join(
            f"{_label(field).lower()} {_value_text(each)}"
            for field, each in value
            if field not in _BOOKKEEPING and each not in (None, "", (), 0)
        )
    text = " ".join(str(value or "").split())
    return f"“{cut_short(text, _LONGEST_QUOTE)}”" if text else "none"


def _label(field: str) -> str:
    """Return a field's name or an id as words, such as "Private notes"."""
    return field.replace("_", " ").replace("-", " ").capitalize()


def _record_title(record: object) -> str:
    """Return what to call a record: its name, or else its first field, or else all of it."""
    first = next(iter(vars(record).values()))
    return _value_text(getattr(record, "name", None) or first or record)


def shared_length(one: Iterable[str], other: Iterable[str]) -> int:
    """Return how many words or letters two sequences have in common at their start."""
    return len(list(takewhile(bool, map(eq, one, other))))


def prose_change(label: str, before: str, after: str) -> str:
    """Describe a change to a long text, quoting only the words that differ."""
    was, now = before.split(), after.split()
    start = shared_length(was, now)
    was, now = was[start:], now[start:]
    end = shared_length(reversed(was), reversed(now))
    was, now = was[: len(was) - end], now[: len(now) - end]
    old, new = _value_text(" ".join(was)), _value_text(" ".join(now))
    if was and now:
        return f"{label}: {old} → {new}"
    if now:
        return f"{label}: added {new}"
    if was:
        return f"{label}: removed {old}"
    return f"{label} changed"


def _list_changes(label: str, before: Sequence[Record], after: Sequence[Record]) -> Iterator[str]:
    """Yield a line for each record that was added to a list, removed from it or changed."""
    pairs = paired(
        before, after, lambda each: getattr(each, "id", None) or _record_title(each), _record_title
    )
    if all(old == new for old, new in pairs):
        yield f"{label}: in another order"
    for old, new in pairs:
        if old is None:
            yield f"{label}: added {_record_title(new)}"
        elif new is None:
            yield f"{label}: removed {_record_title(old)}"
        else:
            yield from _changes(f"{label}: {_record_title(new)}", old, new)


def _changes(label: str, before: Any, after: Any) -> Iterator[str]:
    """Yield a line for each difference between two values, at any depth."""
    if before == after:
        return
    if isinstance(before, Record) and type(before) is type(after):
        yield from (f"{label}: {line}" for line in field_changes(before, after))
    elif isinstance(before, dict):
        for key in before | after:
            yield from _changes(f"{label}: {_label(key)}", before.get(key), after.get(key))
    elif isinstance(before, tuple) and isinstance((*before, *after)[0], Record):
        yield from _list_changes(label, before, after)
    else:
        yield f"{label} {_value_text(before)} → {_value_text(after)}"


def field_changes(old: Record, new: Record, skip: Collection[str] = ()) -> Iterator[str]:
    """Yield a line for each difference between two records, except in the `skip` fields.

    A line is such as "Scale 10 → 12". Ids and other bookkeeping are left out. Private notes,
    portraits and logs are only said to be added, changed or removed.
    """
    for field, before in old:
        after = getattr(new, field)
        if field in skip or field in _BOOKKEEPING or before == after:
            continue
        if field in _UNQUOTED:
            yield f"{_label(field)} {what_became(before, after)}"
        elif field in _PROSE:
            yield prose_change(_label(field), before, after)
        else:
            yield from _changes(_label(field), before, after)


def changes_to(old: Record, new: Record, *fields: str) -> Iterator[str]:
    """Yield a line for each difference between two records in just those fields."""
    return field_changes(old, new, set(type(old).model_fields) - set(fields))
