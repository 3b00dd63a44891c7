"""A hero's card in the Phones window, and the QR code on it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from keeper.seats.codes import code_rows
from keeper.ui.seats.host import Host, Seat
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Elided, menu_button, named
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.icons import draw_icon
from keeper.ui.widgets.layout import column, row
from keeper.ui.widgets.painted import CENTRE, Content, Painted, draw_box, draw_text
from keeper.ui.widgets.portraits import draw_portrait, thumbnail
from keeper.ui.widgets.theme import GAP, px, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QPaintEvent
    from PySide6.QtWidgets import QMenu

# Five pixels for each module of a usual code.
CODE_SIDE = 205
CARD_WIDTH = CODE_SIDE + 2 * GAP + 2
PORTRAIT, COVER_ICON = 38, 40


def _code_image(link: str) -> QImage:
    """Return a link's code with a pixel for each module, black on white in either theme."""
    rows = code_rows(link)
    shades = bytes(0 if is_dark else 255 for each in rows for is_dark in each)
    side = len(rows)
    return QImage(shades, side, side, side, QImage.Format.Format_Grayscale8).copy()


class Code(Painted):
    """A link's QR code, as large as whole pixels allow."""

    def __init__(self, *, acts: bool) -> None:
        super().__init__(acts=acts)
        self._link = ""
        self._image = QImage()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_seat(self, seat: Seat) -> None:
        self.show_content(Content(f"The code for {seat.hero.name}"))
        if seat.link != self._link:
            self._link, self._image = seat.link, _code_image(seat.link)
            self.update()

    def draw(self, painter: QPainter) -> None:
        draw_box(painter, self.rect(), "paper")
        ratio, modules = self.devicePixelRatio(), self._image.width()
        # Modules of uneven width are hard to scan.
        module = max(1, int(min(self.width(), self.height()) * ratio / modules))
        side = module * modules / ratio
        left, top = (self.width() - side) // 2, (self.height() - side) // 2
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(QRectF(left, top, side, side), self._image)

    def minimumSizeHint(self) -> QSize:
        return QSize(CODE_SIDE, CODE_SIDE)


class _Cover(Painted):
    """What lies over a code so that nobody scans it by mistake. It is the button that shows it."""

    def __init__(self) -> None:
        super().__init__()
        self._is_here = False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_seat(self, seat: Seat) -> None:
        self.show_content(Content(f"Show the code for {seat.hero.name}"))
        self._is_here = seat.phones > 0
        self.update()

    def draw(self, painter: QPainter) -> None:
        fill = "good_wash" if self._is_here else "tile"
        draw_box(painter, self.rect(), "accent_wash" if self.hovered else fill)
        icon = QRect(0, self.height() // 2 - px(COVER_ICON), self.width(), px(COVER_ICON))
        if self._is_here:
            draw_icon(painter, icon, "mobile-screen-button", "good")
        else:
            draw_icon(painter, icon, "qrcode", "muted")
        words = QRect(0, icon.bottom() + GAP, self.width(), px(24))
        draw_text(painter, words, "Show the code", "body", "link", align=CENTRE)


class _Face(QWidget):
    """A hero's portrait or emblem."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self.seat = seat
        with_text_size(self, lambda made: made.setFixedSize(px(PORTRAIT), px(PORTRAIT)))

    def paintEvent(self, event: QPaintEvent) -> None:
        badge = self.seat.hero.badge
        with QPainter(self) as painter:
            draw_portrait(
                painter, self.rect(), thumbnail(self.seat.hero.portrait, badge.framing), badge
            )


class SeatCard(CardFrame):
    """A hero, whether they are there, their code or its cover, and a menu."""

    def __init__(self, seat: Seat, fill_menu: Callable[[QMenu], object]) -> None:
        super().__init__()
        self._face = _Face(seat)
        self._name = Elided("", "figure")
        self._presence = Elided("", "small")
        self.code, self.cover = Code(acts=True), _Cover()
        self._menu = menu_button("More", fill_menu, "link")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.cover)
        self._stack.addWidget(self.code)
        with_text_size(self._stack, lambda made: made.setFixedSize(px(CODE_SIDE), px(CODE_SIDE)))
        words = column(self._name, row((self._presence, 1), self._menu, gap=0), gap=0)
        self.setLayout(column(row(self._face, (words, 1)), self._stack, pad=GAP))
        with_text_size(self, lambda made: made.setFixedWidth(px(CODE_SIDE) + 2 * GAP + 2))

    def show_seat(self, seat: Seat, *, with_code: bool) -> None:
        """Show a seat as it now is, with its code or else the cover."""
        named(self, seat.hero.name)
        named(self._menu, f"More for {seat.hero.name}")
        self._face.seat = seat
        self._face.update()
        self._name.say(seat.hero.name)
        self._presence.say(
            "Here" if seat.phones else "Not here", "good" if seat.phones else "muted"
        )
        self.cover.show_seat(seat)
        self.code.show_seat(seat)
        had_focus = self.code.hasFocus() or self.cover.hasFocus()
        in_front = self.code if with_code else self.cover
        self._stack.setCurrentWidget(in_front)
        if had_focus:
            in_front.setFocus(Qt.FocusReason.OtherFocusReason)


class LargeCode(Dialog):
    """One hero's code, to scan from across a table. It closes once that has been done."""

    def __init__(self, parent: QWidget, host: Host, seat: Seat) -> None:
        super().__init__(parent, seat.hero.name, 600, 700)
        self._host, self._seat = host, seat
        self.head.insertWidget(0, _Face(seat))
        code = Code(acts=False)
        code.show_seat(seat)
        self.add((code, 1))
        self.add_main("Done", self.accept)
        host.changed.connect(self._close_if_used)

    def _close_if_used(self) -> None:
        """Close if a phone has joined with the code, or it no longer works."""
        now = next((each for each in self._host.seats if each.link == self._seat.link), None)
        if now is None or now.phones > self._seat.phones:
            self.accept()
        else:
            self._seat = now
