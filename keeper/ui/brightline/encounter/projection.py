"""Which encounter the player view shows. There is one such window, and it outlives any page."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer, Signal

from keeper.brightline.board.clearance import BoardClearance
from keeper.brightline.model.encounter import Combatant, Encounter, Logged
from keeper.brightline.model.shown import Shown, with_shown
from keeper.brightline.play.clearance import Clearance
from keeper.brightline.text.player_view import NOTHING, PlayerView, names_on_view, player_view
from keeper.core.errors import KeeperError
from keeper.storage.error_log import logging_failure
from keeper.ui.brightline.encounter.clearances import Clearances, only_the_heroes
from keeper.ui.brightline.encounter.on_show_bar import OnShowBar
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from keeper.ui.brightline.encounter.players_map import PlayersMap
from keeper.ui.brightline.encounter.remembered_view import (
    as_settings,
    digest_of,
    remembered_clearance,
)
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.pictures import scene_picture_from_file

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from keeper.brightline.model.board import Point
    from keeper.kinds import SavedFile

MOMENT_MS = 3_000
# Nothing follows the win or the defeat, so it can stay longer.
ENDING_MS = 8_000


class PlayerScreen(QObject):
    """Keeps the player view in step with one encounter, and with what the GM has let it show."""

    changed = Signal()
    # The GM has put that encounter before the players, on the view or by going on to it.
    presented = Signal(object)

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._session = session
        self._screen = PlayerWindow(window)
        self._bar = OnShowBar(window)
        self._document: Document[Encounter] | None = None
        self._closed: Path | None = None
        self.clearances = Clearances(session.documents, self)
        self.clearances.changed.connect(self._follow_phones)
        self.clearances.fight_began.connect(self._join_phones)
        # The window was closed while some of the board was kept off it, which then stays off.
        self._closed_withholding = False
        self._on_show: tuple[Shown, ...] = ()
        self._picture = b""
        self._map = PlayersMap()
        # Seats put their own `point_at` here.
        self.point_on_phones: Callable[[Document[Encounter], Point], bool] | None = None
        # The log entries whose moments are playing, and how many of those moments are over.
        self._fresh: list[Logged] = []
        self._moments_over = 0
        self.moment_timer = QTimer(self, singleShot=True)
        self.moment_timer.timeout.connect(self._end_moment)
        self._refresh_soon = QTimer(self, singleShot=True, interval=0)
        self._refresh_soon.timeout.connect(self._refresh)
        self._screen.installEventFilter(self)
        self._screen.picture_dropped.connect(self._show_dropped)
        session.documents.changed.connect(self._follow_reopening)
        session.allowed_to_players = self._allowed_to_players

    @classmethod
    def of(cls, window: QWidget, session: Session) -> PlayerScreen:
        """Return the main window's one player screen, creating it if there is none yet."""
        return window.findChild(cls) or cls(window, session)

    @property
    def is_on(self) -> bool:
        """Whether the player view's window is open."""
        return self._screen.isVisible()

    @property
    def is_watched(self) -> bool:
        """Whether the players may be looking, at the player view or at their phones."""
        return self.is_on or self.clearances.phones_are_open

    @property
    def _clearance(self) -> Clearance:
        return self.clearances[self._document]

    def is_before_players(self, document: Document[Encounter]) -> bool:
        """Return whether that encounter is on the player view or on the phones."""
        return self.shows(document) or self.clearances.is_on_phones(document)

    def shows(self, document: Document[Encounter]) -> bool:
        """Return whether the player view is open on that encounter."""
        return self.is_on and self._document is document

    def show(self, document: Document[Encounter], *, agreed: bool = False) -> None:
        """Open the player view on that encounter.

        Pass `agreed` if the GM has just approved showing everyone who isn't hidden.
        """
        self.clearances.stop_waiting(document)
        is_on_phones = self.clearances.is_on_phones(document)
        if agreed or not (is_on_phones or document is self._document):
            self.clearances[document] = Clearance.of(document.value)
        elif not (is_on_phones or self.is_on or self._closed_withholding):
            self.clearances[document] = self._clearance.afresh(document.value)
        self._follow(document)
        self._map.forget()
        self._screen.show()
        self._screen.raise_()
        self._refresh()
        self.presented.emit(document)

    def go_on(self, here: Document[Encounter], there: Document[Encounter]) -> None:
        """Follow the party to another encounter. A board with no fog waits for the GM's word."""
        if not (self.shows(here) or self.clearances.phones_are_open):
            return
        if not self.clearances.is_on_phones(there) and (self.shows(here) or not self.shows(there)):
            clearance = Clearance.of(there.value)
            if there.value.fog is None:
                clearance = replace(clearance, board=BoardClearance())
            self.clearances[there] = clearance
        if self.shows(here):
            self._follow(there)
        self.presented.emit(there)

    def come_back(self, left: object, document: Document[Encounter]) -> None:
        """If the view is on `left`, return it to that encounter, with what was cleared there."""
        if self.is_on and self._document is left:
            self._follow(document)

    def on_show(self, document: Document[Encounter]) -> tuple[Shown, ...]:
        """Return what the GM is showing the players from that encounter."""
        return self._on_show if self.shows(document) else ()

    def picture_in(self, document: Document[Encounter]) -> bytes:
        """Return the picture that the GM is showing the players from that encounter, if any."""
        return self._picture if self.shows(document) else b""

    def toggle(self, document: Document[Encounter], thing: Shown) -> None:
        """Show the players a clock, passage, portrait or picture, or take it away if it is up."""
        if thing in self.on_show(document):
            self._take_away(thing)
        else:
            self.put_on_show(document, thing)

    def put_on_show(self, document: Document[Encounter], thing: Shown) -> None:
        """Show the players a clock, passage, portrait or picture, or say why it can't be shown.

        This opens the player view on that encounter if need be. Before a fight, it then shows only
        the heroes, and none of the board.
        """
        try:
            picture = scene_picture_from_file(Path(thing.text)) if thing.kind == "picture" else b""
        except KeeperError as error:
            self._session.navigator.say(str(error))
            return
        if not self.shows(document):
            if not self.clearances.is_on_phones(document):
                clear = Clearance.of if document.value.round else only_the_heroes
                self.clearances[document] = clear(document.value)
            self._follow(document)
            self._screen.show()
            self.presented.emit(document)
        self._picture = picture or self._picture
        self._on_show = with_shown(self._on_show, thing)
        self._refresh()

    def _take_away(self, thing: Shown) -> None:
        self._on_show = tuple(each for each in self._on_show if each != thing)
        self._refresh()

    def _show_dropped(self, path: Path) -> None:
        """Show a picture that was dropped on the player view itself."""
        if self._document:
            self.put_on_show(self._document, Shown.picture(path))

    def point_at(self, document: Document[Encounter], point: tuple[float, float]) -> bool:
        """Ring a point of the board, given in squares, and return whether the players see that.

        They don't if neither the view nor the phones show this board, or if it is in their fog.
        """
        is_on_phones = bool(self.point_on_phones and self.point_on_phones(document, point))
        return (self.shows(document) and self._screen.point_at(point)) or is_on_phones

    def other_names(self, document: Document[Encounter], keys: Collection[int]) -> dict[str, str]:
        """Return the players' name by the GM's, for each of those whose two names differ."""
        if not self.is_before_players(document):
            return {}
        names = names_on_view(document.value, self.clearances[document])
        return {
            each.name: names[each.key]
            for each in document.value.combatants
            if each.key in keys and names.get(each.key, each.name) != each.name
        }

    def _remember(self) -> None:
        """Save what the open player view shows in the settings, for `restore`."""
        if not self.is_on:
            return
        shown = self._document
        clearance = self._clearance if shown else Clearance({})
        self._session.preferences.remember(
            projected=str(shown.path) if shown else "",
            **as_settings(clearance),
            on_show=[each.model_dump() for each in self._on_show],
            picture_digest=digest_of(self._picture),
        )

    def restore(self) -> None:
        """Reopen the player view after a restart, showing only what it showed before."""
        settings = self._session.preferences.settings
        with logging_failure("Bringing the player view back", ValueError):
            document = self._session.documents.open(Path(settings.projected))
            if isinstance(document.value, Encounter):
                self.clearances.stop_waiting(document)
                self.clearances[document] = remembered_clearance(settings, document.value)
                self._screen.show()
                self._follow(document)
                for thing in map(Shown.model_validate, settings.on_show):
                    self._restore_shown(thing, settings.picture_digest)
                self._refresh()

    def _restore_shown(self, thing: Shown, digest: str) -> None:
        """Put something back on show, unless it is a picture whose file has changed or gone."""
        if thing.kind == "picture":
            with logging_failure("Bringing the players' picture back"):
                self._picture = scene_picture_from_file(Path(thing.text))
            if digest_of(self._picture) != digest:
                return
        self._on_show = with_shown(self._on_show, thing)

    def withheld(self, document: Document[Encounter]) -> list[Combatant]:
        """Return the combatants who are kept off the player view until the GM reveals them."""
        if not self.is_before_players(document):
            return []
        return self.clearances[document].withheld(document.value)

    def withholds_board(self, document: Document[Encounter]) -> bool:
        """Return whether the player view has less of the board lifted than the file has."""
        board = self.clearances[document].board
        return self.is_before_players(document) and board.withholds(document.value)

    def as_shown(self, document: Document[Encounter]) -> Encounter:
        """Return the encounter with whoever is kept off the view hidden, and its fog as shown."""
        encounter = document.value
        if not (self.withholds_board(document) or self.withheld(document)):
            return encounter
        clearance = self.clearances[document].following(encounter, document.editing_from)
        return clearance.applied_to(encounter)

    def _allowed_to_players(self, path: Path, kept: SavedFile) -> SavedFile:
        """Return a file less what is kept off the view, or will be when that is opened again."""
        document = self._session.documents.at(path)
        if document is None or not isinstance(kept, Encounter):
            return kept
        will_withhold = document is self._document and self._closed_withholding
        if will_withhold or self.is_before_players(document):
            return self.clearances[document].allowed_of(kept)
        return kept

    def reveal_withheld(self, document: Document[Encounter]) -> None:
        """Let the player view show everyone, and all of the board, that was being kept off it."""
        if self.is_before_players(document):
            self.clearances.stop_waiting(document)
            self.clearances[document] = self.clearances[document].revealing_board(document.value)
            self.reveal(document, [each.key for each in self.withheld(document)])

    def follow_reset(self, document: Document[Encounter]) -> None:
        """Show the players the board of an encounter that the GM has just reset."""
        self.clearances.follow_reset(document)
        self._refresh()

    def reveal(self, document: Document[Encounter], keys: Collection[int]) -> None:
        """Let those combatants be shown. Nothing else admits one who arrived after it opened."""
        if document is self._document or self.clearances.is_on_phones(document):
            self.clearances[document] = self.clearances[document].revealing(document.value, keys)
            self._refresh()

    def _follow(self, document: Document[Encounter] | None) -> None:
        """Show that encounter from now on, or nothing for None. What another showed goes."""
        if document is not self._document:
            self._on_show, self._fresh = (), []
        if self._document:
            self._document.changed.disconnect(self._follow_change)
            self._document.played.disconnect(self._start_moments)
        if document:
            document.changed.connect(self._follow_change)
            document.played.connect(self._start_moments)
        self._document = self.clearances.on_the_view = document
        self._closed = None
        self._refresh()

    def _follow_change(self) -> None:
        """Refresh the view. After a move or stroke that lifts fog, the GM's board paints first."""
        document, earlier = self._document, self._clearance.board
        before = document.editing_from if document else None
        if document and before and self.is_on and before.fog != document.value.fog:
            # This can't wait, as only now is it known that the GM made the change by hand.
            self.clearances[document] = self._clearance.following(document.value, before)
            if not self._clearance.board.covers_some_of(earlier):
                self._refresh_soon.start()
                return
        self._refresh()

    def _follow_phones(self) -> None:
        """Have the pages say what is kept off the phones, and the view follow their clearance."""
        if self.clearances.is_on_phones(self._document):
            self._refresh()
        else:
            self.changed.emit()

    def _join_phones(self, document: Document[Encounter]) -> None:
        """Show a new fight just as the phones do, unless the view has a fight of its own."""
        if self.is_on and not (self._document and self._document.value.round):
            self._follow(document)

    def _start_moments(self, before: Encounter) -> None:
        """Play the moments of the action just played. If the players see none, let others run."""
        if not (self._document and self.is_on):
            return
        encounter, old = self._document.value, set(map(id, before.log))
        fresh = [each for each in encounter.log if id(each) not in old]
        if all(each.kind in (None, "deed") for each in fresh):
            return
        if player_view(encounter, self._clearance, fresh=fresh).moments:
            self._fresh, self._moments_over = fresh, 0
            self._time_moment()

    def _end_moment(self) -> None:
        self._moments_over += 1
        self._time_moment()

    def _time_moment(self) -> None:
        """Show the next moment for its time, or forget them if none is left."""
        self._refresh()
        if moments := self._screen.view.moments:
            is_ending = moments[0].kind in ("victory", "defeat")
            self.moment_timer.start(ENDING_MS if is_ending else MOMENT_MS)
        else:
            self._fresh = []

    def _view_of(self, document: Document[Encounter]) -> PlayerView:
        """Return the view, once whatever the encounter has lost is off the GM's lists for good."""
        encounter = document.value
        self.clearances[document] = self._clearance.following(encounter, document.editing_from)
        self._on_show = tuple(each for each in self._on_show if each.is_in(encounter))
        if not self.is_on:
            return NOTHING
        view = player_view(
            encounter,
            self._clearance,
            self._on_show,
            fresh=self._fresh,
            picture=self._picture,
            picture_of_board=partial(self._map.pixels, document.path),
        )
        return replace(view, moments=view.moments[self._moments_over :])

    def _refresh(self) -> None:
        """Show what the players may now see, tell the GM what is on show, and emit `changed`."""
        self._refresh_soon.stop()
        encounter = self._document.value if self._document else None
        view = self._view_of(self._document) if self._document else NOTHING
        self._picture = view.picture
        self._screen.show_view(view)
        self._bar.show_things(
            [(each.label_in(encounter), partial(self._take_away, each)) for each in self._on_show]
            if encounter
            else []
        )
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
            self._on_show, self._fresh = (), []
            self._closed_withholding = bool(self._document and self.withholds_board(self._document))
            self._refresh()
            self._session.preferences.remember(
                projected="", cleared={}, hidden_heroes=(), shown_fog=(), met={}
            )
        if event.type() == QEvent.Type.HideToParent:
            self._map.forget()
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self.changed.emit()
        return False
