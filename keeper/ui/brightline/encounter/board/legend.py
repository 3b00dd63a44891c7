"""The line of words beside the board's tools."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from keeper.ui.widgets.controls import Elided
from keeper.ui.widgets.theme import text_width

if TYPE_CHECKING:
    from PySide6.QtGui import QResizeEvent

# The longest that fits is shown.
SHADED = "Shaded: the players can't see it", "Shaded: unseen"


class Legend(Elided):
    """Shows what the shading means if there is room to say all of it."""

    def __init__(self) -> None:
        super().__init__("", "small", "muted")
        self._has_fog = False
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        # Its words follow its width, so its width mustn't follow its words.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_words(self, *, has_fog: bool) -> None:
        self._has_fog = has_fog
        fitting = (each for each in SHADED if text_width("small", each) <= self.width())
        self.say(next(fitting, "") if has_fog else "", "muted")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_words(has_fog=self._has_fog)
