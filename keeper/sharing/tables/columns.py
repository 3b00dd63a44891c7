"""What each heading of a table stands for."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from keeper.brightline.model.traits import DEFENCES, rulebook
from keeper.core.errors import KeeperError
from keeper.core.words import british, listed
from keeper.sharing.tables.cells import plain

REQUIRED = ("name", *DEFENCES, "initiative")
# Only Keeper's own tables have this one.
ID = "keeper id"
CONTINUED = "(continued)"
_TOO_LONG_FOR_A_HEADING = 40
_OPTIONAL = (
    *("kind", "scale", "faction", "tags", "protection", "cannot be", "immune to", "insubstantial"),
    *("skills", "notes", "private notes", "colour", "emblem", ID),
)
_SYNONYMS = {
    **dict.fromkeys(("villain", "villainname", "character", "charactername"), "name"),
    **dict.fromkeys(("type", "role"), "kind"),
    **dict.fromkeys(("immune", "immunities"), "immune to"),
    **dict.fromkeys(("gmnotes", "gmnote", "secret", "secrets"), "private notes"),
    "vigour": "vigor",
    "init": "initiative",
    "cantbe": "cannot be",
    "tag": "tags",
    "note": "notes",
}
_ORDINALS = {
    "first": 1,
    "primary": 1,
    "main": 1,
    "second": 2,
    "secondary": 2,
    "third": 3,
    "fourth": 4,
}
_NUMBER = re.compile(rf"([0-9]{{1,4}})(?:st|nd|rd|th)?|secondary|{'|'.join(_ORDINALS)}")
# For each list and part, its headings with any number taken out. A "list" holds several at once.
_PARTS = {
    ("attacks", "name"): "(attack|atk|weapon)(name)?",
    ("attacks", "list"): "attacks|weapons",
    ("attacks", "bonus"): "(attack|atk)?(bonus|tohit|hitbonus|modifier|mod)",
    ("attacks", "rank"): "(attack|atk|damage|hit)?rank",
    ("attacks", "damage"): "(attack|atk)?(damage|dmg)",
    ("attacks", "dc"): "(attack|atk)?dc",
    ("attacks", "reach"): "(attack|atk)?reach",
    ("attacks", "range"): "(attack|atk)?range",
    (
        "attacks",
        "effect",
    ): "(attack|atk)?(effect|harm|harmtype|damagetype)|attacktype|resisted(by|with)",
    ("attacks", "source"): "(attack|atk)source",
    ("attacks", "targets"): "(attack|atk)?targets",
    ("attacks", "extras"): "(attack|atk)?extras|attack(traits|boosts)",
    ("attacks", "note"): "(attack|atk)(notes?|description)",
    ("attacks", "uses"): "(attack|atk)uses",
    ("attacks", "when"): "(attack|atk)when",
    ("attacks", "brings"): "(attack|atk)brings",
    ("actions", "name"): "(other)?action(name)?|ability|power",
    ("actions", "list"): "(other|special)?(actions|abilities|powers)|specials?",
    ("actions", "note"): "(action|ability|power)(notes?|description|text)",
    ("actions", "uses"): "(action|ability|power)uses",
    ("actions", "when"): "(action|ability|power)when",
    ("actions", "brings"): "(action|ability|power)brings",
}


class Column(NamedTuple):
    """The field of a villain that one column holds."""

    field: str
    # For attacks and actions: which of them, from 1, and which part of it.
    slot: int = 0
    part: str = ""


@cache
def _fields_by_heading() -> dict[str, str]:
    return {plain(each): each for each in (*REQUIRED, *_OPTIONAL, *rulebook().skills)} | _SYNONYMS


def is_heading(cell: str) -> bool:
    """Return whether the cell names a villain's field, other than attacks and actions."""
    return len(cell) < _TOO_LONG_FOR_A_HEADING and british(plain(cell)) in _fields_by_heading()


def header_score(cells: Sequence[str]) -> int:
    """Return how many headings Keeper knows in a row.

    A row of words that is wide enough counts as two, so that the user can say what they mean.
    So does one heading with an attack's columns beside it.
    """
    words = [each for each in map(plain, cells) if each]
    could_be = len(words) >= len(REQUIRED) and not any(map(str.isdigit, words))
    known = sum(map(is_heading, cells))
    has_attack = (
        known == 1
        and sum(len(e) < _TOO_LONG_FOR_A_HEADING and bool(column_named(e)) for e in cells) > 2
    )
    return max(known, 2 if could_be or has_attack else 0)


def meaning_of(column: Column | None) -> str:
    """Return Keeper's own unnumbered heading for a column, such as "Attack DC", or "" for None."""
    if column is None:
        return ""
    if column.part in ("", "list", CONTINUED):
        return column.field.capitalize()
    part = {"name": "", "dc": "DC"}.get(column.part, column.part)
    return f"{column.field.removesuffix('s').capitalize()} {part}".strip()


def every_meaning() -> list[str]:
    """Return the headings of all that a column can stand for."""
    fields = map(Column, (*REQUIRED, *_OPTIONAL))
    parts = (Column(field, 0, part) for field, part in _PARTS)
    return list(map(meaning_of, (*fields, *parts, *map(Column, rulebook().skills))))


def is_guess(heading: str) -> bool:
    """Return whether a heading is only a synonym, which the GM may mean in another way.

    A Type, for example, may hold Robot and not one of Keeper's kinds.
    """
    return plain(heading) in _SYNONYMS


def column_named(heading: str) -> Column | None:
    """Return the column that a heading stands for, or None if Keeper doesn't know it."""
    if heading.endswith(CONTINUED) and (first := column_named(heading.removesuffix(CONTINUED))):
        return first._replace(part=CONTINUED) if first.field.endswith("notes") else None
    if field := _fields_by_heading().get(text := british(plain(heading))):
        return Column(field)
    found = _NUMBER.search(text)
    slot = 0 if found is None else int(found[1] or _ORDINALS[found[0]])
    bare = _NUMBER.sub("", text, 1)
    for (field, part), pattern in _PARTS.items():
        if re.fullmatch(pattern, bare):
            return Column(field, slot, part)
    return None


def _numbered_in_turn(columns: list[Column | None]) -> list[Column | None]:
    """Return the columns numbered, if each of several attacks has the same ones in any order.

    Otherwise they are unchanged. Raise KeeperError if a bonus comes before the first attack's name
    and so can't be matched to an attack.
    """
    attacks = [each for each in columns if each and each.field == "attacks"]
    parts = [each.part for each in attacks]
    names = parts.count("name")
    if names < 2 or any(each.slot for each in attacks):
        return columns
    if set(Counter(parts).values()) == {names}:
        return [
            each._replace(slot=columns[: at + 1].count(each)) if each and each in attacks else each
            for at, each in enumerate(columns)
        ]
    if "bonus" in parts[: parts.index("name")] and 1 < parts.count("bonus") <= names:
        raise KeeperError(
            "A bonus comes before its attack's name, so Keeper can't tell which columns belong "
            "to which attack. Number them, such as Bonus 2, Rank 2, Attack 2."
        )
    return columns


def _in_slots(columns: list[Column | None]) -> list[Column | None]:
    """Return the columns with each unnumbered part given to the attack or action named last."""
    latest: dict[str, int] = {}
    placed: list[Column | None] = []
    for each in columns:
        if each and each.field in ("attacks", "actions"):
            if each.part in ("name", "list"):
                latest[each.field] = each.slot or latest.get(each.field, 0) + 1
            each = each._replace(slot=each.slot or latest.get(each.field, 1))
        placed.append(each)
    return placed


def _without_stray_parts(columns: list[Column | None]) -> list[Column | None]:
    """Return the columns with None for each part that has no owner, or is repeated later."""
    # Without an attack's name or bonus, a Rank or a Range is something else.
    owners = {(e.field, e.slot) for e in columns if e and e.part in ("name", "list", "bonus")}
    last_place = {each: at for at, each in enumerate(columns)}
    kept = list(columns)
    for at, each in enumerate(columns):
        if each and each.slot and ((each.field, each.slot) not in owners or last_place[each] != at):
            kept[at] = None
    return kept


def columns_of(header: Sequence[str]) -> list[Column | None]:
    """Return the column that each heading stands for, with None for one that isn't used.

    Raise KeeperError if it can't be told which attack each unnumbered bonus belongs to.
    """
    exact = {each.field for e in header if (each := column_named(e)) and not is_guess(e)}
    columns: list[Column | None] = []
    for heading in header:
        column = column_named(heading)
        # A synonym gives way to the field's own heading, and to an earlier synonym.
        if column and is_guess(heading) and (column.field in exact or column in columns):
            column = None
        columns.append(column)
    return _without_stray_parts(_in_slots(_numbered_in_turn(columns)))


def fault_in(columns: Sequence[Column | None]) -> str:
    """Return why villains can't be read from these columns, or "" if they can."""
    fields = [each.field for each in columns if each and not each.part]
    if twice := next((each for each in fields if fields.count(each) > 1), None):
        return f"Two columns are both {twice.capitalize()}."
    missing = [each.title() for each in REQUIRED if each not in fields]
    return f"It has no column for {listed(missing)}." if missing else ""
