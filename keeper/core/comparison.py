"""What differs between two records, in words."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple, TypeVar

from keeper.core.record import Record
from keeper.core.words import number

T = TypeVar("T")

# Too long to quote, or not ours to quote.
_UNQUOTED = ("private_notes", "portrait", "log")
# What Keeper keeps for itself, and no reader would call a difference.
_BOOKKEEPING = ("id", "lineage", "handed_over", "last_gift")
_PROSE = ("notes", "description")


class Comparison(NamedTuple):
    build: tuple[str, ...] = ()
    play: tuple[str, ...] = ()
    other: tuple[str, ...] = ()

    @property
    def sections(self) -> list[tuple[str, tuple[str, ...]]]:
        every = (("Build", self.build), ("In play", self.play), ("Other", self.other))
        return [(title, lines) for title, lines in every if lines]

    @property
    def text(self) -> str:
        return "\n\n".join("\n  ".join((title, *lines)) for title, lines in self.sections)

    @property
    def lines(self) -> list[str]:
        return [*self.build, *self.play, *self.other]


def moved(label: str, before: int, after: int) -> Iterator[str]:
    if before != after:
        yield f"{label} {number(before)} → {number(after)}"


def what_became(before: object, after: object) -> str:
    return "changed" if before and after else "added" if after else "removed"


def paired(
    old: Sequence[T], new: Sequence[T], *keys: Callable[[T], Hashable]
) -> list[tuple[T | None, T | None]]:
    """Match items by each key in turn. What is left over was removed or added."""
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


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return number(value)
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value)) or "none"
    if isinstance(value, Record):
        return ", ".join(
            f"{_label(field).lower()} {_shown(each)}"
            for field, each in value
            if field not in _BOOKKEEPING and each not in (None, "", (), 0)
        )
    text = " ".join(str(value or "").split())
    return f"“{text[:59] + '…' if len(text) > 60 else text}”" if text else "none"


def _label(field: str) -> str:
    return field.replace("_", " ").replace("-", " ").capitalize()


def _title(record: object) -> str:
    first = next(iter(vars(record).values()))
    return _shown(getattr(record, "name", None) or first or record)


def _rewritten(label: str, before: str, after: str) -> str:
    """Quotes only the stretch that differs."""
    was, now = before.split(), after.split()
    for _ in range(2):
        same = sum(1 for _ in takewhile(bool, map(eq, was, now)))
        was, now = was[same:][::-1], now[same:][::-1]
    old, new = _shown(" ".join(was)), _shown(" ".join(now))
    if was and now:
        return f"{label}: {old} → {new}"
    return (
        f"{label}: added {new}" if now else f"{label}: removed {old}" if was else f"{label} changed"
    )


def _changes(label: str, before: Any, after: Any) -> Iterator[str]:
    if before == after:
        return
    if isinstance(before, Record) and type(before) is type(after):
        yield from (f"{label}: {line}" for line in field_changes(before, after))
    elif isinstance(before, dict):
        for key in before | after:
            yield from _changes(f"{label}: {_label(key)}", before.get(key), after.get(key))
    elif isinstance(before, tuple) and isinstance((*before, *after)[0], Record):
        pairs = paired(
            before, after, lambda each: getattr(each, "id", None) or _title(each), _title
        )
        if all(old == new for old, new in pairs):
            yield f"{label}: in another order"
        for old, new in pairs:
            if old is None or new is None:
                yield f"{label}: {'added' if new else 'removed'} {_title(new or old)}"
            else:
                yield from _changes(f"{label}: {_title(new)}", old, new)
    else:
        yield f"{label} {_shown(before)} → {_shown(after)}"


def field_changes(old: Record, new: Record, skip: Collection[str] = ()) -> Iterator[str]:
    """For whatever has no words of its own."""
    for field, before in old:
        after = getattr(new, field)
        if field in skip or field in _BOOKKEEPING or before == after:
            continue
        if field in _UNQUOTED:
            yield f"{_label(field)} {what_became(before, after)}"
        elif field in _PROSE:
            yield _rewritten(_label(field), before, after)
        else:
            yield from _changes(_label(field), before, after)


def changes_to(old: Record, new: Record, *fields: str) -> Iterator[str]:
    return field_changes(old, new, set(type(old).model_fields) - set(fields))
