"""Where a line's distance is written, so that it covers no token and no other distance."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF

# How far along its line a tag may go, with the best first.
_SHARES = (0.5, 0.65, 0.35, 0.8, 0.2)
# The room between a tag and its line, in squares.
_CLEAR = 0.2


def place_for_tag(line: QLineF, size: QSizeF, taken: Iterable[QRectF]) -> QRectF | None:
    """Return a place of that size beside a line and clear of all that is taken, if there is one."""
    taken = list(taken)
    is_level = abs(line.dx()) >= abs(line.dy())
    aside = (
        QPointF(0, size.height() / 2 + _CLEAR)
        if is_level
        else QPointF(size.width() / 2 + _CLEAR, 0)
    )
    for steps in (1, -1, 2, -2):
        for share in _SHARES:
            place = QRectF(QPointF(), size)
            place.moveCenter(line.pointAt(share) + aside * steps)
            if not any(map(place.intersects, taken)):
                return place
    return None
