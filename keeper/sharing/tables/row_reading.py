"""Reads the cells of one row as a villain's fields."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from typing import Any, get_args

from pydantic import ValidationError

from keeper.brightline.model.effects import HarmType
from keeper.brightline.model.traits import rulebook
from keeper.core.appearance import Appearance
from keeper.core.errors import KeeperError, unknown
from keeper.core.icons import icon_names
from keeper.core.record import LONGEST_NAME
from keeper.core.words import cut_short
from keeper.sharing.tables import cells as cell_of
from keeper.sharing.tables.attacks import actions_in, attacks_in
from keeper.sharing.tables.cells import excerpt, is_placeholder, plain, tidied, unmarked, whole
from keeper.sharing.tables.columns import (
    ID,
    REQUIRED,
    Column,
    meaning_of,
)
from keeper.sharing.tables.error_cells import error_in
from keeper.sharing.tables.rows import (
    LISTS,
    RosterRow,
)

_ROLES = {"villain": "villain", "mook": "mook", "bystander": "bystander", "npc": "bystander"}
# "Boss" is read without its last letter, as a plural is.
_ROLE_SYNONYMS = {"bos": "villain", "minion": "mook", "civilian": "bystander"}
_FREE_TEXT = ("name", "notes", "private notes")
_SPACES = " \xa0"


def _kind(cell: str) -> dict[str, Any]:
    """Return the role and Scale in a cell such as "Mook" or "Villain, Scale 13".

    Either may be absent. Raise KeeperError if the cell holds anything else.
    """
    text = unicodedata.normalize("NFKC", cell).casefold()
    found = re.fullmatch(r"([a-z]*?)s?(?:\W*scale[\s:]*([0-9]{1,3}))?\W*", text)
    if not found or (found[1] and found[1] not in _ROLES | _ROLE_SYNONYMS):
        raise KeeperError(
            f"“{excerpt(cell)}” isn't like “Mook”, “Bystander” or “Villain, Scale 13”."
        )
    role = {"role": (_ROLES | _ROLE_SYNONYMS)[found[1]]} if found[1] else {}
    return role | ({"scale": int(found[2])} if found[2] else {})


def is_kind(cell: str) -> bool:
    """Return whether a cell gives a Scale or a role, in Keeper's own words and not a synonym."""
    try:
        return bool(_kind(cell)) and not plain(cell).startswith(tuple(_ROLE_SYNONYMS))
    except KeeperError:
        return False


def _skills(cell: str) -> dict[str, int]:
    """Return the bonus for each skill in a cell such as "Notice +5, Stealth 3".

    Raise KeeperError at an item that isn't a known skill with a number.
    """
    known, found = {plain(each): each for each in rulebook().skills}, {}
    for each in cell_of.items_in(cell):
        parts = re.fullmatch(r"(.+?)[ :]*([-+−]?\d+)", each)
        if not (parts and plain(parts[1]) in known):
            raise KeeperError(
                f"“{excerpt(each)}” isn't a skill and its bonus, such as “Notice +5”."
            )
        found[known[plain(parts[1])]] = whole(parts[2])
    return found


def _immunities(cell: str) -> tuple[list[str], list[str], list[str]]:
    """Return the sorts of harm that a cell names, the conditions, and why any other is unknown."""
    names = [re.sub(" (harm|damage)$", "", each.lower()) for each in cell_of.names_in(cell)]
    known = get_args(HarmType)
    conditions = cell_of.conditions_in(",".join(filter(cell_of.is_condition, names)))
    unknown_names = (e for e in names if e not in known and not cell_of.is_condition(e))
    causes = [unknown("harm", each, known) for each in unknown_names]
    return [each for each in names if each in known], conditions, causes


def _is_colour(cell: str) -> bool:
    try:
        Appearance.model_validate({"colour": cell})
    except ValidationError:
        return False
    return True


def _figure(field: str, cell: str, remarks: list[str]) -> int | None:
    """Return a cell's number, or None if it is empty. Add a remark if words are passed over.

    Raise KeeperError if it isn't a whole number. `field` names the column in the remark.
    """
    if (bare := cell_of.without_annotation(cell)) != cell:
        remarks.append(f"{field.capitalize()}: “{excerpt(cell)}” is read as {bare}.")
    return whole(bare) if bare else None


_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys((*_FREE_TEXT, "faction", "emblem", ID), str),
    "skills": _skills,
    "tags": cell_of.items_in,
    "cannot be": cell_of.conditions_in,
    "immune to": _immunities,
    "insubstantial": cell_of.answer,
    "colour": lambda cell: cell or None,
    "kind": _kind,
    "scale": lambda cell: (
        whole(re.sub("^scale *", "", cell, flags=re.IGNORECASE)) if cell else None
    ),
}
# A GM may mean something else by these headings, so a cell that doesn't pass is only left out.
_IS_USABLE: dict[str, Callable[[str], bool]] = {
    "skills": lambda cell: any(map(str.isdigit, cell)),
    "colour": _is_colour,
    "emblem": lambda cell: cell in icon_names(),
}


def _cleaned(column: Column, cell: str, remarks: list[str]) -> str:
    """Return a hand-typed cell without links, strikes, spare spaces or a placeholder.

    Anything that the user might not expect is added to `remarks`.
    """
    cell = tidied(cell if column.field.endswith("notes") else cell_of.without_links(cell))
    if not column.field.endswith("notes") and (bare := cell_of.without_strikes(cell)) != cell:
        remarks.append(f"“{cut_short(cell, 40)}” is struck out, but is read all the same.")
        cell = bare
    if column.field in ("name", "faction"):
        cell = " ".join(cell.split())
    elif column.part == "name":
        cell = re.sub(r"[^\S\n]+", " ", cell)
    is_text = column.field in ("faction", "tags")
    means_nothing = is_placeholder(cell) or (not is_text and plain(cell) == "na")
    if column.field in (*REQUIRED, *_FREE_TEXT) or not means_nothing:
        return cell
    if is_text:
        remarks.append(f"{column.field.title()}: “{cell}” is read as empty.")
    return ""


class _RowReader:
    """Collects the fields, problems and remarks of one row, a step at a time."""

    def __init__(self, *, from_keeper: bool) -> None:
        self.from_keeper = from_keeper
        # The text of each field, other than attacks and actions.
        self.cells: dict[str, str] = defaultdict(str)
        # The text of each part of an attack or action, by its field and slot.
        self.slots: dict[tuple[str, int], dict[str, str]] = defaultdict(dict)
        self.given: dict[str, Any] = {}
        self.problems: list[str] = []
        self.remarks: list[str] = []

    def add_cell(self, column: Column, raw: str) -> None:
        """Keep a cell's text for reading, unless it was typed by hand and is empty or unusable."""
        if self.from_keeper:
            is_note = column.field.endswith("notes") or column.part == "note"
            cell = unmarked(raw) if is_note else unmarked(raw).strip(_SPACES)
        else:
            cell = unmarked(_cleaned(column, raw, self.remarks))
            if not cell:
                return
            if column.field in _IS_USABLE and not _IS_USABLE[column.field](cell):
                self.remarks.append(
                    f"{meaning_of(column)}: Keeper can't use “{excerpt(cell)}”, so it is left out."
                )
                return
        if column.slot:
            self.slots[column.field, column.slot][column.part] = cell
        else:
            self.cells[column.field] += cell

    def read_fields(self) -> None:
        """Turn the text of each field into its value in `given`, or into a problem."""
        for field, cell in self.cells.items():
            try:
                if field in _READERS:
                    self.given[field] = _READERS[field](cell)
                else:
                    self.given[field] = _figure(field, cell, self.remarks)
            except KeeperError as error:
                self.problems.append(f"{field.capitalize()}: {error}")

    def split_immunities(self) -> None:
        """Move the conditions under Immune to into Cannot be, and report any unknown names."""
        if "immune to" not in self.given:
            return
        harms, conditions, causes = self.given.pop("immune to")
        if self.from_keeper:
            self.problems += [f"Immune to: {each}" for each in causes]
        else:
            self.remarks += [f"Immune to: {each} That one is left out." for each in causes]
        # A cell of which nothing is understood must not clear what a villain has.
        if harms or conditions or not causes:
            self.given["immune to"] = harms
        if conditions:
            already = self.given.get("cannot be", ())
            self.given["cannot be"] = list(dict.fromkeys((*already, *conditions)))

    def read_attacks_and_actions(self) -> None:
        """Add each slot's attacks or actions to `given`, or add a problem."""
        for (field, _), typed in sorted(self.slots.items()):
            # People empty a cell with the space bar.
            is_blank = not "".join(typed.values()).strip(_SPACES)
            parts = dict.fromkeys(typed, "") if is_blank else typed
            read = attacks_in if field == "attacks" else actions_in
            try:
                self.given.setdefault(field, []).extend(read(parts))
            except KeeperError as error:
                self.problems.append(str(error))

    def split_kind(self) -> None:
        """Replace Kind with its role and Scale, and report a Scale column that disagrees."""
        kind = self.given.pop("kind", {})
        scale = self.given.get("scale")
        if "scale" in kind and scale not in (None, kind["scale"]):
            self.problems.append(f"Kind says Scale {kind['scale']}, but Scale says {scale}.")
        self.given |= kind

    def room_for(self, field: str) -> int | None:
        """Return how many attacks or actions the row speaks for, or None if it lists them all."""
        filled = [parts for (each, _), parts in self.slots.items() if each == field]
        return None if any("list" in parts for parts in filled) else len(filled)


def read_row(
    number: int, cells: list[tuple[Column, str]], overflow: list[str], *, from_keeper: bool
) -> RosterRow:
    """Return what a row says of a villain, with its problems and remarks.

    `overflow` has any cells past the last column. `from_keeper` says that Keeper wrote the table.
    """
    reader = _RowReader(from_keeper=from_keeper)
    for column, raw in cells:
        reader.add_cell(column, raw)
    if overflow:
        reader.problems.append(
            f"“{excerpt(overflow[0])}” is past the last column. Is a comma missing its quotes?"
        )
    reader.read_fields()
    reader.split_immunities()
    reader.read_attacks_and_actions()
    reader.split_kind()
    errors = [f"{e.field.capitalize()}: {cause}" for e, raw in cells if (cause := error_in(raw))]
    return RosterRow(
        number=number,
        name=reader.cells.get("name", "").strip()[:LONGEST_NAME],
        given=reader.given,
        room={field: reader.room_for(field) for field in LISTS},
        # A spreadsheet's error is the cause of whatever else was found wrong with its cell.
        problems=tuple(errors or reader.problems),
        remarks=tuple(reader.remarks),
        empty=tuple(each for each in REQUIRED if not reader.cells.get(each, "").strip()),
    )
