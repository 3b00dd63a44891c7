"""How far things reach on a board, and who is near enough. Someone with no token always is."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from keeper.brightline.board.sight import can_see
from keeper.brightline.board.squares import are_next_to, distance, path, straight_line
from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.model.board import Board, Square
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene


class Reach(NamedTuple):
    """How far something works."""

    # With None, it reaches whatever is in sight.
    squares: int | None = None

    def covers(self, board: Board, start: Square, end: Square) -> bool:
        """Return whether it gets from one square to another. A reach of 1 stops at a fence."""
        if start == end:
            return True
        if self.squares == 1:
            return are_next_to(board, start, end)
        is_near = self.squares is None or distance(start, end) <= self.squares
        return is_near and can_see(board, start, end)

    def walk_needed(self, board: Board, start: Square, end: Square) -> int | None:
        """Return how many steps towards a square bring it in reach, or None if no walk does."""
        if self.covers(board, start, end):
            return 0
        steps = pairwise(straight_line(start, end))
        straight = [to for _, to in takewhile(lambda step: are_next_to(board, *step), steps)]
        ways = (straight, (path(board, start, end) or ())[1:])
        firsts = (
            next((at for at, each in enumerate(way, 1) if self.covers(board, each, end)), None)
            for way in ways
        )
        return min(filter(None, firsts), default=None)


NEXT_TO = Reach(1)
IN_SIGHT = Reach()


def arms_reach(fighter: Fighter, squares: int = 1) -> Reach:
    """Return a close reach of that many squares, doubled for each rank of Elongate that is on."""
    ranks = [each.rank for each in fighter.powers_on if each.rule.doubles == "reach"]
    return Reach(squares * 2 ** max(ranks, default=0))


def reach_of_power(fighter: Fighter, power: BuiltPower) -> Reach:
    """Return how far a power that is used on someone reaches, with Long Reach or Short Range."""
    squares = max((each.rule.reach for each in power.modifiers), default=0)
    if power.range == "close":
        return arms_reach(fighter, squares or 1)
    return Reach(squares or None)


def reach_of_attack(fighter: Fighter, attack: Attack) -> Reach:
    """Return how far a power's, a basic action's or a stat block's attack reaches."""
    if attack.power is not None:
        return reach_of_power(fighter, fighter.power(attack.power))
    return arms_reach(fighter) if attack.range == "close" else IN_SIGHT


def squares_between(scene: Scene, one: int, other: int) -> int | None:
    """Return how many squares apart two fighters are, or None if either has no token."""
    start, end = scene.squares.get(one), scene.squares.get(other)
    return distance(start, end) if start and end else None


def is_within(scene: Scene, reach: Reach, one: int, other: int) -> bool:
    """Return whether that reach gets from one fighter to another, as it does with no tokens."""
    start, end = scene.squares.get(one), scene.squares.get(other)
    return reach.covers(scene.board, start, end) if scene.board and start and end else True
