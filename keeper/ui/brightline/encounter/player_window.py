"""The window for a TV. It is handed a PlayerView, and never sees the encounter."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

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
ROLLS_IN_BOLD = 2


def _set_type(painter: QPainter, kind: Type, pixels: float, ink: str) -> QFontMetrics:
    """Set the painter's font and colour, and return the font's metrics.

    The size is in pixels and follows the window, because it is read from across a room.
    """
    sized = QFont(font(kind))
    sized.setPixelSize(max(10, int(pixels)))
    painter.setFont(sized)
    painter.setPen(colour(ink))
    return painter.fontMetrics()


def _draw_line(
    painter: QPainter, area: QRect, text: str, kind: Type, *, share: float, ink: str
) -> None:
    """Draw one line, cut short to fit, in type whose size is `share` of the area's height."""
    measure = _set_type(painter, kind, area.height() * share, ink)
    # A name is cut in the middle, to keep the number that tells copies apart.
    cut = Qt.TextElideMode.ElideMiddle if kind == "title" else Qt.TextElideMode.ElideRight
    shown = measure.elidedText(text, cut, area.width())
    # The text isn't clipped, because descenders reach below a line that the type nearly fills.
    painter.drawText(area, LEFT | Qt.TextFlag.TextDontClip, shown)


def _draw_fitted(painter: QPainter, area: QRect, text: str, ink: str) -> None:
    """Draw wrapped text, in the largest of a few sizes at which all of it fits."""
    wrapped = LEFT | Qt.TextFlag.TextWordWrap
    for share in (0.56, 0.46, 0.38, 0.3, 0.24):
        needed = _set_type(painter, "body", area.height() * share, ink).boundingRect(
            area, wrapped, text
        )
        if needed.height() <= area.height():
            break
    painter.drawText(area, wrapped | Qt.TextFlag.TextDontClip, text)


def _seat_colour(seat: PlayerViewRow) -> str:
    """Return a tile's background: for their turn, for Down, a hero's own, or else plain."""
    if seat.has_turn:
        return "accent"
    if seat.is_down:
        return "header_down"
    if seat.is_hero and seat.badge.colour:
        return seat.badge.colour
    return "header_raised"


def _turn_text(seat: PlayerViewRow) -> str:
    """Return "Their turn" or "Next" if either is so, or else nothing."""
    if seat.has_turn:
        return "Their turn"
    return "Next" if seat.is_next else ""


def _draw_rolls(painter: QPainter, area: QRect, rolls: Sequence[str], unit: int) -> None:
    """Draw as many rolls as fit, with the first two in bold. `unit` sets the size of the type."""
    room = QRect(area)
    for at, text in enumerate(rolls):
        if at < ROLLS_IN_BOLD:
            measure = _set_type(painter, "strong", unit * 1.05, "on_header")
        else:
            measure = _set_type(painter, "body", unit * 1.05, "header_muted")
        needed = measure.boundingRect(room, Qt.TextFlag.TextWordWrap, text).height()
        if needed > room.height():
            break
        painter.drawText(room, Qt.TextFlag.TextWordWrap, text)
        room.adjust(0, needed + unit * 2 // 3, 0, 0)


class PlayerWindow(QWidget):
    """The window that the players see: the round, the turn order and the latest rolls."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(f"Player view ({key_name(KEYS.full_screen)} fills the screen)")
        self.setAccessibleName("Player view")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.resize(960, 540)
        self.view = NOTHING

    def show_view(self, view: PlayerView) -> None:
        """Show that view, and describe it for screen readers."""
        if view != self.view:
            self.view = view
            seats = (dotted(each.name, each.side_note, *each.conditions) for each in view.seats)
            self.setAccessibleDescription("\n".join([*seats, *view.rolls]))
            self.update()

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

    def _draw_seat(self, painter: QPainter, area: QRect, seat: PlayerViewRow) -> None:
        """Draw one combatant's tile: their portrait, name, Shine, turn and conditions."""
        ground = _seat_colour(seat)
        ink = "on_accent" if seat.has_turn else "on_header"
        painter.setOpacity(0.6 if seat.is_down and not seat.has_turn else 1)
        draw_box(painter, area, ground, "on_header" if seat.is_next else "", width=2)
        height = area.height()
        inset = max(2, height // 10)
        side = height - 2 * inset
        place = QRect(area.left() + inset, area.top() + inset, side, side)
        badge = seat.badge._replace(colour="header") if seat.is_hero else seat.badge
        draw_portrait(painter, place, thumbnail(seat.portrait, badge.framing), badge)
        words = area.adjusted(height + inset, inset, -inset, -inset)
        below = dotted(_turn_text(seat), seat.side_note, *seat.conditions)
        top = QRect(words.left(), words.top(), words.width(), side * 55 // 100 if below else side)
        star = side * 2 // 5
        for _ in range(min(seat.shine, 5, words.width() // max(1, 3 * star))):
            place = QRect(top.right() - star, top.center().y() - star // 2, star, star)
            draw_star(painter, place, ink if seat.has_turn else "accent")
            top.setRight(place.left() - 2)
        _draw_line(painter, top, seat.name, "title", share=0.95 if below else 0.56, ink=ink)
        _draw_fitted(
            painter, area.adjusted(height + inset, inset + top.height(), -inset, 0), below, ink
        )

    def _draw_seats(self, painter: QPainter, area: QRect, unit: int) -> None:
        """Draw every combatant's tile, down one to three columns. `unit` sets the gap between."""
        seats = self.view.seats
        columns = min(3, ceil(len(seats) / SEATS_IN_A_COLUMN)) or 1
        rows = max(5, ceil(len(seats) / columns))
        width, height = area.width() // columns, area.height() // rows
        for at, seat in enumerate(seats):
            column, row = divmod(at, rows)
            cell = QRect(area.left() + column * width, area.top() + row * height, width, height)
            self._draw_seat(painter, cell.adjusted(0, 0, -unit // 3, -max(2, height // 12)), seat)
        painter.setOpacity(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the heading, with the combatants' tiles below it and the rolls to their right."""
        unit = max(8, self.height() // 30)
        inner = self.rect().adjusted(unit, unit // 2, -unit, -unit)
        head = QRect(inner.left(), inner.top(), inner.width(), 3 * unit)
        seats = QRect(
            inner.left(), inner.top() + 3 * unit, inner.width() * 6 // 10, inner.height() - 3 * unit
        )
        rolls = inner.adjusted(seats.width() + unit, 3 * unit, 0, 0)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("header"))
            _draw_line(painter, head, self.view.heading, "title", share=0.7, ink="accent")
            self._draw_seats(painter, seats, unit)
            _draw_rolls(painter, rolls, self.view.rolls, unit)
