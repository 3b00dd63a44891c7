"""Ids for the items of a list that two people may edit, such as a hero's powers or gear."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, StringConstraints
from pydantic_core import to_json

from keeper.core.record import Record

R = TypeVar("R", bound=Record)

ItemId = Annotated[str, StringConstraints(max_length=80)]
# An item's fields that change in play. They have no say in which item it is.
PLAY_FIELDS = ("active", "faded", "current")
_DERIVED = "~"
_DIGEST_LENGTH = 10


def digest_of(value: object) -> str:
    """Return ten characters that are the same, on every computer, for the same JSON value."""
    return hashlib.sha256(to_json(value)).hexdigest()[:_DIGEST_LENGTH]


def derived_id(value: object) -> str:
    """Return an id that is worked out from a JSON value, and says so."""
    return _DERIVED + digest_of(value)


def is_derived(item_id: str) -> bool:
    """Return whether an id was worked out from what its item held, and so may be shared."""
    return item_id.startswith(_DERIVED)


def content_of(item: Record) -> dict[str, Any]:
    """Return what an item holds as JSON, less its id and whatever changes in play."""
    return item.model_dump(mode="json", exclude_defaults=True, exclude={"id", *PLAY_FIELDS})


def _with_derived_ids(items: tuple[Any, ...], naming: tuple[str, ...]) -> tuple[Any, ...]:
    """Return the items, with a derived id for each whose id is missing or repeated."""

    def name_of(item: Any) -> tuple[object, ...]:
        """Return the values of an item's `naming` fields."""
        return tuple(getattr(item, field) for field in naming)

    namesakes = Counter(map(name_of, items))
    taken = {item.id for item in items}
    placed: set[str] = set()
    repeats: Counter[str] = Counter()
    settled = []
    for item in items:
        if not item.id or item.id in placed:
            is_named = naming and namesakes[name_of(item)] == 1
            stem = item_id = derived_id(name_of(item) if is_named else content_of(item))
            while item_id in taken:
                repeats[stem] += 1
                item_id = f"{stem}-{repeats[stem]}"
            taken.add(item_id)
            item = item.but(id=item_id)
        placed.add(item.id)
        settled.append(item)
    return tuple(settled)


def with_ids(*naming: str) -> AfterValidator:
    """Return a validator that gives an id to each item of a list that has none of its own.

    The id comes from the `naming` fields, or from all that the item holds if another item has the
    same name. So two computers that read one typed or older file give its items the same ids.
    """

    def validate(items: tuple[Any, ...]) -> tuple[Any, ...]:
        """Return the items, with a derived id for each whose id is missing or repeated."""
        ids = {item.id for item in items}
        if len(ids) == len(items) and "" not in ids:
            return items
        return _with_derived_ids(items, naming)

    return AfterValidator(validate)


def _newly_derived(before: Iterable[Any], after: Iterable[Any]) -> set[str]:
    """Return the derived ids that are among the items `after` and not among those `before`."""
    added = {item.id for item in after} - {item.id for item in before}
    return set(filter(is_derived, added))


def with_own_ids_for_new_items(before: R, after: R, fresh_id: Callable[[], str]) -> R:
    """Return an edited record in which each item that the edit added has an id like no other.

    Two people who each add a Blast have added two Blasts, though both would derive one id.
    """
    changes: dict[str, object] = {}
    for field, value in vars(after).items():
        old = getattr(before, field)
        if isinstance(value, tuple) and value and hasattr(value[0], "id"):
            if added := _newly_derived(old, value):
                changes[field] = [e.but(id=fresh_id()) if e.id in added else e for e in value]
        elif isinstance(value, Record) and value is not old and type(value) is type(old):
            inner = with_own_ids_for_new_items(old, value, fresh_id)
            if inner is not value:
                changes[field] = inner
    return after.but(**changes) if changes else after
