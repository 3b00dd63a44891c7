"""Showing the players a picture from any file."""

from __future__ import annotations

from typing import TYPE_CHECKING

import platformdirs
from PySide6.QtWidgets import QWidget

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.shown import Shown
from keeper.ui.brightline.encounter.player_window import accept_picture
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.session.document import Document
from keeper.ui.widgets import file_dialogs
from keeper.ui.widgets.controls import button, show_if
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.pictures import readable_endings

if TYPE_CHECKING:
    from PySide6.QtGui import QDragEnterEvent, QDropEvent


class ShowPictureButton(QWidget):
    """A button that asks for a picture or takes a dropped one. It comes with the player view."""

    def __init__(self, screen: PlayerScreen, document: Document[Encounter]) -> None:
        super().__init__()
        self._screen = screen
        self._document = document
        tip = "Choose a file, or drop one here or on the player view"
        self.setLayout(row(button("Show a picture…", self.choose, tip=tip)))
        self.setAcceptDrops(True)
        screen.changed.connect(self._follow_screen)
        self._follow_screen()

    def _follow_screen(self) -> None:
        show_if(self, self._screen.shows(self._document))

    def choose(self) -> None:
        """Ask for a picture's file, and show it."""
        patterns = " ".join(f"*.{each}" for each in readable_endings())
        folder = platformdirs.user_pictures_path()
        if paths := file_dialogs.pick_files(
            self, "Show a picture", folder, f"Pictures ({patterns})"
        ):
            self._screen.put_on_show(self._document, Shown.picture(paths[0]))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_picture(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := accept_picture(event):
            self._screen.put_on_show(self._document, Shown.picture(path))
