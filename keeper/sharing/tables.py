"""A spreadsheet's bytes or pasted text, as a header and rows."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import chardet

from keeper.core.errors import KeeperError

MOST_TABLE_BYTES = 8 * 2**20
MOST_ROWS = 10_000
_ROWS_ABOVE_HEADER = 50
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_CODE_PAGES = (*(f"cp{n}" for n in (*range(1250, 1259), 874, 932, 949)), "gb18030", "big5")
# Enough of them to take a row for a header.
_HEADINGS = 5


@dataclass(frozen=True)
class Table:
    header: list[str]
    # Each with the number that a spreadsheet shows beside it.
    rows: list[tuple[int, list[str]]]


def text_of(data: bytes) -> tuple[str, str]:
    """With the code page, if one had to be inferred."""
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise KeeperError("This is a workbook. Save it as CSV, or copy its cells and paste them.")
    known = [*_UNICODE, *_CODE_PAGES]
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=known)
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise KeeperError(f"byte {error.start}: This isn't text. Save it as CSV UTF-8.") from None
    return text, "" if text.isascii() or encoding.lower().startswith("utf") else encoding


def plain(cell: str) -> str:
    """For matching: without letter case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", cell).casefold())


def _tidied(cell: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", cell)).strip()


def _requoted(text: str, separator: str) -> str:
    """A typed cell such as "Lucky" Luciano starts with a quote that is part of its text."""

    def quoted(cell: re.Match[str]) -> str:
        return '"' + (cell[0].replace('"', '""') if cell[2].strip() else cell[1]) + '"'

    end = re.escape(separator) + r"\r\n"
    return re.sub(rf'(?<![^{end}]) *"([^"{end}]+)"([^"{end}][^{end}]*)', quoted, text)


def _rows(text: str, separator: str, most: int, *, strict: bool) -> list[tuple[int, list[str]]]:
    stream = io.StringIO(_requoted(text, separator), newline=None)
    spaced = separator != "\t"
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=spaced, strict=strict)
    rows, number = [], 0
    try:
        for number, row in enumerate(reader, 1):
            if any(cells := list(map(_tidied, row))):
                rows.append((number, cells))
            if len(rows) >= most:
                break
    except csv.Error:
        cause = "A quote doesn't close at the end of its cell, or a cell is far too long."
        raise KeeperError(f"row {number + 1}: {cause}") from None
    return rows


def table_in(text: str, is_known: Callable[[str], bool]) -> Table:
    """The header is the row that names most known columns, under the best separator."""
    if len(text) > MOST_TABLE_BYTES:
        raise KeeperError(f"It is larger than the limit of {MOST_TABLE_BYTES // 2**20} MB.")
    if not text.strip():
        raise KeeperError("The table is empty.")
    score, at, separator = max(
        (
            (sum(map(is_known, cells)), -at, separator)
            for separator in ",;\t|"
            for at, (_, cells) in enumerate(
                _rows(text[:100_000], separator, _ROWS_ABOVE_HEADER, strict=False)
            )
        ),
        default=(0, 0, ","),
    )
    if score < 2:
        raise KeeperError("No row names the columns. Add one, such as: Name, Evade, Guard…")
    (_, header), *rows = _rows(text, separator, MOST_ROWS + 2 - at, strict=True)[-at:]
    if len(rows) > MOST_ROWS:
        raise KeeperError(f"It has more than the limit of {MOST_ROWS:,} rows.")
    again = list(map(plain, header))
    # A header repeated further down, or the dashes under a Markdown one, is not a row.
    rows = [r for r in rows if list(map(plain, r[1])) != again and plain("".join(r[1]))]
    for number, cells in rows:
        words = [cell for cell in cells if not cell.isdigit()]
        if len(words) >= _HEADINGS and sum(map(is_known, words)) >= _HEADINGS:
            raise KeeperError(f"row {number}: Another table starts here. Import each by itself.")
    return Table(header, rows)
