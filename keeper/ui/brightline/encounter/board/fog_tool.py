"""The Fog tool, which reveals or covers a room at a click or squares under a brush."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.board.rooms import room_at
from keeper.brightline.board.squares import straight_line
from keeper.brightline.model.board import Square, Zone
from keeper.ui.brightline.encounter.board.edits import BoardEdits
from keeper.ui.brightline.encounter.board.tool import Pointer, Tool
from keeper.ui.brightline.encounter.board.view import BoardView
from keeper.ui.brightline.encounter.board_drawing import pens
from keeper.ui.widgets.controls import button, explain
from keeper.ui.widgets.fields import Choice, tick_box
from keeper.ui.widgets.layout import Flow

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

# Each is how many squares the brush reaches from its middle, or None for a whole room.
# It starts as a brush, since a "room" whose walls don't meet is the whole board.
SHAPES = ((0, "Small brush"), (1, "Wide brush"), (None, "A room at a click"))


class FogTool(Tool):
    """Shows what a click would reveal or cover, and makes each click or stroke one edit."""

    drags = True

    def __init__(self, view: BoardView, edits: BoardEdits) -> None:
        self._view = view
        self._edits = edits
        self._preview = pens.Patch()
        # The brush's latest square, during a stroke.
        self._brush_at: Square | None = None
        self._zones_under: list[Zone] = []
        self._reveal = button("Reveal", None, "small", name="Reveal squares")
        cover = button("Cover", None, "small", name="Cover squares")
        for each in (self._reveal, cover):
            each.setCheckable(True)
            each.setAutoExclusive(True)
        self._reveal.setChecked(True)
        self._shape = Choice("How much", SHAPES, value=0)
        self._is_on = explain(tick_box("Fog on"), "With no fog, the players see the whole board.")
        self._is_on.clicked.connect(edits.switch_fog)
        self.options = Flow(
            self._reveal,
            cover,
            self._shape,
            button("Reveal all", partial(edits.set_all_fog, lifted=True), "link"),
            button("Cover all", partial(edits.set_all_fog, lifted=False), "link"),
            self._is_on,
        )

    def refresh(self) -> None:
        """Show whether the fog is on."""
        self._is_on.setChecked(self._edits.encounter.fog is not None)

    def _under_brush(self, middles: Collection[Square]) -> set[Square]:
        board = self._edits.board
        reach = range(-self._shape.value, self._shape.value + 1)
        near = {(x + across, y + down) for x, y in middles for across in reach for down in reach}
        return set(filter(board.has, near))

    def _show(self, squares: Collection[Square]) -> None:
        if self._preview.squares != squares:
            self._preview = pens.Patch(squares)
            self._view.repaint_overlay()

    def _apply(self, what: str) -> None:
        squares = self._preview.squares
        self._show(frozenset())
        self._edits.set_fog(what, squares, lifted=self._reveal.isChecked())

    def press(self, at: Pointer) -> bool:
        if self._shape.value is None or not at.is_on_board:
            return False
        self._brush_at = at.square
        self._show(self._under_brush([at.square]))
        return True

    def move(self, at: Pointer) -> None:
        if self._brush_at:
            if at.square != self._brush_at:
                stroke = self._under_brush(straight_line(self._brush_at, at.square))
                self._brush_at = at.square
                self._show(self._preview.squares | stroke)
        elif not at.is_on_board:
            self._show(frozenset())
        elif self._shape.value is not None:
            self._show(self._under_brush([at.square]))
        else:
            board = self._edits.board
            zones = [each for each in board.zones if each.has(at.square)]
            if at.square not in self._preview.squares or zones != self._zones_under:
                self._show(room_at(board, at.square))
            self._zones_under = zones

    def release(self, at: Pointer) -> None:
        self.move(at)
        self._brush_at = None
        self._apply("some squares")

    def click(self, at: Pointer) -> None:
        if at.is_on_board:
            self._show(room_at(self._edits.board, at.square))
            self._apply("a room")

    def leave(self) -> None:
        if not self._brush_at:
            self._show(frozenset())

    def cancel(self) -> bool:
        had_stroke, self._brush_at = self._brush_at is not None, None
        self._show(frozenset())
        return had_stroke

    def overlay(self, painter: QPainter) -> None:
        self._preview.draw(painter, pens.ACCENT if self._reveal.isChecked() else pens.INK, 0.2)
