"""What the players may see of each encounter, on the player view and on their phones alike."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from keeper.brightline.board.clearance import BoardClearance
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.clearance import Clearance
from keeper.brightline.play.lineup import with_others_hidden
from keeper.ui.session.document import Document
from keeper.ui.session.documents import OpenDocuments


def only_the_heroes(encounter: Encounter) -> Clearance:
    """Return a clearance that has the party, and nobody else, and none of the board."""
    return replace(Clearance.of(with_others_hidden(encounter)), board=BoardClearance())


class Clearances(QObject):
    """Holds one clearance for each encounter that is shown, which outlasts closing its file."""

    # The clearance of an encounter that is on the phones has been brought up to date.
    changed = Signal()
    # Initiative has been rolled in that encounter, which is on the phones.
    fight_began = Signal(object)

    def __init__(self, documents: OpenDocuments, parent: QObject) -> None:
        super().__init__(parent)
        self._documents = documents
        self._held: dict[Document[Encounter], Clearance] = {}
        self._on_phones: list[Document[Encounter]] = []
        # For a scene that the phones came to early, what it will show once its fight begins.
        self._once_begun: dict[Document[Encounter], Clearance] = {}
        # Each closed file's clearance, and whether it was on the phones.
        self._closed: dict[Path, tuple[Clearance, bool]] = {}
        self.phones_are_open = False
        # The player view keeps this one's clearance up to date itself.
        self.on_the_view: Document[Encounter] | None = None
        documents.closed.connect(self._put_away)
        documents.changed.connect(self._take_out)

    def __getitem__(self, document: Document[Encounter] | None) -> Clearance:
        return self._held.get(document, Clearance({})) if document else Clearance({})

    def __setitem__(self, document: Document[Encounter], clearance: Clearance) -> None:
        self._held[document] = clearance

    def is_on_phones(self, document: Document[Any] | None) -> bool:
        """Return whether that encounter has been put on the phones since they were opened."""
        return document in self._on_phones

    def put_on_phones(self, document: Document[Encounter], clearance: Clearance | None) -> None:
        """Keep an encounter's clearance for the phones, from `clearance` or else from as it is."""
        if self.is_on_phones(document):
            return
        if clearance is not None:
            self[document] = clearance
        self._on_phones.append(document)
        document.changed.connect(self._follow_edits)
        document.played.connect(self._follow_initiative)
        self.changed.emit()

    def put_on_phones_unasked(self, document: Document[Encounter]) -> None:
        """Put an encounter on the phones. Until its fight begins, they show only the heroes."""
        encounter = document.value
        if encounter.round:
            self.put_on_phones(document, Clearance.of(encounter))
        elif not self.is_on_phones(document):
            self._once_begun[document] = Clearance.of(encounter)
            self.put_on_phones(document, only_the_heroes(encounter))

    def stop_waiting(self, document: Document[Encounter]) -> None:
        """Clear whatever was kept off the phones only because the fight hadn't begun."""
        if waiting := self._once_begun.pop(document, None):
            encounter = document.value
            keys = [e.key for e in encounter.combatants if e.key in self[document].cleared]
            self[document] = waiting.revealing(encounter, keys)

    def follow_reset(self, document: Document[Encounter]) -> None:
        """Clear the board of an encounter that the GM has just reset, unless it is yet to show."""
        for clearances in (self._held, self._once_begun):
            if document in clearances:
                clearances[document] = clearances[document].after_reset(document.value)

    def close_phones(self) -> None:
        """Take every encounter off the phones."""
        for document in list(self._on_phones):
            self._take_off_phones(document)
        self._closed = {path: (each, False) for path, (each, _) in self._closed.items()}
        self.phones_are_open = False
        self.changed.emit()

    def _take_off_phones(self, document: Document[Encounter]) -> None:
        self._on_phones.remove(document)
        self._once_begun.pop(document, None)
        document.changed.disconnect(self._follow_edits)
        document.played.disconnect(self._follow_initiative)

    def _follow_edits(self) -> None:
        """Bring the clearance of the encounter that has just changed up to date."""
        document = self.sender()
        assert isinstance(document, Document)
        encounter, before = document.value, document.editing_from
        if waiting := self._once_begun.get(document):
            self._once_begun[document] = waiting.following(encounter, before)
        if document is not self.on_the_view:
            self[document] = self[document].following(encounter, before)
            self.changed.emit()

    def _follow_initiative(self, before: Encounter) -> None:
        """Clear the waiting villains and board if the action just played has begun the fight."""
        document = self.sender()
        assert isinstance(document, Document)
        if before.round or not document.value.round:
            return
        if document in self._once_begun:
            self.stop_waiting(document)
            self.changed.emit()
        self.fight_began.emit(document)

    def _put_away(self, document: Document[Any]) -> None:
        """Keep a closed encounter's clearance by its path."""
        if document in self._held:
            was_on_phones = self.is_on_phones(document)
            if was_on_phones:
                self._take_off_phones(document)
            self._closed[document.path] = self._held.pop(document), was_on_phones

    def _take_out(self) -> None:
        """Give each encounter that has been opened again the clearance that it had."""
        for path in list(self._closed):
            document = self._documents.at(path)
            if document and isinstance(document.value, Encounter):
                clearance, was_on_phones = self._closed.pop(path)
                self[document] = clearance.following(document.value)
                if was_on_phones:
                    self.put_on_phones(document, None)
