"""What goes on a board's page, and on the sheets of a map for miniatures. It draws nothing."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from keeper.brightline.board.shapes import BOARD_COLOURS, Box
from keeper.brightline.board.squares import square_name
from keeper.brightline.model.board import FEET_A_SQUARE, HazardMoment, Zone
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.text.board_shapes import BoardShapes, board_shapes
from keeper.brightline.text.hazards import hazard_sentence
from keeper.core.errors import KeeperError
from keeper.core.words import counted

# It is given a picture's name, and returns its bytes, or None if it is missing.
PictureFinder = Callable[[str], bytes | None]

MOST_MINIATURES_PAGES = 400
_MILLIMETRES_AN_INCH = 25.4
# In inches. Few printers reach nearer than this to the paper's edge.
_LEAST_MARGIN = 0.25
# In inches. One of the two margins is this wide, for the sheet's name and its neighbours.
_LABEL_MARGIN = 0.45
_LEAST_SQUARES_ACROSS = 3
# The squares of fog that are kept round what the players see.
_FOG_MARGIN = 1
_WHEN: dict[HazardMoment, str] = {"enter": "On entering", "end-turn": "On ending a turn there"}


class HazardLine(NamedTuple):
    """A line of the key, for a zone that holds a hazard."""

    name: str
    squares: str
    effect: str


@dataclass(frozen=True)
class BoardPage:
    """A whole board with its key, for one page or one picture."""

    title: str
    subtitle: str
    shapes: BoardShapes
    # The whole of the picture that the ground names. The players' part is in their shapes instead.
    picture: bytes | None = None
    hazards: Sequence[HazardLine] = ()
    # The board has a picture, but it is missing or damaged.
    is_picture_lost: bool = False


class Tiling(NamedTuple):
    """How a board is cut into sheets at one inch to the square."""

    columns: int
    rows: int
    # The squares on a full sheet.
    sheet_columns: int
    sheet_rows: int
    # The map lies sideways on the paper.
    is_turned: bool

    @property
    def across(self) -> int:
        return math.ceil(self.columns / self.sheet_columns)

    @property
    def down(self) -> int:
        return math.ceil(self.rows / self.sheet_rows)

    @property
    def pages(self) -> int:
        """The number of sheets, and one for the overview."""
        return self.across * self.down + 1

    def box(self, across: int, down: int) -> Box:
        """Return the squares on the sheet at that place, counted from 0."""
        left, top = across * self.sheet_columns, down * self.sheet_rows
        width = min(self.sheet_columns, self.columns - left)
        return Box(left, top, width, min(self.sheet_rows, self.rows - top))


@dataclass(frozen=True)
class MiniaturesMap:
    """A board to print at one inch to the square."""

    page: BoardPage
    tiling: Tiling
    # For a preview: how many of its sheets to make. With None, all of them.
    most_sheets: int | None = None


def squares_named(box: Box) -> str:
    """Return the names of a rectangle's first and last squares, such as "A1–G11"."""
    first = square_name((int(box.left), int(box.top)))
    last = square_name((int(box.right) - 1, int(box.bottom) - 1))
    return first if first == last else f"{first}–{last}"


def _hazard_lines(encounter: Encounter, zones: Iterable[Zone]) -> list[HazardLine]:
    """Return a line for each zone with a hazard. Zones that differ only in place share one."""
    sentences = {each.name: hazard_sentence(each) or each.note for each in encounter.hazards}
    places: dict[tuple[str, str], list[str]] = {}
    for zone in zones:
        if zone.hazard in sentences:
            which = "" if zone.hazard == zone.name else f": {zone.hazard}"
            effect = f"{_WHEN[zone.when]}{which}. {sentences[zone.hazard]}".strip()
            place = squares_named(Box(*zone.corner, zone.columns, zone.rows))
            places.setdefault((zone.name, effect), []).append(place)
    return [HazardLine(name, ", ".join(at), effect) for (name, effect), at in places.items()]


def shown_part(shapes: BoardShapes) -> Box:
    """Return the squares that a page shows: all, or for the players those round what they see."""
    whole, lifted = shapes.ground.box, shapes.lifted
    if not shapes.is_for_players or lifted is None:
        return whole
    seen = [lifted, *(Box(*each.square, 1, 1) for each in shapes.tokens)]
    left = max(0, math.floor(min(each.left for each in seen)) - _FOG_MARGIN)
    top = max(0, math.floor(min(each.top for each in seen)) - _FOG_MARGIN)
    right = min(whole.right, math.ceil(max(each.right for each in seen)) + _FOG_MARGIN)
    bottom = min(whole.bottom, math.ceil(max(each.bottom for each in seen)) + _FOG_MARGIN)
    return Box(left, top, right - left, bottom - top)


def size_of(shapes: BoardShapes) -> str:
    """Return a board's size in words."""
    return f"{shapes.ground.columns} by {shapes.ground.rows} squares of {FEET_A_SQUARE} feet"


def gm_page(encounter: Encounter, find_picture: PictureFinder | None) -> BoardPage | None:
    """Return the page of an encounter's board with all of its secrets, or None with no board."""
    board, shapes = encounter.board, board_shapes(encounter)
    if board is None or shapes is None:
        return None
    data = find_picture(board.picture.name) if board.picture and find_picture else None
    hazards = _hazard_lines(encounter, board.zones)
    is_lost = bool(board.picture and not data)
    return BoardPage(encounter.name, size_of(shapes), shapes, data, hazards, is_lost)


def tiling_of(columns: int, rows: int, paper: tuple[float, float]) -> Tiling:
    """Return the way of cutting up a board that takes the fewest sheets of that paper.

    The paper is in millimetres. Raise KeeperError if it is too small.
    """
    width, height = (each / _MILLIMETRES_AN_INCH for each in paper)
    ways = []
    for side, end in ((_LEAST_MARGIN, _LABEL_MARGIN), (_LABEL_MARGIN, _LEAST_MARGIN)):
        # Letter is exactly wide enough for eight, which a printer's rounding mustn't spoil.
        short, long = (math.floor(each + 0.02) for each in (width - 2 * side, height - 2 * end))
        if min(short, long) >= _LEAST_SQUARES_ACROSS:
            ways.append(Tiling(columns, rows, short, long, is_turned=False))
            ways.append(Tiling(columns, rows, long, short, is_turned=True))
    if not ways:
        raise KeeperError("This paper is too small for a map for miniatures.")
    return min(
        ways, key=lambda each: (each.pages, -each.sheet_columns * each.sheet_rows, each.is_turned)
    )


def with_boards(files: Iterable[object]) -> list[Encounter]:
    """Return the encounters among the files that have a board."""
    return [each for each in files if isinstance(each, Encounter) and each.board]


def miniatures_pages(files: Iterable[object], paper: tuple[float, float]) -> int:
    """Return how many pages the files' boards take at one inch to the square.

    Raise KeeperError if none has a board, or if that is past the limit.
    """
    boards = [each.board for each in with_boards(files) if each.board]
    if not boards:
        raise KeeperError("A map for miniatures is of an encounter's board, and there is none.")
    pages = sum(tiling_of(each.columns, each.rows, paper).pages for each in boards)
    if pages > MOST_MINIATURES_PAGES:
        raise KeeperError(
            f"At one inch to the square, this would take {counted(pages, 'page')}. "
            f"The limit is {MOST_MINIATURES_PAGES}."
        )
    return pages


def miniatures_map(page: BoardPage, paper: tuple[float, float]) -> MiniaturesMap:
    """Return the map for miniatures that is made from a page for the players.

    It has no tokens or party start, and every door is shut, since all of those change in play.
    """
    ground = page.shapes.ground
    doors = tuple(each._replace(state="shut", colour=BOARD_COLOURS.door) for each in ground.doors)
    shapes = page.shapes._replace(ground=ground._replace(doors=doors, party_start=None), tokens=())
    return MiniaturesMap(
        replace(page, shapes=shapes), tiling_of(ground.columns, ground.rows, paper)
    )
