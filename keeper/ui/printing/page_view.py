"""Printed pages on screen. Only those in sight are decoded."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from keeper.ui.widgets.theme import PAD, colour


class PageView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[bytes] = ()
        self._sizes: list[QSize] = []
        self._decoded = lru_cache(maxsize=6)(QImage.fromData)

    def show_pages(self, pages: Sequence[bytes], pixels_per_point: float) -> None:
        self.pages = pages
        # A PNG gives its size at a fixed place.
        self._sizes = [
            QSize(*struct.unpack(">II", page[16:24])) / pixels_per_point for page in pages
        ]
        self.setMinimumSize(
            max(size.width() for size in self._sizes) + 2 * PAD,
            sum(size.height() + PAD for size in self._sizes) + PAD,
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        top = PAD
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(colour("edge"))
            for page, size in zip(self.pages, self._sizes, strict=True):
                area = QRect((self.width() - size.width()) // 2, top, size.width(), size.height())
                if area.intersects(event.rect()):
                    painter.drawImage(area, self._decoded(page))
                    painter.drawRect(area.adjusted(-1, -1, 0, 0))
                top += size.height() + PAD
