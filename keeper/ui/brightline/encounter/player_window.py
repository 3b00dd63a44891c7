"""The window for a TV. It is handed a PlayerView, and never sees the encounter."""

from __future__ import annotations

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from keeper.brightline.text.player_view import NOTHING, PlayerView, PlayerViewRow
from keeper.core.words import dotted
from keeper.ui.brightline.play.status_marks import draw_star
from keeper.ui.widgets.keys import KEYS, key_name
from keeper.ui.widgets.painted import LEFT, draw_box
from keeper.ui.widgets.portraits import draw_portrait, thumbnail
from keeper.ui.widgets.theme import Type, colour, font

SEATS_IN_A_COLUMN = 10


def _sized(painter: QPainter, kind: Type, pixels: float, ink: str) -> QFontMetrics:
    """Type here follows the window, because it is read from across a room."""
    sized = QFont(font(kind))
    sized.setPixelSize(max(10, int(pixels)))
    painter.setFont(sized)
    painter.setPen(colour(ink))
    return painter.fontMetrics()


def _line(painter: QPainter, area: QRect, text: str, kind: Type, share: float, ink: str) -> None:
    measure = _sized(painter, kind, area.height() * share, ink)
    # A name is cut in the middle, to keep the number that tells copies apart.
    cut = Qt.TextElideMode.ElideMiddle if kind == "title" else Qt.TextElideMode.ElideRight
    shown = measure.elidedText(text, cut, area.width())
    # Unclipped, because descenders reach below a line that the type nearly fills.
    painter.drawText(area, LEFT | Qt.TextFlag.TextDontClip, shown)


def _fitted(painter: QPainter, area: QRect, text: str, ink: str) -> None:
    """In type as small as it takes, so that nothing is cut short."""
    wrapped = LEFT | Qt.TextFlag.TextWordWrap
    for share in (0.56, 0.46, 0.38, 0.3, 0.24):
        needed = _sized(painter, "body", area.height() * share, ink).boundingRect(
            area, wrapped, text
        )
        if needed.height() <= area.height():
            break
    painter.drawText(area, wrapped | Qt.TextFlag.TextDontClip, text)


class PlayerWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(f"Player view ({key_name(KEYS.full_screen)} fills the screen)")
        self.setAccessibleName("Player view")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.resize(960, 540)
        self.view = NOTHING

    def show_view(self, view: PlayerView) -> None:
        if view != self.view:
            self.view = view
            seats = (dotted(each.name, *each.conditions) for each in view.seats)
            self.setAccessibleDescription("\n".join([*seats, *view.rolls]))
            self.update()

    def _fill_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fill_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if QKeySequence(event.keyCombination()) == QKeySequence(KEYS.full_screen) or (
            event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        ):
            self._fill_screen()

    def _draw_seat(self, painter: QPainter, area: QRect, seat: PlayerViewRow) -> None:
        own = "header_down" if seat.is_down else seat.badge.colour if seat.is_hero else ""
        ground = "accent" if seat.has_turn else own or "header_raised"
        ink = "on_accent" if seat.has_turn else "on_header"
        painter.setOpacity(0.6 if seat.is_down and not seat.has_turn else 1)
        draw_box(painter, area, ground, "on_header" if seat.is_next else "", width=2)
        inset, height = max(2, area.height() // 10), area.height()
        side = height - 2 * inset
        place = QRect(area.left() + inset, area.top() + inset, side, side)
        badge = seat.badge._replace(colour="header") if seat.is_hero else seat.badge
        draw_portrait(painter, place, thumbnail(seat.portrait, badge.framing), badge)
        words = area.adjusted(height + inset, inset, -inset, -inset)
        below = dotted(
            "Their turn" if seat.has_turn else "Next" if seat.is_next else "", *seat.conditions
        )
        top = QRect(words.left(), words.top(), words.width(), side * 55 // 100 if below else side)
        star = side * 2 // 5
        for _ in range(min(seat.shine, 5, words.width() // max(1, 3 * star))):
            place = QRect(top.right() - star, top.center().y() - star // 2, star, star)
            draw_star(painter, place, ink if seat.has_turn else "accent")
            top.setRight(place.left() - 2)
        _line(painter, top, seat.name, "title", 0.95 if below else 0.56, ink)
        _fitted(painter, area.adjusted(height + inset, inset + top.height(), -inset, 0), below, ink)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, unit = self.view, max(8, self.height() // 30)
        inner = self.rect().adjusted(unit, unit // 2, -unit, -unit)
        seats = QRect(
            inner.left(), inner.top() + 3 * unit, inner.width() * 6 // 10, inner.height() - 3 * unit
        )
        rolls = inner.adjusted(seats.width() + unit, 3 * unit, 0, 0)
        across = min(3, -(-len(view.seats) // SEATS_IN_A_COLUMN)) or 1
        down = max(5, -(-len(view.seats) // across))
        width, height = seats.width() // across, seats.height() // down
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("header"))
            head = QRect(inner.left(), inner.top(), inner.width(), 3 * unit)
            _line(
                painter,
                head,
                view.heading,
                "title",
                0.7,
                "accent",
            )
            for at, seat in enumerate(view.seats):
                place = QRect(
                    seats.left() + at // down * width,
                    seats.top() + at % down * height,
                    width,
                    height,
                )
                self._draw_seat(
                    painter, place.adjusted(0, 0, -unit // 3, -max(2, height // 12)), seat
                )
            painter.setOpacity(1)
            for at, text in enumerate(view.rolls):
                measure = _sized(
                    painter,
                    "body" if at > 1 else "strong",
                    unit * 1.05,
                    "header_muted" if at > 1 else "on_header",
                )
                needed = measure.boundingRect(rolls, Qt.TextFlag.TextWordWrap, text).height()
                if needed > rolls.height():
                    break
                painter.drawText(rolls, Qt.TextFlag.TextWordWrap, text)
                rolls.adjust(0, needed + unit * 2 // 3, 0, 0)
