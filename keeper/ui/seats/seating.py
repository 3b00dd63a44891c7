"""Keeps each seat with its hero, as the GM goes from scene to scene and files come and go."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.holding import hero_of
from keeper.brightline.play.scene import OWNER
from keeper.seats.following import SeatedHero, Table, found_again, table_of, with_newcomers
from keeper.storage.campaigns import CAMPAIGN_FILE
from keeper.storage.error_log import logging_failure
from keeper.storage.live_party import campaign_party
from keeper.storage.scopes import Scopes
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session


class Place(NamedTuple):
    """Where a seat is: in an encounter, or else on its hero's own sheet."""

    # With neither a file nor an encounter, they are as they were last seen, and can't be played.
    hero: Hero
    file: Path | None
    encounter: Document[Encounter] | None = None
    key: int = OWNER


class _Admitted(NamedTuple):
    """An encounter that has been put on the phones."""

    document: Document[Encounter]
    is_presented: bool


def _party_id(scopes: Scopes, path: Path) -> str:
    """Return the id of a file's campaign, or else the folder of its scope."""
    if folder := scopes.campaign_of(path):
        with logging_failure("Reading the seats' campaign"):
            return scopes.read(folder / CAMPAIGN_FILE).id or str(folder)
    return str(scopes.scope_for(path))


class Seating(QObject):
    """The seats of an encounter's heroes, a campaign's party or one hero, and where each is."""

    # Something has happened that may have moved a seat, or changed what one shows.
    changed = Signal()

    def __init__(
        self, session: Session, screen: PlayerScreen, subject: Document[Any], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._documents = documents = session.documents
        self._scopes = documents.scopes
        self._screen = screen
        self._kind = type(subject.value)
        self.path = subject.path
        # Names the party among the links, whatever its campaign is later called.
        self.party_id = _party_id(self._scopes, subject.path)
        # The latest is first.
        self._admitted: list[_Admitted] = []
        self._rolling_in: Document[Encounter] | None = None
        # The ended scenes that the GM has gone on from.
        self._left: list[Document[Encounter]] = []
        self._seats: list[SeatedHero] = []
        self._places: dict[str, Place] | None = None
        if isinstance(subject.value, Hero):
            self._seat([(subject.path, subject.value)])
        self._admit_first(subject)
        library = session.library
        news = (documents.value_changed, documents.changed, library.changed, library.saved_again)
        self._connections = [
            documents.relocated.connect(self._follow_move),
            documents.played.connect(self._follow_play),
            session.navigator.document_changed.connect(self._leave_ended_scenes),
            screen.presented.connect(self._follow_presenting),
            *(each.connect(self._forget) for each in (*news, screen.changed)),
        ]

    def stop(self) -> None:
        """Follow nothing more, and go."""
        for each in self._connections:
            QObject.disconnect(each)
        self.deleteLater()

    def take_on(self, subject: Document[Any]) -> bool:
        """Serve another subject if it is the same party's, and return whether it is."""
        if isinstance(subject.value, Hero) or self._kind is Hero:
            return subject.path == self.path
        if self._scopes.scope_for(subject.path) != self._scope:
            return False
        if isinstance(subject.value, Campaign):
            self._kind = Campaign
        elif self.is_of_party(subject):
            self.present(subject)
        else:
            return False
        self.path = subject.path
        self._forget()
        return True

    @property
    def _scope(self) -> Path:
        return self._scopes.scope_for(self.path)

    @property
    def places(self) -> dict[str, Place]:
        """Where each seat is now, by its id."""
        if self._places is None:
            self._places = dict(self._find_places())
        return self._places

    def _forget(self, *_: object) -> None:
        self._places = None
        self.changed.emit()

    def _seat(self, party: list[tuple[Path | None, Hero]]) -> None:
        self._seats = with_newcomers(self._seats, party, self._scopes, self._scope)

    def _admit_first(self, subject: Document[Any]) -> None:
        """Admit the fights that hold the heroes, the player view's scene, and the chosen one."""
        if isinstance(subject.value, Encounter):
            self.present(subject)
        chosen, self._admitted = self._admitted, list(self._admitted)
        for place in self.places.values():
            if place.file and (fight := self._documents.live.fight_holding(place.file, place.hero)):
                with logging_failure("Opening the fight that holds a seat's hero"):
                    self._admit(self._documents.open(fight.path), is_presented=False)
        for document in self._documents:
            if self._screen.shows(document):
                self._follow_presenting(document)
        for each in chosen:
            self.present(each.document)

    def present(self, document: Document[Encounter]) -> None:
        """Put an encounter on the phones, because the GM has chosen Phones on it."""
        self._admit(document, is_presented=True)

    def begin_rolling(self, document: Document[Encounter]) -> None:
        """Bring the seats to a scene of their party's in which the GM is about to roll."""
        is_there = all(each.encounter is document for each in self.places.values())
        if not is_there and self.is_of_party(document):
            self._admit(document, is_presented=False)
            self._rolling_in = document
            self._forget()

    def end_rolling(self, document: Document[Encounter]) -> None:
        """Let the seats go back to where they were, unless that scene now holds their heroes."""
        if self._rolling_in is document:
            self._rolling_in = None
            self._forget()

    def _leave_ended_scenes(self, in_sight: Document[Any] | None) -> None:
        """Send the seats from an ended scene to their sheets, if the GM is at their campaign."""
        is_campaign = in_sight and isinstance(in_sight.value, Campaign)
        if in_sight and is_campaign and self._scopes.scope_for(in_sight.path) == self._scope:
            self._left = [e.document for e in self._admitted if e.document.value.wrapped_up]
            self._forget()

    def _follow_presenting(self, document: Document[Encounter]) -> None:
        """Follow the party to a scene that the GM has shown them, unless it is another party's."""
        if self.is_of_party(document):
            self._screen.clearances.put_on_phones(document, None)
            self.present(document)

    def _follow_play(self, document: Document[Any]) -> None:
        """Follow the heroes into an encounter in which an action has just been played."""
        is_latest = any(each.document is document for each in self._admitted[:1])
        if isinstance(document.value, Encounter) and not is_latest and self.is_of_party(document):
            self._admit(document, is_presented=False)

    def is_of_party(self, document: Document[Encounter]) -> bool:
        """Return whether an encounter is in the seats' campaign, and has one of their heroes."""
        if self._scopes.scope_for(document.path) != self._scope:
            return False
        table = self._table(_Admitted(document, False))
        return any(table.combatant_of(each) for each in self._seats if each.id in self.places)

    def _admit(self, document: Document[Encounter], *, is_presented: bool) -> None:
        """Make an encounter the latest on the phones. It keeps any clearance that it has."""
        if self._screen.shows(document):
            self._screen.clearances.put_on_phones(document, None)
        else:
            self._screen.clearances.put_on_phones_unasked(document)
        others = [each for each in self._admitted if each.document is not document]
        is_presented |= _Admitted(document, True) in self._admitted
        self._admitted = [_Admitted(document, is_presented), *others]
        self._left = [each for each in self._left if each is not document]
        self._forget()

    def _follow_move(self, old: Path, new: Path) -> None:
        if self.path.is_relative_to(old):
            self.path = new / self.path.relative_to(old)
        self._seats = [each.moved(old, new) for each in self._seats]
        self._forget()

    def _table(self, admitted: _Admitted) -> Table:
        """Return an admitted encounter as it stands. One that is closed has nobody in it."""
        document = admitted.document
        if document not in self._documents:
            return Table(Encounter(name=document.value.name), {}, admitted.is_presented)
        files = self._scopes.hero_files(document.path, document.value)
        is_rolling, is_left = document is self._rolling_in, document in self._left
        return Table(document.value, files, admitted.is_presented, is_rolling, is_left)

    def _as_reopened(self, admitted: _Admitted) -> _Admitted:
        """Return an admitted encounter with its new document, if it was closed and opened again."""
        if admitted.document not in self._documents:
            again = self._documents.at(admitted.document.path)
            if again and self._screen.clearances.is_on_phones(again):
                return admitted._replace(document=again)
        return admitted

    def _party(self, tables: list[Table]) -> list[tuple[Path | None, Hero]]:
        """Return the heroes who should have seats, each with their file if they have one."""
        party: list[tuple[Path | None, Hero]] = []
        if self._kind is Campaign:
            party += campaign_party(self._scopes, self._scope).items()
        if self._kind is not Hero:
            for table in tables:
                heroes = table.encounter.heroes
                party += [table.files.get(each.key, (None, hero_of(each))) for each in heroes]
        return party

    def _find_places(self) -> Iterator[tuple[str, Place]]:
        """Yield the id and the place of each seat whose hero can still be found."""
        self._admitted = [self._as_reopened(each) for each in self._admitted]
        self._left = [each for each in self._left if each.value.wrapped_up]
        tables = [self._table(each) for each in self._admitted]
        self._seats = [found_again(each, self._scopes, self._scope) for each in self._seats]
        self._seat(self._party(tables))
        closed = [
            Table(each.document.value, {}, each.is_presented)
            for each in self._admitted
            if each.document not in self._documents
        ]
        for seated in self._seats:
            if found := table_of(seated, tables):
                at, who = found
                file = seated.file if who.key in tables[at].files else None
                yield (
                    seated.id,
                    Place(hero_of(who), file, self._admitted[at].document, who.key),
                )
            elif seated.file or any(each.combatant_of(seated) for each in closed):
                yield seated.id, Place(seated.hero, seated.file)
