"""Dragging a card from the turn order on to the board."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QMouseEvent

from keeper.brightline.model.board import Square
from keeper.ui.brightline.encounter.board.view import BoardView
from keeper.ui.brightline.encounter.turn_order import TurnOrder


class OrderDrag(QObject):
    """Follows a drag that begins in the turn order, and reports where on the board it ends."""

    def __init__(
        self, order: TurnOrder, view: BoardView, dropped: Callable[[Sequence[int], Square], object]
    ) -> None:
        super().__init__(view)
        self._order = order
        self._view = view
        self._dropped = dropped
        self._keys: list[int] = []
        order.viewport().installEventFilter(self)

    def _square_under(self, event: QMouseEvent) -> Square | None:
        """Return the square that the pointer is over, or None if it isn't over the board."""
        view = self._view
        pixel = view.viewport().mapFromGlobal(event.globalPosition())
        is_over = QRectF(view.viewport().rect()).contains(pixel)
        return view.nearest_square(view.point_at(pixel)) if is_over else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or not self._view.isVisible():
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            at = self._order.indexAt(event.position().toPoint()).row()
            is_on_card = at >= 0 and event.button() == Qt.MouseButton.LeftButton
            self._keys = [each.key for each in self._order.rows[at].members] if is_on_card else []
        elif self._keys and event.type() == QEvent.Type.MouseMove:
            self._view.mark_square(self._square_under(event))
            # Otherwise the drag would select each card that it passes.
            return True
        elif self._keys and event.type() == QEvent.Type.MouseButtonRelease:
            keys, self._keys = self._keys, []
            self._view.mark_square(None)
            if square := self._square_under(event):
                self._dropped(keys, square)
        return False
