"""A table from CSV, tab-separated or Markdown text."""

import codecs
import csv
import io
import locale
import re
from collections.abc import Iterator

from keeper.core.errors import KeeperError
from keeper.sharing.tables.cells import excerpt
from keeper.sharing.tables.separators import SEPARATORS
from keeper.sharing.tables.table import (
    MOST_TABLE_BYTES,
    ROWS_ABOVE_HEADER,
    TOO_LARGE,
    Table,
    best_header,
    filled_rows,
    table_of,
)

ENCODINGS = {
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gbk": "Simplified Chinese (GBK)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
    "utf-16-le": "UTF-16, with no mark",
}
_MARKDOWN = "|"
# How much of the start of a text is searched for zero bytes, and for the header.
_SEARCHED_FOR_ZEROS = 200
_SEARCHED_FOR_HEADER = 100_000
_EMPHASIS = re.compile(r"(?<![\w\\])(\*\*|__|\*|_|`)(?=\S)(.{1,200}?)(?<=[^\s\\])\1(?!\w)")


class UnknownEncoding(KeeperError):
    """The file doesn't say which letters its bytes stand for, so the user must."""


def local_encoding() -> str:
    """Return this computer's encoding if it is one of ENCODINGS, and otherwise Windows-1252."""
    own = codecs.lookup(locale.getencoding()).name
    return own if own in ENCODINGS else "cp1252"


def text_of(data: bytes, encoding: str = "") -> str:
    """Decode a file by its byte order mark, or else by `encoding`, or else as UTF-8.

    Raise UnknownEncoding if the bytes aren't such text, and KeeperError if no encoding has that
    name.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data.startswith(codecs.BOM_UTF8):
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        raise UnknownEncoding(
            f"byte {error.start}: This isn't {encoding or 'UTF-8'} text."
        ) from None
    except (LookupError, ValueError):
        raise KeeperError(f"Keeper knows no encoding called “{excerpt(encoding)}”.") from None
    if "\0" in text[:_SEARCHED_FOR_ZEROS]:
        raise UnknownEncoding(f"This isn't {encoding or 'UTF-8'} text: it holds zero bytes.")
    return text


def _requoted(text: str, separator: str) -> str:
    """Return the text with CSV quoting put right in cells such as `"Lucky" Luciano`."""

    def quoted(cell: re.Match[str]) -> str:
        """Return the matched cell quoted as a CSV reader expects."""
        return '"' + (cell[0].replace('"', '""') if cell[2].strip() else cell[1]) + '"'

    end = re.escape(separator) + r"\r\n"
    return re.sub(rf'(?<![^{end}]) *"([^"{end}]+)"([^"{end}][^{end}]*)', quoted, text)


def _markdown_rows(text: str) -> Iterator[list[str]]:
    """Yield each line's cells, without Markdown's emphasis and escapes."""
    for line in text.splitlines():
        parts = re.split(r"(?<!\\)\|", line.lstrip().removeprefix("|"))
        cells = (_EMPHASIS.sub(r"\2", cell) for cell in parts)
        yield [
            re.sub(r"\\([^\w\s]|_)", r"\1", re.sub("(?i)<br */?>", "\n", e)).strip() for e in cells
        ]


def _is_markdown(text: str) -> bool:
    """Return whether a line starts with a bar or has "|---", unless the text is quoted CSV."""
    # A CSV with bars between quoted headings may hold a Markdown table in someone's notes.
    is_quoted = re.match(r'"[^"\n]*"\|"', text)
    return not is_quoted and bool(re.search(r"^ *\||\| *:?-{3}", text, re.MULTILINE))


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    """Yield the cells of each row of CSV or Markdown text.

    Raise KeeperError at a cell that is far too long or, with `strict`, at bad quoting.
    """
    if separator == _MARKDOWN and _is_markdown(text):
        yield from _markdown_rows(text)
        return
    stream = io.StringIO(_requoted(text, separator), newline=None)
    spaced = separator != "\t"
    done = 0
    try:
        for row in csv.reader(stream, delimiter=separator, skipinitialspace=spaced, strict=strict):
            done += 1
            yield row
    except csv.Error:
        cause = "A quote doesn't close at the end of its cell, or a cell is far too long."
        raise KeeperError(f"row {done + 1}: {cause}") from None


def table_in(text: str) -> Table:
    """Return the table in some text, split at whichever separator gives the best header.

    Raise KeeperError if the text is empty, too large, badly quoted or has no header.
    """
    if len(text) > MOST_TABLE_BYTES:
        raise KeeperError(TOO_LARGE)
    if not text.strip():
        raise KeeperError("The table is empty.")

    def header_score_with(separator: str) -> int:
        start = _rows(text[:_SEARCHED_FOR_HEADER], separator, strict=False)
        return best_header(filled_rows(start, ROWS_ABOVE_HEADER))[0]

    return table_of(filled_rows(_rows(text, max(SEPARATORS, key=header_score_with), strict=True)))
