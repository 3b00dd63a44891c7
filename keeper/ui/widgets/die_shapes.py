"""A die, drawn as its outline."""

from __future__ import annotations

from collections.abc import Sequence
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
    20: _regular(6),
}


def draw_die(
    painter: QPainter, area: QRect, sides: int, text: str, *, fill: str = "tile", ink: str = "text"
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
        painter,
        area.translated(0, area.height() // 8 * (sides == 4)),
        text,
        "strong",
        ink,
        align=CENTRE,
    )


def draw_d20(
    painter: QPainter, area: QRect, face: int, fill: str, ink: str, *, burst: bool
) -> None:
    """With `burst`, it sits on a comic's impact star."""
    x, y, half = area.left() + area.width() / 2, area.top() + area.height() / 2, area.width() / 2

    def shape(corners: Sequence[tuple[float, float]], size: float) -> QPolygonF:
        return QPolygonF([QPointF(x + a * size, y + b * size) for a, b in corners])

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    if burst:
        painter.setBrush(colour("rung_3"))
        points = [
            (a * (1, 0.72)[n % 2], b * (1, 0.72)[n % 2]) for n, (a, b) in enumerate(_regular(24))
        ]
        painter.drawPolygon(shape(points, half + 1))
        half *= 0.76
    painter.setBrush(colour(fill))
    painter.drawPolygon(shape(_SHAPES[20], half))
    painter.setPen(QPen(colour(fill).lighter(135), 1))
    painter.drawPolygon(shape(_regular(3), half - 1))
    draw_text(painter, area, str(face), "tab", ink, align=CENTRE)
