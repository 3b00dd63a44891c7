"""A villain's attacks and actions, from the cells of one row. Each gives only what they say."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from keeper.brightline.model.catalog import core
from keeper.brightline.model.effects import Effect
from keeper.brightline.model.traits import DEFENCES
from keeper.core.errors import KeeperError
from keeper.core.words import cut_short, id_of, number
from keeper.sharing.tables.cells import whole
from keeper.sharing.tables.phrases import SIGNED, Fields, add, read_into, starts_with_figure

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
    # The words that Keeper can't play.
    unread: str
    # What it says a hit does is something that the rules have.
    playable: bool
    # Its name with the number that was taken for its rank, such as "Bite 6", if one was.
    ranked_name: str
    # What was worked out for it, and might not be what was meant.
    remarks: tuple[str, ...]


_NAME_END = re.compile(
    rf"[(:,]|(?<!\S){SIGNED}|\+\d| [-–—] |\b(?:rank|dc) *\d"
    r"|(?:\. (?=close)|\.? (?=melee|ranged))"
    r"(?=(?:close|melee|ranged)(?: attack)? *(?:[-+−–(:,]|$))",
    re.IGNORECASE,
)
# As in "+1 pick", where the number is part of the name.
_NUMBERED_NAME = re.compile(rf"{SIGNED} +(?=[^\W\d])")
_FIGURE = re.compile(rf"(?<!10)[ (]{SIGNED}|\([^()]*\b(?:rank|dc) *\d", re.IGNORECASE)
_BETWEEN_ATTACKS = re.compile(r"((?:(?<=[\d)]),? +(?:or|and) |, +(?:or|and) |,)(?![^(]*\)))")
# The word itself, a ladder's arrow, or a defence that introduces a ladder.
_AFFLICTION = re.compile(
    rf"\baffliction\b|[^\W\d] *-?[>›→] *[^\W\d]|\b(?!durability)(?:{'|'.join(DEFENCES)}) *:",
    re.IGNORECASE,
)
# What a number at the start of a cell means, in each column.
_LEADS = {"damage": "rank", "rank": "rank", "bonus": "bonus", "dc": "DC", "range": "range"}


def _number(cell: str) -> int | None:
    with suppress(KeeperError):
        return whole(cell)
    return None


def _name_and_rest(text: str) -> tuple[str, str]:
    numbered = _NUMBERED_NAME.match(text)
    start = numbered.end() if numbered and not _is_details(text, numbered.end()) else 0
    end = found.start() if (found := _NAME_END.search(text, start)) else len(text)
    return text[:end].strip(), text[end:]


def _is_details(text: str, at: int) -> bool:
    """Return whether the words after a leading bonus describe the attack, and don't name it."""
    has_second_bonus = re.search(rf"(?<!10)[ (]{SIGNED}", text[at:])
    return not has_second_bonus and not read_into({}, text.split(",")[0])


def _from_words(text: str, fields: Fields) -> str:
    """Such as "Zap +8, rank 10" or "Zap 10 (+8, ranged)". Gives any part that isn't understood."""
    if (bonus := _number(text)) is not None:
        add(fields, {"name": "Attack", "bonus": bonus})
        return ""
    name, rest = _name_and_rest(text)
    unread = read_into(fields, rest)
    if not fields.keys() & {"rank", "dc"} and (ranked := re.fullmatch(r"(.+) (\d\d?)", name)):
        fields |= {"rank": int(ranked[2]), "ranked_name": name}
        name = ranked[1]
    fields["name"] = name or "Attack"
    return unread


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


def _settle(fields: Fields, unread: str, remarks: list[str]) -> bool:
    """Turns what was said into an attack's own fields. Gives whether it makes one effect."""
    if fields.pop("area", False):
        fields["reach"] = "no-roll"
        if "targets" not in fields:
            fields["targets"] = targets = core().boosts["area"].targets
            remarks.append(f"An area attack with no number of targets has {targets}.")
    says = fields.keys() & {"harm", "defence", "ladder"}
    try:
        effect = _effect(fields)
    except ValidationError:
        effect = None
    if effect is None or (effect.harm and _AFFLICTION.search(unread)):
        return False
    if says or effect != Effect(harm="kinetic"):
        fields["effect"] = effect
    if (dc := fields.pop("dc", None)) is not None:
        add(fields, {"rank": dc - effect.base_dc})
        if fields["rank"] < 0:
            remarks.append(
                f"DC {dc} gives {cut_short(fields['name'], 40)} rank {number(fields['rank'])}, "
                f"because its DC is {effect.base_dc} + rank. If {dc} is its rank, write it as one."
            )
    return True


def _attack(cells: Mapping[str, str]) -> TypedAttack:
    try:
        return _read_attack(cells)
    except KeeperError as error:
        name = cut_short(cells.get("name") or cells.get("list") or "", 60)
        raise KeeperError(f"Attack “{name}”: {error}" if name else str(error)) from error


def _read_attack(cells: Mapping[str, str]) -> TypedAttack:
    fields: Fields = {}
    unread = []
    for part, cell in cells.items():
        if part in ("name", "list", "note") or not cell:
            continue
        key = "rank" if part == "damage" else part
        if key in _NUMBERS and (figure := _number(cell)) is not None:
            add(fields, {key: figure})
            continue
        lead = _LEADS.get(part, "") if re.match(r"[-+−–]?\d", cell) else ""
        said: Fields = {}
        if read_into(said, f"{lead} {cell}"):
            if part in _NUMBERS and any(map(str.isdigit, cell)):
                raise KeeperError(f"Its {part} “{cell[:40]}” isn't a whole number.")
            unread.append(f"{part.title()}: {cell}")
        add(fields, said)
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
    left, remarks = ", ".join(filter(None, unread)), list[str]()
    ranked_name = fields.pop("ranked_name", "")
    playable = _settle(fields, left, remarks)
    fields = (_PLAIN if "extras" in cells else {}) | fields
    return TypedAttack(fields, words, left, playable, ranked_name, tuple(remarks))


def _each(cells: Mapping[str, str]) -> list[Mapping[str, str]]:
    """A list's cell holds one on each line, or between semicolons."""
    parts = [e.strip() for e in re.split(r"\n|;(?![^(]*\))", cells.get("list", "")) if e.strip()]
    if len(parts) > 1:
        return [
            {"list": parts[0]} | {k: v for k, v in cells.items() if k != "list"},
            *({"list": e} for e in parts[1:]),
        ]
    return [cells] if any(cells.values()) else []


def _starts_an_attack(text: str) -> bool:
    """Return whether the text has a name of its own, and a figure after it."""
    return bool(_name_and_rest(text)[0] and _FIGURE.search(text)) and not starts_with_figure(text)


def _with_lines_read(cells: Mapping[str, str], is_whole: Callable[[str], bool]) -> dict[str, str]:
    """Return the cells with a name of several lines as a list if each is whole, or as one line."""
    lines = [each.strip() for each in cells.get("name", "").splitlines() if each.strip()]
    if not lines[1:]:
        return dict(cells)
    others = {part: cell for part, cell in cells.items() if part != "name"}
    if "list" not in cells and all(map(is_whole, lines)):
        return {"list": "\n".join(lines)} | others
    return {"name": " ".join(lines)} | others


def _one_after_another(text: str) -> list[str]:
    """In "Punch +8 rank 6, Pistol +7 rank 4", a second bonus shows where a second attack starts."""
    first, *others = _BETWEEN_ATTACKS.split(text)
    found = [first]
    for between, piece in zip(others[::2], others[1::2], strict=True):
        if _starts_an_attack(piece.strip()) and _FIGURE.search(found[-1]):
            found.append(piece.strip())
        else:
            found[-1] += between + piece
    return found


def attacks_in(cells: Mapping[str, str]) -> list[TypedAttack]:
    """`cells` are those of one slot, by part."""
    cells = _with_lines_read(cells, _starts_an_attack)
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
    cells = _with_lines_read(cells, lambda line: "note" in action_from(line))
    named = ((each.get("name") or each.get("list") or "Action", each) for each in _each(cells))
    return [
        {"name": name, "note": e["note"]} if "note" in e else action_from(name) for name, e in named
    ]
