"""What the editor's tools share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import dist, floor
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from keeper.brightline.board.making import with_board_edited
from keeper.brightline.model.board import Board, Point
from keeper.ui.brightline.encounter.board.tool import Pointer, Tool
from keeper.ui.brightline.encounter.board.view import STEPS, BoardView
from keeper.ui.widgets.announcing import announce

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent

    from keeper.ui.brightline.encounter.controller import EncounterController

SHIFT = Qt.KeyboardModifier.ShiftModifier
# How near the pointer must be to a line or a handle, in pixels.
GRAB_PIXELS = 9
PRESS_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
ERASE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class DrawingTool(Tool):
    """A tool that edits the board."""

    def __init__(self, view: BoardView, controller: EncounterController) -> None:
        self.view = view
        self.controller = controller

    @property
    def board(self) -> Board:
        # An editor whose board has just gone may still be painted once.
        return self.controller.encounter.board or Board()

    @property
    def reach(self) -> float:
        """How near the pointer must be to a line or a handle, in squares."""
        return GRAB_PIXELS / self.view.side

    def is_drag(self, pressed: Point, now: Point) -> bool:
        """Return whether the pointer has gone further than it does in a click."""
        return dist(pressed, now) * self.view.side >= QApplication.startDragDistance()

    def change(self, text: str, edit: Callable[[Board], Board], run: str = "") -> bool:
        """Edit the board as an undo step called `text`, and return whether that was accepted."""
        before = self.board
        is_done = self.controller.apply(text, partial(with_board_edited, edit=edit), run)
        if self.board != before and not run:
            announce(self.view, f"“{text}” is done.")
        self.view.repaint_overlay()
        return is_done


class CornerTool(DrawingTool):
    """A tool that works from corner to corner, so the keyboard's cursor is on the lines too."""

    # How far an arrow key moves, in squares. With Shift it is a quarter of a square.
    step = 1.0

    def __init__(self, view: BoardView, controller: EncounterController) -> None:
        super().__init__(view, controller)
        # Where the pointer is and the corner that it snaps to, while it is over the view.
        self.point: Point | None = None
        self.corner: Point | None = None
        # Where the line in hand begins.
        self.start: Point | None = None

    def _on_board(self, x: float, y: float) -> Point:
        return max(0, min(x, self.board.columns)), max(0, min(y, self.board.rows))

    def snapped(self, at: Pointer) -> Point:
        """Return the corner that is nearest to the pointer, or with Shift its very place."""
        digits = 2 if at.modifiers & SHIFT else 0
        return self._on_board(round(at.point[0], digits), round(at.point[1], digits))

    def move(self, at: Pointer) -> None:
        self.point, self.corner = at.point, self.snapped(at)
        self.view.repaint_overlay()

    def leave(self) -> None:
        self.point = self.corner = None
        self.view.repaint_overlay()

    def cancel(self) -> bool:
        had_start, self.start = self.start is not None, None
        return had_start

    def mark(self, corner: Point) -> None:
        """Begin a line at a corner, or end the one in hand there."""
        raise NotImplementedError

    def key(self, event: QKeyEvent) -> bool:
        """Move the cursor with the arrows, and mark its corner with Space or Enter."""
        key = event.key()
        if key not in STEPS and key not in PRESS_KEYS:
            return False
        x, y = self.corner or self.start or self.view.cursor_square
        if key in STEPS:
            step = 0.25 if event.modifiers() & SHIFT else self.step
            x, y = (
                round(each / step + change) * step if change else each
                for each, change in zip((x, y), STEPS[key], strict=True)
            )
        self.point = self.corner = corner = self._on_board(x, y)
        self.view.shows_cursor = False
        self.view.cursor_square = self.view.nearest_square((floor(x), floor(y)))
        self.view.bring_into_view(self.view.cursor_square)
        place = f"{corner[0]:g} across, {corner[1]:g} down"
        if key in PRESS_KEYS:
            self.mark(corner)
        if key in STEPS:
            announce(self.view, place)
        elif self.start:
            announce(self.view, f"From {place}")
        self.view.repaint_overlay()
        return True
