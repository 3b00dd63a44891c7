"""The band at the top of a page, in its character's colour."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame

from keeper.ui.widgets.theme import colour

# The character's colour fades out over this width.
WIDTH = 720
DOT_SPACING = 9


def _halftone_tile(ratio: float) -> QPixmap:
    """Return two lines of a comic's halftone dots, which shrink to the right, for tiling."""
    dots = QPixmap(QSize(WIDTH // 2, 2 * DOT_SPACING) * ratio)
    dots.setDevicePixelRatio(ratio)
    dots.fill(Qt.GlobalColor.transparent)
    with QPainter(dots) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        # The dots only darken the band, so that text on it keeps its contrast.
        painter.setBrush(QColor(0, 0, 0, 46))
        for line in (0, 1):
            for x in range(line * DOT_SPACING // 2, WIDTH // 2, DOT_SPACING):
                radius = 3 * (1 - 2 * x / WIDTH)
                painter.drawEllipse(QPointF(x, (line + 0.5) * DOT_SPACING), radius, radius)
    return dots


class Header(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("header")
        self._tint = ""
        self._ground = "header"

    def wear(self, tint: str, ground: str = "header") -> None:
        """Set the colour at the left, if any, and the background that it fades into."""
        if (tint, ground) != (self._tint, self._ground):
            self._tint, self._ground = tint, ground
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(self._ground))
            if self._tint:
                self._draw_tint(painter)

    def _draw_tint(self, painter: QPainter) -> None:
        """Draw the character's colour fading out to the right, under the halftone dots."""
        fade = QLinearGradient(0, 0, WIDTH, 0)
        fade.setColorAt(0, colour(self._tint))
        fade.setColorAt(1, colour(self._ground))
        painter.fillRect(0, 0, WIDTH, self.height(), fade)
        dotted_part = QRect(0, 0, WIDTH // 2, self.height())
        painter.drawTiledPixmap(dotted_part, _halftone_tile(self.devicePixelRatio()))
