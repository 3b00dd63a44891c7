"""Tables that have their headings down the side, and a villain in each column."""

from collections.abc import Sequence
from itertools import dropwhile, zip_longest

from keeper.sharing.tables.cells import plain, tidied
from keeper.sharing.tables.columns import REQUIRED, Column, column_named, is_heading

_Rows = Sequence[tuple[int, list[str]]]


def _side(rows: _Rows) -> int:
    """Return the place of the first column that holds anything."""
    starts = (next(at for at, cell in enumerate(cells) if tidied(cell)) for _, cells in rows)
    return min(starts, default=0)


def _is_label(cells: list[str], side: int) -> bool:
    """Return whether a row has a known heading in column `side`, and values after it."""
    is_comment = cells[side].lstrip().startswith("#")
    return is_heading(cells[side]) and not is_comment and any(map(tidied, cells[side + 1 :]))


def headings_down(rows: _Rows) -> int:
    """Return how many headings run down the side, or 0 if they could just be villains' names.

    They count only if at least three are required ones, such as Name, Evade and Guard.
    """
    side = _side(rows)
    found = {plain(cells[side]) for _, cells in rows if _is_label(cells, side)}
    return len(found) if len(found.intersection(REQUIRED)) > 2 else 0


def turned(rows: _Rows) -> list[list[str]]:
    """Return each column as a row, without comments or a title."""
    side = _side(rows)
    kept = (cells for _, cells in rows if not cells[side].lstrip().startswith("#"))
    lines = list(dropwhile(lambda cells: not any(map(tidied, cells[side + 1 :])), kept))
    # The dashes under a Markdown header would become a column.
    lines = [each for each in lines if "".join(each).strip("-=:_ ")]
    columns = [list(each) for each in zip_longest(*lines, fillvalue="")]
    # With no row called Name, the names are along the top, whatever the corner says.
    meanings = [column_named(each) for each in columns[side]] if columns else []
    if meanings and meanings[0] is None and Column("name") not in meanings:
        columns[side][0] = "Name"
    return columns
