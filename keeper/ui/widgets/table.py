"""A table of any size, for a card: only the rows in sight cost anything."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QObject,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QHideEvent, QKeyEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QTableView,
)

from keeper.core.words import number
from keeper.ui.widgets.controls import as_tooltip
from keeper.ui.widgets.list_model import ROOT, Index
from keeper.ui.widgets.painted import CENTRE, LEFT, draw_box, draw_text
from keeper.ui.widgets.theme import colour, look, px, with_text_size

T = TypeVar("T")
Role = Qt.ItemDataRole
# Each column in sight: its number, its left edge and its width.
Cells = list[tuple[int, int, int]]
MOST_PICTURES = 70
_DISPLAY, _TIP, _ALIGN = map(int, (Role.DisplayRole, Role.ToolTipRole, Role.TextAlignmentRole))
_CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)


@dataclass(frozen=True)
class Column(Generic[T]):
    title: str
    value: Callable[[T], str | int | None]
    # 0 takes the spare room.
    width: int
    centred: bool = False
    # It is hidden in a table narrower than this.
    needs: int = 0


class TableModel(QAbstractTableModel, Generic[T]):
    def __init__(
        self, parent: QObject, columns: Sequence[Column[T]], tip: Callable[[int, int], str]
    ) -> None:
        super().__init__(parent)
        self.columns, self._tip = columns, tip
        self.rows: Sequence[T] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if way != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        return {_DISPLAY: column.title, _ALIGN: _CENTRE if column.centred else _LEFT}.get(role)

    def text(self, row: int, column: int) -> str:
        value = self.columns[column].value(self.rows[row])
        return number(value) if isinstance(value, int) else value or ""

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == _DISPLAY:
            return self.text(index.row(), index.column())
        if role == _TIP:
            return as_tooltip(self._tip(index.row(), index.column()))
        return None


class Table(QTableView, Generic[T]):
    # Enter, or a double click.
    opened = Signal()
    # For a table whose equal rows look alike: each is drawn once, and then copied.
    keeps_pictures = False

    def __init__(
        self,
        name: str,
        columns: Sequence[Column[T]],
        ink: Callable[[T], str] = lambda _: "text",
        row_height: int = 28,
    ) -> None:
        super().__init__()
        self._ink, self._row_height = ink, row_height
        self._pictures: deque[tuple[object, QPixmap]] = deque(maxlen=MOST_PICTURES)
        self.table: TableModel[T] = TableModel(self, columns, self.tip)
        self.setAccessibleName(name)
        self.setModel(self.table)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        # One of its own, or it would be drawn again whenever the selection moves.
        header.setSelectionModel(QItemSelectionModel(self.table, header))
        for at, column in enumerate(columns):
            mode = QHeaderView.ResizeMode
            header.setSectionResizeMode(at, mode.Fixed if column.width else mode.Stretch)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        with_text_size(self, Table._size_sections)
        self.doubleClicked.connect(self.opened)

    def _size_sections(self) -> None:
        self.verticalHeader().setDefaultSectionSize(px(self._row_height))
        self.horizontalHeader().setMinimumSectionSize(px(20))
        for at, column in enumerate(self.table.columns):
            self.setColumnWidth(at, px(column.width or 100))

    @property
    def rows(self) -> Sequence[T]:
        return self.table.rows

    @property
    def selected_at(self) -> list[int]:
        chosen = self.selectionModel().selection()
        spans = map(chosen.at, range(chosen.count()))
        return sorted({at for span in spans for at in range(span.top(), span.bottom() + 1)})

    @property
    def selected(self) -> list[T]:
        return [self.rows[at] for at in self.selected_at]

    def select(self, rows: Sequence[int]) -> None:
        chosen, last = QItemSelection(), len(self.table.columns) - 1
        for at in rows:
            chosen.select(self.table.index(at, 0), self.table.index(at, last))
        flag = QItemSelectionModel.SelectionFlag
        if rows:
            self.selectionModel().setCurrentIndex(self.table.index(rows[0], 1), flag.NoUpdate)
        self.selectionModel().select(chosen, flag.ClearAndSelect)

    def show_rows(self, rows: Sequence[T], identity: Callable[[T], object] = id) -> None:
        """The same things stay selected, and the table stays scrolled to where it was."""
        held, model = {identity(each) for each in self.selected}, self.table
        before, gained = model.rows, len(rows) - len(model.rows)
        if gained > 0:
            model.beginInsertRows(ROOT, len(before), len(rows) - 1)
        elif gained:
            model.beginRemoveRows(ROOT, len(rows), len(before) - 1)
        model.rows = rows
        if gained:
            (model.endInsertRows if gained > 0 else model.endRemoveRows)()
        if (
            held
            and (now := [at for at, e in enumerate(rows) if identity(e) in held])
            != self.selected_at
        ):
            self.select(now)
        if rows and rows != before:
            model.dataChanged.emit(
                model.index(0, 0), model.index(len(rows) - 1, len(model.columns) - 1)
            )

    def _draw_row(self, painter: QPainter, row: int, top: int, cells: Cells, chosen: bool) -> None:
        width, height = self.viewport().width(), self.rowHeight(row)
        if chosen:
            painter.fillRect(0, top, width, height, colour("accent_wash"))
        painter.fillRect(0, top + height - 1, width, 1, colour("line"))
        for at, left, across in cells:
            self.draw_cell(painter, QRect(left + 5, top, across - 10, height), row, at)

    def _picture_of(self, row: int, cells: Cells, chosen: bool) -> QPixmap:
        size, ratio = QSize(self.viewport().width(), self.rowHeight(row)), self.devicePixelRatio()
        shows = (self.rows[row], chosen, cells, size, ratio, look.colours, look.percent)
        picture = next((made for each, made in self._pictures if each == shows), None)
        if picture is None:
            picture = QPixmap(size * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(colour("card"))
            with QPainter(picture) as painter:
                self._draw_row(painter, row, 0, cells, chosen)
            self._pictures.appendleft((shows, picture))
        return picture

    def draw_again(self) -> None:
        """For when rows that haven't changed are to look different."""
        self._pictures.clear()
        self.viewport().update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pictures.clear()
        super().hideEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one pass. A delegate would cost a call from Qt, with its options, for every cell."""
        dirty = event.rect()
        first = self.rowAt(dirty.top())
        cells = [
            (at, self.columnViewportPosition(at), self.columnWidth(at))
            for at in range(len(self.table.columns))
            if not self.isColumnHidden(at)
        ]
        chosen, width = set(self.selected_at), self.viewport().width()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(dirty, colour("card"))
            for row in range(first, len(self.rows)) if first >= 0 else ():
                if (top := self.rowViewportPosition(row)) > dirty.bottom():
                    break
                if self.keeps_pictures:
                    painter.drawPixmap(0, top, self._picture_of(row, cells, row in chosen))
                else:
                    self._draw_row(painter, row, top, cells, row in chosen)
            if self.hasFocus() and (row := self.currentIndex().row()) >= 0:
                area = QRect(0, self.rowViewportPosition(row), width, self.rowHeight(row))
                draw_box(painter, area, line="focus")

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()

    def tip(self, row: int, column: int) -> str:
        return "" if self.table.columns[column].centred else self.table.text(row, column)

    def draw_cell(self, painter: QPainter, area: QRect, row: int, column: int) -> None:
        align = CENTRE if self.table.columns[column].centred else LEFT
        draw_text(
            painter, area, self.table.text(row, column), "body", self._ink(self.rows[row]), align
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for at, column in enumerate(self.table.columns):
            self.setColumnHidden(at, self.width() < px(column.needs))
        super().resizeEvent(event)
