"""The window for a TV. It is handed a PlayerView, and never sees the encounter."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEasingCurve, QRect, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from keeper.brightline.text.player_view import NOTHING, PlayerView, ShownClock
from keeper.ui.brightline.encounter.player_drawing import seats, stage
from keeper.ui.brightline.encounter.player_drawing.lettering import draw_line
from keeper.ui.widgets.keys import KEYS, key_name
from keeper.ui.widgets.painted import CENTRE
from keeper.ui.widgets.portrait_button import picture_file
from keeper.ui.widgets.theme import colour

if TYPE_CHECKING:
    from keeper.brightline.model.board import Point
    from keeper.brightline.text.board_shapes import BoardShapes
    from keeper.ui.brightline.encounter.player_drawing.board import BoardStage

GROWING_MS = 350
POINTING_MS = 3_000
# Beside a board, this many clocks go under the turn order. More go above the board.
CLOCKS_UNDER_THE_ORDER = 2


def accept_picture(event: QDropEvent) -> Path | None:
    """Accept a dragged or dropped picture, as a copy so that it stays put, and return its file."""
    if path := picture_file(event.mimeData()):
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
    return path


def _cut_foot(area: QRect, height: int, gap: int) -> QRect:
    """Take a strip of that height, and a gap, off the foot of an area. Return the strip."""
    foot = QRect(area.left(), area.bottom() - height, area.width(), height)
    area.setBottom(foot.top() - gap)
    return foot


class PlayerWindow(QWidget):
    """The window that the players see: the turn order, and a stage beside it."""

    picture_dropped = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(f"Player view ({key_name(KEYS.full_screen)} fills the screen)")
        self.setAccessibleName("Player view")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAcceptDrops(True)
        self.setMinimumSize(320, 180)
        self.resize(960, 540)
        self.view = NOTHING
        self._picture = QImage()
        self._growing = QVariantAnimation(self)
        self._growing.setStartValue(0.0)
        self._growing.setEndValue(1.0)
        self._growing.setDuration(GROWING_MS)
        self._growing.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._growing.valueChanged.connect(self._repaint_motion)
        self._board_stage: BoardStage | None = None
        self._point: Point = (0, 0)
        self.pointing = QVariantAnimation(self)
        self.pointing.setStartValue(0.0)
        self.pointing.setEndValue(1.0)
        self.pointing.setDuration(POINTING_MS)
        self.pointing.valueChanged.connect(self._repaint_motion)
        self.pointing.stateChanged.connect(self._repaint_motion)

    def _repaint_motion(self) -> None:
        self.update()

    @property
    def _board(self) -> BoardShapes | None:
        """The board, unless the GM is showing something in its place."""
        return None if self.view.has_centrepiece else self.view.board

    def show_view(self, view: PlayerView) -> None:
        """Show that view, and describe it for screen readers."""
        before, self.view = self.view, view
        if view.picture != before.picture:
            self._picture = QImage.fromData(view.picture)
        if view.moments and view.moments[:1] != before.moments[:1]:
            self._growing.stop()
            self._growing.start()
        if not (self._board and self._board.is_lifted(self._point)):
            self.pointing.stop()
        if view != before:
            self.setAccessibleDescription(view.text)
            self.update()

    def point_at(self, point: Point) -> bool:
        """Ring a point of the board and return True. If it can't be seen, only return False."""
        if not (self._board and self._board.is_lifted(point)):
            return False
        self._point = point
        self.pointing.stop()
        self.pointing.start()
        return True

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Toggle full screen on its shortcut, or leave full screen on Escape."""
        if QKeySequence(event.keyCombination()) == QKeySequence(KEYS.full_screen) or (
            event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        ):
            self._toggle_full_screen()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_picture(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := accept_picture(event):
            self.picture_dropped.emit(path)

    def _draw_order(
        self, painter: QPainter, area: QRect, unit: int, clocks: Sequence[ShownClock]
    ) -> None:
        """Draw the round, the turn order and those clocks, and take their place off the left."""
        share, columns = seats.order_share(self.view.seats), seats.MOST_COLUMNS
        if self._board:
            share, columns = seats.SHARE_BESIDE_A_BOARD, 1
        width = int(self.width() * share)
        head = QRect(area.left(), area.top() - unit // 3, width, unit * 5 // 2)
        draw_line(painter, head, self.view.heading, "title", "accent")
        order = QRect(area.left(), head.bottom() + unit // 3, width, area.height() - head.height())
        for clock in reversed(clocks):
            stage.draw_clocks(painter, _cut_foot(order, unit * 5 // 2, unit // 3), [clock], unit)
        seats.draw_order(painter, order, self.view.seats, columns)
        area.setLeft(order.right() + unit)

    def _draw_company(self, painter: QPainter, area: QRect, unit: int) -> None:
        """Draw a scene with no fight: its heading, over everyone who is there."""
        head = QRect(area.left(), area.top(), area.width(), 3 * unit)
        if self.view.seats:
            seats.draw_company(painter, area.adjusted(0, 3 * unit, 0, 0), self.view.seats)
        else:
            head.moveCenter(area.center())
        draw_line(painter, head, self.view.heading, "title", "accent", align=CENTRE)

    def _draw_board(self, painter: QPainter, area: QRect, board: BoardShapes) -> None:
        """Draw the board, with the ring if the GM is pointing."""
        from keeper.ui.brightline.encounter.player_drawing.board import BoardStage  # noqa: PLC0415

        self._board_stage = self._board_stage or BoardStage()
        is_pointing = self.pointing.state() != QVariantAnimation.State.Stopped
        ring = (self._point, self.pointing.currentValue()) if is_pointing else None
        self._board_stage.draw(painter, area, board, ring)

    def _draw_middle(self, painter: QPainter, area: QRect, unit: int) -> None:
        """Draw what the GM shows, or else the board, a moment, whoever is up or everyone there."""
        view = self.view
        if view.passage:
            stage.draw_passage(painter, area, view.passage, unit)
        elif view.portrait:
            stage.draw_shown_portrait(painter, area, view.portrait, unit)
        elif view.picture:
            stage.draw_picture(painter, area, self._picture)
        elif view.board:
            self._draw_board(painter, area, view.board)
        elif view.moments:
            stage.draw_moment(painter, area, view.moments[0], unit, self._growing.currentValue())
        elif view.is_fight:
            stage.draw_turn(painter, area, view.seats, unit)
        else:
            self._draw_company(painter, area, unit)

    def _draw_under_board(self, painter: QPainter, area: QRect, unit: int) -> None:
        """Draw a moment or the latest deeds in a strip of one height, so the board stays still."""
        view = self.view
        if view.moments:
            foot = _cut_foot(area, 4 * unit, unit // 2)
            stage.draw_moment(painter, foot, view.moments[0], unit, self._growing.currentValue())
        elif view.is_fight or view.rolls:
            foot = _cut_foot(area, 4 * unit, unit // 2)
            stage.draw_deeds(painter, foot, view.rolls, unit * 3 // 4)

    def _draw_foot(self, painter: QPainter, area: QRect, unit: int) -> None:
        """Draw the deeds, and take their place off the area's foot.

        Below the board or something that the GM shows, they have less room, and give way to a
        moment.
        """
        view = self.view
        if self._board:
            self._draw_under_board(painter, area, unit)
        elif view.has_centrepiece and view.moments:
            foot = _cut_foot(area, 5 * unit, unit // 2)
            stage.draw_moment(painter, foot, view.moments[0], unit, self._growing.currentValue())
        elif view.is_fight and not view.has_centrepiece:
            stage.draw_deeds(
                painter, _cut_foot(area, area.height() * 2 // 5, unit), view.rolls, unit
            )
        elif view.is_fight or (view.rolls and not view.has_centrepiece):
            stage.draw_deeds(painter, _cut_foot(area, 5 * unit, unit // 2), view.rolls, unit)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw any turn order, and beside it the clocks, the middle and the deeds."""
        unit = max(6, min(self.height() // 30, self.width() // 48))
        area = self.rect().adjusted(unit, unit, -unit, -unit)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), colour("header"))
            clocks = self.view.clocks
            if self.view.is_fight or (self._board and self.view.seats):
                is_room = self._board and len(clocks) <= CLOCKS_UNDER_THE_ORDER
                self._draw_order(painter, area, unit, clocks if is_room else ())
                clocks = () if is_room else clocks
            area.adjust(0, stage.draw_clocks(painter, area, clocks, unit), 0, 0)
            self._draw_foot(painter, area, unit)
            self._draw_middle(painter, area, unit)
