"""An encounter's board as it is saved.

Everything is measured in squares from the top left corner, so a picture's size changes nothing.
"""

from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from keeper.core.record import Label, Name, Record, at_most

LONGEST_SIDE = 300
MOST_WALLS = 50_000
MOST_DOORS = 2_000
MOST_ZONES = 200
FEET_A_SQUARE = 5
# In a row of the fog.
COVERED, LIFTED = "#", "."

Length = Annotated[StrictInt, Field(ge=1, le=LONGEST_SIDE)]
Index = Annotated[StrictInt, Field(ge=0, lt=LONGEST_SIDE)]
Coordinate = Annotated[float, Field(ge=-9_999, le=9_999)]
# A column and a row, counted from 0.
Square = tuple[Index, Index]
# Across and down. The middle of the first square is (0.5, 0.5).
Point = tuple[Coordinate, Coordinate]

_NUMBER = r"-?[0-9]{1,4}(\.[0-9]{1,6})?"
# One straight stretch, as "0,0 4,2.5". It is text because every turn saves the whole file, and one
# short line for each wall keeps that quick.
LINE_PATTERN = rf"^{_NUMBER},{_NUMBER} {_NUMBER},{_NUMBER}$"
Line = Annotated[str, StringConstraints(pattern=LINE_PATTERN)]

FOG_PATTERN = r"^[#.]*$"
FogRows = Annotated[
    tuple[Annotated[str, StringConstraints(pattern=FOG_PATTERN, max_length=LONGEST_SIDE)], ...],
    at_most(LONGEST_SIDE),
]

DoorState = Literal["open", "shut", "locked"]
HazardMoment = Literal["enter", "end-turn"]
ZoneColour = Literal["grey", "sand", "red", "orange", "green", "blue", "lilac"]


class Segment(NamedTuple):
    """The two ends of a wall, a fence or a door."""

    start: Point
    end: Point

    # Each stroke in the editor makes a new board, whose thousands of walls needn't be read again.
    @staticmethod
    @lru_cache(maxsize=MOST_WALLS)
    def of(line: str) -> "Segment":
        """Return the segment that a saved line describes."""
        x1, y1, x2, y2 = map(float, line.replace(",", " ").split())
        return Segment((x1, y1), (x2, y2))

    @property
    def line(self) -> str:
        """The segment as it is saved, to a thousandth of a square."""
        x1, y1, x2, y2 = (f"{round(each, 3) + 0:.7g}" for each in (*self.start, *self.end))
        return f"{x1},{y1} {x2},{y2}"

    @property
    def middle(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2


class Door(Record):
    line: Line
    state: DoorState = "shut"
    # A gate in a fence, which parts two squares while it is shut but never blocks sight.
    see_through: StrictBool = False
    # What `state` was as the GM prepared it, once play has changed that.
    prepared: DoorState | None = None


class Zone(Record):
    """A named rectangle of squares."""

    name: Name
    corner: Square
    columns: Length = 1
    rows: Length = 1
    colour: ZoneColour = "grey"
    # The name of one of the encounter's hazards, or nothing.
    hazard: Label = ""
    when: HazardMoment = "enter"

    def has(self, square: Square) -> bool:
        """Return whether that square is in the zone."""
        left, top = self.corner
        return left <= square[0] < left + self.columns and top <= square[1] < top + self.rows


class MapPicture(Record):
    """A picture that is kept beside the encounter, and where it lies under the grid."""

    name: Name
    corner: Point = (0, 0)
    columns: Annotated[float, Field(gt=0, le=9_999)]
    rows: Annotated[float, Field(gt=0, le=9_999)]


class Board(Record):
    """The map. Tokens and fog are kept apart from it, so a move leaves it the same object."""

    columns: Length = 30
    rows: Length = 20
    picture: MapPicture | None = None
    walls: Annotated[tuple[Line, ...], at_most(MOST_WALLS)] = ()
    # They part two squares as a wall does, but can be seen through.
    fences: Annotated[tuple[Line, ...], at_most(MOST_WALLS)] = ()
    doors: Annotated[tuple[Door, ...], at_most(MOST_DOORS)] = ()
    # Later ones lie on top.
    zones: Annotated[tuple[Zone, ...], at_most(MOST_ZONES)] = ()
    party_start: Square | None = None

    def has(self, square: Square) -> bool:
        """Return whether that square is on the board."""
        return 0 <= square[0] < self.columns and 0 <= square[1] < self.rows

    def nearest(self, square: Square) -> Square:
        """Return the square of the board that is nearest to one which may be off it."""
        return min(max(0, square[0]), self.columns - 1), min(max(0, square[1]), self.rows - 1)


class Fog(Record):
    """Which squares the players have been shown."""

    # One character for each square. Whatever is past the end of a row, or of the rows, is covered.
    rows: FogRows = ()
    # What `rows` were as the GM prepared them, once sight or play has changed them.
    prepared: FogRows | None = None

    @property
    def prepared_rows(self) -> tuple[str, ...]:
        return self.rows if self.prepared is None else self.prepared

    def is_lifted(self, square: Square) -> bool:
        """Return whether the players have been shown that square."""
        column, row = square
        return 0 <= row < len(self.rows) and self.rows[row][column : column + 1] == LIFTED
