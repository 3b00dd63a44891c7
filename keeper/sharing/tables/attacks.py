"""Reads a villain's attacks and actions from one row, giving only the fields that it states."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from keeper.brightline.model.catalog import core
from keeper.brightline.model.effects import Effect
from keeper.brightline.model.traits import DEFENCES
from keeper.brightline.model.villain import SOURCE_NAMES
from keeper.core.errors import KeeperError
from keeper.core.record import LONGEST_NAME
from keeper.core.words import cut_short, id_of, number
from keeper.sharing.tables.cells import excerpt, whole
from keeper.sharing.tables.deeds import DEED_PARTS, deed_fields
from keeper.sharing.tables.phrases import SIGNED, Fields, add, read_into, starts_with_figure

_NO_EXTRAS = {
    "targets": 1,
    "flurry": False,
    "piercing": False,
    "unreliable": False,
    "includes_move": False,
    "also_leaves": None,
}
_NUMBERS = ("bonus", "rank", "dc", "targets")
# An action whose text is too long for a name is named with this much of it.
_SHORTENED_NAME = 40


class TypedAttack(NamedTuple):
    """An attack as a table gives it, which may lack fields or be one that Keeper can't play."""

    fields: Fields
    # All that its cells said, for when it can't be an attack after all.
    words: str
    # The words that Keeper can't play.
    unread: str
    # Whether the rules have the effect that it describes.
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


def _whole_or_none(cell: str) -> int | None:
    with suppress(KeeperError):
        return whole(cell)
    return None


def _name_and_rest(text: str) -> tuple[str, str]:
    """Split an attack's text into its name and the details that follow."""
    numbered = _NUMBERED_NAME.match(text)
    start = numbered.end() if numbered and not _is_details(text, numbered.end()) else 0
    end = found.start() if (found := _NAME_END.search(text, start)) else len(text)
    return text[:end].strip(), text[end:]


def _is_details(text: str, at: int) -> bool:
    """Return whether the words after a leading bonus describe the attack, and don't name it."""
    has_second_bonus = re.search(rf"(?<!10)[ (]{SIGNED}", text[at:])
    return not has_second_bonus and not read_into({}, text.split(",")[0])


def _read_name_and_details(text: str, fields: Fields) -> str:
    """Add an attack such as "Zap +8, rank 10" to `fields`, and return any words not understood."""
    if (bonus := _whole_or_none(text)) is not None:
        add(fields, {"name": "Attack", "bonus": bonus})
        return ""
    name, rest = _name_and_rest(text)
    unread = read_into(fields, rest)
    if not fields.keys() & {"rank", "dc"} and (ranked := re.fullmatch(r"(.+) (\d\d?)", name)):
        fields |= {"rank": int(ranked[2]), "ranked_name": name}
        name = ranked[1]
    fields["name"] = name or "Attack"
    return unread


def _take_effect(fields: Fields) -> Effect | None:
    """Remove harm, defence and ladder from `fields`, and return the effect that they make.

    With no harm or ladder, a core power of the attack's name supplies the effect and a default
    reach. Return None if the fields make no one effect.
    """
    harm, defence, ladder = (fields.pop(key, None) for key in ("harm", "defence", "ladder"))
    if ladder:
        if harm or not defence:
            return None
        return Effect.model_validate({"affliction": {"resisted_with": defence, "ladder": ladder}})
    named = core().powers.get(id_of(fields["name"][:LONGEST_NAME]))
    if named and named.attack and not harm and defence in (None, named.attack.resisted_with):
        fields.setdefault(
            "reach", {"ranged": "ranged", "perception": "no-roll"}.get(named.range, "close")
        )
        return named.attack
    effect = Effect(harm=harm or ("mental" if defence == "nerve" else "kinetic"))
    return effect if defence in (None, effect.resisted_with) else None


def _convert_to_attack_fields(fields: Fields, unread: str, remarks: list[str]) -> bool:
    """Rewrite `fields` as a villain attack's own, and return whether Keeper can play it.

    An area becomes a reach and targets, and a DC becomes a rank. Guesses are added to `remarks`.
    """
    if fields.pop("area", False):
        fields["reach"] = "no-roll"
        if "targets" not in fields:
            fields["targets"] = targets = core().boosts["area"].targets
            remarks.append(f"An area attack with no number of targets has {targets}.")
    says = fields.keys() & {"harm", "defence", "ladder"}
    try:
        effect = _take_effect(fields)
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
    """Read one attack from its cells, naming it in any KeeperError."""
    try:
        return _read_attack(cells)
    except KeeperError as error:
        name = cut_short(cells.get("name") or cells.get("list") or "", 60)
        raise KeeperError(f"Attack “{name}”: {error}" if name else str(error)) from error


def _read_detail_cells(cells: Mapping[str, str]) -> tuple[Fields, list[str]]:
    """Return what the cells besides the name and note say, and the cells not understood.

    Raise KeeperError if a number isn't whole, or two cells disagree.
    """
    fields: Fields = {}
    unread = []
    for part, cell in cells.items():
        if part == "source" and cell.lower() in ("", *SOURCE_NAMES):
            fields["source"] = cell.lower() or None
            continue
        if part in ("name", "list", "note", *DEED_PARTS) or not cell:
            continue
        key = "rank" if part == "damage" else part
        if key in _NUMBERS and (figure := _whole_or_none(cell)) is not None:
            add(fields, {key: figure})
            continue
        lead = _LEADS.get(part, "") if re.match(r"[-+−–]?\d", cell) else ""
        said: Fields = {}
        if read_into(said, f"{lead} {cell}"):
            if part in _NUMBERS and any(map(str.isdigit, cell)):
                raise KeeperError(f"Its {part} “{excerpt(cell)}” isn't a whole number.")
            unread.append(f"{part.title()}: {cell}")
        add(fields, said)
    return fields, unread


def _has_its_numbers(fields: Fields) -> bool:
    """Return whether an attack has a rank or DC, and either a bonus or no need to roll."""
    can_hit = "bonus" in fields or "area" in fields or fields.get("reach") == "no-roll"
    return can_hit and ("rank" in fields or "dc" in fields)


def _detail_lines(cells: Mapping[str, str]) -> list[str]:
    """Return a line such as "Rank: 6" for each filled cell besides the name."""
    return [
        f"{part.title()}: {cell}"
        for part, cell in cells.items()
        if cell and part not in ("name", "list")
    ]


def _read_attack(cells: Mapping[str, str]) -> TypedAttack:
    """Read one attack from its cells, looking in its name for any numbers that the rest lack.

    Raise KeeperError if cells disagree or hold a bad number, or if an attack in Keeper's own table
    lacks its name, bonus or rank.
    """
    fields, unread = _read_detail_cells(cells)
    name = cells.get("name") or cells.get("list") or "Attack"
    is_complete = _has_its_numbers(fields)
    # Only Keeper's own tables give empty cells. There each has a meaning.
    if "" in cells.values() and not (is_complete and cells.get("name")):
        raise KeeperError(
            "An attack needs a name, a bonus and a rank. To remove one, empty all its cells."
        )
    if is_complete:
        fields["name"] = name
    else:
        unread.append(_read_name_and_details(name, fields))
    if "note" in cells or any(unread):
        fields["note"] = "\n".join(filter(None, (cells.get("note"), *unread)))
    lines = _detail_lines(cells)
    if name != fields["name"]:
        lines.insert(0, name)
    unread_words = ", ".join(filter(None, unread))
    ranked_name = fields.pop("ranked_name", "")
    remarks: list[str] = []
    playable = _convert_to_attack_fields(fields, unread_words, remarks)
    if "extras" in cells:
        fields = _NO_EXTRAS | fields
    return TypedAttack(
        fields=fields | deed_fields(cells),
        words="\n".join(lines),
        unread=unread_words,
        playable=playable,
        ranked_name=ranked_name,
        remarks=tuple(remarks),
    )


def _split_list(cells: Mapping[str, str]) -> list[Mapping[str, str]]:
    """Return the cells of each item in a "list" cell, split at line breaks and semicolons.

    The other cells go with the first item.
    """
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
    """Return the cells with a name of several lines either made a list or joined into one.

    It becomes the "list" cell if there is none yet and every line passes `is_whole`.
    """
    lines = [each.strip() for each in cells.get("name", "").splitlines() if each.strip()]
    if len(lines) < 2:
        return dict(cells)
    others = {part: cell for part, cell in cells.items() if part != "name"}
    if "list" not in cells and all(map(is_whole, lines)):
        return {"list": "\n".join(lines)} | others
    return {"name": " ".join(lines)} | others


def _split_attacks(text: str) -> list[str]:
    """Split text such as "Punch +8 rank 6, Pistol +7 rank 4" where each new attack starts."""
    # The split keeps each separator, so separators and pieces alternate.
    first, *others = _BETWEEN_ATTACKS.split(text)
    found = [first]
    for between, piece in zip(others[::2], others[1::2], strict=True):
        if _starts_an_attack(piece.strip()) and _FIGURE.search(found[-1]):
            found.append(piece.strip())
        else:
            found[-1] += between + piece
    return found


def attacks_in(cells: Mapping[str, str]) -> list[TypedAttack]:
    """Return the attacks in one attack's group of columns, whose cells are keyed by part.

    Raise KeeperError, naming the attack, if one can't be read.
    """
    cells = _with_lines_read(cells, _starts_an_attack)
    if cells.keys() <= {"name", "list"}:
        lines = (each["list"] for each in _split_list({"list": "\n".join(cells.values())}))
        return [_attack({"name": each}) for line in lines for each in _split_attacks(line)]
    return list(map(_attack, _split_list(cells)))


def action_from(text: str) -> Fields:
    """Return an action's name and any note, from text such as "Pounce: moves and attacks"."""
    found = re.fullmatch(r"([^:(\n]{1,80}?) *(?:: *(.+)|\((.+)\)| [-–—] (.+))", text, re.DOTALL)
    if found:
        return {"name": found[1], "note": found[2] or found[3] or found[4]}
    if len(text) > LONGEST_NAME:
        return {"name": f"{text[:_SHORTENED_NAME].rstrip()}…", "note": text}
    return {"name": text}


def actions_in(cells: Mapping[str, str]) -> list[Fields]:
    """Return the actions in one action's group of columns, whose cells are keyed by part.

    A cell that lists several, by line or semicolon, gives one action for each.
    """
    cells = _with_lines_read(cells, lambda line: "note" in action_from(line))
    actions = []
    for each in _split_list(cells):
        name = each.get("name") or each.get("list") or "Action"
        if "note" in each:
            actions.append({"name": name, "note": each["note"]} | deed_fields(each))
        else:
            actions.append(action_from(name) | deed_fields(each))
    return actions
