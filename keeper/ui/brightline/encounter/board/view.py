"""The view that shows a board's shapes, and passes the pointer and the keys to a tool."""

from __future__ import annotations

from collections.abc import Collection
from math import dist, floor
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import QApplication

from keeper.brightline.model.board import Point, Square
from keeper.brightline.text.board_shapes import BoardShapes, TokenShape
from keeper.ui.brightline.encounter.board.tiles import Tiles
from keeper.ui.brightline.encounter.board.tool import Pointer, Tool
from keeper.ui.brightline.encounter.board.viewport import ZOOM_STEP, ZoomingView
from keeper.ui.brightline.encounter.board_drawing.ground_painter import draw_doors, draw_fog
from keeper.ui.brightline.encounter.board_drawing.map_image import MapLoader
from keeper.ui.brightline.encounter.board_drawing.pens import in_pixels, middle_of, outline_square
from keeper.ui.brightline.encounter.board_drawing.token_painter import Spot, draw_spots, spots_of
from keeper.ui.widgets.card_frame import RADIUS
from keeper.ui.widgets.painted import draw_box
from keeper.ui.widgets.theme import colour

if TYPE_CHECKING:
    from PySide6.QtCore import QRect
    from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QShowEvent

Key = Qt.Key
# The diagonals are where a number pad has them.
STEPS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
    Key.Key_Home: (-1, -1),
    Key.Key_PageUp: (1, -1),
    Key.Key_End: (-1, 1),
    Key.Key_PageDown: (1, 1),
}
_ZOOMS: dict[int, float] = {
    Key.Key_Plus: ZOOM_STEP,
    Key.Key_Equal: ZOOM_STEP,
    Key.Key_Minus: 1 / ZOOM_STEP,
}


class BoardView(ZoomingView):
    """Shows a board. Whatever is done to it is done by its `tool`."""

    # The keyboard's cursor has moved to `cursor_square`.
    cursor_moved = Signal()

    def __init__(self, name: str = "Board") -> None:
        super().__init__()
        self.shapes: BoardShapes | None = None
        self.picture = MapLoader(self)
        self.tool = Tool()
        self.spots: list[Spot] = []
        self.selected: frozenset[int] = frozenset()
        self.cursor_square: Square = (0, 0)
        self.shows_cursor = False
        self._tiles = Tiles()
        self._is_held = False
        self._marked: Square | None = None
        self._overlay_area: QRectF | None = None
        # Where the pointer was when the board last slid, during a press that no tool took.
        self._pan_from: QPointF | None = None
        self._has_panned = False
        self.setAccessibleName(name)
        # Qt passes this on to the view, so the view's own is set after it.
        self.viewport().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(False)
        self.viewport().setMouseTracking(True)
        self.picture.changed.connect(self.viewport().update)

    def show_shapes(self, shapes: BoardShapes, scene: Path) -> None:
        """Show a board, keeping the zoom. Its picture is looked for beside the file `scene`."""
        before, ground = self.shapes, shapes.ground
        old_spots, self.shapes, self.spots = self.spots, shapes, spots_of(shapes.tokens)
        self.picture.load(scene, ground.picture.name if ground.picture else "")
        self.set_size(ground.columns, ground.rows)
        self.cursor_square = self.nearest_square(self.cursor_square)
        if before is None or before.ground != ground or before.fog != shapes.fog:
            self.viewport().update()
            return
        self.repaint_spots(set(old_spots) ^ set(self.spots))

    def repaint_spots(self, spots: set[Spot]) -> None:
        """Draw the board again where tokens have come, gone or changed."""
        for spot in spots:
            self._repaint(spot.area)

    def mark_square(self, square: Square | None) -> None:
        """Outline the square that something would be dropped on, or with None stop doing so."""
        if square != self._marked:
            self._marked = square
            self.viewport().update()

    def show_selected(self, keys: Collection[int]) -> None:
        """Ring the tokens that have those keys."""
        changed, self.selected = self.selected ^ set(keys), frozenset(keys)
        for spot in self.spots:
            if spot.token.key in changed:
                self._repaint(spot.area)

    def set_tool(self, tool: Tool) -> None:
        """Give the pointer and the keys to that tool, and drop what the last had half done."""
        self.cancel()
        self.tool.leave()
        self.tool = tool
        self.viewport().setCursor(tool.cursor)
        self.repaint_overlay()

    def cancel(self) -> bool:
        """Drop whatever the tool has half done, and return whether there was anything."""
        was_held, self._is_held = self._is_held, False
        if dropped := self.tool.cancel() or was_held:
            self.repaint_overlay()
        return dropped

    def _repaint(self, area: QRectF) -> None:
        pixels = self.viewportTransform().mapRect(area).toAlignedRect()
        self.viewport().update(pixels.adjusted(-3, -3, 3, 3))

    def repaint_overlay(self, area: QRectF | None = None) -> None:
        """Draw the tool's overlay again. `area` has all of it, in squares, if that is known."""
        before, self._overlay_area = self._overlay_area, area
        if before is None or area is None:
            self.viewport().update()
        elif not (both := before | area).isEmpty():
            self._repaint(both)

    def nearest_square(self, point: Point) -> Square:
        """Return the square of the board that is nearest to a point."""
        columns, rows = (
            (self.shapes.ground.columns, self.shapes.ground.rows) if self.shapes else (1, 1)
        )
        return max(0, min(floor(point[0]), columns - 1)), max(0, min(floor(point[1]), rows - 1))

    def token_at(self, point: Point) -> TokenShape | None:
        """Return the token that is drawn at a point, if any."""
        near = [each for each in self.spots if dist(each.middle, point) <= 0.55 * each.share]
        return min(near, key=lambda each: dist(each.middle, point)).token if near else None

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        area = QRectF(rect)
        painter.fillRect(area, colour("page"))
        if shapes := self.shapes:
            self._tiles.draw(painter, shapes.ground, self.picture.image, area)
            draw_doors(painter, shapes.ground, area)
            draw_fog(painter, shapes.fog, solid=shapes.is_for_players)
            self._round_corners(painter, QRectF(*shapes.ground.box))

    def _round_corners(self, painter: QPainter, board: QRectF) -> None:
        """Cut the corners off as much of the board as is in view."""
        with in_pixels(painter) as to_pixels:
            seen = QRectF(to_pixels.mapRect(board).toRect() & self.room.toRect())
            corners = QPainterPath()
            corners.addRect(seen.adjusted(-1, -1, 1, 1))
            corners.addRoundedRect(seen, RADIUS, RADIUS)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(corners, colour("page"))

    def draw_under_tokens(self, painter: QPainter) -> None:
        """Draw whatever lies between the fog and the tokens."""

    def draw_over_tokens(self, painter: QPainter, area: QRectF) -> None:
        """Draw whatever lies between the tokens and the tool's overlay."""

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        area = QRectF(rect)
        self.draw_under_tokens(painter)
        near = [each for each in self.spots if area.intersects(each.area)]
        draw_spots(painter, near, self.selected, self.tool.lifted_keys())
        self.draw_over_tokens(painter, area)
        if self.shows_cursor and self.hasFocus():
            outline_square(painter, self.cursor_square)
        if self._marked:
            outline_square(painter, self._marked)
        painter.save()
        self.tool.overlay(painter)
        painter.restore()
        by_keyboard = self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        if self.hasFocus() and by_keyboard:
            with in_pixels(painter):
                draw_box(painter, self.viewport().rect(), line="focus", width=2, radius=RADIUS)

    def _pointer(self, event: QMouseEvent) -> Pointer:
        point = self.point_at(event.position())
        return Pointer(point, self.nearest_square(point), event.modifiers(), self._is_held)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.shows_cursor:
            self.shows_cursor = False
            self.viewport().update()
        if event.button() == Qt.MouseButton.RightButton:
            self.cancel()
            return
        at = self._pointer(event)
        self.cursor_square = at.square
        if event.button() == Qt.MouseButton.LeftButton and self.tool.press(at):
            self._is_held = True
        else:
            self._pan_from, self._has_panned = event.position(), False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pan_from is None:
            self.tool.move(self._pointer(event))
            return
        slide = event.position() - self._pan_from
        if self._has_panned or slide.manhattanLength() >= QApplication.startDragDistance():
            self._has_panned = True
            self._pan_from += QPointF(slide.toPoint())
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan_by(slide)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        if self._pan_from is not None:
            self._pan_from = None
            self.viewport().setCursor(self.tool.cursor)
            if is_left and not self._has_panned:
                self.tool.click(self._pointer(event))
        elif self._is_held and is_left:
            self._is_held = False
            self.tool.release(self._pointer(event))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Leave the menu to whatever holds the view."""
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self.tool.leave()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.picture.look_again()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def _at_cursor(self, event: QKeyEvent) -> Pointer:
        square = self.cursor_square
        return Pointer(middle_of(square), square, event.modifiers(), self._is_held, True)

    def _step_cursor(self, event: QKeyEvent) -> None:
        across, down = STEPS[event.key()]
        column, row = self.cursor_square
        self.cursor_square = self.nearest_square((column + across, row + down))
        self.shows_cursor = True
        self.bring_into_view(self.cursor_square)
        self.viewport().update()
        self.cursor_moved.emit()
        self.tool.move(self._at_cursor(event))

    def _press_at_cursor(self, event: QKeyEvent) -> None:
        """Click at the cursor. For a tool that drags, begin the drag or end it."""
        self.shows_cursor = True
        self.viewport().update()
        if not self._is_held:
            if not self.tool.press(self._at_cursor(event)):
                self.tool.click(self._at_cursor(event))
                return
            if self.tool.drags:
                self._is_held = True
                return
        self._is_held = False
        self.tool.release(self._at_cursor(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.tool.key(event) or (key == Key.Key_Escape and self.cancel()):
            return
        if key in STEPS:
            self._step_cursor(event)
        elif key == Key.Key_Space:
            self._press_at_cursor(event)
        elif key in _ZOOMS:
            about = self.pixel_of(middle_of(self.cursor_square))
            self.zoom_by(_ZOOMS[key], about if self.is_in_view(self.cursor_square) else None)
        elif key == Key.Key_0:
            self.fit()
        else:
            event.ignore()
