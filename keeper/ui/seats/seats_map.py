"""The board's picture for the phones, blanked in another thread so that the window never waits."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from keeper.brightline.board.clearance import BoardClearance
from keeper.brightline.board.shapes import Pixels
from keeper.brightline.model.board import Board, Fog
from keeper.core.errors import KeeperError
from keeper.seats.pages.pictures import served_map
from keeper.storage.error_log import log
from keeper.ui.brightline.encounter.players_map import PlayersMap
from keeper.ui.widgets.jobs import Job


class _Made(NamedTuple):
    """A picture, and the board and fog that it was made for."""

    board: Board
    fog: Fog | None
    pixels: Pixels | None

    def can_stand_in(self, board: Board, fog: Fog | None) -> bool:
        """Return whether it shows nothing that the picture of that board and fog won't."""
        is_same_map = self.board.but(doors=()) == board.but(doors=())
        now, earlier = BoardClearance(board, fog), BoardClearance(self.board, self.fog)
        return is_same_map and not now.covers_some_of(earlier)


class SeatsMap(QObject):
    """Gives each scene's latest picture at once, and makes a newer one when that is behind."""

    # A newer picture is ready.
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._map = PlayersMap()
        self._made: dict[Path, _Made] = {}
        self._job = Job(self)
        # How many pictures have been made.
        self.count = 0

    def pixels(self, scene: Path, board: Board, fog: Fog | None) -> Pixels | None:
        """Return the players' part of a scene's map, or less of it while that is being made."""
        if board.picture is None:
            return None
        made = self._made.get(scene)
        if made and (made.board, made.fog) == (board, fog):
            return made.pixels
        if not self._job.is_running:
            self._make(scene, board, fog)
        return made.pixels if made and made.can_stand_in(board, fog) else None

    def _make(self, scene: Path, board: Board, fog: Fog | None) -> None:
        def work() -> Pixels | None:
            if pixels := self._map.pixels(scene, board, fog):
                # It remembers the result, which is as slow to make.
                served_map(pixels)
            return pixels

        def done(pixels: Pixels | None) -> None:
            self._made[scene] = _Made(board, fog, pixels)
            self.count += 1
            self.changed.emit()

        def failed(error: KeeperError) -> None:
            log(f"Making the phones' picture of the board: {error}")
            done(None)

        self._job.start_in_thread(work, done, failed)

    def keep_only(self, scenes: Collection[Path]) -> None:
        """Free the pictures of every other scene."""
        had_any = bool(self._made)
        self._made = {scene: each for scene, each in self._made.items() if scene in scenes}
        if had_any and not (self._made or self._job.is_running):
            self._map.forget()
