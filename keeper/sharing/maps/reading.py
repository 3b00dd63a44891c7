"""Reads a Universal VTT map as a board and its picture. It loads Pillow, so import it late."""

from pathlib import Path
from typing import NamedTuple

from keeper.brightline.board.grid_fitting import board_on_picture
from keeper.brightline.model.board import Board, Fog, MapPicture
from keeper.brightline.model.encounter import Encounter
from keeper.core.record import LONGEST_NAME
from keeper.core.words import counted, listed
from keeper.sharing.maps.drawing import board_of, drawing_in, picture_span
from keeper.sharing.maps.splitting import checked_size, split_map
from keeper.storage.library import fresh_id
from keeper.storage.map_pictures import Progress, ignore_progress, picture_size, scaled_map_picture
from keeper.storage.safe_write import errors_about

# Dungeondraft's `closed` means "blocks light", so its windows aren't closed. Others mean the word.
_ENDING_WITH_WINDOWS = ".dd2vtt"
_READ, _DRAWN = 0.15, 0.25


class ImportedMap(NamedTuple):
    name: str
    board: Board
    # For `store_picture`. The board names it already.
    picture: bytes | None

    @property
    def summary(self) -> str:
        """What it holds, such as "48 by 27 squares, 120 walls and 5 doors"."""
        board = self.board
        parts = [
            f"{board.columns} by {board.rows} squares",
            counted(len(board.walls), "wall"),
            counted(len(board.doors), "door"),
        ]
        return listed(parts if self.picture else [*parts, "no picture"])

    def as_encounter(self) -> Encounter:
        """Return a new encounter on this map, which is all under fog."""
        return Encounter(id=fresh_id(), name=self.name, board=self.board, fog=Fog())


def _name_of(path: Path) -> str:
    """Return an encounter's name from its map's file, such as "old tomb" for old_tomb.uvtt."""
    readable = "".join(each if each.isprintable() else " " for each in path.stem)
    name = " ".join(readable.replace("_", " ").split())[:LONGEST_NAME].strip()
    return name or "Map"


def read_picture(path: Path, progress: Progress = ignore_progress) -> ImportedMap:
    """Return a board on a plain picture, with a first guess at its grid. It writes nothing.

    It stops at a `checkpoint` if cancelled. Raise FileError if the file is damaged or over a limit.
    """
    with errors_about(path):
        checked_size(path)
        scaled = scaled_map_picture(path.read_bytes(), progress)
    board = board_on_picture(scaled.name, scaled.width, scaled.height, path.stem)
    return ImportedMap(_name_of(path), board, scaled.data)


def read_map(path: Path, progress: Progress = ignore_progress) -> ImportedMap:
    """Return the board and the scaled picture in a Universal VTT file. It writes nothing.

    It stops at a `checkpoint` if cancelled. Raise FileError if the file is damaged or over a limit.
    """
    with errors_about(path):
        text, original = split_map(path, lambda done: progress(done * _READ))
        drawing = drawing_in(text)
        board = board_of(drawing, has_windows=path.suffix.lower() == _ENDING_WITH_WINDOWS)
        progress(_DRAWN)
        if not original:
            progress(1)
            return ImportedMap(_name_of(path), board, None)
        columns, rows = picture_span(drawing, *picture_size(original))
        scaled = scaled_map_picture(original, lambda done: progress(_DRAWN + done * (1 - _DRAWN)))
    picture = MapPicture(name=scaled.name, columns=columns, rows=rows)
    return ImportedMap(_name_of(path), board.but(picture=picture), scaled.data)
