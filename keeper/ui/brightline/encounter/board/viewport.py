"""A view of a rectangle of squares that zooms and pans."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QNativeGestureEvent, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGestureEvent, QGraphicsScene, QGraphicsView, QPinchGesture

from keeper.brightline.model.board import Point, Square

LARGEST_SIDE = 160
# How much one notch of the wheel, or one key, zooms.
ZOOM_STEP = 1.2
WHEEL_NOTCH = 120
# So many pixels of the board stay in view however far it is dragged.
KEPT_IN_VIEW = 80
# Tokens can't be made out on smaller squares than the first. The view closes in as far as the last.
READABLE_SIDE, EASY_SIDE = 16, 30


def _middle_within(wanted: float, span: float, length: float) -> float:
    """Return the middle of a span that is as near the wanted one as the board's length allows."""
    return length / 2 if span >= length else max(span / 2, min(wanted, length - span / 2))


class ZoomingView(QGraphicsView):
    """A view whose unit is one square. It fits them all until the user zooms or pans."""

    def __init__(self) -> None:
        super().__init__()
        self._size = (1, 1)
        self._is_fitted = True
        # The squares to close in on, where fitting them all would make them too small.
        self._focus: QRectF | None = None
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().grabGesture(Qt.GestureType.PinchGesture)

    def sizeHint(self) -> QSize:
        return QSize(600, 400)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 120)

    @property
    def side(self) -> float:
        """The side of a square, in pixels."""
        return self.transform().m11()

    @property
    def room(self) -> QRectF:
        """The part of the viewport that the board may fill."""
        return QRectF(self.viewport().rect())

    def _side_to_fit(self, columns: float, rows: float) -> float:
        side = min(self.room.width() / columns, self.room.height() / rows)
        return max(0.1, min(side, LARGEST_SIDE))

    @property
    def _fitting_side(self) -> float:
        return self._side_to_fit(*self._size)

    @property
    def shows_it_all(self) -> bool:
        """Whether the whole board is fitted into the view."""
        return self._is_fitted and self.side <= self._fitting_side * 1.001

    @property
    def _middle(self) -> QPointF:
        return self.room.center()

    def pixel_of(self, point: Point) -> QPointF:
        """Return where in the viewport a point of the board is."""
        return self.viewportTransform().map(QPointF(*point))

    def point_at(self, pixel: QPointF) -> Point:
        """Return the point of the board that is at a place in the viewport."""
        away = (pixel - self.pixel_of((0, 0))) / self.side
        return away.x(), away.y()

    def set_size(self, columns: int, rows: int) -> None:
        """Make the view that many squares across and down, and fit them if that is a change."""
        if (columns, rows) != self._size:
            self._size = columns, rows
            self.fit()

    def _put(self, point: Point, pixel: QPointF, side: float) -> None:
        """Zoom to that side of a square, with a point of the board at a place in the viewport."""
        room = self.viewport().size()
        across, down = (
            max(each - KEPT_IN_VIEW, each / 2) / side for each in (room.width(), room.height())
        )
        self.setTransform(QTransform.fromScale(side, side))
        self.setSceneRect(QRectF(0, 0, *self._size).adjusted(-across, -down, across, down))
        self.horizontalScrollBar().setValue(round(point[0] * side - pixel.x()))
        self.verticalScrollBar().setValue(round(point[1] * side - pixel.y()))

    def fit(self) -> None:
        """Show the whole board, as large as it will go."""
        self._put((self._size[0] / 2, self._size[1] / 2), self._middle, self._fitting_side)
        self._is_fitted, self._focus = True, None

    def fit_or_close_in(self, focus: QRectF | None) -> None:
        """Show the whole board, or close in on those squares if that would be too small to read."""
        self.fit()
        self._focus = focus
        if focus is None or self._fitting_side >= READABLE_SIDE:
            return
        side = min(EASY_SIDE, self._side_to_fit(focus.width(), focus.height()))
        if side > self._fitting_side:
            across = _middle_within(focus.center().x(), self.room.width() / side, self._size[0])
            down = _middle_within(focus.center().y(), self.room.height() / side, self._size[1])
            self._put((across, down), self._middle, side)

    def zoom_by(self, factor: float, pixel: QPointF | None = None) -> None:
        """Zoom about a place in the viewport, or about its middle. It stops at fitting."""
        pixel = self._middle if pixel is None else pixel
        side = min(self.side * factor, LARGEST_SIDE)
        if side <= self._fitting_side * 1.001:
            self.fit()
        else:
            self._is_fitted = False
            self._put(self.point_at(pixel), pixel, side)

    def pan_by(self, pixels: QPointF) -> None:
        """Slide the board that far."""
        self._is_fitted = False
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        across.setValue(across.value() - round(pixels.x()))
        down.setValue(down.value() - round(pixels.y()))

    def is_in_view(self, square: Square) -> bool:
        """Return whether the middle of a square is in view."""
        middle = self.pixel_of((square[0] + 0.5, square[1] + 0.5))
        return self.room.contains(middle)

    def bring_into_view(self, square: Square) -> None:
        """Put a square in the middle of the view, if it is out of view."""
        if not self.is_in_view(square):
            self.pan_by(self._middle - self.pixel_of((square[0] + 0.5, square[1] + 0.5)))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        # Tags keep inside the view, so what was drawn can't just be slid along.
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        corner = self.point_at(QPointF())
        super().resizeEvent(event)
        if self._is_fitted:
            self.fit_or_close_in(self._focus)
        else:
            self._put(corner, QPointF(), self.side)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if notches := event.angleDelta().y() / WHEEL_NOTCH:
            self.zoom_by(ZOOM_STEP**notches, event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        """Zoom with a pinch, on a trackpad or on a touch screen."""
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
                return True
        elif isinstance(event, QGestureEvent):
            pinch = event.gesture(Qt.GestureType.PinchGesture)
            if isinstance(pinch, QPinchGesture):
                self.zoom_by(
                    pinch.scaleFactor(), self.viewport().mapFromGlobal(pinch.centerPoint())
                )
                return True
        return super().viewportEvent(event)
