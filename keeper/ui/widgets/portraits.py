"""Drawing a portrait."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtGui import (
    QImage,
    QPainter,
)

from keeper.core.appearance import Badge
from keeper.ui.widgets import pictures
from keeper.ui.widgets.icons import draw_emblem

if TYPE_CHECKING:
    from PySide6.QtCore import QRect


@lru_cache(maxsize=64)
def thumbnail(portrait: str, framing: tuple[int, int, int], side: int = 200) -> QImage | None:
    """Return a stored portrait as a framed square, or None if there is none to show.

    The latest are kept, because each means decoding a JPEG or PNG.
    """
    return pictures.square(pictures.stored_picture(portrait), side, framing) if portrait else None


def draw_portrait(painter: QPainter, area: QRect, picture: QImage | None, badge: Badge) -> None:
    """Draw the picture, or the badge's emblem where there is none."""
    if picture is None:
        draw_emblem(painter, area, badge.emblem, badge.colour)
    else:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, picture)
