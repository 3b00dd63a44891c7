"""Which part of a board to put on a screen, so that tokens can be made out across a room."""

from collections.abc import Sequence

from keeper.brightline.board.shapes import Box
from keeper.brightline.model.board import Square

# How many rows of squares fill the screen: at the least, at ease, and at the most.
FEWEST_ROWS = 9
EASY_ROWS = 21
MOST_ROWS = 36
# It isn't worth cutting any of the board off to save this many rows.
_SLACK = 4
# The squares that are kept in sight round the tokens.
_MARGIN = 2
# The frame moves by this many squares at a time, so that most moves leave it still.
_STEP = 3


def _round(squares: Sequence[Square]) -> Box:
    """Return a rectangle round some squares, with a margin, whose edges are at whole steps."""
    columns, rows = zip(*squares, strict=True)
    left, top = ((min(each) - _MARGIN) // _STEP * _STEP for each in (columns, rows))
    right, bottom = ((max(each) + _MARGIN) // _STEP * _STEP + _STEP for each in (columns, rows))
    return Box(left, top, right - left, bottom - top)


def _start(middle: float, length: float, low: float, high: float) -> float:
    """Return where a span begins that is as near a middle as it can be, between low and high."""
    if length >= high - low:
        return (low + high - length) / 2
    return min(max(middle - length / 2, low), high - length)


def frame_of(lifted: Box, tokens: Sequence[Square], vital: Sequence[Square], aspect: float) -> Box:
    """Return the area to show, which is `aspect` times as wide as it is tall.

    That is all that is lifted, if it is small enough. Otherwise it is round the tokens, or round
    just the `vital` squares if the tokens are too far apart.
    """

    def rows_for(box: Box) -> float:
        return max(box.height, box.width / aspect)

    wanted = [*tokens, *vital]
    left = min([lifted.left, *(column for column, _ in wanted)])
    top = min([lifted.top, *(row for _, row in wanted)])
    right = max([lifted.right, *(column + 1 for column, _ in wanted)])
    bottom = max([lifted.bottom, *(row + 1 for _, row in wanted)])
    whole = Box(left, top, right - left, bottom - top)
    focus = _round(wanted) if wanted else whole
    if vital and min(rows_for(focus), rows_for(whole)) > MOST_ROWS:
        focus = _round(vital)
    rows = max(EASY_ROWS, rows_for(focus))
    if rows_for(whole) <= rows + _SLACK:
        rows = max(FEWEST_ROWS, rows_for(whole))
    x, y = focus.middle
    columns = rows * aspect
    return Box(_start(x, columns, left, right), _start(y, rows, top, bottom), columns, rows)
