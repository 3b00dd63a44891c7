"""The tools that draw walls, fences and doors, set the party start, and erase."""

from __future__ import annotations

from functools import partial
from math import dist
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF

from keeper.brightline.board import drawing
from keeper.brightline.board.shapes import BOARD_COLOURS, box_of
from keeper.brightline.model.board import FEET_A_SQUARE, DoorState, Point, Segment, Square
from keeper.ui.brightline.encounter.board_drawing import pens
from keeper.ui.brightline.encounter.board_editor.drawing_tool import (
    ERASE_KEYS,
    CornerTool,
    DrawingTool,
)

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent, QPainter

    from keeper.ui.brightline.encounter.board.tool import Pointer
    from keeper.ui.brightline.encounter.board.view import BoardView
    from keeper.ui.brightline.encounter.controller import EncounterController


def draw_tinted_box(painter: QPainter, box: QRectF, ink: str) -> None:
    """Draw a rectangle's outline, lightly filled."""
    painter.setPen(pens.pen_of(painter, ink, 2))
    painter.setBrush(pens.faded(ink, 0.18))
    painter.drawRect(box)


class _StrokeTool(CornerTool):
    """A tool that tells a drag from a click. A drag is a stroke from one corner to another."""

    # The pointer's place and its corner, as the button went down.
    _pressed: tuple[Point, Point] | None = None

    def stroke(self, start: Point, end: Point) -> None:
        """Do the tool's work from one corner to another."""
        raise NotImplementedError

    def tap(self, at: Pointer) -> None:
        """Do the tool's work for a click."""
        raise NotImplementedError

    def mark(self, corner: Point) -> None:
        start, self.start = self.start, None if self.start else corner
        if start:
            self.stroke(start, corner)

    def press(self, at: Pointer) -> bool:
        self._pressed = at.point, self.snapped(at)
        return True

    def _dragged_from(self, at: Pointer) -> Point | None:
        """Return the corner where the press began, if it has become a drag."""
        if self._pressed is None:
            return None
        point, corner = self._pressed
        return corner if self.is_drag(point, at.point) and corner != self.snapped(at) else None

    def move(self, at: Pointer) -> None:
        if at.is_held:
            self.start = self._dragged_from(at) or self.start
        super().move(at)

    def release(self, at: Pointer) -> None:
        start, self._pressed = self._dragged_from(at), None
        super().move(at)
        if start:
            self.start = None
            self.stroke(start, self.snapped(at))
        else:
            self.tap(at)

    def _draw_line_in_hand(self, painter: QPainter, *, dashed: bool = False) -> None:
        """Draw the corner under the pointer, and any line to it with its length."""
        start, end = self.start, self.corner
        if start and end and start != end:
            pens.draw_line(painter, [start, end], pens.PICKED, dashed=dashed)
            above = end[0], end[1] - 2.5 * self.reach
            pens.draw_tag(painter, above, f"{dist(start, end) * FEET_A_SQUARE:.0f} ft")
        for each in filter(None, (start, end)):
            pens.draw_dot(painter, each, pens.PICKED, 5)


class WallTool(_StrokeTool):
    """Draws walls or fences: one with a drag, or a chain of them with clicks."""

    def __init__(
        self, view: BoardView, controller: EncounterController, kind: drawing.LineKind
    ) -> None:
        super().__init__(view, controller)
        self._kind = kind
        self._chain_began: Point | None = None

    def stroke(self, start: Point, end: Point) -> None:
        edit = partial(drawing.with_line, stroke=Segment(start, end), kind=self._kind)
        self.change(f"Draw a {self._kind}", edit)

    def tap(self, at: Pointer) -> None:
        self.mark(self.snapped(at))

    def mark(self, corner: Point) -> None:
        """Add a corner to the chain, which ends at its last corner again or at its first."""
        start = self.start
        if start is None:
            self.start = self._chain_began = corner
            return
        self.start = None if corner in (start, self._chain_began) else corner
        self.stroke(start, corner)

    def overlay(self, painter: QPainter) -> None:
        self._draw_line_in_hand(painter, dashed=self._kind == "fence")


class DoorTool(_StrokeTool):
    """Draws a door along a drag, or on the side of a square with a click."""

    state: DoorState = "shut"

    def stroke(self, start: Point, end: Point) -> None:
        edit = partial(drawing.with_new_door, stroke=Segment(start, end), state=self.state)
        self.change("Draw a door", edit)

    def _door_for_click(self, point: Point) -> Segment | None:
        """Return the door that a click there would draw, which may be over one that is there."""
        square = self.view.nearest_square(point)
        if dist(point, pens.middle_of(square)) > 1:
            return None
        part = drawing.part_at(self.board, point, self.reach)
        if part and part.kind == "door":
            return drawing.line_of(self.board, part)
        return drawing.side_near(point)

    def tap(self, at: Pointer) -> None:
        self.start = None
        if door := self._door_for_click(at.point):
            self.stroke(*door)

    def overlay(self, painter: QPainter) -> None:
        is_by_mouse = self.point != self.corner
        if self.point and is_by_mouse and not self.start:
            if door := self._door_for_click(self.point):
                pens.draw_line(painter, door, pens.PICKED)
        else:
            self._draw_line_in_hand(painter)


class EraseTool(_StrokeTool):
    """Erases the thing that is clicked, or the lines in a box that is dragged."""

    # So that the cursor can stop on a wall between two corners, or inside a square.
    step = 0.5

    def stroke(self, start: Point, end: Point) -> None:
        if start == end:
            self._erase_at(end)
        else:
            self.change("Erase", partial(drawing.without_lines_in, a=start, b=end))

    def tap(self, at: Pointer) -> None:
        self.start = None
        self._erase_at(at.point)

    def _part_at(self, point: Point) -> drawing.Part | None:
        return drawing.part_at(self.board, point, min(self.reach, 0.45))

    def _erase_at(self, point: Point) -> None:
        if part := self._part_at(point):
            self.change(f"Erase the {part.kind}", partial(drawing.without_part, part=part))

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ERASE_KEYS and self.point:
            self._erase_at(self.point)
            return True
        return super().key(event)

    def overlay(self, painter: QPainter) -> None:
        """Draw the box in hand, or else mark what a click would erase."""
        board = self.board
        if self.start and self.corner:
            box = QRectF(QPointF(*self.start), QPointF(*self.corner)).normalized()
            draw_tinted_box(painter, box, pens.WARNING)
        elif self.point and (part := self._part_at(self.point)):
            if line := drawing.line_of(board, part):
                pens.draw_line(painter, line, pens.WARNING)
            elif part.kind == "zone":
                draw_tinted_box(painter, QRectF(*box_of(board.zones[part.place])), pens.WARNING)
            elif board.party_start:
                pens.outline_square(painter, board.party_start, pens.WARNING)
        if self.corner and self.corner == self.point:
            pens.draw_dot(painter, self.corner, pens.WARNING, 5)


class StartTool(DrawingTool):
    """Sets the square round which the heroes arrive."""

    _square: Square | None = None

    def move(self, at: Pointer) -> None:
        self._square = at.square if at.is_on_board and not at.by_keyboard else None
        self.view.repaint_overlay()

    def leave(self) -> None:
        self._square = None
        self.view.repaint_overlay()

    def click(self, at: Pointer) -> None:
        if at.is_on_board:
            self.change("Set the party start", lambda board: board.but(party_start=at.square))

    def overlay(self, painter: QPainter) -> None:
        if self._square:
            pens.outline_square(painter, self._square, BOARD_COLOURS.party_start)
