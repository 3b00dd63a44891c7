"""A GM's table, as what each row says of a villain."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from keeper.core.errors import KeeperError
from keeper.core.words import cut_short, listed
from keeper.sharing.tables import cells as cell_of
from keeper.sharing.tables import workbooks
from keeper.sharing.tables.cells import is_placeholder, tidied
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
from keeper.sharing.tables.row_reading import is_kind, read_row
from keeper.sharing.tables.rows import (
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

_MOST_NAMED = 12


class Roster(NamedTuple):
    """A table's villains, with how its columns were read and what was passed over."""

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


def _holds_numbers(table: Table, at: int) -> bool:
    """Return whether most of a column's cells are whole numbers."""
    cells = [each for each in _cells_under(table, at) if not is_placeholder(each)]
    return 2 * sum(map(cell_of.is_whole, cells)) > len(cells)


def _header(table: Table, chosen: dict[int, str]) -> list[str]:
    """Return the headings as they are meant: beside a Weapon, an Attack of numbers is its bonus.

    `chosen` has the meanings that the user picked, by column index, which replace those headings.
    """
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
    """Return what each column stands for, going by its heading, its cells and `chosen`."""
    columns = columns_of(_header(table, chosen))
    if Column(ID) in columns:
        return columns
    for at, heading in enumerate(table.header):
        # A Type or a Role is the GM's own idea, unless a cell in it is one of Keeper's kinds.
        if columns[at] == Column("kind") and at not in chosen and is_guess(heading):
            cells = list(_cells_under(table, at))
            only_errors = bool(cells) and all(map(error_in, cells))
            if not (only_errors or any(map(is_kind, cells))):
                columns[at] = None
    return columns


def _cells_under(table: Table, at: int) -> Iterator[str]:
    """Yield the cells of one column that hold anything."""
    return filter(None, (tidied(cell) for _, row in table.rows for cell in row[at : at + 1]))


def _is_comment(cells: Sequence[str], first: Column | None) -> bool:
    """Return whether a row starts with a # that isn't a tag, a colour or a number such as #3.

    `first` is what the table's first column stands for.
    """
    start = tidied(cells[0])
    if not start.startswith("#") or re.fullmatch(r"#\d+", start):
        return False
    return first not in (Column("tags"), Column("colour")) or not any(map(tidied, cells[1:]))


def _rows(table: Table, columns: Sequence[Column | None]) -> tuple[list[RosterRow], list[int]]:
    """Return a row for each villain, and the numbers of the rows that are comments."""
    from_keeper = Column(ID) in columns
    used = [(at, column) for at, column in enumerate(columns) if column]
    rows = []
    comments = []
    commented_out = False
    for number, cells in table.rows:
        if has_only_ignored_errors(cells, (at for at, _ in used)):
            continue
        pairs = [(column, "".join(cells[at : at + 1])) for at, column in used]
        overflow = list(filter(None, map(tidied, cells[len(columns) :])))
        row = read_row(number, pairs, overflow, from_keeper=from_keeper)
        has_figures = any(isinstance(row.given.get(each), int) for each in REQUIRED)
        # Keeper's own table may hold a villain whose name really starts with #.
        if _is_comment(cells, columns[0]) and not (from_keeper and has_figures):
            comments.append(number)
            commented_out = commented_out or has_figures
        elif commented_out and continues(row):
            comments.append(number)
        else:
            rows.append(row)
            commented_out = False
    # Keeper writes one row for each villain, and two of them may share a name.
    villains = rows if from_keeper else joined(with_sums_marked(rows), Places(table.sideways))
    return list(map(with_empty_cells_named, villains)), comments


def _roster_of(table: Table, meanings: Meanings) -> Roster:
    """Read a table's villains, or raise ColumnsError if a column is missing or doubled.

    A table with no rows raises KeeperError.
    """
    chosen = chosen_in(table.header, meanings)
    columns = _columns(table, chosen)
    headings = [
        Heading(
            text, cut_short(" ".join(next(_cells_under(table, at), "").split()), 60), meaning_of(e)
        )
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
    return Roster(
        rows=rows,
        unused=unused,
        headings=headings,
        chosen=as_chosen,
        comments=comments,
        places=Places(table.sideways),
    )


def roster_in(text: str, meanings: Meanings | None = None) -> Roster:
    """Read the villains in CSV, tab-separated or Markdown text.

    `meanings` is what the user has said that columns mean. Raise KeeperError if there is no usable
    table.
    """
    return _roster_of(table_in(text), meanings or {})


def roster_at(
    path: Path, encoding: str = "", sheet: str = "", meanings: Meanings | None = None
) -> Roster:
    """Read the villains in a workbook or a text file.

    `encoding` is for text, `sheet` picks a workbook's sheet, and `meanings` is what the user has
    said that columns mean. Raise FileError if there is no usable table.
    """
    with errors_about(path):
        data = read_bytes(path, MOST_TABLE_BYTES)
        if not workbooks.is_workbook(data):
            return roster_in(text_of(data, encoding), meanings)
        table, sheets = workbooks.table_in_workbook(data, sheet)
        return _roster_of(table, meanings or {})._replace(sheets=sheets)
