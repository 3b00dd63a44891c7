"""A table from one sheet of an Excel or OpenDocument workbook."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook

from keeper.core.errors import KeeperError
from keeper.sharing.tables.table import (
    MOST_CELLS,
    NO_HEADER,
    Row,
    Table,
    best_header,
    filled_rows,
    table_of,
)

MOST_UNPACKED_BYTES = 64 * 2**20
_ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)>')
_ROW_OR_CELL = re.compile(rb"<table:(?:(table-row)|(?:covered-)?table-cell)(?![-\w])([^>]*)>")
_REPEATED = re.compile(rb'-repeated="([0-9]{1,12})"')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def _excel_reach(sheet: bytes) -> tuple[int, int]:
    """How far across and down its filled cells go."""
    found = _FILLED_CELL.findall(sheet)
    last = max({letters for letters, _ in found}, key=lambda e: (len(e), e), default=b"")
    across = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(last)))
    return across, max((int(row) for _, row in found), default=0)


def _open_document_reach(sheet: bytes) -> tuple[int, int]:
    across = down = column = row = 0
    for is_row, attributes in _ROW_OR_CELL.findall(sheet):
        count = int(repeated[1]) if (repeated := _REPEATED.search(attributes)) else 1
        row, column = (row + count, 0) if is_row else (row, column + count)
        if b"value-type" in attributes:
            across, down = max(across, column), row
    return across, down


def _refuse_past_limit(across: int, down: int) -> None:
    if across * down > MOST_CELLS:
        reach = f"A sheet reaches to row {down:,} and column {across:,}"
        raise KeeperError(f"{reach}, past the limit of {MOST_CELLS:,} cells.")


def _refuse_if_huge(data: bytes) -> None:
    """The reader makes room for every cell up to the farthest, however empty the rest is."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise KeeperError(
                f"It unpacks to more than the limit of {MOST_UNPACKED_BYTES // 2**20} MB."
            )
        for name in archive.namelist():
            if "worksheets/" in name:
                _refuse_past_limit(*_excel_reach(archive.read(name)))
            elif name == "content.xml":
                for sheet in archive.read(name).split(b"<table:table "):
                    _refuse_past_limit(*_open_document_reach(sheet))


def _text_of(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _rows(book: CalamineWorkbook, name: str, *, has_merges: bool) -> list[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
    _refuse_past_limit(sheet.total_width, sheet.total_height)
    rows = [list(map(_text_of, row)) for row in sheet.to_python(skip_empty_area=False)]
    # A cell that is merged downwards, such as a faction's, speaks for each of its rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if has_merges else ():
        for row in rows[top + 1 : bottom + 1] if left == right else ():
            row[left : left + 1] = rows[top][left : left + 1]
    return filled_rows(rows)


def _sheets(data: bytes) -> dict[str, list[Row]]:
    # The reader doesn't report an OpenDocument file's merged cells.
    has_merges = b"META-INF/manifest.xml" not in data
    try:
        if data.startswith(_ZIP):
            _refuse_if_huge(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return {name: _rows(book, name, has_merges=has_merges) for name in book.sheet_names}
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise KeeperError("This workbook is damaged or locked, or isn't a workbook.") from error


def table_in_workbook(data: bytes, sheet: str = "") -> tuple[Table, list[str]]:
    """From that sheet, or else the likeliest. With all that have columns, its own first."""
    sheets = _sheets(data)
    scores = {name: best_header(rows)[0] for name, rows in sheets.items()}
    names = sorted((e for e in sheets if scores[e] >= 2), key=lambda name: -scores[name])
    names.sort(key=lambda name: name.casefold() != sheet.casefold())
    if not names:
        raise KeeperError(NO_HEADER)
    if sheet and names[0].casefold() != sheet.casefold():
        raise KeeperError(f"It has no sheet called “{sheet[:40]}” with villains' columns.")
    return table_of(sheets[names[0]]), names
