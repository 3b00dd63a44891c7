"""A set of a board's squares as one whole number, so that joining two of them takes no time.

It has a bit for each square, row by row from the lowest bit.
"""

from collections.abc import Iterable, Sequence

from keeper.brightline.model.board import COVERED, LIFTED, Board, Square

Mask = int

_TO_BITS = str.maketrans(COVERED + LIFTED, "01")
_TO_FOG = str.maketrans("01", COVERED + LIFTED)


def mask_of(columns: int, rows: int, squares: Iterable[Square]) -> Mask:
    """Return the mask of those of the squares that are on a board of that size."""
    bits = ["0"] * (columns * rows)
    for column, row in squares:
        if 0 <= column < columns and 0 <= row < rows:
            bits[row * columns + column] = "1"
    return int("".join(reversed(bits)), 2)


def has_square(board: Board, mask: Mask, square: Square) -> bool:
    return board.has(square) and bool(mask >> (square[1] * board.columns + square[0]) & 1)


def _bits(board: Board, mask: Mask) -> str:
    """Return a "0" or a "1" for each square, row by row."""
    return f"{mask:0{board.columns * board.rows}b}"[::-1]


def lifted_in(board: Board, fog_rows: Sequence[str]) -> Mask:
    """Return the mask of the squares that a fog's rows have lifted."""
    fitted = (row[: board.columns].ljust(board.columns, COVERED) for row in fog_rows[: board.rows])
    return int("".join(fitted).translate(_TO_BITS)[::-1] or "0", 2)


def as_fog_rows(board: Board, lifted: Mask) -> tuple[str, ...]:
    """Return the rows of a fog that has just those squares lifted."""
    text = _bits(board, lifted).translate(_TO_FOG)
    return tuple(text[at : at + board.columns] for at in range(0, len(text), board.columns))
