"""Cells that hold a spreadsheet's error, or a formula with no result, in place of a value.

The readers put a stand-in such as "[error #N/A in cell D2]" in the grid. It is never empty, and
it keeps the cell's address however the rows are arranged afterwards.
"""

import re
from collections.abc import Iterable, Sequence

NO_RESULT = "(no result)"
# Spreadsheets translate their errors, but nearly all keep the shape of #REF!, #NAME? or #N/A.
_ERROR = re.compile(
    r"#[¡¿]?[^\W\d][\w./ ]{1,24}[!?]|#[^\W\d]/[^\W\d]"
    r"|#(?:NV|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI|GETTING_DATA)"
)
_LIBREOFFICE_ERROR = re.compile(r"(?:Err|Fehler) ?: ?[57]\d\d")
_LONGEST_ERROR = 40
_STAND_IN = re.compile(rf"\[error (.{{1,{_LONGEST_ERROR}}}) in cell ([A-Z]+[0-9]+)\]")


def is_error_text(text: str) -> bool:
    """Return whether the text is what a spreadsheet shows for an error."""
    # This is asked of every cell, so the usual answer comes first.
    if "#" not in text and ":" not in text:
        return False
    text = text.strip()
    if not text.startswith("#"):
        return bool(_LIBREOFFICE_ERROR.fullmatch(text))
    # A number that is too wide for its column is copied as hashes.
    if text.startswith("###"):
        return not text.strip("#")
    # Errors are in capitals, so a tag such as "#boss!" isn't one.
    return text == "#n/a" or (text.isupper() and bool(_ERROR.fullmatch(text)))


def stand_in(error: str, row: int, column: int) -> str:
    """Return the text that stands for an error at a row and column, both counted from 0.

    For example, "[error #N/A in cell D2]".
    """
    letters, rest = "", column + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    shown = " ".join(error.split())[:_LONGEST_ERROR] or "#ERROR!"
    return f"[error {shown} in cell {letters}{row + 1}]"


def error_in(cell: str) -> str:
    """Return the problem to report if the cell is a stand-in, and otherwise an empty string."""
    found = _STAND_IN.fullmatch(cell)
    if not found:
        return ""
    error, address = found.groups()
    if error == NO_RESULT:
        return (
            f"Cell {address} is a formula with no saved result. "
            "Recalculate the workbook in a spreadsheet program and save it."
        )
    return f"Cell {address} shows the error “{error}”. Correct it in the spreadsheet."


def has_only_ignored_errors(cells: Sequence[str], used: Iterable[int]) -> bool:
    """Return whether a row holds nothing but errors, all outside the columns that are used.

    A formula that was filled down past the end of a table leaves such rows.
    """
    only_errors = all(error_in(each) for each in cells if each.strip())
    return only_errors and not any(cells[at].strip() for at in used if at < len(cells))
