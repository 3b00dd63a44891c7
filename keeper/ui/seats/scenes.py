"""Each seat's scene as the GM has it and as the players may know it, and its action in progress."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from keeper.brightline.model.encounter import Encounter
from keeper.seats.seen_table import SeenTable, seen_encounter, seen_sheet
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.brightline.play.scenes import EncounterScene, SceneSource, SheetScene
from keeper.ui.seats.gms_panel import GmsPanel
from keeper.ui.seats.seat_play import PlayedIn, SeatPlay
from keeper.ui.seats.seating import Place
from keeper.ui.seats.seats_map import SeatsMap
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

# Given an encounter and a fighter's key, it returns the seat that can answer for them, if any.
SeatOf = Callable[[Document[Encounter], int], str | None]


class SeatScenes:
    """Keeps what is worked out for seats until what it came from changes."""

    def __init__(
        self,
        window: QWidget,
        session: Session,
        seat_of: SeatOf,
        places: Callable[[], Mapping[str, Place]],
    ) -> None:
        self._places = places
        self._window = window
        self._session = session
        self._screen = PlayerScreen.of(window, session)
        self._seat_of = seat_of
        self.panel = GmsPanel(window, session)
        self.map = SeatsMap(window)
        self._sources: dict[Document[Any], SceneSource[Any]] = {}
        # Each encounter's table, after the value and the rest that it was made from.
        self._tables: dict[Document[Encounter], tuple[Encounter, object, SeenTable]] = {}
        self._plays: dict[str, SeatPlay] = {}
        session.documents.swapped.connect(self._follow_undo)

    def _follow_undo(self, value: object, undone: bool) -> None:
        for each in self._plays.values():
            each.follow_undo(value, undone)

    def document_at(self, place: Place) -> Document[Any] | None:
        """Return the document that a seat plays in, if that is open."""
        if place.encounter or place.file is None:
            return place.encounter
        return self._session.documents.at(place.file)

    def is_on_a_sheet(self, seat: str) -> bool:
        """Return whether a seat plays on its hero's own sheet, where there may be no GM."""
        place = self._places().get(seat)
        return bool(place and place.file and not place.encounter)

    def play_so_far(self, seat: str, place: Place) -> SeatPlay | None:
        """Return what a seat has been doing, if that was where it is now."""
        play = self._plays.get(seat)
        if play and (play.where.document, play.where.key) == (self.document_at(place), place.key):
            return play
        return None

    @property
    def plays(self) -> Mapping[str, SeatPlay]:
        """What each seat has been doing, by its id."""
        return self._plays

    def play_in(self, seat: str, place: Place, document: Document[Any]) -> SeatPlay:
        """Return a seat's way of playing in its document, starting afresh if it has moved."""
        if play := self.play_so_far(seat, place):
            return play
        if document not in self._sources:
            kind = EncounterScene if place.encounter else SheetScene
            self._sources[document] = kind(self._session, document)
        where = PlayedIn(document, self._sources[document], place.key)
        has_phone = partial(self._seat_of, document)
        self._plays[seat] = SeatPlay(self._window, self._session, where, self.panel, has_phone)
        return self._plays[seat]

    def table_for(self, seat: str, place: Place) -> SeenTable:
        """Return a seat's encounter or sheet as the players may know it."""
        if place.encounter:
            return self._table_of(place.encounter)
        play = self.play_so_far(seat, place)
        hero = self._session.documents.shown(place.file, place.hero) if place.file else place.hero
        others = self._places().items()
        party = {each: at.hero.name for each, at in others if each != seat and at.file}
        return seen_sheet(hero, play.sheet_rolls if play else (), party)

    def _table_of(self, document: Document[Encounter]) -> SeenTable:
        encounter, clearance = document.value, self._screen.clearances[document]
        on_show, picture = self._screen.on_show(document), self._screen.picture_in(document)
        rest = (clearance, on_show, picture, self.map.count)
        known = self._tables.get(document)
        if known is None or known[0] is not encounter or known[1] != rest:
            pixels = partial(self.map.pixels, document.path)
            table = seen_encounter(
                encounter, clearance, on_show, picture=picture, picture_of_board=pixels
            )
            known = self._tables[document] = encounter, rest, table
        return known[2]

    def give_up_actions(self) -> None:
        """Drop every seat's choices, and pass each die that one still owes to the GM."""
        for each in self._plays.values():
            if each.where.document in self._session.documents:
                each.give_up()

    def keep_only(self, places: Mapping[str, Place]) -> None:
        """Forget all that was worked out for anywhere but those places."""
        self._plays = {
            seat: play for seat, place in places.items() if (play := self.play_so_far(seat, place))
        }
        wanted = [each.where.document for each in self._plays.values()]
        wanted += [each.encounter for each in places.values() if each.encounter]
        self._sources = {key: each for key, each in self._sources.items() if key in wanted}
        self._tables = {key: each for key, each in self._tables.items() if key in wanted}
        self.map.keep_only([each.path for each in self._tables])
