"""The link that shows something to the players."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.shown import Shown
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.session.document import Document
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.layout import row


class ShowLink(QWidget):
    """Reads "Show to the players", or "On show" until the window's bar takes its thing away.

    `thing` returns what to show, or None if there is nothing. Call `refresh` if it changes for any
    reason but an edit. `what` names it for screen readers, as in "the clock".
    """

    def __init__(
        self,
        screen: PlayerScreen,
        document: Document[Encounter],
        thing: Callable[[], Shown | None],
        what: str,
    ) -> None:
        super().__init__()
        self._screen = screen
        self._document = document
        self._thing = thing
        self.button = button(
            "Show to the players", self._toggle, "link", name=f"Show {what} to the players"
        )
        self._on_show = Text("On show", "small", "muted")
        self._on_show.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(row(self.button, self._on_show))
        screen.changed.connect(self.refresh)
        self.refresh()

    def _toggle(self) -> None:
        if thing := self._thing():
            self._screen.toggle(self._document, thing)

    def refresh(self) -> None:
        """Offer the link, or say that its thing is on show."""
        is_on_show = self._thing() in self._screen.on_show(self._document)
        self._on_show.setMinimumHeight(self.button.sizeHint().height())
        show_if(self._on_show, is_on_show)
        show_if(self.button, not is_on_show)
