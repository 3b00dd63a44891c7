"""The line that says that a board's picture is missing."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from keeper.ui.brightline.encounter.board_files.new_board import find_missing_picture
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.layout import row

if TYPE_CHECKING:
    from keeper.ui.brightline.encounter.board_drawing.map_image import MapLoader
    from keeper.ui.brightline.encounter.controller import EncounterController

MISSING = "The board's picture is missing. Everything else still works."


class MissingPicture(QWidget):
    """Shows only while a loader can't find its picture, and offers to find it."""

    def __init__(self, controller: EncounterController, picture: MapLoader) -> None:
        super().__init__()
        self._picture = picture
        find = button("Find it…", partial(find_missing_picture, controller), "link")
        self.setLayout(row((Text(MISSING, kind="small", tone="bad", wrap=True), 1), find))
        self.hide()
        picture.changed.connect(self._refresh)
        controller.board.picture_stored.connect(picture.look_again)

    def _refresh(self) -> None:
        show_if(self, self._picture.is_missing)
