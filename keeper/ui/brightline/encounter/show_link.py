"""The link that shows something to the players, and takes it away again."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.shown import Shown
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.session.document import Document
from keeper.ui.widgets.controls import button
from keeper.ui.widgets.layout import row


class ShowLink(QWidget):
    """Reads "Show to the players", or "Take it away" while its thing is on show.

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
        self._what = what
        self.button = button("", self._toggle, "link")
        self.setLayout(row(self.button))
        screen.changed.connect(self.refresh)
        self.refresh()

    def _toggle(self) -> None:
        if thing := self._thing():
            self._screen.toggle(self._document, thing)

    def refresh(self) -> None:
        """Say what a click would do."""
        is_on_show = self._thing() in self._screen.on_show(self._document)
        self.button.setText("Take it away" if is_on_show else "Show to the players")
        self.button.setAccessibleName(
            f"Take {self._what} away" if is_on_show else f"Show {self._what} to the players"
        )
