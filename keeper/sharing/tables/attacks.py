"""A villain's attacks and actions, from the cells of one row. Each gives only what they say."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import ValidationError

from keeper.brightline.model.catalog import core
from keeper.brightline.model.effects import Effect
from keeper.brightline.model.traits import DEFENCES, rulebook
from keeper.core.errors import KeeperError
from keeper.core.words import id_of
from keeper.sharing.tables.cells import conditions_in, whole

Fields = dict[str, Any]
_PLAIN = {
    "targets": 1,
    "flurry": False,
    "piercing": False,
    "unreliable": False,
    "also_leaves": None,
}
_NUMBERS = ("bonus", "rank", "dc", "targets")
_LONGEST_NAME = 80


class TypedAttack(NamedTuple):
    fields: Fields
    # All that its cells said, for when it can't be an attack after all.
    words: str
    understood: bool
    # What it says a hit does is something that the rules have.
    playable: bool


_DEFENCE = "|".join(DEFENCES)
# As in "Impaired > Disabled + Prone".
_LADDER = r"(?:{0})(?: *(?:[>›→/+&]|and) *(?:{0}))*".format(
    "|".join(("defenseless", "paralyzed", *rulebook().conditions))
)
_HARMS = {
    "kinetic": "kinetic|physical|blunt|bludgeoning|slashing|ballistic",
    "energy": "energy|fire|heat|cold|ice|electric|electricity|lightning|laser|radiation|sonic",
    "mental": "mental|psychic",
}


def _harm(found: re.Match[str]) -> Fields:
    return {"harm": next(key for key, e in _HARMS.items() if found[1].lower() in e.split("|"))}


# In order: each takes its words out before the next one looks.
_PHRASES: dict[str, Callable[[re.Match[str]], Fields]] = {
    r"(?:also )?leaves (?:them )?([a-z]+)": lambda m: {"also_leaves": "".join(conditions_in(m[1]))},
    r"knock(?:s|ing) (?:them |the target )?(?:prone|down)": lambda _: {"also_leaves": "prone"},
    _LADDER: lambda m: {"ladder": list(map(conditions_in, re.split("[>›→/]", m[0])))},
    r"(?:against|vs?\.?) *(?:10 *\+ *)?(evade|guard)": lambda m: {
        "reach": "ranged" if m[1].lower() == "evade" else "close"
    },
    rf"(?:resisted (?:by|with) |against |vs?\.? *)?({_DEFENCE})": lambda m: {
        "defence": m[1].lower()
    },
    r"area|burst": lambda _: {"area": True},
    r"no[ -]?roll(?: to hit)?|perception": lambda _: {"reach": "no-roll"},
    r"(?:close|melee)(?: attack)?": lambda _: {"reach": "close"},
    r"ranged(?: attack)?|(?:range )?\d{2,} ?(?:ft|feet|m|yards)": lambda _: {"reach": "ranged"},
    r"(?:a hit of )?(?:rank|damage|dmg) *:? *([-−]?\d+)": lambda m: {"rank": whole(m[1])},
    r"dc *:? *(\d+)": lambda m: {"dc": whole(m[1])},
    r"(?:up to )?(\d+) targets?": lambda m: {"targets": whole(m[1])},
    r"([-+−] ?\d+)(?: to hit)?": lambda m: {"bonus": whole(m[1])},
    rf"({'|'.join(_HARMS.values())})(?: harm| damage)?": _harm,
    r"flurry|piercing|unreliable": lambda m: {m[0].lower(): True},
}
_NAME_END = re.compile(r" *(?:[(:,]|(?<!\S)[-+−] ?\d| [-–—] |\b(?:rank|dc) *\d)", re.IGNORECASE)


_BONUS = re.compile(r"(?<!10)[ (][-+−]\d")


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


def _effect(fields: Fields) -> Effect | None:
    """From the words, which it takes out, or else from the core power of that name."""
    harm, defence, ladder = (fields.pop(key, None) for key in ("harm", "defence", "ladder"))
    if ladder:
        return (
            Effect.model_validate({"affliction": {"resisted_with": defence, "ladder": ladder}})
            if defence and not harm
            else None
        )
    named = core().powers.get(id_of(fields["name"][:_LONGEST_NAME]))
    if named and named.attack and not harm and defence in (None, named.attack.resisted_with):
        fields.setdefault(
            "reach", {"ranged": "ranged", "perception": "no-roll"}.get(named.range, "close")
        )
        return named.attack
    effect = Effect(harm=harm or ("mental" if defence == "nerve" else "kinetic"))
    return effect if defence in (None, effect.resisted_with) else None


def _settle(fields: Fields) -> bool:
    """Turns what was said into an attack's own fields. Gives whether it makes one effect."""
    if fields.pop("area", False):
        fields["reach"] = "no-roll"
        fields.setdefault("targets", core().boosts["area"].targets)
    says = fields.keys() & {"harm", "defence", "ladder"}
    try:
        effect = _effect(fields)
    except ValidationError:
        effect = None
    if effect is None:
        return False
    if says or effect != Effect(harm="kinetic"):
        fields["effect"] = effect
    if (dc := fields.pop("dc", None)) is not None:
        _add(fields, {"rank": dc - effect.base_dc})
    return True


def _attack(cells: Mapping[str, str]) -> TypedAttack:
    fields: Fields = {}
    unread = []
    for part, cell in cells.items():
        if part in ("name", "list", "note") or not cell:
            continue
        key = "rank" if part == "damage" else part
        if key in _NUMBERS and (number := _number(cell)) is not None:
            _add(fields, {key: number})
        elif not _details(
            f"rank {cell}" if part == "damage" and cell[0].isdigit() else cell, fields
        ):
            if part in _NUMBERS and any(map(str.isdigit, cell)):
                raise KeeperError(f"An attack's {part}: “{cell[:40]}” isn't a whole number.")
            unread.append(f"{part.title()}: {cell}")
    name = cells.get("name") or cells.get("list") or "Attack"
    rolls = fields.keys() & {"bonus", "area"} or fields.get("reach") == "no-roll"
    complete = fields.keys() & {"rank", "dc"} and rolls
    # Only Keeper's own tables give empty cells. There each has a meaning.
    if "" in cells.values() and not (complete and cells.get("name")):
        raise KeeperError(
            "An attack needs a name, a bonus and a rank. To remove one, empty all its cells."
        )
    if complete:
        fields["name"] = name
    else:
        unread.append(_from_words(name, fields))
    if "note" in cells or any(unread):
        fields["note"] = "\n".join(filter(None, (cells.get("note"), *unread)))
    others = (f"{k.title()}: {e}" for k, e in cells.items() if e and k not in ("name", "list"))
    words = "\n".join(filter(None, ("" if name == fields["name"] else name, *others)))
    playable = _settle(fields)
    return TypedAttack(
        (_PLAIN if "extras" in cells else {}) | fields, words, not any(unread), playable
    )


def _each(cells: Mapping[str, str]) -> list[Mapping[str, str]]:
    """A list's cell holds one on each line, or between semicolons."""
    parts = [e.strip() for e in re.split(r"\n|;(?![^(]*\))", cells.get("list", "")) if e.strip()]
    if len(parts) > 1:
        return [
            {"list": parts[0]} | {k: v for k, v in cells.items() if k != "list"},
            *({"list": e} for e in parts[1:]),
        ]
    return [cells] if any(cells.values()) else []


def _one_after_another(text: str) -> list[str]:
    """In "Punch +8 rank 6, Pistol +7 rank 4", a second bonus shows where a second attack starts."""
    found: list[str] = []
    for piece in re.split(r",(?![^(]*\))", text):
        starts = re.match(r" *[^\W\d]", piece) and _BONUS.search(piece)
        if found and not (starts and _BONUS.search(found[-1])):
            found[-1] += f",{piece}"
        else:
            found.append(piece.strip())
    return found


def attacks_in(cells: Mapping[str, str]) -> list[TypedAttack]:
    """`cells` are those of one slot, by part."""
    if cells.keys() <= {"name", "list"}:
        lines = (each["list"] for each in _each({"list": "\n".join(cells.values())}))
        return [_attack({"name": each}) for line in lines for each in _one_after_another(line)]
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
