"""The picture of the board on the player view, which is read from its file only once."""

from pathlib import Path

from keeper.brightline.board.shapes import Pixels
from keeper.brightline.model.board import Board, Fog
from keeper.storage.error_log import logging_failure
from keeper.storage.scene_pictures import find_picture


class PlayersMap:
    """Holds the whole picture, and gives out only what the fog has left of it."""

    def __init__(self) -> None:
        self._source: tuple[Path, str] | None = None
        self._data: bytes | None = None

    def forget(self) -> None:
        """Free the picture and all that was made from it, so that it is next read afresh."""
        if self._data is not None:
            from keeper.brightline.board.players_picture import forget_pictures  # noqa: PLC0415

            forget_pictures()
        self._source = self._data = None

    def pixels(self, scene: Path, board: Board, fog: Fog | None) -> Pixels | None:
        """Return the players' part of a scene's map, or None if it is missing or unreadable."""
        if board.picture is None:
            return None
        if self._source != (scene, board.picture.name):
            self._source = scene, board.picture.name
            self._data = find_picture(*self._source)
        if self._data is None:
            return None
        from keeper.brightline.board.players_picture import players_picture  # noqa: PLC0415

        with logging_failure("Showing the players the board's picture"):
            return players_picture(board, fog, self._data)
        self._data = None
        return None
