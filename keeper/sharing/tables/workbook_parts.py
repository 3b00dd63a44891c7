"""What a zipped workbook's XML says that the workbook reader doesn't report."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from itertools import product
from xml.etree import ElementTree

from keeper.core.errors import KeeperError
from keeper.sharing.tables.table import MOST_CELLS

MOST_UNPACKED_BYTES = 64 * 2**20
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)>')
_FORMULA_CELL = re.compile(
    rb"<(?:\w+:)?c( [^<>]*)>\s*<(?:\w+:)?f\b[^<>]*?(?:/>|>[^<]*</(?:\w+:)?f>)\s*"
    rb"(?:<(?:\w+:)?(?P<tag>v|is)\b[^<>]*>(?P<result>[^<]*))?"
)
_ADDRESS = re.compile(rb' r="([A-Z]{1,3})([0-9]{1,9})"')
_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_ROW_OR_CELL = re.compile(
    rb"<table:(?:(table-row)|(?:covered-)?table-cell)(?![-\w])([^>]*)>"
    rb"(\s*<(?:text:p|office:annotation)\b)?"
)
_SHEET_NAME = re.compile(rb'table:name="([^"]*)"')
_REPEATED = re.compile(rb'-repeated="([0-9]{1,12})"')
_ROWS_SPANNED = re.compile(rb'number-rows-spanned="([0-9]{1,12})"')

# A row and a column, both counted from 0.
Place = tuple[int, int]


@dataclass
class SheetNotes:
    """The cells of one sheet that aren't what the reader takes them for."""

    without_result: list[Place] = field(default_factory=list)
    # The first cell of each merge, and its last row. Only OpenDocument sheets need these.
    merges: list[tuple[Place, int]] = field(default_factory=list)


def refuse_past_limit(across: int, down: int) -> None:
    """Raise KeeperError if a sheet of this width and height has too many cells."""
    if across * down > MOST_CELLS:
        reach = f"A sheet reaches to row {down:,} and column {across:,}"
        raise KeeperError(f"{reach}, past the limit of {MOST_CELLS:,} cells.")


def _column_number(letters: bytes) -> int:
    """Return the number of a column such as "AB", where "A" is 1."""
    return sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters)))


def _excel_reach(sheet: bytes) -> tuple[int, int]:
    """Return how far across and down the sheet's filled cells go."""
    found = _FILLED_CELL.findall(sheet)
    across = max(map(_column_number, {letters for letters, _ in found}), default=0)
    return across, max((int(row) for _, row in found), default=0)


def _excel_without_result(sheet: bytes, *, never_calculated: bool) -> Iterator[Place]:
    """Yield the place of each formula in a sheet's XML that has no saved result.

    If the workbook was `never_calculated`, a result of 0 counts as none.
    """
    # Most sheets have no formula, and this finds that out far sooner.
    if b"</f>" not in sheet and b":f>" not in sheet:
        return
    for cell in _FORMULA_CELL.finditer(sheet):
        attributes, result = cell[1], cell["result"]
        is_text = cell["tag"] and (b't="str"' in attributes or cell["tag"] == b"is")
        # Programs that can't calculate write 0, and ask for a calculation when the file is opened.
        is_missing = not (result or is_text) or (never_calculated and result == b"0")
        if is_missing and (address := _ADDRESS.search(attributes)):
            yield int(address[2]) - 1, _column_number(address[1]) - 1


def _short_path(part: str) -> str:
    """Return the end of a part's path, such as "worksheets/sheet1.xml", however it is spelt."""
    return "/".join(re.split(r"[/\\]", part.lower())[-2:])


def _excel_sheet_names(book: bytes, relations: bytes) -> dict[str, str]:
    """Return each sheet's name by the short path of its part."""
    links = ElementTree.fromstring(relations)
    parts = {each.get("Id"): _short_path(each.get("Target", "")) for each in links}
    return {
        parts[link]: sheet.get("name", "")
        for sheet in ElementTree.fromstring(book).iterfind(".//{*}sheet")
        for attribute, link in sheet.items()
        if attribute.endswith("}id") and link in parts
    }


def _excel_notes(archive: zipfile.ZipFile) -> dict[str, SheetNotes]:
    """Return an Excel workbook's notes by sheet name, or raise if a sheet is too large."""
    parts = {_short_path(each): each for each in archive.namelist()}
    names = {}
    never_calculated = False
    # A binary workbook has no such part, and always holds its formulas' results.
    if "xl/workbook.xml" in parts:
        book = archive.read(parts["xl/workbook.xml"])
        names = _excel_sheet_names(book, archive.read(parts["_rels/workbook.xml.rels"]))
        never_calculated = bool(_NEVER_CALCULATED.search(book))
    notes = {}
    for path, part in parts.items():
        if path in names or path.startswith("worksheets/"):
            refuse_past_limit(*_excel_reach(sheet := archive.read(part)))
            places = _excel_without_result(sheet, never_calculated=never_calculated)
            notes[names.get(path, path)] = SheetNotes(list(places))
    return notes


def _open_document_notes(sheet: bytes) -> SheetNotes:
    """Return the notes for an OpenDocument sheet's XML, or raise if the sheet is too large."""
    notes = SheetNotes()
    across = top = bottom = column = 0
    for is_row, attributes, paragraph in _ROW_OR_CELL.findall(sheet):
        count = int(repeated[1]) if (repeated := _REPEATED.search(attributes)) else 1
        if is_row:
            top, bottom, column = bottom, bottom + count, 0
            continue
        left, column = column, column + count
        has_value, has_formula = b"value-type" in attributes, b"table:formula=" in attributes
        if has_value or has_formula:
            across = max(across, column)
            refuse_past_limit(across, bottom)
        # A formula whose result is empty text has no value, but does have a paragraph.
        if has_formula and not (has_value or paragraph):
            notes.without_result += product(range(top, bottom), range(left, column))
        if spanned := _ROWS_SPANNED.search(attributes):
            notes.merges.append(((top, left), top + int(spanned[1]) - 1))
    return notes


def notes_on_sheets(data: bytes) -> dict[str, SheetNotes]:
    """Return the notes by each sheet's name, after refusing a workbook that is too large.

    The reader makes room for every cell up to the farthest, however empty the rest is, so this
    must come first.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise KeeperError(
                f"It unpacks to more than the limit of {MOST_UNPACKED_BYTES // 2**20} MB."
            )
        if "content.xml" not in archive.namelist():
            return _excel_notes(archive)
        notes = {}
        for sheet in re.split(rb"<table:table\s", archive.read("content.xml"))[1:]:
            name = found[1] if (found := _SHEET_NAME.search(sheet)) else b""
            notes[unescape(name.decode(errors="replace"))] = _open_document_notes(sheet)
        return notes
