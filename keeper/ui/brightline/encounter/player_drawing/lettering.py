"""Plain text, set as large as its place allows."""

from __future__ import annotations

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QTextLayout, QTextOption

from keeper.ui.brightline.encounter.fitted_names import name_within
from keeper.ui.widgets.painted import LEFT
from keeper.ui.widgets.theme import Type, colour, font

SMALLEST_TYPE = 6
BLANK_LINE_SHARE = 0.4


def sized(kind: Type, pixels: float) -> QFont:
    """Return the font for a type of text, at a size in pixels."""
    made = QFont(font(kind))
    made.setPixelSize(max(SMALLEST_TYPE, int(pixels)))
    return made


def draw_line(
    painter: QPainter,
    area: QRect,
    text: str,
    kind: Type,
    ink: str,
    *,
    align: Qt.AlignmentFlag = LEFT,
    least: float = 0.6,
) -> None:
    """Draw one line that fills the area's height. A long one shrinks to `least`, then is cut."""
    text = " ".join(text.split())
    pixels = area.height() * 0.85
    width = QFontMetrics(sized(kind, pixels)).horizontalAdvance(text)
    if width > area.width():
        pixels *= max(least, 0.97 * area.width() / width)
    painter.setFont(sized(kind, pixels))
    painter.setPen(colour(ink))
    if kind == "title":
        shown = name_within(text, area.width(), painter.fontMetrics())
    else:
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
    # The text isn't clipped, because descenders reach below a line that the type nearly fills.
    painter.drawText(area, align | Qt.TextFlag.TextDontClip, shown)


def wrapped(text: str, face: QFont, width: int) -> tuple[QTextLayout, int]:
    """Return text laid out to a width, and its height. A word too long for a line is broken."""
    layout = QTextLayout(text.replace("\n", "\N{LINE SEPARATOR}"), face)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    height = 0.0
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(1, width))
        line.setPosition(QPointF(0, height))
        is_blank = line.naturalTextWidth() == 0
        height += line.height() * (BLANK_LINE_SHARE if is_blank else 1)
    layout.endLayout()
    return layout, round(height)


@lru_cache(maxsize=16)
def fitting_size(text: str, width: int, height: int, largest: int) -> int:
    """Return the largest size of body type, up to `largest`, at which wrapped text fits."""
    fits, too_large = SMALLEST_TYPE, largest + 1
    while too_large - fits > 1:
        size = (fits + too_large) // 2
        if wrapped(text, sized("body", size), width)[1] <= height:
            fits = size
        else:
            too_large = size
    return fits


def draw_fitted(
    painter: QPainter, area: QRect, text: str, ink: str, largest: float, *, centred: bool = False
) -> QRect:
    """Draw all of a text, wrapped, at the area's top or `centred` down it. Return its place."""
    size = fitting_size(text, area.width(), area.height(), int(largest))
    layout, height = wrapped(text, sized("body", size), area.width())
    top = area.top() + (max(0, area.height() - height) // 2 if centred else 0)
    painter.setPen(colour(ink))
    layout.draw(painter, QPointF(area.left(), top))
    return QRect(area.left(), top, area.width(), height)
