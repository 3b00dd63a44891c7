"""The Prepare tab's card for the board."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.board.making import board_summary
from keeper.ui.brightline.encounter.board_drawing.map_image import MapLoader
from keeper.ui.brightline.encounter.board_files.missing_picture import MissingPicture
from keeper.ui.brightline.encounter.board_files.new_board import add_blank_board, choose_board
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.layout import Card, Flow

if TYPE_CHECKING:
    from PySide6.QtGui import QShowEvent

    from keeper.ui.brightline.encounter.controller import EncounterController
    from keeper.ui.widgets.form import Form

NO_BOARD = (
    "Play on a grid, with tokens and fog. You can drop a picture or a Universal VTT map here."
)


class BoardCard(Card):
    """Starts a board, or else describes it and leads to its editor."""

    def __init__(self, controller: EncounterController, form: Form) -> None:
        self._controller = controller
        self._about = Text(tone="muted", wrap=True)
        self._blank = button("Blank grid", partial(add_blank_board, controller), "small")
        self._from_file = button("Picture or map file…", partial(choose_board, controller), "small")
        self._edit = button("Edit the board", controller.board.editor_wanted.emit, "small")
        super().__init__("Board", self._about, Flow(self._blank, self._from_file, self._edit))
        self._picture = MapLoader(self)
        self.body.addWidget(MissingPicture(controller, self._picture))
        form.watch(self._refresh)

    def _refresh(self) -> None:
        board = self._controller.encounter.board
        self._about.say(f"{board_summary(board)}." if board else NO_BOARD)
        show_if(self._blank, board is None)
        show_if(self._from_file, board is None)
        show_if(self._edit, board is not None)
        # Out of sight, it would only decode a large picture at the same time as the board does.
        if self.isVisible():
            name = board.picture.name if board and board.picture else ""
            self._picture.load(self._controller.path, name)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()
