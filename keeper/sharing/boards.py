"""A board for eyes other than the GM's: the players' page, and the map for miniatures."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.brightline.board.shapes import Pixels
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.text.board_shapes import players_shapes
from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.printing.board.pages import (
    BoardPage,
    PictureFinder,
    miniatures_map,
    miniatures_pages,
    size_of,
    with_boards,
)
from keeper.printing.job import Job
from keeper.printing.options import PrintOptions
from keeper.sharing.audiences import seen_by

# In pixels.
_LONGEST_SIDE = 4_000


def _lifted_pixels(encounter: Encounter, data: bytes) -> Pixels | None:
    """Return the part of a board's picture that the players have seen. Raise if it is damaged."""
    from keeper.brightline.board.players_picture import players_picture  # noqa: PLC0415

    assert encounter.board
    return players_picture(encounter.board, encounter.fog, data, _LONGEST_SIDE)


def players_page(encounter: Encounter, find_picture: PictureFinder) -> BoardPage:
    """Return the page for the players, given the GM's encounter, which must have a board."""
    assert encounter.board
    picture = encounter.board.picture
    data = find_picture(picture.name) if picture else None
    try:
        pixels = _lifted_pixels(encounter, data) if data else None
    except KeeperError:
        data = pixels = None
    shapes = players_shapes(seen_by(encounter, "players"), pixels=pixels)
    assert shapes
    is_lost = bool(picture and not data)
    return BoardPage("The board", size_of(shapes), shapes, is_picture_lost=is_lost)


def _whole_map(encounter: Encounter, find_picture: PictureFinder) -> BoardPage:
    """Return the page that the players would have with no fog, with its picture at full size.

    It has the scene's name, which goes only on the overview that the GM keeps.
    """
    seen = seen_by(encounter.but(fog=None), "players")
    assert encounter.board and seen.board
    picture = encounter.board.picture
    data = find_picture(picture.name) if picture else None
    shapes = players_shapes(seen.but(board=seen.board.but(picture=picture)))
    assert shapes
    return BoardPage(encounter.name, "", shapes, data, is_picture_lost=bool(picture and not data))


def _without_hazards(encounter: Encounter) -> Encounter:
    """Return an encounter without its hazards' zones, since paper can't keep a trap back."""
    assert encounter.board
    zones = [each for each in encounter.board.zones if not each.hazard]
    return encounter.but(board=encounter.board.but(zones=zones))


def miniatures_job(
    files: Sequence[SavedFile], options: PrintOptions, find_picture: PictureFinder
) -> Job:
    """Lay out the GM's boards at one inch to the square, through the players' gate.

    Only a copy that is asked for the players keeps its fog. Raise KeeperError if there is no board,
    or there would be too many pages.
    """
    miniatures_pages(files, options.millimetres)
    page_of = players_page if options.audience == "players" else _whole_map
    pages = [page_of(_without_hazards(each), find_picture) for each in with_boards(files)]
    maps = [miniatures_map(each, options.millimetres) for each in pages]
    maps = [replace(each, most_sheets=options.most_sheets) for each in maps]
    return Job("Map for miniatures", miniatures=maps)
