"""Moving a list's rows, by dragging or with Alt and the arrow keys."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QPainter, QShortcut
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from keeper.ui.widgets.controls import explain
from keeper.ui.widgets.layout import discard
from keeper.ui.widgets.painted import Handle, Painted, draw_box, draw_stroke
from keeper.ui.widgets.theme import px


class Grip(Handle):
    def __init__(self) -> None:
        super().__init__("Reorder", acts=False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.SizeVerCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        explain(self, "Drag to reorder, or press Alt+↑ or Alt+↓ in the row")

    def sizeHint(self) -> QSize:
        return QSize(px(14), px(22))

    def draw(self, painter: QPainter) -> None:
        for step in (-4, 0, 4):
            y = self.height() / 2 + step
            draw_stroke(painter, "muted", 1.2, (2, y), (self.width() - 3, y))


class _Marker(Painted):
    def draw(self, painter: QPainter) -> None:
        draw_box(painter, self.rect(), "focus", radius=1)


class Reordering:
    def __init__(
        self,
        view: QWidget,
        rows: Callable[[], Sequence[QWidget]],
        move: Callable[[int, int], int],
    ) -> None:
        """`move` is given where a row is and where it is wanted, and gives where it went."""
        self._view, self._rows, self._move = view, rows, move
        self._pressed_at = 0.0
        self._marker: _Marker | None = None
        for keys, step in (("Alt+Up", -1), ("Alt+Down", 1)):
            shortcut = QShortcut(QKeySequence(keys), view, lambda step=step: self._step(step))
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def _place_of(self, widget: object) -> int | None:
        inside = (
            at
            for at, e in enumerate(self._rows())
            if isinstance(widget, QWidget) and e.isAncestorOf(widget)
        )
        return next(inside, None)

    def _step(self, step: int) -> None:
        focus, rows = self._view.window().focusWidget(), self._rows()
        if focus is None or (at := self._place_of(focus)) is None or not 0 <= at + step < len(rows):
            return
        # Rows stay where they are and swap their contents, so the focus must follow.
        nth = rows[at].findChildren(type(focus)).index(focus)
        went = self._move(at, at + step)
        for twin in self._rows()[went].findChildren(type(focus))[nth : nth + 1]:
            twin.setFocus()

    def follow_mouse(self, handle: Handle, event: QMouseEvent) -> None:
        y, rows = handle.mapTo(self._view, event.position()).y(), self._rows()
        gap = sum(each.geometry().center().y() < y for each in rows)
        if event.isBeginEvent():
            self._pressed_at = y
            # So that the keys move the row that was clicked.
            handle.setFocus(Qt.FocusReason.MouseFocusReason)
        elif event.type() == QEvent.Type.MouseMove and event.buttons() & Qt.MouseButton.LeftButton:
            if self._marker or abs(y - self._pressed_at) >= QApplication.startDragDistance():
                self._marker = self._marker or _Marker("Where it will go", acts=False)
                self._marker.setParent(self._view)
                top = rows[gap].y() if gap < len(rows) else self._view.height() - 2
                self._marker.setGeometry(0, top, self._view.width(), 2)
                self._marker.show()
        elif event.type() == QEvent.Type.MouseButtonRelease and self._marker:
            discard(self._marker)
            self._marker = None
            # So that the release is no click.
            handle.setDown(False)
            if (at := self._place_of(handle)) is not None:
                self._move(at, gap - (gap > at))
