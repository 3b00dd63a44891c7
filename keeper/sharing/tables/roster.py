"""A GM's table, as what each row says of a villain."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args

from pydantic import ValidationError

from keeper.brightline.model.effects import HarmType
from keeper.brightline.model.traits import rulebook
from keeper.core.appearance import Appearance
from keeper.core.errors import KeeperError, unknown
from keeper.core.icons import icon_names
from keeper.core.words import cut_short, listed
from keeper.sharing.tables import cells as cell_of
from keeper.sharing.tables import workbooks
from keeper.sharing.tables.attacks import actions_in, attacks_in
from keeper.sharing.tables.cells import is_placeholder, plain, tidied, unmarked, whole
from keeper.sharing.tables.columns import (
    ID,
    REQUIRED,
    Column,
    column_named,
    columns_of,
    fault_in,
    is_guess,
    meaning_of,
)
from keeper.sharing.tables.error_cells import error_in, has_only_ignored_errors
from keeper.sharing.tables.meanings import ColumnsError, Heading, Meanings, chosen_in
from keeper.sharing.tables.rows import (
    LISTS,
    Places,
    RosterRow,
    continues,
    joined,
    with_empty_cells_named,
    with_sums_marked,
)
from keeper.sharing.tables.table import MOST_TABLE_BYTES, Table
from keeper.sharing.tables.text import table_in, text_of
from keeper.storage.files import read_bytes
from keeper.storage.safe_write import errors_about

_ROLES = {"villain": "villain", "mook": "mook", "bystander": "bystander", "npc": "bystander"}
# "Boss" is read without its last letter, as a plural is.
_LOOSELY = {"bos": "villain", "minion": "mook", "civilian": "bystander"}
_MOST_NAMED = 12
_WORDS = ("name", "notes", "private notes")


class Roster(NamedTuple):
    rows: Sequence[RosterRow] = ()
    unused: Sequence[str] = ()
    # Those of a workbook that have villains' columns. The first is the one that was read.
    sheets: Sequence[str] = ()
    headings: Sequence[Heading] = ()
    # The headings that are read as the user chose.
    chosen: Sequence[Heading] = ()
    # The numbers of the rows that were passed over as comments.
    comments: Sequence[int] = ()
    places: Places = Places()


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


def _immunities(cell: str) -> tuple[list[str], list[str], list[str]]:
    """Return the sorts of harm that a cell names, the conditions, and why any other is unknown."""
    names = [re.sub(" (harm|damage)$", "", each.lower()) for each in cell_of.names_in(cell)]
    known = get_args(HarmType)
    conditions = cell_of.conditions_in(",".join(filter(cell_of.is_condition, names)))
    strangers = (e for e in names if e not in known and not cell_of.is_condition(e))
    causes = [unknown("harm", each, known) for each in strangers]
    return [each for each in names if each in known], conditions, causes


def _is_colour(cell: str) -> bool:
    try:
        Appearance.model_validate({"colour": cell})
    except ValidationError:
        return False
    return True


def _figure(field: str, cell: str, remarks: list[str]) -> int | None:
    if (bare := cell_of.without_annotation(cell)) != cell:
        remarks.append(f"{field.capitalize()}: “{cell[:40]}” is read as {bare}.")
    return whole(bare) if bare else None


_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys((*_WORDS, "faction", "emblem", ID), str),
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
_SUITS: dict[str, Callable[[str], bool]] = {
    "skills": lambda cell: any(map(str.isdigit, cell)),
    "colour": _is_colour,
    "emblem": lambda cell: cell in icon_names(),
}


def _cleaned(column: Column, cell: str, remarks: list[str]) -> str:
    """For a table that Keeper didn't write."""
    cell = tidied(cell if column.field.endswith("notes") else cell_of.without_links(cell))
    if not column.field.endswith("notes") and (bare := cell_of.without_strikes(cell)) != cell:
        remarks.append(f"“{cut_short(cell, 40)}” is struck out, but is read all the same.")
        cell = bare
    if column.field in ("name", "faction"):
        cell = " ".join(cell.split())
    elif column.part == "name":
        cell = re.sub(r"[^\S\n]+", " ", cell)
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
        if not own and column.field in _SUITS and not _SUITS[column.field](cell):
            heading = meaning_of(column)
            remarks.append(f"{heading}: Keeper can't use “{cell[:40]}”, so it is left out.")
        elif column.slot:
            slots[column[:2]][column.part] = cell
        else:
            cells[column.field] += cell
    if spare:
        problems.append(
            f"“{spare[0][:40]}” is past the last column. Is a comma missing its quotes?"
        )
    empty = tuple(each for each in REQUIRED if not cells.get(each, "").strip())
    given: dict[str, Any] = {}
    for field, cell in cells.items():
        try:
            if field in _READERS:
                given[field] = _READERS[field](cell)
            else:
                given[field] = _figure(field, cell, remarks)
        except KeeperError as error:
            problems.append(f"{field.capitalize()}: {error}")
    if "immune to" in given:
        harms, conditions, causes = given.pop("immune to")
        if own:
            problems += [f"Immune to: {each}" for each in causes]
        else:
            remarks += [f"Immune to: {each} That one is left out." for each in causes]
        # A cell of which nothing is understood must not clear what a villain has.
        if harms or conditions or not causes:
            given["immune to"] = harms
        if conditions:
            given["cannot be"] = list(dict.fromkeys((*given.get("cannot be", ()), *conditions)))
    for (field, _), parts in sorted(slots.items()):
        read = attacks_in if field == "attacks" else actions_in
        try:
            given.setdefault(field, []).extend(read(parts))
        except KeeperError as error:
            problems.append(str(error))
    kind = given.pop("kind", {})
    if "scale" in kind and given.get("scale") not in (None, kind["scale"]):
        problems.append(f"Kind says Scale {kind['scale']}, but Scale says {given['scale']}.")
    # An error is the cause of whatever else was found wrong with its cell.
    errors = [f"{e.field.capitalize()}: {cause}" for e, raw in pairs if (cause := error_in(raw))]
    problems = errors or problems
    name = cells.get("name", "").strip()[:80]
    room: dict[str, int | None] = {}
    for field in LISTS:
        filled = [parts for (each, _), parts in slots.items() if each == field]
        room[field] = None if any("list" in each for each in filled) else len(filled)
    return RosterRow(number, name, given | kind, room, tuple(problems), tuple(remarks), empty)


def _holds_numbers(table: Table, at: int) -> bool:
    """Return whether most of a column's cells are whole numbers."""
    cells = [each for each in _under(table, at) if not is_placeholder(each)]
    return 2 * sum(map(cell_of.is_whole, cells)) > len(cells)


def _header(table: Table, chosen: dict[int, str]) -> list[str]:
    """Return the headings as they are meant: beside a Weapon, an Attack of numbers is its bonus."""
    header = [chosen.get(at, heading) for at, heading in enumerate(table.header)]
    columns = list(map(column_named, header))
    names = {
        at: e for at, e in enumerate(columns) if e and (e.field, e.part) == ("attacks", "name")
    }
    numbers = {at for at in names if at not in chosen and _holds_numbers(table, at)}
    worded = {each for at, each in names.items() if at not in numbers}
    for at in numbers:
        if names[at] in worded and names[at]._replace(part="bonus") not in columns:
            header[at] = f"Bonus {names[at].slot or ''}"
    return header


def _columns(table: Table, chosen: dict[int, str]) -> list[Column | None]:
    columns = columns_of(_header(table, chosen))
    if Column(ID) in columns:
        return columns
    for at, heading in enumerate(table.header):
        # A Type or a Role is the GM's own idea, unless a cell in it is one of Keeper's kinds.
        if columns[at] == Column("kind") and at not in chosen and is_guess(heading):
            cells = list(_under(table, at))
            only_errors = bool(cells) and all(map(error_in, cells))
            if not (only_errors or any(map(_is_kind, cells))):
                columns[at] = None
    return columns


def _under(table: Table, at: int) -> Iterator[str]:
    """Yield the cells of one column that hold anything."""
    return filter(None, (tidied(cell) for _, row in table.rows for cell in row[at : at + 1]))


def _is_comment(cells: Sequence[str], first: Column | None) -> bool:
    """A tag, a colour and a serial number such as #3 aren't comments."""
    start = tidied(cells[0])
    if not start.startswith("#") or re.fullmatch(r"#\d+", start):
        return False
    return first not in (Column("tags"), Column("colour")) or not any(map(tidied, cells[1:]))


def _rows(table: Table, columns: Sequence[Column | None]) -> tuple[list[RosterRow], list[int]]:
    """Return a row for each villain, and the numbers of the rows that are comments."""
    own = Column(ID) in columns
    used = [(at, column) for at, column in enumerate(columns) if column]
    rows, comments, commented_out = [], [], False
    for number, cells in table.rows:
        if has_only_ignored_errors(cells, (at for at, _ in used)):
            continue
        pairs = [(column, "".join(cells[at : at + 1])) for at, column in used]
        row = _row(number, pairs, list(filter(None, map(tidied, cells[len(columns) :]))), own)
        has_figures = any(isinstance(row.given.get(each), int) for each in REQUIRED)
        # Keeper's own table may hold a villain whose name really starts with #.
        if _is_comment(cells, columns[0]) and not (own and has_figures):
            comments.append(number)
            commented_out = commented_out or has_figures
        elif commented_out and continues(row):
            comments.append(number)
        else:
            rows.append(row)
            commented_out = False
    # Keeper writes one row for each villain, and two of them may share a name.
    villains = rows if own else joined(with_sums_marked(rows), Places(table.sideways))
    return list(map(with_empty_cells_named, villains)), comments


def _roster_of(table: Table, meanings: Meanings) -> Roster:
    chosen = chosen_in(table.header, meanings)
    columns = _columns(table, chosen)
    headings = [
        Heading(text, cut_short(" ".join(next(_under(table, at), "").split()), 60), meaning_of(e))
        for at, (text, e) in enumerate(zip(table.header, columns, strict=True))
    ]
    unused = [
        each.text or f"column {at + 1}, which has no heading"
        for at, each in enumerate(headings)
        if not each.meaning and (each.text or each.example)
    ]
    if fault := fault_in(columns):
        names = listed(cut_short(each, 40) for each in unused[:_MOST_NAMED])
        raise ColumnsError(f"{fault} Columns not used: {names}." if unused else fault, headings)
    rows, comments = _rows(table, columns)
    if not rows:
        raise KeeperError("It has a header and no rows.")
    as_chosen = [headings[at] for at in sorted(chosen) if headings[at].meaning]
    return Roster(rows, unused, (), headings, as_chosen, comments, Places(table.sideways))


def roster_in(text: str, meanings: Meanings | None = None) -> Roster:
    return _roster_of(table_in(text), meanings or {})


def roster_at(
    path: Path, encoding: str = "", sheet: str = "", meanings: Meanings | None = None
) -> Roster:
    with errors_about(path):
        data = read_bytes(path, MOST_TABLE_BYTES)
        if not workbooks.is_workbook(data):
            return roster_in(text_of(data, encoding), meanings)
        table, sheets = workbooks.table_in_workbook(data, sheet)
        return _roster_of(table, meanings or {})._replace(sheets=sheets)
