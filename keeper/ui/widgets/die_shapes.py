"""A die, drawn as its outline."""

from __future__ import annotations

from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from keeper.ui.widgets.painted import CENTRE, draw_text
from keeper.ui.widgets.theme import colour


def _regular(corners: int) -> list[tuple[float, float]]:
    return [(sin(2 * pi * n / corners), -cos(2 * pi * n / corners)) for n in range(corners)]


# Corners on a square from −1 to 1.
_SHAPES: dict[int, list[tuple[float, float]]] = {
    4: [(0, -1), (1, 0.8), (-1, 0.8)],
    6: [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
    8: _regular(4),
    10: [(0, -1), (1, 0.1), (0.85, 0.45), (0, 1), (-0.85, 0.45), (-1, 0.1)],
    12: [(x, y + 0.08) for x, y in _regular(5)],
}


def draw_die(
    painter: QPainter, area: QRect, sides: int, text: str, fill: str = "tile", ink: str = "text"
) -> None:
    half = area.width() / 2 - 1
    x, y = area.left() + area.width() / 2, area.top() + area.height() / 2
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(colour(fill))
    line = {"text": "muted", "on_accent": "accent_line"}.get(ink, ink)
    painter.setPen(QPen(colour(line), 1.4, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolygon(QPolygonF([QPointF(x + a * half, y + b * half) for a, b in _SHAPES[sides]]))
    # A triangle's room is low down.
    draw_text(
        painter, area.translated(0, area.height() // 8 * (sides == 4)), text, "strong", ink, CENTRE
    )
