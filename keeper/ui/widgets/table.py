"""A table of any size, for a card: only the rows in sight cost anything."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QObject,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from keeper.core.words import number
from keeper.ui.widgets.controls import as_tooltip
from keeper.ui.widgets.list_model import ROOT, Index
from keeper.ui.widgets.painted import CENTRE, LEFT, draw_box, draw_text
from keeper.ui.widgets.theme import colour, px, with_text_size

T = TypeVar("T")
Role = Qt.ItemDataRole
CELL_PADDING = 5


@dataclass(frozen=True)
class Column(Generic[T]):
    """A table's column: its title, how to get its value from a row, and its width."""

    title: str
    value: Callable[[T], str | int | None]
    # A column whose width is 0 takes the spare room.
    width: int
    centred: bool = False
    # The column is hidden in a table narrower than this.
    needs: int = 0


class TableModel(QAbstractTableModel, Generic[T]):
    """A read-only table with an item for each row. `tip` gives a cell's tooltip."""

    def __init__(
        self, parent: QObject, columns: Sequence[Column[T]], tip: Callable[[int, int], str]
    ) -> None:
        super().__init__(parent)
        self.columns = columns
        self._tip = tip
        self.rows: Sequence[T] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if way != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        if role == Role.DisplayRole:
            return column.title
        if role == Role.TextAlignmentRole:
            return int(CENTRE if column.centred else LEFT)
        return None

    def text(self, row: int, column: int) -> str:
        """Return a cell's value as it is shown."""
        value = self.columns[column].value(self.rows[row])
        return number(value) if isinstance(value, int) else value or ""

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Role.DisplayRole:
            return self.text(index.row(), index.column())
        if role == Role.ToolTipRole:
            return as_tooltip(self._tip(index.row(), index.column()))
        return None

    def show_rows(self, rows: Sequence[T]) -> None:
        """Replace the rows without a reset, by adding or removing rows at the end."""
        before = self.rows
        if len(rows) > len(before):
            self.beginInsertRows(ROOT, len(before), len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        elif len(rows) < len(before):
            self.beginRemoveRows(ROOT, len(rows), len(before) - 1)
            self.rows = rows
            self.endRemoveRows()
        else:
            self.rows = rows
        pairs = enumerate(zip(before, rows, strict=False))
        changed = [at for at, (old, new) in pairs if old != new]
        if changed:
            last_column = len(self.columns) - 1
            self.dataChanged.emit(self.index(changed[0], 0), self.index(changed[-1], last_column))


class CellDelegate(QStyledItemDelegate, Generic[T]):
    """Draws a table's cells. A subclass overrides `draw_content` to show more than text."""

    def __init__(self, view: Table[T]) -> None:
        super().__init__(view)
        self.view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = QRect(option.rect)
        painter.save()
        painter.setClipRect(cell)
        self._draw_background(painter, cell, bool(option.state & QStyle.StateFlag.State_Selected))
        content = cell.adjusted(CELL_PADDING, 0, -CELL_PADDING, 0)
        self.draw_content(painter, content, index.row(), index.column())
        if self.view.hasFocus() and self.view.currentIndex().row() == index.row():
            self._draw_row_outline(painter, cell)
        painter.restore()

    def _draw_background(self, painter: QPainter, cell: QRect, is_selected: bool) -> None:
        """Fill a cell, and rule a line along its foot."""
        painter.fillRect(cell, colour("accent_wash" if is_selected else "card"))
        painter.fillRect(cell.left(), cell.bottom(), cell.width(), 1, colour("line"))

    def _draw_row_outline(self, painter: QPainter, cell: QRect) -> None:
        """Draw this cell's part of the focus outline that goes round its row."""
        whole_row = QRect(0, cell.top(), self.view.viewport().width(), cell.height())
        draw_box(painter, whole_row, line="focus")

    def draw_content(self, painter: QPainter, area: QRect, row: int, column: int) -> None:
        """Draw a cell's text in its row's ink."""
        model = self.view.table
        align = CENTRE if model.columns[column].centred else LEFT
        ink = self.view.ink(model.rows[row])
        draw_text(painter, area, model.text(row, column), "body", ink, align=align)


class Table(QTableView, Generic[T]):
    """A view that selects whole rows, and hides columns as it gets narrow."""

    # The user pressed Enter, or double-clicked a row.
    opened = Signal()
    # The colour behind the rows.
    ground = "card"

    def __init__(
        self,
        name: str,
        columns: Sequence[Column[T]],
        ink: Callable[[T], str] = lambda _: "text",
        row_height: int = 28,
    ) -> None:
        """Make an empty table. `ink` gives the colour of a row's text."""
        super().__init__()
        self.ink = ink
        self._row_height = row_height
        self.table: TableModel[T] = TableModel(self, columns, self.tip)
        self.setAccessibleName(name)
        self.setModel(self.table)
        self.setItemDelegate(CellDelegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        # If it shared the rows' selection, it would be drawn again whenever that moves.
        header.setSelectionModel(QItemSelectionModel(self.table, header))
        for at, column in enumerate(columns):
            mode = QHeaderView.ResizeMode
            header.setSectionResizeMode(at, mode.Fixed if column.width else mode.Stretch)
        # Qt scrolls an opaque viewport by copying it, and draws only the rows that appear.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        with_text_size(self, Table._size_sections)
        self.doubleClicked.connect(self.opened)

    def _size_sections(self) -> None:
        """Size the rows and columns for the current text size."""
        self.verticalHeader().setDefaultSectionSize(px(self._row_height))
        self.horizontalHeader().setMinimumSectionSize(px(20))
        for at, column in enumerate(self.table.columns):
            self.setColumnWidth(at, px(column.width or 100))

    @property
    def rows(self) -> Sequence[T]:
        return self.table.rows

    @property
    def selected_at(self) -> list[int]:
        """The places of the selected rows, from the top."""
        chosen = self.selectionModel().selection()
        spans = map(chosen.at, range(chosen.count()))
        return sorted({at for span in spans for at in range(span.top(), span.bottom() + 1)})

    @property
    def selected(self) -> list[T]:
        """The items of the selected rows, from the top."""
        return [self.rows[at] for at in self.selected_at]

    def select(self, rows: Sequence[int]) -> None:
        """Select just the rows at these places, and make the first one current."""
        chosen = QItemSelection()
        last = len(self.table.columns) - 1
        for at in rows:
            chosen.select(self.table.index(at, 0), self.table.index(at, last))
        flag = QItemSelectionModel.SelectionFlag
        if rows:
            current = self.table.index(rows[0], min(1, last))
            self.selectionModel().setCurrentIndex(current, flag.NoUpdate)
        self.selectionModel().select(chosen, flag.ClearAndSelect)

    def show_rows(self, rows: Sequence[T], identity: Callable[[T], object] = id) -> None:
        """Show these rows, keeping the scroll position and selecting the same things again.

        `identity` gives what a row is recognised by, which by default is being the same object.
        """
        was_selected = {identity(each) for each in self.selected}
        self.table.show_rows(rows)
        if was_selected:
            places = [at for at, each in enumerate(rows) if identity(each) in was_selected]
            if places != self.selected_at:
                self.select(places)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colour(self.ground))
        super().paintEvent(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        # The focus outline goes round the whole row, and Qt would draw only one cell again.
        viewport = self.viewport()
        for row in (previous.row(), current.row()):
            viewport.update(0, self.rowViewportPosition(row), viewport.width(), self.rowHeight(row))

    def tip(self, row: int, column: int) -> str:
        """Return a cell's tooltip. By default that is its text, unless its column is centred."""
        return "" if self.table.columns[column].centred else self.table.text(row, column)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Emit `opened` on Enter."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Hide each column that needs a wider table than this."""
        for at, column in enumerate(self.table.columns):
            self.setColumnHidden(at, self.width() < px(column.needs))
        super().resizeEvent(event)
