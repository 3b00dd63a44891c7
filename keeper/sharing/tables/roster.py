"""A GM's table, as what each row says of a villain."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from keeper.brightline.model.traits import DEFENCES, rulebook
from keeper.core.appearance import COLOURS
from keeper.core.errors import KeeperError
from keeper.core.icons import icon_names
from keeper.core.words import listed
from keeper.sharing.tables import cells as cell_of
from keeper.sharing.tables import workbooks
from keeper.sharing.tables.attacks import actions_in, attacks_in
from keeper.sharing.tables.cells import is_placeholder, plain, tidied, unmarked, whole
from keeper.sharing.tables.columns import (
    ID,
    REQUIRED,
    Column,
    check_columns,
    columns_of,
    is_guess,
)
from keeper.sharing.tables.error_cells import error_in, has_only_ignored_errors
from keeper.sharing.tables.table import MOST_TABLE_BYTES, Table
from keeper.sharing.tables.text import table_in, text_of
from keeper.storage.files import read_bytes
from keeper.storage.safe_write import errors_about

_ROLES = {"villain": "villain", "mook": "mook", "bystander": "bystander", "npc": "bystander"}
# "Boss" is read without its last letter, as a plural is.
_LOOSELY = {"bos": "villain", "minion": "mook", "civilian": "bystander"}
_SUMS, _AVERAGES = ("total", "totals", "subtotal", "grandtotal", "sum"), ("average", "mean")
_FIGURES = (*DEFENCES, "initiative")
_WORDS = ("name", "notes", "private notes")


class RosterRow(NamedTuple):
    number: int
    name: str
    # By column. Only in Keeper's own tables does an empty cell say anything: that there is none.
    given: dict[str, Any]
    # How many of the villain's attacks and actions it speaks for. None is all of them.
    room: dict[str, int | None]
    problems: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()


class Roster(NamedTuple):
    rows: Sequence[RosterRow] = ()
    unused: Sequence[str] = ()
    # Those of a workbook that have villains' columns. The first is the one that was read.
    sheets: Sequence[str] = ()


def _kind(cell: str) -> dict[str, Any]:
    """Such as "Mook", or "Villain, Scale 13"."""
    text = unicodedata.normalize("NFKC", cell).casefold()
    found = re.fullmatch(r"([a-z]*?)s?(?:\W*scale[\s:]*([0-9]{1,3}))?\W*", text)
    if not found or (found[1] and found[1] not in _ROLES | _LOOSELY):
        raise KeeperError(f"“{cell[:40]}” isn't like “Mook”, “Bystander” or “Villain, Scale 13”.")
    role = {"role": (_ROLES | _LOOSELY)[found[1]]} if found[1] else {}
    return role | ({"scale": int(found[2])} if found[2] else {})


def _is_kind(cell: str) -> bool:
    try:
        return bool(_kind(cell)) and not plain(cell).startswith(tuple(_LOOSELY))
    except KeeperError:
        return False


def _skills(cell: str) -> dict[str, int]:
    """Such as "Notice +5, Stealth 3"."""
    known, found = {plain(each): each for each in rulebook().skills}, {}
    for each in cell_of.items_in(cell):
        parts = re.fullmatch(r"(.+?)[ :]*([-+−]?\d+)", each)
        if not (parts and plain(parts[1]) in known):
            raise KeeperError(f"“{each[:40]}” isn't a skill and its bonus, such as “Notice +5”.")
        found[known[plain(parts[1])]] = whole(parts[2])
    return found


_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys((*_WORDS, "faction", "emblem", ID), str),
    "skills": _skills,
    "tags": cell_of.items_in,
    "cannot be": cell_of.conditions_in,
    "immune to": lambda cell: [e.lower().removesuffix(" harm") for e in cell_of.names_in(cell)],
    "insubstantial": cell_of.answer,
    "colour": lambda cell: cell or None,
    "kind": _kind,
    "scale": lambda cell: (
        whole(re.sub("^scale *", "", cell, flags=re.IGNORECASE)) if cell else None
    ),
}
# A column with one of these headings is the GM's own idea, unless a cell in it passes.
_SUITS: dict[str, Callable[[str], bool]] = {
    "kind": _is_kind,
    "skills": lambda cell: any(map(str.isdigit, cell)),
    "colour": lambda cell: cell.lower() in COLOURS,
    "emblem": lambda cell: cell in icon_names(),
    "immune to": lambda cell: bool(re.search("kinetic|energy|mental", cell, re.IGNORECASE)),
}


def _cleaned(column: Column, cell: str, remarks: list[str]) -> str:
    """For a table that Keeper didn't write."""
    cell = tidied(cell)
    if column.field in ("name", "faction") or column.part == "name":
        cell = " ".join(cell.split())
    is_text = column.field in ("faction", "tags")
    if column.field in (*REQUIRED, *_WORDS) or not (
        is_placeholder(cell) or (not is_text and plain(cell) == "na")
    ):
        return cell
    if is_text:
        remarks.append(f"{column.field.title()}: “{cell}” is read as empty.")
    return ""


def _row(number: int, pairs: list[tuple[Column, str]], spare: list[str], own: bool) -> RosterRow:
    problems, remarks = list[str](), list[str]()
    cells: dict[str, str] = defaultdict(str)
    slots: dict[tuple[str, int], dict[str, str]] = defaultdict(dict)
    for column, raw in pairs:
        cell = unmarked(raw if own else _cleaned(column, raw, remarks))
        if not (cell or own):
            continue
        if column.slot:
            slots[column[:2]][column.part] = cell
        else:
            cells[column.field] += cell
    if spare:
        problems.append(
            f"“{spare[0][:40]}” is past the last column. Is a comma missing its quotes?"
        )
    if empty := [each.title() for each in REQUIRED if not cells[each].strip()]:
        problems.append(f"{listed(empty)} {'is' if len(empty) == 1 else 'are'} empty.")
    given: dict[str, Any] = {}
    for field, cell in cells.items():
        try:
            given[field] = (
                _READERS[field](cell) if field in _READERS else whole(cell) if cell else None
            )
        except KeeperError as error:
            problems.append(f"{field.title()}: {error}")
    for (field, _), parts in sorted(slots.items()):
        try:
            read = attacks_in if field == "attacks" else actions_in
            given.setdefault(field, []).extend(read(parts))
        except KeeperError as error:
            problems.append(str(error))
    kind = given.pop("kind", {})
    if "scale" in kind and given.get("scale") not in (None, kind["scale"]):
        problems.append(f"Kind says Scale {kind['scale']}, but Scale says {given['scale']}.")
    name = cells["name"].strip()[:80]
    room: dict[str, int | None] = {}
    # An error is the cause of whatever else was found wrong with its cell.
    errors = [f"{e.field.capitalize()}: {cause}" for e, raw in pairs if (cause := error_in(raw))]
    problems = errors or problems
    for field in ("attacks", "actions"):
        filled = [parts for (each, _), parts in slots.items() if each == field]
        room[field] = None if any("list" in each for each in filled) else len(filled)
    return RosterRow(number, name, given | kind, room, tuple(problems), tuple(remarks))


def _without_sums(rows: Sequence[RosterRow]) -> list[RosterRow]:
    """A row called Total is a villain, unless its figures really do add up those above."""

    def adds_up(row: RosterRow, part: Sequence[RosterRow]) -> bool:
        count = 1 if plain(row.name) in _SUMS else len(part)
        sums = ((row.given.get(e), sum(r.given.get(e) or 0 for r in part)) for e in _FIGURES)
        return bool(part) and all(
            own is None or abs(own * count - sum_) < count for own, sum_ in sums
        )

    kept, above, since = [], list[RosterRow](), 0
    for row in rows:
        if plain(row.name) in (*_SUMS, *_AVERAGES) and (
            adds_up(row, above[since:]) or adds_up(row, above)
        ):
            kept.append(
                row._replace(problems=("This is the spreadsheet's own sum, not a villain.",))
            )
            since = len(above)
        else:
            kept.append(row)
            above.append(row)
    return kept


def _roster_of(table: Table) -> Roster:
    columns = columns_of(table.header)
    own = Column(ID) in columns
    for at, (heading, column) in enumerate(zip(table.header, columns, strict=True)):
        if (
            column
            and column.field in _SUITS
            and not own
            and (column.field != "kind" or is_guess(heading))
        ):
            cells = [tidied(cell) for _, row in table.rows for cell in row[at : at + 1]]
            only_errors = any(cells) and all(map(error_in, filter(None, cells)))
            columns[at] = column if only_errors or any(map(_SUITS[column.field], cells)) else None
    check_columns(columns)
    if not table.rows:
        raise KeeperError("It has a header and no rows.")
    unused = [
        heading or f"column {at + 1}, which has no heading"
        for at, (heading, column) in enumerate(zip(table.header, columns, strict=True))
        if not column and (heading or any(any(map(tidied, e[at : at + 1])) for _, e in table.rows))
    ]
    used = [(at, column) for at, column in enumerate(columns) if column]
    rows = [
        _row(
            number,
            [(column, "".join(cells[at : at + 1])) for at, column in used],
            list(filter(None, map(tidied, cells[len(columns) :]))),
            own,
        )
        for number, cells in table.rows
        if not has_only_ignored_errors(cells, (at for at, _ in used))
    ]
    return Roster(rows if own else _without_sums(rows), unused)


def roster_in(text: str) -> Roster:
    return _roster_of(table_in(text))


def roster_at(path: Path, encoding: str = "", sheet: str = "") -> Roster:
    with errors_about(path):
        data = read_bytes(path, MOST_TABLE_BYTES)
        if not workbooks.is_workbook(data):
            return roster_in(text_of(data, encoding))
        table, sheets = workbooks.table_in_workbook(data, sheet)
        return _roster_of(table)._replace(sheets=sheets)
