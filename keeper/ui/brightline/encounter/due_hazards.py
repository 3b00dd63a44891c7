"""The hazards that a board's zones have offered, until the GM rolls or skips each."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from keeper.brightline.model.board import Square
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.zone_hazards import DueHazard, hazards_at_turns_end, hazards_on_the_way
from keeper.ui.brightline.play.scenes import EncounterScene


class DueHazards(QObject):
    """Lists a fight's due hazards in the order that they were met."""

    # The GM's own move or turn has added one, so the panel should take the focus.
    offered = Signal()
    # The list has changed, and the focus should stay where it is.
    changed = Signal()

    def __init__(self, source: EncounterScene, parent: QObject) -> None:
        super().__init__(parent)
        self._source = source
        self._due: list[DueHazard] = []

    @property
    def first(self) -> DueHazard | None:
        """The first hazard that a zone has offered for someone who is still here."""
        return next((e for e in self._due if any(map(self._source.scene.find, e.keys))), None)

    def meet_on_the_way(self, key: int, path: Sequence[Square]) -> None:
        """Offer the hazards of the zones that a token has just entered."""
        self._offer(hazards_on_the_way(self._source.value, key, path))

    def meet_at_turns_end(self, before: Scene) -> None:
        """Offer the hazards of the zones where the turn of the scene `before` has just ended."""
        self._offer(hazards_at_turns_end(self._source.value, before))

    def _offer(self, met: Sequence[DueHazard]) -> None:
        if new := [each for each in met if each not in self._due]:
            self._due += new
            self.offered.emit()

    def adopt(self, met: Sequence[DueHazard]) -> None:
        """Offer the hazards that a player has met on their phone, and leave the focus alone."""
        self._due += [each for each in met if each not in self._due]
        self.changed.emit()

    def drop_first(self) -> None:
        """Take the first hazard off the list, as it is rolled or skipped."""
        if due := self.first:
            self._due.remove(due)

    def skip_all(self) -> None:
        """Drop them all with no signal, as the GM has seen them and is passing the turn."""
        self._due.clear()

    def forget(self) -> None:
        """Drop them all, as after an Undo or a reload their cause may be gone."""
        if self._due:
            self._due.clear()
            self.changed.emit()
