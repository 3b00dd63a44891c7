"""A table from one sheet of an Excel or OpenDocument workbook."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from keeper.core.errors import KeeperError
from keeper.sharing.tables.cells import excerpt
from keeper.sharing.tables.error_cells import NO_RESULT, stand_in
from keeper.sharing.tables.table import NO_HEADER, Row, Table, best_header, filled_rows, table_of
from keeper.sharing.tables.workbook_parts import SheetNotes, notes_on_sheets, refuse_past_limit

_ZIP = b"PK\3\4"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, ParseError),
    *(EOFError, KeyError, RuntimeError),
)


def is_workbook(data: bytes) -> bool:
    """Return whether the bytes start as a zip or an old Excel file does."""
    return data.startswith((_ZIP, _OLD_EXCEL))


def _text_of(cell: object, row: int, column: int) -> str:
    """Return a cell's value as text, with a stand-in for an error and no ".0" on a number."""
    if isinstance(cell, CellError):
        return stand_in(cell.value, row, column)
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _rows(book: CalamineWorkbook, name: str, notes: SheetNotes, *, is_excel: bool) -> list[Row]:
    """Return a sheet's filled rows as text, with merged cells repeated down their rows.

    Raise KeeperError if the sheet has too many cells.
    """
    sheet = book.get_sheet_by_name(name, load_merged_cells=is_excel)
    refuse_past_limit(sheet.total_width, sheet.total_height)
    values: Sequence[Sequence[object]] = sheet.to_python(
        skip_empty_area=False, preserve_errors=True
    )
    rows = [
        [_text_of(cell, down, across) for across, cell in enumerate(row)]
        for down, row in enumerate(values)
    ]
    for down, across in notes.without_result:
        # The reader leaves these out, so they can lie beyond its last row or column.
        rows += [[] for _ in range(down + 1 - len(rows))]
        rows[down] += [""] * (across + 1 - len(rows[down]))
        rows[down][across] = stand_in(NO_RESULT, down, across)
    width = max(map(len, rows), default=0)
    for row in rows:
        row += [""] * (width - len(row))
    merges = [(e[0], e[1][0]) for e in sheet.merged_cell_ranges] if is_excel else notes.merges
    # A cell that is merged downwards, such as a faction's, speaks for each of its rows.
    for (top, left), bottom in merges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return filled_rows(rows)


def _sheets(data: bytes) -> tuple[dict[str, list[Row]], set[str]]:
    """Return each sheet's rows by its name, and the names of the hidden sheets.

    Raise KeeperError if the workbook is damaged, locked or too large.
    """
    is_excel = b"META-INF/manifest.xml" not in data
    try:
        notes = notes_on_sheets(data) if data.startswith(_ZIP) else {}
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            hidden = {e.name for e in book.sheets_metadata if e.visible != SheetVisibleEnum.Visible}
            sheets = {
                name: _rows(book, name, notes.get(name, SheetNotes()), is_excel=is_excel)
                for name in book.sheet_names
            }
    except _DAMAGE as error:
        raise KeeperError("This workbook is damaged or locked, or isn't a workbook.") from error
    return sheets, hidden


def table_in_workbook(data: bytes, sheet: str = "") -> tuple[Table, list[str]]:
    """Return the table on the named sheet, or else on the likeliest visible one.

    With it come the names of all the sheets that have villains' columns, its own first. Raise
    KeeperError if the workbook can't be read, or no such sheet has those columns.
    """
    sheets, hidden = _sheets(data)
    scores = {name: best_header(rows)[0] for name, rows in sheets.items()}
    names = [name for name in sheets if scores[name] >= 2]
    names.sort(key=lambda e: (e.casefold() != sheet.casefold(), e in hidden, -scores[e]))
    if not names:
        raise KeeperError(NO_HEADER)
    if sheet and names[0].casefold() != sheet.casefold():
        raise KeeperError(f"It has no sheet called “{excerpt(sheet)}” with villains' columns.")
    if not sheet and names[0] in hidden:
        raise KeeperError(
            f"No visible sheet has villains' columns. To import “{excerpt(names[0])}”, unhide it."
        )
    return table_of(sheets[names[0]]), names
