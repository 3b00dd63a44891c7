"""Rows of cells, from any source, as a header and what is under it."""

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from keeper.core.errors import KeeperError
from keeper.sharing.tables.cells import plain, tidied
from keeper.sharing.tables.columns import header_score, is_heading
from keeper.sharing.tables.error_cells import is_error_text, stand_in
from keeper.sharing.tables.sideways import headings_down, turned

MOST_TABLE_BYTES = 8 * 2**20
MOST_ROWS = 10_000
MOST_CELLS = 2_000_000
ROWS_ABOVE_HEADER = 50
TOO_LARGE = f"It is larger than the limit of {MOST_TABLE_BYTES // 2**20} MB."
TOO_LONG = f"It has more than the limit of {MOST_ROWS:,} rows."
NO_HEADER = "No row names the columns. Add one, such as: Name, Evade, Guard…"
# What a dividing line, or the fence around a Markdown table, is drawn with.
_DIVIDER_CHARACTERS = "-=:_#`~ "
# A row with this many known headings is the header of another table.
_HEADINGS_OF_ANOTHER_TABLE = 5

# The number that a spreadsheet shows beside a row, and its cells.
Row = tuple[int, list[str]]


class Table(NamedTuple):
    header: list[str]
    rows: list[Row]
    # Its rows are the file's columns.
    sideways: bool = False


def _with_stand_ins(cells: list[str], down: int) -> list[str]:
    """Return a row's cells with a stand-in for each error. `down` counts rows from 0."""
    # A row of nothing but hashes is a divider.
    if not "".join(cells).strip("# "):
        return cells
    return [stand_in(e, down, at) if is_error_text(e) else e for at, e in enumerate(cells)]


def filled_rows(
    rows: Iterable[list[str]], most: int = MOST_ROWS + ROWS_ABOVE_HEADER + 1
) -> list[Row]:
    """Return the rows that hold anything, with a stand-in for the text of each error.

    Each comes with its row number, from 1. No more than `most` are returned.
    """
    filled = islice((e for e in enumerate(rows) if any(map(tidied, e[1]))), most)
    return [(down + 1, _with_stand_ins(cells, down)) for down, cells in filled]


def best_header(rows: Sequence[Row]) -> tuple[int, int]:
    """Return the best score of any header, across or down, and the index of the likeliest row."""
    scores = [header_score(cells) for _, cells in rows[:ROWS_ABOVE_HEADER]] or [0]
    return max(*scores, headings_down(rows)), scores.index(max(scores))


def _with_headings_joined(rows: Sequence[Row]) -> Sequence[Row]:
    """Return the rows with a header of two rows made into one, if that names more columns."""
    score, best = best_header(rows)
    first = max(best - 1, 0)
    for at, ((above, upper), (number, lower)) in enumerate(pairwise(rows[first : best + 2]), first):
        joined = [low if tidied(low) else up for up, low in zip_longest(upper, lower, fillvalue="")]
        if number == above + 1 and header_score(joined) > score:
            return [*rows[:at], (number, joined), *rows[at + 2 :]]
    return rows


def table_of(every: Sequence[Row]) -> Table:
    """Find the header among the rows and return the table under it, turned if it is sideways.

    Raise KeeperError if there is no header, there are too many rows, or a second table follows.
    """
    every = _with_headings_joined(every)
    score, at = best_header(every)
    if score < 2:
        raise KeeperError(NO_HEADER)
    if score > header_score(every[at][1]):
        return table_of(filled_rows(turned(every)))._replace(sideways=True)
    (_, header), *rows = every[at:]
    if len(rows) > MOST_ROWS:
        raise KeeperError(TOO_LONG)
    plain_header = list(map(plain, header))
    # A header repeated further down, or the dashes under a Markdown one, is not a row.
    rows = [
        r
        for r in rows
        if list(map(plain, r[1])) != plain_header and "".join(r[1]).strip(_DIVIDER_CHARACTERS)
    ]
    for number, cells in rows:
        if (
            len({plain(e) for e in cells if not e.isdigit() and is_heading(e)})
            >= _HEADINGS_OF_ANOTHER_TABLE
        ):
            raise KeeperError(f"row {number}: Another table starts here. Import each by itself.")
    return Table(list(map(tidied, header)), rows)
