"""The band at the top of a page, in its character's colour."""

from __future__ import annotations

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame

from keeper.ui.widgets.theme import colour

WIDTH, DOT_SPACING = 720, 9


@cache
def _dots(ratio: float) -> QPixmap:
    """Two lines of a comic's halftone, which repeat."""
    dots = QPixmap(QSize(WIDTH // 2, 2 * DOT_SPACING) * ratio)
    dots.setDevicePixelRatio(ratio)
    dots.fill(Qt.GlobalColor.transparent)
    with QPainter(dots) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        # Darker and never lighter, so that text on it keeps its contrast.
        painter.setBrush(QColor(0, 0, 0, 46))
        for line in (0, 1):
            for x in range(line * DOT_SPACING // 2, WIDTH // 2, DOT_SPACING):
                radius = 3 * (1 - 2 * x / WIDTH)
                painter.drawEllipse(QPointF(x, (line + 0.5) * DOT_SPACING), radius, radius)
    return dots


@lru_cache(maxsize=12)
def _band(tint: str, ground: str, height: int, ratio: float) -> QPixmap:
    """The colour fades out to the right, under the dots."""
    band = QPixmap(QSize(WIDTH, height) * ratio)
    band.setDevicePixelRatio(ratio)
    fade = QLinearGradient(0, 0, WIDTH, 0)
    fade.setColorAt(0, QColor(tint))
    fade.setColorAt(1, QColor(ground))
    with QPainter(band) as painter:
        painter.fillRect(0, 0, WIDTH, height, fade)
        painter.drawTiledPixmap(QRect(0, 0, WIDTH // 2, height), _dots(ratio))
    return band


class Header(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("header")
        self._tint, self._ground = "", "header"

    def wear(self, tint: str, ground: str = "header") -> None:
        if (tint, ground) != (self._tint, self._ground):
            self._tint, self._ground = tint, ground
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ground = colour(self._ground)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ground)
            if self._tint:
                band = _band(
                    colour(self._tint).name(), ground.name(), self.height(), self.devicePixelRatio()
                )
                painter.drawPixmap(0, 0, band)
