"""Passing what a phone can't finish to the GM's action panel, without taking the GM's focus."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING
from weakref import WeakSet

from PySide6.QtCore import QObject, QTimer, Signal

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.zone_hazards import DueHazard
from keeper.brightline.text.reach import out_of_sight_note
from keeper.core.words import listed
from keeper.ui.brightline.encounter.page import EncounterPage
from keeper.ui.brightline.encounter.settler import Settler, Waiting
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class GmsPanel(QObject):
    """The way to each encounter's action panel. What finds it busy waits for its turn."""

    # An action that was passed on has been taken up, settled or dropped.
    changed = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._queue: list[tuple[Document[Encounter], Waiting]] = []
        # The encounter of each action that its panel has now, by the action's id.
        self._taken: dict[str, Document[Encounter]] = {}
        # Each is an encounter, what it held once the hazards were met, and the hazards.
        self._hazards: list[tuple[Document[Encounter], object, Sequence[DueHazard]]] = []
        self._watched: WeakSet[Settler] = WeakSet()
        # The panel must finish what it is doing before it is given more.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._pass_on)
        session.documents.swapped.connect(self._follow_undo)
        session.documents.changed.connect(self._soon.start)

    def _settler_of(self, document: Document[Encounter]) -> Settler | None:
        pages = self._window.findChildren(EncounterPage)
        return next((e.controller.settler for e in pages if e.document is document), None)

    def _needed_settler(self, document: Document[Encounter]) -> Settler:
        """Return an encounter's settler, making its page out of sight if it has none."""
        self._session.navigator.page_needed.emit(document)
        settler = self._settler_of(document)
        assert settler
        if settler not in self._watched:
            self._watched.add(settler)
            settler.signals.changed.connect(self._soon.start)
        return settler

    def _waiting_in(self, document: Document[Encounter]) -> Waiting | None:
        settler = self._settler_of(document)
        return settler.waiting if settler else None

    def is_busy(self, document: Document[Encounter]) -> bool:
        """Return whether an action in that encounter would be lost if the turn were to pass."""
        return any(each is document for each, _ in self._queue) or bool(self._waiting_in(document))

    def has(self, action_id: str) -> bool:
        """Return whether an action that was passed on is yet to be settled."""
        waiting = [each for _, each in self._queue]
        if document := self._taken.get(action_id):
            waiting += filter(None, [self._waiting_in(document)])
        return any(each.plan.action_id == action_id for each in waiting)

    def take_over(self, document: Document[Encounter], waiting: Waiting) -> None:
        """Have the GM finish an action, as soon as their panel is free."""
        self._queue.append((document, waiting))
        waits = f"{waiting.plan.title}, waits for you in {document.value.name}."
        self._session.navigator.say(f"{waiting.plan.reason} {waits}".lstrip())
        self._pass_on()

    def offer_hazards(self, document: Document[Encounter], met: Sequence[DueHazard]) -> None:
        """Offer the GM the hazards that a phone's move or end of turn has met."""
        if not met:
            return
        self._hazards.append((document, document.stored, met))
        self._pass_on()
        if self._hazards or self._session.navigator.document is not document:
            names = listed(dict.fromkeys(each.hazard.name for each in met))
            self._session.navigator.say(f"{names} must be rolled in {document.value.name}.")

    def _follow_undo(self, value: object, undone: bool) -> None:
        """Forget the hazards of a move that has been undone."""
        self._hazards = [each for each in self._hazards if not (undone and each[1] is value)]

    def _free_settler(self, document: Document[Encounter]) -> Settler | None:
        """Return an encounter's settler, unless the GM is setting something up or settling it."""
        settler = self._needed_settler(document)
        return None if settler.waiting or settler.chosen else settler

    def _pass_on(self) -> None:
        """Forget what the GM has settled, and give each free panel what waits for it."""
        if not (self._queue or self._taken or self._hazards):
            return
        self._taken = {
            action_id: document
            for action_id, document in self._taken.items()
            if (waiting := self._waiting_in(document)) and waiting.plan.action_id == action_id
        }
        documents = self._session.documents
        hazards, self._hazards = [each for each in self._hazards if each[0] in documents], []
        for document, cause, met in hazards:
            if settler := self._free_settler(document):
                settler.hazards.adopt(met)
            else:
                self._hazards.append((document, cause, met))
        queue, self._queue = self._queue, []
        for document, waiting in queue:
            if document not in documents:
                self._session.navigator.say(f"{waiting.plan.title}, was dropped with its scene.")
            elif settler := self._free_settler(document):
                self._taken[waiting.plan.action_id] = document
                settler.adopt(waiting)
            else:
                self._queue.append((document, waiting))
        self.changed.emit()


def doubt_about(waiting: Waiting) -> str:
    """Return why the GM must pass a seat's action before it lands, or ""."""
    settling = waiting.settling
    return "" if waiting.earlier else out_of_sight_note(settling.before, settling.action)
