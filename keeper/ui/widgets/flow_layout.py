"""A layout that places widgets left to right, and then on a new line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget, QWidgetItem

from keeper.ui.widgets.controls import is_put_away
from keeper.ui.widgets.theme import px

LEAST_WIDTH = 90


class _Measured(NamedTuple):
    widget: QWidget
    size: QSize


def _height_of(line: Sequence[_Measured]) -> int:
    """Return the height of the tallest widget on a line."""
    return max((each.size.height() for each in line), default=0)


class FlowLayout(QLayout):
    """Wraps widgets like words, and centres the lines in any spare height.

    It holds only items that it made itself. PySide hears when Qt frees one of those, whereas it
    would keep its wrapper for an item of Qt's making and hand that out again for another object.
    """

    def __init__(self, gap: int) -> None:
        super().__init__()
        self._gap = gap
        self._items: list[tuple[QWidget, QWidgetItem]] = []
        # Like Qt's own layouts, it measures its widgets once for each `invalidate`.
        self._measured: list[_Measured] | None = None
        self.setContentsMargins(0, 0, 0, 0)

    @property
    def widgets(self) -> list[QWidget]:
        return [widget for widget, _ in self._items]

    def set_widgets(self, widgets: Sequence[QWidget]) -> None:
        """Lay out just these widgets, which must be children of this layout's widget."""
        self._items = [(each, QWidgetItem(each)) for each in widgets]
        self.invalidate()

    def addItem(self, item: QLayoutItem) -> None:
        """Always raise TypeError, because widgets must come through `set_widgets`."""
        raise TypeError("A FlowLayout takes its widgets through set_widgets.")

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        if not 0 <= index < len(self._items):
            return None
        _, item = self._items[index]
        return item

    def takeAt(self, index: int) -> QLayoutItem | None:
        item = self.itemAt(index)
        if item is not None:
            del self._items[index]
            self.invalidate()
        return item

    def invalidate(self) -> None:
        self._measured = None
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        lines = self._break_into_lines(width)
        return sum(map(_height_of, lines)) + self._gap * max(0, len(lines) - 1)

    def sizeHint(self) -> QSize:
        """Return the size of all the widgets on one line."""
        line = self._measure()
        width = sum(each.size.width() for each in line) + self._gap * max(0, len(line) - 1)
        return QSize(width, _height_of(line))

    def minimumSize(self) -> QSize:
        return QSize(px(LEAST_WIDTH), _height_of(self._measure()))

    def setGeometry(self, area: QRect) -> None:
        """Place the widgets in wrapped lines, centred in the area's height."""
        super().setGeometry(area)
        top = area.top() + max(0, (area.height() - self.heightForWidth(area.width())) // 2)
        for line in self._break_into_lines(area.width()):
            left = area.left()
            height = _height_of(line)
            for widget, size in line:
                corner = QPoint(left, top + (height - size.height()) // 2)
                widget.setGeometry(QRect(corner, size.boundedTo(QSize(area.width(), height))))
                left += size.width() + self._gap
            top += height + self._gap

    def _measure(self) -> list[_Measured]:
        """Return each widget that isn't hidden on purpose, with the size that it wants."""
        if self._measured is None:
            self._measured = [
                _Measured(
                    each,
                    each.sizeHint().boundedTo(each.maximumSize()).expandedTo(each.minimumSize()),
                )
                for each in self.widgets
                if not is_put_away(each)
            ]
        return self._measured

    def _break_into_lines(self, width: int) -> list[list[_Measured]]:
        """Return the widgets in lines of this width. One that is wider has a line to itself."""
        lines: list[list[_Measured]] = []
        room = 0
        for each in self._measure():
            if not lines or each.size.width() > room:
                lines.append([])
                room = width
            lines[-1].append(each)
            room -= each.size.width() + self._gap
        return lines
