"""Which encounter the player view shows. There is one such window, and it outlives any page."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal

from keeper.brightline.encounter import Encounter
from keeper.brightline.player_view import NOTHING, player_view
from keeper.ui.common.desk import Desk
from keeper.ui.common.document import Document
from keeper.ui.encounter.player_window import PlayerWindow

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

BLANKED = "The player view is blank, because that Undo would have shown who is hidden."


class Projection(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self._desk, self._screen = desk, PlayerWindow(window)
        self._document: Document[Encounter] | None = None
        self._closed: Path | None = None
        # The keys of those whom the players have seen, and of any that the latest change showed.
        self._seen: set[int] = set()
        self._new: set[int] = set()
        self._screen.installEventFilter(self)
        desk.documents_changed.connect(self._follow_reopening)

    @classmethod
    def of(cls, window: QWidget, desk: Desk) -> Projection:
        return window.findChild(cls) or cls(window, desk)

    @property
    def is_on(self) -> bool:
        return self._screen.isVisible()

    def shows(self, document: Document[Encounter]) -> bool:
        return self.is_on and self._document is document

    def show(self, document: Document[Encounter]) -> None:
        if document is not self._document:
            self._follow(document)
        self._screen.show()
        self._screen.raise_()

    def _follow(self, document: Document[Encounter] | None) -> None:
        if self._document:
            self._document.changed.disconnect(self._refresh)
            self._document.undone.disconnect(self._guard)
        if document:
            document.changed.connect(self._refresh)
            document.undone.connect(self._guard)
        self._document, self._closed, self._seen, self._new = document, None, set(), set()
        self._refresh()
        self.changed.emit()

    def _refresh(self) -> None:
        encounter = self._document.value if self._document else None
        self._seen |= self._new
        combatants = encounter.combatants if encounter else ()
        self._new = {e.key for e in combatants if not (e.hidden or e.is_hero)} - self._seen
        self._screen.show_view(player_view(encounter) if encounter else NOTHING)

    def _guard(self) -> None:
        """Only Reveal shows someone for the first time. This is before the screen is painted."""
        if self._new:
            self._follow(None)
            if self.is_on:
                self._desk.say(BLANKED)

    def _follow_reopening(self) -> None:
        if (shown := self._document) and shown not in self._desk.documents:
            self._follow(None)
            self._closed = shown.path
        elif self._closed and (back := self._desk.document_at(self._closed)):
            self._follow(back if isinstance(back.value, Encounter) else None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self.changed.emit()
        return False
