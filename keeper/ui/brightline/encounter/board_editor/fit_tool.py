"""The tool that fits a grid to the squares in the board's picture, and its fields."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import ceil, dist, floor, hypot
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from keeper.brightline.board import grid_fitting as fitting
from keeper.brightline.board.grid_fitting import Grid
from keeper.brightline.model.board import LONGEST_SIDE, Board, MapPicture, Point
from keeper.ui.brightline.encounter.board.view import STEPS
from keeper.ui.brightline.encounter.board_drawing import pens
from keeper.ui.brightline.encounter.board_editor.drawing_tool import SHIFT, DrawingTool
from keeper.ui.brightline.encounter.board_editor.line_tools import draw_tinted_box
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Text, allow, button
from keeper.ui.widgets.fields import Stepper
from keeper.ui.widgets.layout import Flow, column, labelled
from keeper.ui.widgets.theme import colour

if TYPE_CHECKING:
    from keeper.ui.brightline.encounter.board.tool import Pointer
    from keeper.ui.brightline.encounter.board.view import BoardView
    from keeper.ui.brightline.encounter.controller import EncounterController

SQUARES_DRAGGED = 3
# Lines that are closer than this, in pixels, would only hide the picture.
CLOSEST_LINES = 3
HANDLE_PIXELS = 7
DASH_PIXELS = 6
# How far a careful hand may miss a corner by.
SLIP_PIXELS = 2.5


class FitTool(DrawingTool):
    """Shows a trial grid over the bare picture. Only `fields` can make it the board's."""

    def __init__(
        self, view: BoardView, controller: EncounterController, finish: Callable[[], object]
    ) -> None:
        super().__init__(view, controller)
        self._finish = finish
        self.grid = Grid()
        self._fitted_to: MapPicture | None = None
        # The two ends of the drag that gave the grid, until it is changed in another way.
        self._sample: tuple[Point, Point] | None = None
        self._dragging: Literal["sample", "near", "far"] | None = None
        self._before_drag = self.grid
        self._pressed: Point = (0, 0)
        self._far_steps = (0, 0)
        self._squares = Stepper("Squares in your drag", 1, LONGEST_SIDE, SQUARES_DRAGGED)
        self._squares.valueChanged.connect(self._count_again)
        # Its limit is higher than a board's, so that too many is explained and not just changed.
        self._across = Stepper("Squares across the picture", 1, 9_999)
        self._across.valueChanged.connect(self._type_across)
        self._size = Text(kind="strong", wrap=True)
        self._use = button("Use this grid", self.use, "primary")
        self.fields = QWidget()
        self.fields.setLayout(
            column(
                labelled(
                    ("Squares in your drag", self._squares), ("Or squares across", self._across)
                ),
                self._size,
                Flow(self._use, button("Cancel", finish)),
            )
        )

    @property
    def _picture(self) -> MapPicture:
        board = self.board
        return board.picture or MapPicture(name="None", columns=board.columns, rows=board.rows)

    def begin(self) -> None:
        """Start from the grid that the board has."""
        self._dragging = None
        self._fitted_to = self.board.picture
        self._try(Grid())

    def is_for(self, board: Board) -> bool:
        """Return whether a board's picture still lies as it did when the fitting began."""
        return board.picture is not None and board.picture == self._fitted_to

    def use(self) -> None:
        """Make the trial grid the board's, as one undo step, and finish."""
        edit = partial(fitting.with_grid, grid=self.grid)
        if self.controller.apply("Fit the grid", edit):
            self._finish()

    def _try(self, grid: Grid, sample: tuple[Point, Point] | None = None) -> None:
        """Show a grid, and the size of the board that it would make."""
        self.grid, self._sample = grid, sample
        columns, rows = fitting.size_of(self._picture, grid)
        why_not = fitting.why_not_grid(self._picture, grid)
        self._across.show_value(columns)
        self._size.say(why_not or f"{columns} by {rows} squares", "bad" if why_not else "")
        allow(self._use, why_not)
        self.view.repaint_overlay()

    def _count_again(self) -> None:
        """Try the grid that the drag gives, with as many squares in it as the user has said."""
        if sample := self._sample:
            squares, slip = self._squares.value(), SLIP_PIXELS / self.view.side
            grid = fitting.grid_over(*sample, squares)
            self._try(fitting.tidied(self._picture, grid, squares, slip), sample)

    def _type_across(self, squares: int) -> None:
        self._try(fitting.grid_across(self._picture, squares))

    def far_handle(self) -> Point:
        """Return the crossing that is dragged to stop the grid from drifting."""
        is_held = self._dragging == "far"
        steps = self._far_steps if is_held else fitting.far_crossing(self._picture, self.grid)
        return fitting.crossing_at(self.grid, steps)

    def press(self, at: Pointer) -> bool:
        if at.by_keyboard:
            return False
        self._before_drag, self._pressed = self.grid, at.point
        self._far_steps = fitting.far_crossing(self._picture, self.grid)
        if dist(at.point, self.far_handle()) <= 1.5 * self.reach:
            self._dragging = "far"
        # The first guess has no such handle, because a drag may well start at the top left.
        elif self.grid.crossing != (0, 0) and dist(at.point, self.grid.crossing) <= self.reach:
            self._dragging = "near"
        else:
            self._dragging = "sample"
        return True

    def move(self, at: Pointer) -> None:
        before, pressed = self._before_drag, self._pressed
        slide = at.point[0] - pressed[0], at.point[1] - pressed[1]
        if self._dragging == "sample" and self.is_drag(pressed, at.point):
            grid = fitting.grid_over(pressed, at.point, self._squares.value())
            self._try(grid, (pressed, at.point))
        elif self._dragging == "near":
            self._try(fitting.shifted(before, slide))
        elif self._dragging == "far":
            x, y = fitting.crossing_at(before, self._far_steps)
            self._try(fitting.stretched(before, self._far_steps, (x + slide[0], y + slide[1])))

    def release(self, at: Pointer) -> None:
        self.move(at)
        if self._dragging == "sample":
            self._count_again()
        self._dragging = None
        self.view.repaint_overlay()

    def cancel(self) -> bool:
        if self._dragging is None:
            return False
        self._dragging = None
        self._try(self._before_drag)
        return True

    def key(self, event: QKeyEvent) -> bool:
        """Slide the grid a pixel with an arrow, or stretch it with Shift. Enter and Escape end."""
        key, pixel = event.key(), 1 / self.view.side
        if self._dragging:
            return False
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.use()
        elif key == Qt.Key.Key_Escape:
            self._finish()
        elif key not in STEPS:
            return False
        elif event.modifiers() & SHIFT:
            span = hypot(*fitting.far_crossing(self._picture, self.grid))
            side = self.grid.side + sum(STEPS[key]) * pixel / span
            self._try(self.grid._replace(side=max(side, pixel)))
            announce(self.view, self._size.text())
        else:
            self._try(fitting.shifted(self.grid, (STEPS[key][0] * pixel, STEPS[key][1] * pixel)))
        return True

    def _draw_grid(self, painter: QPainter, area: QRectF) -> None:
        (x, y), side = self.grid
        if side * self.view.side < CLOSEST_LINES:
            return

        def places(start: float, low: float, high: float) -> list[float]:
            steps = range(ceil((low - start) / side), floor((high - start) / side) + 1)
            return [start + each * side for each in steps]

        left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
        lines = [QLineF(each, top, each, bottom) for each in places(x, left, right)]
        lines += [QLineF(left, each, right, each) for each in places(y, top, bottom)]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        # A bright line with dark edges shows on any picture. The first guess is dashed, so that the
        # picture's own squares can be seen and dragged over.
        for ink, width in ((pens.faded(pens.INK, 0.75), 3), (pens.faded(pens.ACCENT, 1), 1)):
            pen = pens.pen_of(painter, ink, width)
            if self.grid == Grid():
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
                pen.setDashPattern([DASH_PIXELS / width] * 2)
            painter.setPen(pen)
            painter.drawLines(lines)

    def overlay(self, painter: QPainter) -> None:
        """Cover the board with the bare picture, and draw the trial grid and its handles."""
        picture = self._picture
        place = QRectF(*picture.corner, picture.columns, picture.rows)
        seen = self.view.mapToScene(self.view.viewport().rect()).boundingRect()
        painter.fillRect(seen.adjusted(-1, -1, 1, 1), colour("page"))
        if image := self.view.picture.image:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            pixels = place.width() * self.view.side * painter.device().devicePixelRatio()
            painter.drawImage(place, image.at_width(pixels))
        if place.intersects(seen):
            self._draw_grid(painter, place & seen)
        if self._sample:
            box = QRectF(*(QPointF(*each) for each in self._sample)).normalized()
            draw_tinted_box(painter, box, pens.PICKED)
        if self._dragging != "sample":
            pens.draw_dot(painter, self.far_handle(), pens.PICKED, HANDLE_PIXELS)
        if self.grid.crossing != (0, 0):
            pens.draw_dot(painter, self.grid.crossing, pens.PICKED, HANDLE_PIXELS)
