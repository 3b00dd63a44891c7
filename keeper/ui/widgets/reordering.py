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
    """Three lines that a row can be dragged by."""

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


class Marker(Painted):
    """The line that shows where a dragged row would go."""

    def draw(self, painter: QPainter) -> None:
        draw_box(painter, self.rect(), "focus", radius=1)


class Reordering:
    """Lets the user move a view's rows."""

    def __init__(
        self,
        view: QWidget,
        rows: Callable[[], Sequence[QWidget]],
        move: Callable[[int, int], int],
    ) -> None:
        """Bind the keys. `move` takes a row's place and its goal, and returns where it went."""
        self._view = view
        self._rows = rows
        self._move = move
        self._pressed_at = 0.0
        self._marker: Marker | None = None
        for keys, step in (("Alt+Up", -1), ("Alt+Down", 1)):
            shortcut = QShortcut(
                QKeySequence(keys), view, lambda step=step: self._move_focused_row(step)
            )
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def _row_holding(self, widget: QWidget) -> int | None:
        """Return the place of the row that a widget is in, if it is in one."""
        return next((at for at, row in enumerate(self._rows()) if row.isAncestorOf(widget)), None)

    def _move_focused_row(self, step: int) -> None:
        """Move the row that has the focus up or down by one, and keep the focus with it."""
        focus = self._view.window().focusWidget()
        if focus is None:
            return
        rows = self._rows()
        at = self._row_holding(focus)
        if at is None or not 0 <= at + step < len(rows):
            return
        # Rows stay where they are and swap their contents, so the focus must follow.
        nth = rows[at].findChildren(type(focus)).index(focus)
        went = self._move(at, at + step)
        alike = self._rows()[went].findChildren(type(focus))
        if nth < len(alike):
            alike[nth].setFocus()

    def follow_mouse(self, handle: Handle, event: QMouseEvent) -> None:
        """Begin, continue or finish the drag of a row, given a mouse event on its handle."""
        y = handle.mapTo(self._view, event.position()).y()
        rows_above = sum(each.geometry().center().y() < y for each in self._rows())
        if event.isBeginEvent():
            self._pressed_at = y
            # The handle takes the focus, so that the keys move the row that was clicked.
            handle.setFocus(Qt.FocusReason.MouseFocusReason)
        elif event.type() == QEvent.Type.MouseMove and event.buttons() & Qt.MouseButton.LeftButton:
            if self._marker or abs(y - self._pressed_at) >= QApplication.startDragDistance():
                self._show_marker(rows_above)
        elif event.type() == QEvent.Type.MouseButtonRelease and self._marker:
            discard(self._marker)
            self._marker = None
            # Otherwise the release would count as a click.
            handle.setDown(False)
            if (at := self._row_holding(handle)) is not None:
                self._move(at, rows_above - 1 if rows_above > at else rows_above)

    def _show_marker(self, rows_above: int) -> None:
        """Show the line where the dragged row would go, below that many rows."""
        rows = self._rows()
        self._marker = self._marker or Marker("Where it will go", acts=False)
        self._marker.setParent(self._view)
        top = rows[rows_above].y() if rows_above < len(rows) else self._view.height() - 2
        self._marker.setGeometry(0, top, self._view.width(), 2)
        self._marker.show()
