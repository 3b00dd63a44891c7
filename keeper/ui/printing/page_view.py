"""Printed pages on screen. Only those in sight are decoded."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from keeper.ui.widgets.theme import PAD, colour

_PNG_SIZE_OFFSET = 16


def _size_of_png(png: bytes) -> QSize:
    """Return a PNG's size in pixels, from its header and without decoding it."""
    width, height = struct.unpack_from(">II", png, _PNG_SIZE_OFFSET)
    return QSize(width, height)


class PageView(QWidget):
    """Pictures of pages, one under another."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[bytes] = ()
        self._sizes: list[QSize] = []
        self._decoded = lru_cache(maxsize=6)(QImage.fromData)

    def show_pages(self, pages: Sequence[bytes], pixels_per_point: float) -> None:
        """Show those PNGs, which were made for a screen with that pixel ratio."""
        self.pages = pages
        self._sizes = [_size_of_png(page) / pixels_per_point for page in pages]
        self.setMinimumSize(
            max((size.width() for size in self._sizes), default=0) + 2 * PAD,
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
