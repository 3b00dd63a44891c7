"""The window for a TV. It is handed a PlayerView, and never sees the encounter."""

from __future__ import annotations

from pathlib import Path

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

from keeper.brightline.text.player_view import NOTHING, PlayerView
from keeper.ui.brightline.encounter.player_drawing import seats, stage
from keeper.ui.brightline.encounter.player_drawing.lettering import draw_line
from keeper.ui.widgets.keys import KEYS, key_name
from keeper.ui.widgets.painted import CENTRE
from keeper.ui.widgets.portrait_button import picture_file
from keeper.ui.widgets.theme import colour

GROWING_MS = 350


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
        self._growing.valueChanged.connect(self._repaint_growth)

    def _repaint_growth(self) -> None:
        self.update()

    def show_view(self, view: PlayerView) -> None:
        """Show that view, and describe it for screen readers."""
        before, self.view = self.view, view
        if view.picture != before.picture:
            self._picture = QImage.fromData(view.picture)
        if view.moments and view.moments[:1] != before.moments[:1]:
            self._growing.stop()
            self._growing.start()
        if view != before:
            self.setAccessibleDescription(view.text)
            self.update()

    def point_at(self, point: tuple[float, float]) -> bool:
        """Ring a point of the board, and return whether it is in sight. No board is shown yet."""
        return False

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

    def _draw_order(self, painter: QPainter, area: QRect, unit: int) -> None:
        """Draw the round and the turn order, and take their place off the area's left."""
        width = int(self.width() * seats.order_share(self.view.seats))
        head = QRect(area.left(), area.top() - unit // 3, width, unit * 5 // 2)
        draw_line(painter, head, self.view.heading, "title", "accent")
        order = QRect(area.left(), head.bottom() + unit // 3, width, area.height() - head.height())
        seats.draw_order(painter, order, self.view.seats)
        area.setLeft(order.right() + unit)

    def _draw_company(self, painter: QPainter, area: QRect, unit: int) -> None:
        """Draw a scene with no fight: its heading, over everyone who is there."""
        head = QRect(area.left(), area.top(), area.width(), 3 * unit)
        if self.view.seats:
            seats.draw_company(painter, area.adjusted(0, 3 * unit, 0, 0), self.view.seats)
        else:
            head.moveCenter(area.center())
        draw_line(painter, head, self.view.heading, "title", "accent", align=CENTRE)

    def _draw_middle(self, painter: QPainter, area: QRect, unit: int) -> None:
        """Draw what the GM shows, or else a moment, whoever is up or everyone there."""
        view = self.view
        if view.passage:
            stage.draw_passage(painter, area, view.passage, unit)
        elif view.portrait:
            stage.draw_shown_portrait(painter, area, view.portrait, unit)
        elif view.picture:
            stage.draw_picture(painter, area, self._picture)
        elif view.moments:
            stage.draw_moment(painter, area, view.moments[0], unit, self._growing.currentValue())
        elif view.is_fight:
            stage.draw_turn(painter, area, view.seats, unit)
        else:
            self._draw_company(painter, area, unit)

    def _draw_foot(self, painter: QPainter, area: QRect, unit: int) -> None:
        """Draw the deeds, and take their place off the area's foot.

        Below something that the GM shows, they have less room, and give way to a moment.
        """
        view = self.view
        if view.has_centrepiece and view.moments:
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
            if self.view.is_fight:
                self._draw_order(painter, area, unit)
            area.adjust(0, stage.draw_clocks(painter, area, self.view.clocks, unit), 0, 0)
            self._draw_foot(painter, area, unit)
            self._draw_middle(painter, area, unit)
