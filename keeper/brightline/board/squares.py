"""How far apart two squares are, whether they are next to each other, and the way between them."""

from functools import lru_cache
from itertools import pairwise
from math import dist

from keeper.brightline.board.layout import Obstacles, layout_of
from keeper.brightline.model.board import Board, Square

# A search for a way round gives up after this many squares: more than a board of 100 by 100 has.
MOST_SEARCHED = 12_000


def distance(a: Square, b: Square) -> int:
    """Return how many squares apart two squares are, ignoring walls. A diagonal counts as one."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def are_next_to(board: Board, a: Square, b: Square) -> bool:
    """Return whether two squares touch, or are the same, with nothing to part them.

    A wall, a fence or a door that isn't open parts them if it touches the line between their
    middles. So a diagonal doesn't go round a corner.
    """
    if distance(a, b) > 1 or not (board.has(a) and board.has(b)):
        return False
    return a == b or b in layout_of(board).to_steps.steps_from(a)


class _Search:
    """The steps from one square to others, found only as far out as they are asked for."""

    def __init__(self, obstacles: Obstacles, start: Square) -> None:
        self._rings = enumerate(obstacles.rings_round(start))
        self.steps_to: dict[Square, int] = {}

    def reaches(self, goal: Square) -> bool:
        """Search on until the goal is found, and return False if it can't be."""
        while goal not in self.steps_to and len(self.steps_to) < MOST_SEARCHED:
            steps, ring = next(self._rings, (0, []))
            if not ring:
                break
            self.steps_to.update(dict.fromkeys(ring, steps))
        return goal in self.steps_to


# A drag asks for many paths from one square.
_search_from = lru_cache(maxsize=4)(_Search)


def straight_line(a: Square, b: Square) -> tuple[Square, ...]:
    """Return the squares nearest to the straight line from `a` to another square."""
    steps = distance(a, b)
    return tuple(
        (a[0] + round((b[0] - a[0]) * step / steps), a[1] + round((b[1] - a[1]) * step / steps))
        for step in range(steps + 1)
    )


def path(board: Board, a: Square, b: Square) -> tuple[Square, ...] | None:
    """Return the squares of a shortest way from `a` to `b`, with both ends, or None if none is.

    Its length in steps is one less than its squares. It goes round walls, fences and doors that
    aren't open, but through other tokens.
    """
    if not (board.has(a) and board.has(b)):
        return None
    if a == b:
        return (a,)
    obstacles = layout_of(board).to_steps
    straight = straight_line(a, b)
    if all(after in obstacles.steps_from(before) for before, after in pairwise(straight)):
        return straight
    search = _search_from(obstacles, a)
    if not search.reaches(b):
        return None
    back = [b]
    for steps in reversed(range(search.steps_to[b])):
        here = back[-1]
        nearer = (e for e in obstacles.steps_from(here) if search.steps_to.get(e) == steps)
        back.append(min(nearer, key=lambda each: dist(here, each) + dist(each, a)))
    return tuple(reversed(back))


def column_name(column: int) -> str:
    """Return a column's letters, as a spreadsheet has them: A to Z, and then AA."""
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


def square_name(square: Square) -> str:
    """Return a square's column and row, such as "C7"."""
    return f"{column_name(square[0])}{square[1] + 1}"
