"""How much of a board the GM has let the player view show, whatever the file comes to say."""

from dataclasses import dataclass

from keeper.brightline.board.fog import lookouts, seen_from_any
from keeper.brightline.board.lifted_part import rows_of
from keeper.brightline.board.masks import Mask, as_fog_rows, lifted_in
from keeper.brightline.model.board import Board, Fog
from keeper.brightline.model.encounter import Encounter

# One room's walls can be drawn at a stroke, and don't make another board.
_WALLS_OF_A_ROOM = 4


def _lifted(board: Board, fog: Fog | None) -> Mask:
    return lifted_in(board, rows_of(board, fog))


def _features(board: Board) -> set[object]:
    doors = (each.line for each in board.doors)
    return {*board.walls, *board.fences, *doors, *(each.corner for each in board.zones)}


def _is_same_map(old: Board, new: Board) -> bool:
    """Return whether a board is an earlier one a little edited, and not another in its place."""
    if old is new:
        return True
    if (old.columns, old.rows, old.picture) != (new.columns, new.rows, new.picture):
        return False
    before, now = _features(old), _features(new)
    return len(now - before) <= max(_WALLS_OF_A_ROOM, len(now & before))


def _newly_in_sight(board: Board, encounter: Encounter, before: Encounter) -> Mask:
    """Return what is seen by the heroes who have just moved, or by all if a door has changed."""
    squares = set(lookouts(encounter).values())
    if before.board and before.board.doors == board.doors:
        squares -= set(lookouts(before).values())
    return seen_from_any(board, squares)


@dataclass(frozen=True)
class BoardClearance:
    """The squares that the players may be shown. It never has more lifted than the file has."""

    board: Board | None = None
    fog: Fog | None = None
    # The GM hasn't shown this board yet. Until its walls are drawn, a hero would see all of it.
    is_new: bool = False

    @classmethod
    def of(cls, encounter: Encounter) -> "BoardClearance":
        """Clear all that the encounter's fog has left."""
        return cls(encounter.board, encounter.fog)

    def following(self, encounter: Encounter, before: Encounter | None = None) -> "BoardClearance":
        """Return the clearance brought up to date with the encounter.

        What that covers is covered, and a new board stays wholly so. Nothing is lifted, unless
        `before` says that the GM has just made the encounter from that one by hand.
        """
        board = encounter.board
        if board is None:
            return BoardClearance()
        if self.is_new or self.board is None or not _is_same_map(self.board, board):
            return BoardClearance(board, Fog(), is_new=True)
        if self.fog == encounter.fog:
            return BoardClearance.of(encounter)
        in_file, shown = _lifted(board, encounter.fog), _lifted(board, self.fog)
        if before:
            shown |= in_file & ~_lifted(board, before.fog)
        if before and encounter.fog and in_file & ~shown:
            shown |= _newly_in_sight(board, encounter, before)
        if in_file & ~shown:
            return BoardClearance(board, Fog(rows=as_fog_rows(board, in_file & shown)))
        return BoardClearance.of(encounter)

    def withholds(self, encounter: Encounter) -> bool:
        """Return whether the players are shown less of the board than its fog has left."""
        # Having no fog would otherwise mean that all of a board it hasn't met is lifted.
        board, shown = encounter.board, self.fog if self.board else Fog()
        if board is None or shown == encounter.fog:
            return False
        return bool(_lifted(board, encounter.fog) & ~_lifted(board, shown))

    def covers_some_of(self, earlier: "BoardClearance") -> bool:
        """Return whether a square that an earlier clearance showed is covered in this one."""
        if self.board is None or earlier.board is None or self.fog == earlier.fog:
            return False
        return bool(_lifted(self.board, earlier.fog) & ~_lifted(self.board, self.fog))
