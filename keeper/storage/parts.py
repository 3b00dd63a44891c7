"""A character taken apart into the fields and items that two people can change separately."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import SECTIONS
from keeper.burnbryte.character import Character
from keeper.core.items import PLAY_FIELDS, digest_of

Played = Hero | Character
P = TypeVar("P", Hero, Character)
# The path to a part, such as ("cash_cents",), ("status", "dinged") or ("gear", ITEM_ID).
Key = tuple[str, ...]
# Each part as JSON. One that is at its default, or isn't there, is left out.
Parts = dict[Key, Any]

REAL_NAME = ("story", "real_name")
JOURNAL = ("story", "journal")
SHINE = ("status", "shine")
CASH = ("cash_cents",)
HOMEBREW = "homebrew"
# Each side keeps its own of these.
_OWN_FIELDS = ("kind", "id", "private_notes", "others", "lineage")
# The fields whose own fields or entries are parts.
_OPENED = {"status", "story", "nova", "abilities", "defence_ranks", "skill_ranks"}
_OPENED |= {"skills", "skill_names"}
LISTS: tuple[Key, ...] = (
    *((name,) for name in ("powers", "edges", "twists", "advancement", "gear", "resources")),
    *((name,) for name in ("handed_over", "adjustments", "nova_abilities", "raised_dice")),
    ("plans",),
    JOURNAL,
)


def list_of(key: Key) -> Key | None:
    """Return the key of the list that a part is an item of, such as ("gear",), or else None."""
    return key[:-1] if key[:-1] in LISTS else None


def item_of(key: Key) -> Key | None:
    """Return the item that a part is a play field of, such as the power that has that switch."""
    return key[:-1] if key[:-2] in LISTS else None


def _item_parts(at: Key, items: list[Any]) -> Iterator[tuple[Key, Any]]:
    """Yield the key and value of each item of a list, and of each of its play fields.

    `at` is the list's key. This removes the ids and play fields from `items`.
    """
    counts: Counter[str] = Counter()
    for item in items:
        if isinstance(item, str):
            yield (*at, item), item
            continue
        # An Edge is known by its name, though a typed file can give one twice.
        name = item.pop("id", None) or item["edge"]
        counts[name] += 1
        key = (*at, name if counts[name] == 1 else f"{name} {counts[name]}")
        in_play = [((*key, field), item.pop(field)) for field in PLAY_FIELDS if field in item]
        yield key, item
        yield from in_play


def _homebrew_parts(packs: list[Any]) -> Iterator[tuple[Key, Any]]:
    """Yield the key and value of each entry in a hero's homebrew packs."""
    for pack in packs:
        for section in SECTIONS:
            for entry in pack.get(section, ()):
                yield (HOMEBREW, pack["id"], section, entry["id"]), entry


def _taken_apart(at: Key, tree: Mapping[str, Any]) -> Iterator[tuple[Key, Any]]:
    """Yield the key and value of every part in the JSON object that is at that key."""
    for name, value in tree.items():
        key = (*at, name)
        if key in LISTS:
            yield from _item_parts(key, value)
        elif key == (HOMEBREW,):
            yield from _homebrew_parts(value)
        elif not at and name in _OPENED:
            yield from _taken_apart(key, value)
        else:
            yield key, value


def parts_of(kept: Played) -> Parts:
    """Return every part of a character, private ones too, with each list's items in order."""
    tree = kept.model_dump(mode="json", exclude_defaults=True, exclude=set(_OWN_FIELDS))
    tree.get("story", {}).pop("real_name_private", None)
    return dict(_taken_apart((), tree))


def private_keys(kept: Played) -> set[Key]:
    """Return the keys of the parts that their owner keeps private.

    Those are a hero's private journal entries and secret real name. Other characters have none.
    """
    if not isinstance(kept, Hero):
        return set()
    keys: set[Key] = {(*JOURNAL, each.id) for each in kept.story.journal if each.private}
    if kept.story.real_name and kept.story.real_name_private:
        keys.add(REAL_NAME)
    return keys


def public_parts(kept: Played) -> Parts:
    """Return the parts of a character that their owner doesn't keep private."""
    private = private_keys(kept)
    return {key: value for key, value in parts_of(kept).items() if key not in private}


def digests_of(parts: Parts) -> dict[str, str]:
    """Return a digest of each part, by the digest of its key."""
    return {digest_of(key): digest_of(value) for key, value in parts.items()}


def put_together(own: P, parts: Parts, **fields: Any) -> P:
    """Return a character made of those parts and fields, with what `own` keeps to itself.

    Homebrew parts are passed over. Raise ValidationError if the result isn't valid.
    """
    tree: dict[str, Any] = {name: value for name, value in own if name in _OWN_FIELDS}
    for key, value in parts.items():
        if key[0] == HOMEBREW or item_of(key):
            continue
        holder = tree
        if (at := list_of(key)) is None:
            for name in key[:-1]:
                holder = holder.setdefault(name, {})
            holder[key[-1]] = value
            continue
        for name in at[:-1]:
            holder = holder.setdefault(name, {})
        holder.setdefault(at[-1], []).append(_whole_item(key, parts))
    return own.model_validate(tree | fields)


def _whole_item(key: Key, parts: Parts) -> Any:
    """Return a list's item with its id and play fields put back."""
    item = parts[key]
    if isinstance(item, str) or "edge" in item:
        return item
    in_play = {field: parts[*key, field] for field in PLAY_FIELDS if (*key, field) in parts}
    return item | in_play | {"id": key[-1]}
