"""Which encounter the player view shows. There is one such window, and it outlives any page."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal

from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.shown import Shown, with_shown
from keeper.brightline.play.lineup import with_others_hidden
from keeper.brightline.text.player_view import NOTHING, Clearance, player_view
from keeper.storage.error_log import logging_failure
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class PlayerScreen(QObject):
    """Keeps the player view in step with one encounter, and with who the GM has let it show."""

    changed = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._session = session
        self._screen = PlayerWindow(window)
        self._document: Document[Encounter] | None = None
        self._closed: Path | None = None
        self._clearance = Clearance({})
        self._on_show: tuple[Shown, ...] = ()
        self._screen.installEventFilter(self)
        session.documents.changed.connect(self._follow_reopening)

    @classmethod
    def of(cls, window: QWidget, session: Session) -> PlayerScreen:
        """Return the main window's one player screen, creating it if there is none yet."""
        return window.findChild(cls) or cls(window, session)

    @property
    def is_on(self) -> bool:
        """Whether the player view's window is open."""
        return self._screen.isVisible()

    def shows(self, document: Document[Encounter]) -> bool:
        """Return whether the player view is open on that encounter."""
        return self.is_on and self._document is document

    def show(self, document: Document[Encounter], *, agreed: bool = False) -> None:
        """Open the player view on that encounter.

        Pass `agreed` if the GM has just approved showing everyone who isn't hidden.
        """
        if document is not self._document:
            self._on_show = ()
        if agreed or document is not self._document:
            self._clearance = Clearance.of(document.value)
            self._follow(document)
        self._screen.show()
        self._screen.raise_()
        self._remember()

    def on_show(self, document: Document[Encounter]) -> tuple[Shown, ...]:
        """Return what the GM is showing the players from that encounter."""
        return self._on_show if self.shows(document) else ()

    def toggle(self, document: Document[Encounter], thing: Shown) -> None:
        """Show the players a clock, passage, portrait or picture, or take it away if it is on show.

        This opens the player view on that encounter if need be. Before a fight, it then shows only
        the heroes.
        """
        if thing in self.on_show(document):
            self._on_show = tuple(each for each in self._on_show if each != thing)
        elif self.shows(document):
            self._on_show = with_shown(self._on_show, thing)
        else:
            encounter = document.value
            seen = encounter if encounter.round else with_others_hidden(encounter)
            self._clearance = Clearance.of(seen)
            self._on_show = (thing,)
            self._follow(document)
            self._screen.show()
        self._refresh()

    def _remember(self) -> None:
        """Save what the open player view shows in the settings, for `restore`."""
        if not self.is_on:
            return
        shown = self._document
        clearance = self._clearance if shown else Clearance({})
        self._session.preferences.remember(
            projected=str(shown.path) if shown else "",
            cleared=clearance.cleared,
            hidden_heroes=sorted(clearance.hidden_heroes),
        )

    def restore(self) -> None:
        """Reopen the player view after a restart, showing only those whom it showed before."""
        settings = self._session.preferences.settings
        with logging_failure("Bringing the player view back"):
            document = self._session.documents.open(Path(settings.projected))
            if isinstance(document.value, Encounter):
                self._clearance = Clearance(settings.cleared, frozenset(settings.hidden_heroes))
                self._screen.show()
                self._follow(document)

    def withheld(self, document: Document[Encounter]) -> list[Combatant]:
        """Return the combatants who are kept off the player view until the GM reveals them."""
        return self._clearance.withheld(document.value) if self.shows(document) else []

    def reveal(self, document: Document[Encounter], keys: Collection[int]) -> None:
        """Let those combatants be shown. Nothing else admits one who arrived after it opened."""
        if document is self._document:
            self._clearance = self._clearance.revealing(map(document.value.get, keys))
            self._refresh()

    def _follow(self, document: Document[Encounter] | None) -> None:
        """Show that encounter from now on, or nothing for None."""
        if self._document:
            self._document.changed.disconnect(self._refresh)
        if document:
            document.changed.connect(self._refresh)
        self._document = document
        self._closed = None
        self._refresh()

    def _refresh(self) -> None:
        """Show what the players may now see of the encounter, and emit `changed`."""
        view = NOTHING
        if self._document:
            self._clearance = self._clearance.following(self._document.value)
            self._on_show = tuple(e for e in self._on_show if e.is_in(self._document.value))
            view = player_view(self._document.value, self._clearance)
        self._screen.show_view(view)
        self._remember()
        self.changed.emit()

    def _follow_reopening(self) -> None:
        """Blank the view when its encounter is closed, and show it again if it is reopened."""
        if (shown := self._document) and shown not in self._session.documents:
            self._follow(None)
            self._closed = shown.path
        elif self._closed and (back := self._session.documents.at(self._closed)):
            self._follow(back if isinstance(back.value, Encounter) else None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Forget the encounter when the window is closed, and signal when it opens or hides."""
        if event.type() == QEvent.Type.Close:
            # Only the GM closes the window. When Keeper quits, it is merely hidden.
            self._session.preferences.remember(projected="", cleared={}, hidden_heroes=())
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self.changed.emit()
        return False
