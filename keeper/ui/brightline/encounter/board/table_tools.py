"""The tools that change nothing: Measure, Point, and picking a square that was asked for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEasingCurve, Qt, QVariantAnimation

from keeper.brightline.model.board import Point, Square
from keeper.brightline.play.token_moves import Route, route_between
from keeper.brightline.text.board_words import measure_words
from keeper.ui.brightline.encounter.board.edits import BoardEdits
from keeper.ui.brightline.encounter.board.tool import Pointer, Tool
from keeper.ui.brightline.encounter.board.view import BoardView
from keeper.ui.brightline.encounter.board_drawing import pens
from keeper.ui.brightline.encounter.board_link import BoardLink, SquareRequest
from keeper.ui.widgets.announcing import announce

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent, QPainter

RING_MS = 1600
# The ring's radius in pixels as it appears, and the least that it closes to.
WIDEST_RING, LEAST_RING = 70, 20


class MeasureTool(Tool):
    """Measures from where a drag begins to where it ends. The line stays until the next."""

    drags = True

    def __init__(self, view: BoardView, edits: BoardEdits) -> None:
        self._view = view
        self._edits = edits
        self._route: Route | None = None

    @property
    def words(self) -> str:
        return measure_words(self._route) if self._route else ""

    def press(self, at: Pointer) -> bool:
        self._route = Route((at.square,))
        self._view.repaint_overlay()
        return True

    def move(self, at: Pointer) -> None:
        if at.is_held:
            self.release(at)

    def release(self, at: Pointer) -> None:
        if self._route and at.square != self._route.end:
            self._route = route_between(self._edits.board, self._route.squares[0], at.square)
            self._view.repaint_overlay()
            announce(self._view, self.words)

    def cancel(self) -> bool:
        had_line, self._route = self._route is not None, None
        return had_line

    def overlay(self, painter: QPainter) -> None:
        if route := self._route:
            ends = [pens.middle_of(each) for each in (route.squares[0], route.end)]
            pens.draw_line(painter, ends, pens.INK, dashed=route.is_blocked)
            for each in ends:
                pens.draw_dot(painter, each, pens.INK, 5)
            pens.draw_tag_above(painter, route.end, self.words)


class PointTool(Tool):
    """Rings a place for a moment. `point_at` is told of it, to ring it for the players too."""

    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, view: BoardView, point_at: Callable[[Point], object]) -> None:
        self._view = view
        self._point_at = point_at
        self._point: Point = (0, 0)
        self._closing = QVariantAnimation(view)
        self._closing.setStartValue(1.0)
        self._closing.setEndValue(0.0)
        self._closing.setDuration(RING_MS)
        self._closing.setEasingCurve(QEasingCurve.Type.OutQuint)
        self._closing.valueChanged.connect(view.viewport().update)
        self._closing.finished.connect(view.viewport().update)

    def click(self, at: Pointer) -> None:
        if at.is_on_board:
            self._point = at.point
            self._closing.stop()
            self._closing.start()
            self._point_at(at.point)

    def overlay(self, painter: QPainter) -> None:
        if self._closing.state() == QVariantAnimation.State.Running:
            least = max(LEAST_RING, 0.8 * self._view.side)
            pens.draw_ring(painter, self._point, least + WIDEST_RING * self._closing.currentValue())


class PickTool(Tool):
    """Picks the square that a request asks for, and shows what each square would cover."""

    def __init__(self, view: BoardView, link: BoardLink, request: SquareRequest) -> None:
        self._view = view
        self._link = link
        self._request = request
        self._square: Square | None = None
        self._covered = pens.Patch()

    def move(self, at: Pointer) -> None:
        if at.square != self._square:
            self._square = at.square
            self._covered = pens.Patch(self._request.covered_from(at.square))
            self._view.repaint_overlay()

    def click(self, at: Pointer) -> None:
        if at.is_on_board:
            self._link.ask_for_square(None)
            self._request.picked(at.square)

    def key(self, event: QKeyEvent) -> bool:
        """Have Enter pick the cursor's square, as Space does."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter:
            square = self._view.cursor_square
            self.click(Pointer(pens.middle_of(square), square))
        return is_enter

    def overlay(self, painter: QPainter) -> None:
        self._covered.draw(painter, pens.PICKED, 0.22)
        if self._square:
            pens.draw_dot(painter, pens.middle_of(self._square), pens.PICKED)
