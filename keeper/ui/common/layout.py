"""Rows, columns, cards and the containers that reflow."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from keeper.ui.common.theme import GAP, PAD, px
from keeper.ui.common.widgets import Text

# None is a stretch; a pair gives a part its share of the spare room.
Part = QWidget | QLayout | None | tuple[QWidget | QLayout, int]


def put(box: QBoxLayout, *parts: Part) -> None:
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, share)
        else:
            box.addWidget(item, share)


def _filled(box: QBoxLayout, parts: tuple[Part, ...], gap: int, pad: int) -> QBoxLayout:
    box.setSpacing(gap)
    box.setContentsMargins(pad, pad, pad, pad)
    put(box, *parts)
    return box


def row(*parts: Part, gap: int = GAP, pad: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, pad)


def column(*parts: Part, gap: int = GAP, pad: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, pad)


def boxed(layout: QLayout, style: str = "") -> QWidget:
    made = QFrame() if style else QWidget()
    made.setObjectName(style)
    made.setLayout(layout)
    return made


def labelled(*fields: QWidget | tuple[str, QWidget | QLayout]) -> QFormLayout:
    """Fields beside their names. A bare one is labelled with its accessible name."""
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setHorizontalSpacing(PAD)
    form.setVerticalSpacing(6)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for each in fields:
        name, field = each if isinstance(each, tuple) else (each.accessibleName(), each)
        form.addRow(Text(name, tone="muted"), field)
    return form


def captioned(field: QWidget, caption: str = "") -> QBoxLayout:
    return column(Text(caption or field.accessibleName(), "small", "muted"), field, gap=2)


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def _stops(widget: QWidget) -> Iterator[QWidget]:
    def within(layout: QLayout) -> Iterator[QWidget]:
        for index in range(layout.count()):
            item = layout.itemAt(index)
            if item and (child := item.widget()):
                yield from _stops(child)
            elif item and (inner := item.layout()):
                yield from within(inner)

    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        yield from _stops(content)
    elif isinstance(widget, QSplitter):
        for index in range(widget.count()):
            if child := widget.widget(index):
                yield from _stops(child)
    else:
        if widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
            yield widget
        if layout := widget.layout():
            yield from within(layout)


def order_tabs(window: QWidget) -> None:
    """Make Tab follow the layout. Qt's own order is that of creation, and rows come and go."""
    for first, second in pairwise(_stops(window)):
        QWidget.setTabOrder(first, second)


class Card(QFrame):
    def __init__(self, title: str, *parts: Part, gap: int = 4) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title = Text(title, "heading", "muted")
        self.head = row(self.title, None, gap=4)
        self.body = column(self.head, *parts, gap=gap)
        self.body.setContentsMargins(PAD, 6, PAD, GAP)
        self.setLayout(self.body)


class Scroll(QScrollArea):
    """Scrolls down and never sideways."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = boxed(layout, "scrolled")
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        content.setMinimumWidth(1)
        self.setWidget(content)

    def reveal(self, widget: QWidget) -> None:
        # Later, when a widget that was just added has its place.
        QTimer.singleShot(0, widget, lambda: self.ensureWidgetVisible(widget))


class Columns(Scroll):
    """Columns of cards, stacked when there is no room for them side by side."""

    def __init__(self, *columns: tuple[QBoxLayout, int], stack_below: int) -> None:
        self._box = row(*columns)
        self._shares = [share for _, share in columns]
        self._stack_below = stack_below
        self._all = column(self._box, None, pad=GAP)
        super().__init__(self._all)

    def trim_margins(self) -> None:
        self._all.setContentsMargins(0, 0, 0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        stacked = self.width() < px(self._stack_below)
        way = QBoxLayout.Direction
        self._box.setDirection(way.TopToBottom if stacked else way.LeftToRight)
        for index, share in enumerate(self._shares):
            self._box.setStretch(index, 0 if stacked else share)
        super().resizeEvent(event)


class Flow(QLayout):
    """Left to right, then on to a new line."""

    def __init__(self, *widgets: QWidget, gap: int = 5) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(gap)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def _lines(self, width: int) -> list[list[tuple[QLayoutItem, QSize]]]:
        lines: list[list[tuple[QLayoutItem, QSize]]] = []
        room = -1
        for item in self._items:
            if not item.isEmpty():
                size = item.sizeHint()
                if size.width() > room:
                    lines.append([])
                    room = width
                lines[-1].append((item, size))
                room -= size.width() + self.spacing()
        return lines

    def heightForWidth(self, width: int) -> int:
        heights = [max(size.height() for _, size in line) for line in self._lines(width)]
        return sum(heights) + self.spacing() * max(0, len(heights) - 1)

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        top = area.top()
        for line in self._lines(area.width()):
            left, height = area.left(), max(size.height() for _, size in line)
            for item, size in line:
                corner = QPoint(left, top + (height - size.height()) // 2)
                item.setGeometry(QRect(corner, size.boundedTo(QSize(area.width(), height))))
                left += size.width() + self.spacing()
            top += height + self.spacing()

    def sizeHint(self) -> QSize:
        sizes = [item.sizeHint() for item in self._items if not item.isEmpty()]
        width = sum(size.width() + self.spacing() for size in sizes) - self.spacing()
        return QSize(max(0, width), max((size.height() for size in sizes), default=0))

    def minimumSize(self) -> QSize:
        return QSize(px(90), self.sizeHint().height())
