"""A die, drawn as its outline."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from keeper.ui.widgets.painted import CENTRE, draw_text
from keeper.ui.widgets.theme import colour


def _regular_polygon(corners: int) -> list[tuple[float, float]]:
    """Return the corners of a regular polygon of radius 1, starting at the top."""
    return [(sin(2 * pi * n / corners), -cos(2 * pi * n / corners)) for n in range(corners)]


# Each die's corners, by its number of sides, in a square that runs from −1 to 1.
_SHAPES: dict[int, list[tuple[float, float]]] = {
    4: [(0, -1), (1, 0.8), (-1, 0.8)],
    6: [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
    8: _regular_polygon(4),
    10: [(0, -1), (1, 0.1), (0.85, 0.45), (0, 1), (-0.85, 0.45), (-1, 0.1)],
    12: [(x, y + 0.08) for x, y in _regular_polygon(5)],
    20: _regular_polygon(6),
}


def _impact_star() -> list[tuple[float, float]]:
    """Return the corners of a twelve-pointed star, in a square that runs from −1 to 1."""
    corners = []
    for at, (x, y) in enumerate(_regular_polygon(24)):
        reach = 0.72 if at % 2 else 1
        corners.append((x * reach, y * reach))
    return corners


def draw_die(
    painter: QPainter, area: QRect, sides: int, text: str, *, fill: str = "tile", ink: str = "text"
) -> None:
    """Draw the outline of a die with that many sides, with the text inside."""
    half = area.width() / 2 - 1
    x, y = area.left() + area.width() / 2, area.top() + area.height() / 2
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(colour(fill))
    line = {"text": "muted", "on_accent": "accent_line"}.get(ink, ink)
    painter.setPen(QPen(colour(line), 1.4, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolygon(QPolygonF([QPointF(x + a * half, y + b * half) for a, b in _SHAPES[sides]]))
    # A triangle is widest at its foot, so its text sits lower.
    drop = area.height() // 8 if sides == 4 else 0
    draw_text(
        painter,
        area.translated(0, drop),
        text,
        "strong",
        ink,
        align=CENTRE,
    )


def draw_d20(
    painter: QPainter, area: QRect, face: int, fill: str, ink: str, *, burst: bool
) -> None:
    """Draw a solid d20 that shows this face. With `burst`, it sits on an impact star."""
    half = area.width() / 2
    x, y = area.left() + half, area.top() + area.height() / 2

    def scaled_polygon(corners: Sequence[tuple[float, float]], size: float) -> QPolygonF:
        """Return the corners scaled to this radius, round the middle of the area."""
        return QPolygonF([QPointF(x + a * size, y + b * size) for a, b in corners])

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    if burst:
        painter.setBrush(colour("rung_3"))
        painter.drawPolygon(scaled_polygon(_impact_star(), half + 1))
        half *= 0.76
    painter.setBrush(colour(fill))
    painter.drawPolygon(scaled_polygon(_SHAPES[20], half))
    painter.setPen(QPen(colour(fill).lighter(135), 1))
    painter.drawPolygon(scaled_polygon(_regular_polygon(3), half - 1))
    draw_text(painter, area, str(face), "tab", ink, align=CENTRE)
