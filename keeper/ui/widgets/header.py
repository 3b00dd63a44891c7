"""The band at the top of a page, in its character's colour."""

from __future__ import annotations

from functools import lru_cache

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame

from keeper.ui.widgets.theme import colour

WIDTH, DOT_SPACING = 720, 9


@lru_cache(maxsize=12)
def _band(tint: str, ground: str, height: int, ratio: float) -> QPixmap:
    """The colour fades out to the right, under a comic's halftone dots."""
    band = QPixmap(QSize(WIDTH, height) * ratio)
    band.setDevicePixelRatio(ratio)
    fade = QLinearGradient(0, 0, WIDTH, 0)
    fade.setColorAt(0, QColor(tint))
    fade.setColorAt(1, QColor(ground))
    with QPainter(band) as painter:
        painter.fillRect(0, 0, WIDTH, height, fade)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        # Darker and never lighter, so that text on it keeps its contrast.
        painter.setBrush(QColor(0, 0, 0, 46))
        for line, y in enumerate(range(0, height + DOT_SPACING, DOT_SPACING)):
            for x in range(line % 2 * DOT_SPACING // 2, WIDTH // 2, DOT_SPACING):
                radius = 3 * (1 - 2 * x / WIDTH)
                painter.drawEllipse(QPointF(x, y), radius, radius)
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
