"""How much of a board the GM has let the player view show, whatever the file comes to say."""

from dataclasses import dataclass

from keeper.brightline.board.fog import lifted_by_sight
from keeper.brightline.board.lifted_part import rows_of
from keeper.brightline.model.board import COVERED, LIFTED, Board, Fog
from keeper.brightline.model.encounter import Encounter

# One room's walls can be drawn at a stroke, and don't make another board.
_WALLS_OF_A_ROOM = 4
_AS_BITS = str.maketrans(COVERED + LIFTED, "01")
_AS_MARKS = str.maketrans("01", COVERED + LIFTED)


def _bits(board: Board, fog: Fog | None) -> int:
    """Return a number with one bit for each square of a board, which is set if that is lifted."""
    return int("".join(rows_of(board, fog)).translate(_AS_BITS), 2)


def _fog(board: Board, bits: int) -> Fog:
    """Return the fog that `_bits` gives that number for."""
    marks = f"{bits:0{board.columns * board.rows}b}".translate(_AS_MARKS)
    starts = range(0, len(marks), board.columns)
    return Fog(rows=tuple(marks[at : at + board.columns] for at in starts))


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


def _viewpoints(encounter: Encounter) -> object:
    """Return all that play changes of what the heroes can see."""
    doors = encounter.board.doors if encounter.board else ()
    return {each.key: each.square for each in encounter.heroes}, doors


@dataclass(frozen=True)
class BoardClearance:
    """The squares that the players may be shown. It never has more lifted than the file has."""

    board: Board | None = None
    fog: Fog | None = None

    @classmethod
    def of(cls, encounter: Encounter) -> "BoardClearance":
        """Clear all that the encounter's fog has left."""
        return cls(encounter.board, encounter.fog)

    def following(self, encounter: Encounter, before: Encounter | None = None) -> "BoardClearance":
        """Return the clearance brought up to date with the encounter.

        What that covers is covered, and so is all of a new board. Nothing is lifted, unless
        `before` says that the GM has just made the encounter from that one by hand.
        """
        board = encounter.board
        if board is None:
            return BoardClearance()
        if self.board is None or not _is_same_map(self.board, board):
            return BoardClearance(board, Fog())
        if self.fog == encounter.fog:
            return BoardClearance.of(encounter)
        in_file, shown = _bits(board, encounter.fog), _bits(board, self.fog)
        if before:
            shown |= in_file & ~_bits(board, before.fog)
        if before and encounter.fog and in_file & ~shown:
            shown |= self._newly_in_sight(encounter, before)
        if in_file & ~shown:
            return BoardClearance(board, _fog(board, in_file & shown))
        return BoardClearance.of(encounter)

    @staticmethod
    def _newly_in_sight(encounter: Encounter, before: Encounter) -> int:
        """Return the squares that the heroes see, if one has moved or a door has changed."""
        if encounter.board is None or _viewpoints(encounter) == _viewpoints(before):
            return 0
        return _bits(encounter.board, lifted_by_sight(encounter.but(fog=Fog())).fog)

    def withholds(self, encounter: Encounter) -> bool:
        """Return whether the players are shown less of the board than its fog has left."""
        board = encounter.board
        if board is None or self.fog == encounter.fog:
            return False
        return bool(_bits(board, encounter.fog) & ~_bits(board, self.fog))

    def covers_some_of(self, earlier: "BoardClearance") -> bool:
        """Return whether a square that an earlier clearance showed is covered in this one."""
        if self.board is None or earlier.board is None or self.fog == earlier.fog:
            return False
        return bool(_bits(self.board, earlier.fog) & ~_bits(self.board, self.fog))
