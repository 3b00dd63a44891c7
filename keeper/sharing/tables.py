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
_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1250",
    "cp1251",
    "cp1252",
    "cp1253",
]


@dataclass(frozen=True)
class Table:
    header: list[str]
    # Each with the number that a spreadsheet shows beside it.
    rows: list[tuple[int, list[str]]]


def text_of(data: bytes) -> str:
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise KeeperError("This is a workbook. Save it as CSV, or copy its cells and paste them.")
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError as error:
        raise KeeperError(f"byte {error.start}: This isn't text. Save it as CSV UTF-8.") from None


def plain(cell: str) -> str:
    """For matching: without letter case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", cell).casefold())


def _tidied(cell: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", cell)).strip()


def _rows(text: str, separator: str, most: int) -> list[tuple[int, list[str]]]:
    stream = io.StringIO(text, newline=None)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=separator != "\t")
    rows = []
    try:
        for number, row in enumerate(reader, 1):
            if any(cells := list(map(_tidied, row))):
                rows.append((number, cells))
            if len(rows) >= most:
                break
    except csv.Error:
        line = reader.line_num
        raise KeeperError(
            f"line {line}: A quote never closes, or a cell is far too long."
        ) from None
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
            for at, (_, cells) in enumerate(_rows(text[:100_000], separator, _ROWS_ABOVE_HEADER))
        ),
        default=(0, 0, ","),
    )
    if score < 2:
        raise KeeperError("No row names the columns. Add one, such as: Name, Evade, Guard…")
    (_, header), *rows = _rows(text, separator, MOST_ROWS + 2 - at)[-at:]
    if len(rows) > MOST_ROWS:
        raise KeeperError(f"It has more than the limit of {MOST_ROWS:,} rows.")
    again = list(map(plain, header))
    # A header repeated further down, or the dashes under a Markdown one, is not a row.
    return Table(
        header, [r for r in rows if list(map(plain, r[1])) != again and plain("".join(r[1]))]
    )
