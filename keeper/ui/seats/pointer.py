"""The GM's pointer on the phones' boards."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from keeper.brightline.model.board import Point
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.text.board_shapes import BoardShapes
from keeper.ui.session.document import Document

# Longer than on the player view, since a player may have to turn to the Board tab.
POINTING_MS = 8_000


class SeatsPointer(QObject):
    """Holds where the GM is pointing, for a while, and only if the players can see it."""

    changed = Signal()

    def __init__(
        self, board_of: Callable[[Document[Encounter]], BoardShapes | None], parent: QObject
    ) -> None:
        """`board_of` gives the board that the phones show of an encounter, if they show one."""
        super().__init__(parent)
        self._board_of = board_of
        self._at: tuple[Document[Encounter], Point] | None = None
        self.timer = QTimer(self, singleShot=True, interval=POINTING_MS)
        self.timer.timeout.connect(self._put_away)

    def _can_be_seen(self, document: Document[Encounter], point: Point) -> bool:
        board = self._board_of(document)
        return board is not None and board.is_lifted(point)

    def point_at(self, document: Document[Encounter], point: Point) -> bool:
        """Ring a point on the phones and return True. If they can't see it, only return False."""
        if not self._can_be_seen(document, point):
            return False
        self._at = document, point
        self.timer.start()
        self.changed.emit()
        return True

    def point_in(self, document: Document[Encounter] | None) -> Point | None:
        """Return where the GM is pointing in an encounter, if they are and it is still in sight."""
        if self._at is None or self._at[0] is not document:
            return None
        return self._at[1] if self._can_be_seen(*self._at) else None

    def _put_away(self) -> None:
        self._at = None
        self.changed.emit()
