"""The hazards that a board's zones have offered, until the GM rolls or skips each."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from keeper.brightline.model.board import Square
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.zone_hazards import DueHazard, hazards_at_turns_end, hazards_on_the_way
from keeper.ui.brightline.play.scenes import EncounterScene


class _Offer(NamedTuple):
    due: DueHazard
    # What the file held after the step that offered it.
    cause: object


class DueHazards(QObject):
    """Lists a fight's due hazards in the order that they were met."""

    # The GM's own move or turn has added one, so the panel should take the focus.
    offered = Signal()
    # The list has changed, and the focus should stay where it is.
    changed = Signal()

    def __init__(self, source: EncounterScene, parent: QObject) -> None:
        super().__init__(parent)
        self._source = source
        self._offers: list[_Offer] = []
        # Those that Undo has taken away, each with what the file held until that Undo.
        self._undone: list[tuple[_Offer, object]] = []

    @property
    def first(self) -> DueHazard | None:
        """The first hazard that a zone has offered for someone who is still here."""
        due = (each.due for each in self._offers)
        return next((e for e in due if any(map(self._source.scene.find, e.keys))), None)

    def meet_on_the_way(self, key: int, path: Sequence[Square]) -> None:
        """Offer the hazards of the zones that a token has just entered."""
        self._offer(hazards_on_the_way(self._source.value, key, path))

    def meet_at_turns_end(self, before: Scene) -> None:
        """Offer the hazards of the zones where the turn of the scene `before` has just ended."""
        self._offer(hazards_at_turns_end(self._source.value, before))

    def _add(self, met: Sequence[DueHazard]) -> bool:
        """List the hazards that aren't listed yet, and return whether there were any."""
        listed = [each.due for each in self._offers]
        new = [_Offer(each, self._source.stored) for each in met if each not in listed]
        self._offers += new
        return bool(new)

    def _offer(self, met: Sequence[DueHazard]) -> None:
        if self._add(met):
            self.offered.emit()

    def adopt(self, met: Sequence[DueHazard]) -> None:
        """Offer the hazards that a player has met on their phone, and leave the focus alone."""
        self._add(met)
        self.changed.emit()

    def drop_first(self) -> None:
        """Take the first hazard off the list, as it is rolled or skipped."""
        due = self.first
        self._offers = [each for each in self._offers if each.due is not due]

    def skip_all(self) -> list[str]:
        """Drop them all with no signal, as the GM is passing the turn, and return their names."""
        names = dict.fromkeys(each.due.hazard.name for each in self._offers)
        self._offers.clear()
        return list(names)

    def follow_step(self, stored: object, undone: bool) -> None:
        """Put the unsettled hazards aside at an Undo, and offer them again at its Redo.

        `stored` is what the step left in the file.
        """
        if undone:
            self._undone += [(each, stored) for each in self._offers]
            self._withdraw()
        elif self._source.document.editing_from is not None:
            # After a new edit there is nothing to redo.
            self._undone.clear()
        else:
            self._offer_again(stored)

    def _offer_again(self, stored: object) -> None:
        """Offer the hazards that a redone step first offered, or that its Undo took away."""
        aside, self._undone = self._undone, []
        for offer, until in aside:
            if stored is offer.cause or stored is until:
                self._offers.append(offer)
            else:
                self._undone.append((offer, until))
        if len(self._undone) < len(aside):
            self.changed.emit()

    def forget(self) -> None:
        """Drop them all for good, as after a reload their cause may be gone."""
        self._undone.clear()
        self._withdraw()

    def _withdraw(self) -> None:
        if self._offers:
            self._offers.clear()
            self.changed.emit()
