"""A board's ground, drawn once for each zoom and then copied to the screen."""

from __future__ import annotations

from functools import lru_cache, partial
from math import ceil, floor

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap

from keeper.brightline.board.shapes import Ground
from keeper.ui.brightline.encounter.board_drawing.ground_painter import draw_ground
from keeper.ui.brightline.encounter.board_drawing.map_image import MapImage
from keeper.ui.brightline.encounter.board_drawing.pens import faded, in_pixels
from keeper.ui.widgets.theme import DARK, colour, look

TILE = 160
# More than a 4K screen holds.
MOST_TILES = 400
# How much of the page shows through the map in the dark theme, so that it doesn't glare.
DIMMING = 0.22


def _tile(
    ground: Ground, picture: MapImage | None, side: float, ratio: float, place: tuple[int, int]
) -> QPixmap:
    """Return the tile that is that many across and down."""
    tile = QPixmap(ceil(TILE * ratio), ceil(TILE * ratio))
    tile.setDevicePixelRatio(ratio)
    tile.fill(colour("page"))
    left, top = place[0] * TILE, place[1] * TILE
    with QPainter(tile) as painter:
        painter.translate(-left, -top)
        painter.scale(side, side)
        area = QRectF(left / side, top / side, TILE / side, TILE / side)
        draw_ground(painter, ground, picture, area)
        if look.colours == DARK:
            painter.fillRect(QRectF(*ground.box), faded("page", DIMMING))
    return tile


class Tiles:
    """Keeps the tiles of one ground, at one zoom and in one theme."""

    def __init__(self) -> None:
        self._made_from: tuple[object, ...] = ()

    def draw(
        self, painter: QPainter, ground: Ground, picture: MapImage | None, area: QRectF
    ) -> None:
        """Draw what `draw_ground` does."""
        with in_pixels(painter) as to_pixels:
            side, ratio = to_pixels.m11(), painter.device().devicePixelRatio()
            # Doors are drawn on top, so opening one keeps the tiles.
            made_from = (side, ratio, look.colours, picture, ground._replace(doors=()))
            if made_from != self._made_from:
                self._tile = lru_cache(MOST_TILES)(partial(_tile, ground, picture, side, ratio))
            self._made_from = made_from
            seen = area & QRectF(*ground.box)
            if seen.isEmpty():
                return
            corner = to_pixels.map(QPointF())
            for down in range(floor(seen.top() * side / TILE), ceil(seen.bottom() * side / TILE)):
                for across in range(
                    floor(seen.left() * side / TILE), ceil(seen.right() * side / TILE)
                ):
                    place = corner + QPointF(across, down) * TILE
                    painter.drawPixmap(place, self._tile((across, down)))
