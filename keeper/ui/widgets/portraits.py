"""Drawing a portrait."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtGui import (
    QImage,
    QPainter,
)

from keeper.ui.widgets import pictures
from keeper.ui.widgets.painted import CENTRE, draw_box, draw_text
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtCore import QRect


@lru_cache(maxsize=64)
def thumbnail(portrait: str, side: int = 160) -> QImage | None:
    if not portrait:
        return None

    return pictures.square(pictures.stored_picture(portrait), side)


def draw_portrait(painter: QPainter, area: QRect, picture: QImage | None, name: str) -> None:
    """The picture, or the name's first letter where there is none."""
    if picture is None:
        draw_box(painter, area, "accent")
        draw_text(
            painter,
            area,
            name[:1].upper(),
            "title" if area.height() > px(45) else "tab",
            "on_accent",
            CENTRE,
        )
    else:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, picture)
