"""Drawing icons and badges."""

from __future__ import annotations

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from keeper.core.icons import icon_svg
from keeper.ui.widgets.theme import colour


@lru_cache(maxsize=256)
def _render_icon(name: str, ink: str, side: int) -> QImage:
    """Return an icon as a square image, in a colour given as "#rrggbb"."""
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    renderer = QSvgRenderer(icon_svg(name, ink))
    renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
    with QPainter(image) as painter:
        renderer.render(painter)
    return image


def draw_icon(painter: QPainter, area: QRect, name: str, ink: str, share: float = 1) -> None:
    """Draw the named icon in the colour `ink`, in the area's middle, at `share` of its height."""
    side = max(1, round(area.height() * share))
    ratio = painter.device().devicePixelRatio()
    place = QRectF(
        area.x() + (area.width() - side) // 2, area.y() + (area.height() - side) // 2, side, side
    )
    painter.drawImage(place, _render_icon(name, colour(ink).name(), round(side * ratio)))


def draw_emblem(
    painter: QPainter, area: QRect, name: str, fill: str, ink: str = "on_header"
) -> None:
    """Draw an icon on a rounded, coloured square."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(fill))
    painter.drawRoundedRect(area, area.height() / 4.5, area.height() / 4.5)
    draw_icon(painter, area, name, ink, 0.58)


def button_icon(name: str, ink: str) -> QIcon:
    """Return an icon for a button, in one of the theme's colours."""
    return QIcon(QPixmap.fromImage(_render_icon(name, colour(ink).name(), 48)))
