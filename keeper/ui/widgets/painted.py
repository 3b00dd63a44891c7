"""Tiles and rows that draw themselves: one cheap widget in place of several labels."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from keeper.ui.widgets.controls import explain
from keeper.ui.widgets.icons import draw_emblem
from keeper.ui.widgets.theme import GAP, RADIUS, Type, colour, font, metrics, px, text_width

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
# No screen has room for more characters than this on a line, so the rest aren't measured.
LONGEST_LINE = 400


def draw_text(
    painter: QPainter,
    area: QRect,
    text: str,
    kind: Type,
    ink: str,
    *,
    align: Qt.AlignmentFlag = LEFT,
) -> int:
    """Draw one line of text, elided to fit the area, and return the width that it took."""
    room = area.width()
    if not text or room <= 0:
        return 0
    measure = metrics(kind)
    shown = " ".join(text[:LONGEST_LINE].splitlines())
    width, height = measure.horizontalAdvance(shown), measure.height()
    if width >= room:
        shown = measure.elidedText(shown, Qt.TextElideMode.ElideRight, room)
        width = measure.horizontalAdvance(shown)
    indent = {LEFT: 0, CENTRE: (room - width) // 2, RIGHT: room - width}[align]
    place = QRect(area.left() + indent, area.top() + (area.height() - height) // 2, width, height)
    painter.setFont(font(kind))
    painter.setPen(colour(ink))
    painter.drawText(place, Qt.TextFlag.TextDontClip, shown)
    return width


def draw_box(
    painter: QPainter,
    area: QRect,
    fill: str = "",
    line: str = "",
    *,
    width: int = 1,
    radius: int = RADIUS,
) -> None:
    """Draw a rounded box, filled with the colour `fill` and outlined in `line`, if given."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(colour(line), width) if line else Qt.PenStyle.NoPen)
    inset = width / 2 if line else 0
    painter.drawRoundedRect(QRectF(area).adjusted(inset, inset, -inset, -inset), radius, radius)


def draw_rule(painter: QPainter, width: int) -> None:
    """Draw a thin line along the top of the widget."""
    painter.setPen(colour("line"))
    painter.drawLine(0, 0, width, 0)


def draw_stroke(painter: QPainter, ink: str, width: float, *points: tuple[float, float]) -> None:
    """Draw a line with round ends through the points."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour(ink), width, c=Qt.PenCapStyle.RoundCap))
    painter.drawPolyline([QPointF(x, y) for x, y in points])


class Content(NamedTuple):
    """What a tile or a row shows."""

    name: str = ""
    value: str = ""
    detail: str = ""
    ink: str = "text"
    strong: bool = False
    # A tile's third line, or what is wrong with a row that opens, in red.
    note: str = ""
    # How full a row's bar is, from 0 to 1.
    bar: float | None = None
    icon: str = ""
    # The colour of the bar, or of the square behind the icon.
    fill: str = "link"
    # Big figures, each with its caption. They are never cut off.
    figures: tuple[tuple[str, str], ...] = ()


class Painted(QAbstractButton):
    """A widget that draws itself, and that the keyboard and screen readers can reach.

    With `acts`, it is a button, and lights up under the pointer.
    """

    def __init__(self, name: str = "", *, acts: bool = True) -> None:
        super().__init__()
        self.content = Content(name)
        self.acts = acts
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        if acts:
            self.setAttribute(Qt.WidgetAttribute.WA_Hover)
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_content(self, content: Content, explanation: str = "") -> None:
        """Show this content, with the explanation as its tooltip."""
        before = self.content
        if content != before:
            if bool(content.note) != bool(before.note) or len(content.figures) != len(
                before.figures
            ):
                self.updateGeometry()
            self.content = content
            self.setAccessibleName(self._spoken_name())
            self.update()
        explain(self, explanation)

    def _spoken_name(self) -> str:
        """Return the content as a screen reader should say it."""
        content = self.content
        figures = (f"{figure} {caption}" for figure, caption in content.figures)
        return ", ".join((f"{content.name} {content.value}".strip(), *figures))

    @property
    def hovered(self) -> bool:
        """Whether it can be clicked and the pointer is over it."""
        return self.acts and self.isEnabled() and self.underMouse()

    def leaveEvent(self, event: QEvent) -> None:
        """Take the highlight off, which Qt doesn't repaint for while a menu is open."""
        if self.acts:
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Have Enter click it, if it is a button that can't be ticked."""
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and self.acts and not self.isCheckable():
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter)
            if self.hasFocus():
                draw_box(painter, self.rect(), line="focus", width=2)

    def draw(self, painter: QPainter) -> None:
        """Draw everything but the focus outline."""
        raise NotImplementedError

    def draw_row_ground(self, painter: QPainter) -> None:
        """Draw a row's background: a rule along its top, and a highlight under the pointer."""
        draw_rule(painter, self.width())
        if self.hovered:
            draw_box(painter, self.rect(), "accent_wash")


class Tile(Painted):
    """A caption over a big number. Its detail is the number that it would be, struck out."""

    def sizeHint(self) -> QSize:
        return QSize(
            text_width("small", self.content.name) + GAP,
            px(64 if self.content.note else 50),
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def draw(self, painter: QPainter) -> None:
        content = self.content
        is_bad = content.ink == "bad"
        fill = "bad_wash" if is_bad else "tile"
        draw_box(painter, self.rect(), "accent_wash" if self.hovered else fill)
        note = QRect(0, px(45), self.width(), px(16))
        draw_text(painter, note, content.note, "small", "bad" if is_bad else "muted", align=CENTRE)
        caption = QRect(0, 2, self.width(), px(17))
        draw_text(painter, caption, content.name, "small", "muted", align=CENTRE)
        self._draw_number(painter)

    def _draw_number(self, painter: QPainter) -> None:
        """Draw the big number, and beside it any number that it replaces, struck out."""
        content = self.content
        area = QRect(0, px(16), self.width(), px(32))
        beside = text_width("small", content.detail) + 5 if content.detail else 0
        room = area.adjusted(0, 0, -beside, 0)
        took = draw_text(painter, room, content.value, "number", content.ink, align=CENTRE)
        if content.detail:
            struck = QFont(font("small"))
            struck.setStrikeOut(True)
            painter.setFont(struck)
            painter.setPen(colour("muted"))
            left = (self.width() - beside + took) // 2 + 5
            painter.drawText(area.adjusted(left, px(8), 0, 0), LEFT, content.detail)


class FigureRow(Painted):
    """A name on the left; a detail and a number on the right."""

    def __init__(
        self, name: str = "", *, acts: bool = False, value_width: int = 38, height: int = 24
    ) -> None:
        super().__init__(name, acts=acts)
        self._value_width = value_width
        self._height = height

    def set_height(self, height: int) -> None:
        if height != self._height:
            self._height = height
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(self._height))

    def draw(self, painter: QPainter) -> None:
        content = self.content
        area = self.rect().adjusted(3, 0, -3, 0)
        self.draw_row_ground(painter)
        took = draw_text(painter, area, content.value, "strong", content.ink, align=RIGHT)
        area.adjust(0, 0, -max(px(self._value_width), took + GAP), 0)
        if content.bar is not None and area.width() > px(200):
            track = QRect(
                area.right() - area.width() // 4, area.center().y() - 1, area.width() // 4, px(5)
            )
            area.setRight(track.left() - GAP)
            draw_box(painter, track, "tile", radius=2)
            track.setWidth(round(track.width() * max(0, min(1, content.bar))))
            draw_box(painter, track, content.fill, radius=2)
        took = draw_text(
            painter, area, content.name, "strong" if content.strong else "body", "text"
        )
        ink = "bad" if content.ink == "bad" else "muted"
        draw_text(
            painter, area.adjusted(took + GAP, 0, 0, 0), content.detail, "small", ink, align=RIGHT
        )


class Handle(Painted):
    """What a row can be dragged by."""

    # A function that hears of each press, move and release before the handle acts on it.
    follow_mouse: Callable[[Handle, QMouseEvent], None] | None = None

    def _pass_to_follower(self, event: QMouseEvent) -> QMouseEvent:
        """Give a mouse event to `follow_mouse`, if that is set, and return the event."""
        if self.follow_mouse:
            self.follow_mouse(self, event)
        return event

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(self._pass_to_follower(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._pass_to_follower(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(self._pass_to_follower(event))


def _figure_width(figure: str, caption: str) -> int:
    return max(px(58), text_width("figure", figure), text_width("small", caption)) + GAP


def figures_width(figures: Sequence[tuple[str, str]]) -> int:
    """Return the width that `draw_figures` takes."""
    return sum(_figure_width(*each) for each in figures)


def draw_figures(painter: QPainter, right: int, content: Content) -> None:
    """Draw the content's big figures over their captions, ending at `right`."""
    for figure, caption in reversed(content.figures):
        width = _figure_width(figure, caption)
        place = QRect(right - width, 0, width, px(25))
        draw_text(painter, place, figure, "figure", content.ink, align=CENTRE)
        draw_text(painter, place.translated(0, px(18)), caption, "small", "muted", align=CENTRE)
        right = place.left()


class FoldHead(Handle):
    """An icon or a chevron, a name, a line of detail, and any figures."""

    # Qt's own checked state isn't used, because a screen reader would call it a check box.
    is_open = False

    def flip(self) -> None:
        """Switch between open and closed."""
        self.is_open = not self.is_open
        self.setAccessibleName(self._spoken_name())
        self.update()

    def _spoken_name(self) -> str:
        state = "expanded" if self.is_open else "collapsed"
        return ", ".join(filter(None, (super()._spoken_name(), self.content.note, state)))

    def sizeHint(self) -> QSize:
        figures = self.content.figures
        if figures:
            return QSize(px(90 + 62 * len(figures)), px(40))
        return QSize(px(90), px(28 if self.content.icon else 24))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def detail_room(self) -> int:
        """Return the width that the note and the figures leave for the detail, under the name."""
        content = self.content
        figures = figures_width(content.figures)
        note = text_width("small", content.note) + GAP if content.note else 0
        return self.width() - px(41) - 2 - figures - note

    def _draw_mark(self, painter: QPainter) -> int:
        """Draw the icon, or else the chevron, and return the width that it took."""
        content = self.content
        x, y = px(7), self.height() / 2
        if content.icon:
            side = px(32 if content.figures else 22)
            place = QRect((px(34) - side) // 2, round(y) - side // 2, side, side)
            draw_emblem(
                painter, place, content.icon, "miss" if content.ink == "muted" else content.fill
            )
            return px(41)
        if self.is_open:
            draw_stroke(painter, "muted", 1.4, (x - 3.5, y - 2), (x, y + 2), (x + 3.5, y - 2))
        else:
            draw_stroke(painter, "muted", 1.4, (x - 2, y - 3.5), (x + 2, y), (x - 2, y + 3.5))
        return px(17)

    def draw(self, painter: QPainter) -> None:
        content = self.content
        if self.hovered:
            draw_box(painter, self.rect(), "tile")
        area = self.rect().adjusted(self._draw_mark(painter), 0, -2, 0)
        draw_figures(painter, area.right(), content)
        area.adjust(0, 0, -figures_width(content.figures), 0)
        if content.figures:
            draw_text(painter, area.adjusted(0, 0, 0, -px(16)), content.name, "strong", content.ink)
            area.adjust(0, px(18), 0, 0)
        else:
            took = draw_text(painter, area, content.name, "strong", content.ink)
            area.adjust(took + GAP, 0, 0, 0)
        if took := draw_text(painter, area, content.note, "small", "bad"):
            area.adjust(took + GAP, 0, 0, 0)
        draw_text(painter, area, content.detail, "small", "muted")


class TickRow(Painted):
    """A tick box with a name, a line below it, and a price."""

    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(41))

    def draw(self, painter: QPainter) -> None:
        content = self.content
        enabled = self.isEnabled()
        self.draw_row_ground(painter)
        box = QRect(4, (self.height() - 16) // 2, 16, 16)
        if self.isChecked():
            draw_box(painter, box, "accent", "accent_line", radius=4)
            x, y = box.left(), box.top()
            draw_stroke(painter, "on_accent", 2, (x + 4, y + 8), (x + 7, y + 11), (x + 12, y + 5))
        else:
            draw_box(
                painter,
                box,
                "card" if enabled else "tile",
                "muted" if enabled else "line",
                radius=4,
            )
        top = QRect(29, 3, self.width() - 33, px(19))
        took = draw_text(painter, top, content.value, "small", "muted", align=RIGHT)
        kind: Type = "strong" if enabled else "body"
        ink = "text" if enabled else "muted"
        draw_text(painter, top.adjusted(0, 0, -took - GAP, 0), content.name, kind, ink)
        ink = "bad" if content.ink == "bad" else "muted"
        draw_text(painter, top.translated(0, px(17)), content.detail, "small", ink)
