"""A villain's attacks and actions, from the cells of one row. Each gives only what they say."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from keeper.brightline.model.effects import AFFLICTION_DC, HARM_DC
from keeper.brightline.model.traits import DEFENCES
from keeper.core.errors import KeeperError
from keeper.sharing.tables.cells import conditions_in, whole

Fields = dict[str, Any]
_PLAIN = {
    "targets": 1,
    "flurry": False,
    "piercing": False,
    "unreliable": False,
    "also_leaves": None,
}
_LONGEST_NAME = 80


class TypedAttack(NamedTuple):
    fields: Fields
    # All that its cells said, for when it can't be an attack after all.
    words: str
    understood: bool


def _affliction(found: re.Match[str]) -> Fields:
    ladder = list(map(conditions_in, re.split("[>›→/]", found[2])))
    return {"effect": {"affliction": {"resisted_with": found[1], "ladder": ladder}}}


# In order: each takes its words out before the next one looks.
_PHRASES: dict[str, Callable[[re.Match[str]], Fields]] = {
    rf"({'|'.join(DEFENCES)}) *: *([^,;()]+)": _affliction,
    r"(?:against|vs?\.?) *(?:10 *\+ *)?(evade|guard)": lambda m: {
        "reach": "ranged" if m[1].lower() == "evade" else "close"
    },
    r"no[ -]?roll(?: to hit)?|perception": lambda _: {"reach": "no-roll"},
    r"(?:close|melee)(?: attack)?": lambda _: {"reach": "close"},
    r"ranged(?: attack)?": lambda _: {"reach": "ranged"},
    r"(?:a hit of )?(?:rank|damage|dmg) *:? *([-−]?\d+)": lambda m: {"rank": whole(m[1])},
    r"dc *:? *(\d+)": lambda m: {"dc": whole(m[1])},
    r"(?:up to )?(\d+) targets?": lambda m: {"targets": whole(m[1])},
    r"(?:also )?leaves (?:them )?([a-z]+)": lambda m: {"also_leaves": "".join(conditions_in(m[1]))},
    r"([-+−] ?\d+)(?: to hit)?": lambda m: {"bonus": whole(m[1])},
    r"(kinetic|energy|mental)(?: harm| damage)?": lambda m: {"effect": {"harm": m[1]}},
    r"flurry|piercing|unreliable": lambda m: {m[0].lower(): True},
}
_NAME_END = re.compile(r" *(?:[(:,]|(?<!\S)[-+−] ?\d| [-–—] |\b(?:rank|dc) *\d)", re.IGNORECASE)


def _add(fields: Fields, more: Fields) -> None:
    for key, value in more.items():
        if fields.setdefault(key, value) != value:
            raise KeeperError(f"An attack's {key} is given twice, and the two differ.")


def _details(text: str, fields: Fields) -> bool:
    """Adds what the text says, and gives whether that was all of it."""
    for pattern, read in _PHRASES.items():
        for found in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", text, re.IGNORECASE):
            with suppress(KeeperError):
                _add(fields, read(found))
                text = text.replace(found[0], ",", 1)
    return not re.sub(r"[\s,;:.()·/–—-]|\band\b", "", text)


def _number(cell: str) -> int | None:
    with suppress(KeeperError):
        return whole(cell)
    return None


def _from_words(text: str, fields: Fields) -> str:
    """Such as "Zap +8, rank 10" or "Zap 10 (+8, ranged)". Gives any part that isn't understood."""
    if (bonus := _number(text)) is not None:
        fields |= {"name": "Attack", "bonus": bonus}
        return ""
    end = found.start() if (found := _NAME_END.search(text)) else len(text)
    name, rest = text[:end], text[end:]
    understood = _details(rest, fields)
    if not fields.keys() & {"rank", "dc"} and (ranked := re.fullmatch(r"(.+) (\d\d?)", name)):
        name, fields["rank"] = ranked[1], int(ranked[2])
    fields["name"] = name or "Attack"
    return "" if understood else rest.strip(" ,:")


def _attack(cells: Mapping[str, str]) -> TypedAttack:
    fields: Fields = {}
    unread = []
    for part, cell in cells.items():
        if part in ("name", "list", "note") or not cell:
            continue
        if (
            part in ("bonus", "rank", "damage", "dc", "targets")
            and (n := _number(cell)) is not None
        ):
            _add(fields, {"rank" if part == "damage" else part: n})
        elif not _details(
            f"rank {cell}" if part == "damage" and cell[0].isdigit() else cell, fields
        ):
            unread.append(f"{part.title()}: {cell}")
    name = cells.get("name") or cells.get("list") or "Attack"
    if fields.keys() & {"rank", "dc"} and ("bonus" in fields or fields.get("reach") == "no-roll"):
        fields["name"] = name
    else:
        unread.append(_from_words(name, fields))
    if "note" in cells or any(unread):
        fields["note"] = "\n".join(filter(None, (cells.get("note"), *unread)))
    if (dc := fields.pop("dc", None)) is not None:
        afflicts = "affliction" in fields.get("effect", {})
        _add(fields, {"rank": dc - (AFFLICTION_DC if afflicts else HARM_DC)})
    others = (f"{k.title()}: {e}" for k, e in cells.items() if e and k not in ("name", "list"))
    words = "\n".join(filter(None, ("" if name == fields["name"] else name, *others)))
    return TypedAttack((_PLAIN if "extras" in cells else {}) | fields, words, not any(unread))


def _each(cells: Mapping[str, str]) -> list[Mapping[str, str]]:
    """A list's cell holds one on each line, or between semicolons."""
    parts = [e.strip() for e in re.split(r"\n|;(?![^(]*\))", cells.get("list", "")) if e.strip()]
    if len(parts) > 1:
        return [
            {"list": parts[0]} | {k: v for k, v in cells.items() if k != "list"},
            *({"list": e} for e in parts[1:]),
        ]
    return [cells] if any(cells.values()) else []


def attacks_in(cells: Mapping[str, str]) -> list[TypedAttack]:
    """`cells` are those of one slot, by part."""
    return list(map(_attack, _each(cells)))


def action_from(text: str) -> Fields:
    """Such as "Pounce: moves and attacks at once"."""
    found = re.fullmatch(r"([^:(\n]{1,80}?) *(?:: *(.+)|\((.+)\)| [-–—] (.+))", text, re.DOTALL)
    if found:
        return {"name": found[1], "note": found[2] or found[3] or found[4]}
    if len(text) > _LONGEST_NAME:
        return {"name": f"{text[:40].rstrip()}…", "note": text}
    return {"name": text}


def actions_in(cells: Mapping[str, str]) -> list[Fields]:
    named = ((each.get("name") or each.get("list") or "Action", each) for each in _each(cells))
    return [
        {"name": name, "note": e["note"]} if "note" in e else action_from(name) for name, e in named
    ]
