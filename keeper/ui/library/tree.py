"""The library tree, as it is drawn."""

from PySide6.QtCore import QEvent, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QTreeView,
)

from keeper.core.words import dotted
from keeper.storage.summaries import Summary
from keeper.ui.common.desk import Desk
from keeper.ui.common.list_model import Index
from keeper.ui.common.painted import draw_box, draw_text
from keeper.ui.common.theme import Type, px
from keeper.ui.common.widgets import as_tooltip
from keeper.ui.library.tree_model import PATH, TreeModel


class _Delegate(QStyledItemDelegate):
    def __init__(self, tree: "LibraryTree") -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(60), px(25))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        summary, area = self._tree.summary_at(index), QRect(option.rect)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            draw_box(painter, area, "accent_wash")
        if option.state & QStyle.StateFlag.State_HasFocus:
            draw_box(painter, area, line="focus")
        area.adjust(5, 0, -3, 0)
        is_folder = summary.kind == "Folder"
        strong = not index.parent().isValid() if is_folder else self._tree.is_open(summary)
        kind: Type = "strong" if strong else "body"
        took = draw_text(painter, area, summary.name, kind, "bad" if summary.fault else "text")
        detail = str(self._tree.files.rowCount(index) or "") if is_folder else summary.detail
        if area.width() - took > px(28):
            draw_text(painter, area.adjusted(took + 5, 0, 0, 0), detail, "small", "muted")
        painter.restore()


class LibraryTree(QTreeView):
    chosen = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._marked = ""
        self.files = TreeModel(desk, self)
        self.setAccessibleName("Library")
        self.setModel(self.files)
        self.setItemDelegate(_Delegate(self))
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(px(14))
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._choose)
        self.files.rowsInserted.connect(self._open_top_folders)
        desk.shelf.changed.connect(self._catch_up)
        desk.documents_changed.connect(self.viewport().update)

    def summary_at(self, index: Index) -> Summary:
        return self.files.summaries[index.data(PATH)]

    def is_open(self, summary: Summary) -> bool:
        return any(str(each.path) == summary.path for each in self._desk.documents)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(self.summary_at(index))

    def _open_top_folders(self, parent: QModelIndex, first: int) -> None:
        if not parent.isValid():
            self.expand(self.files.index(first, 0))

    def mark(self, path: str) -> None:
        """Select it now, or when the listing reaches it."""
        self._marked = path
        if item := self.files.items.get(path):
            self.setCurrentIndex(item.index())
            self.scrollTo(item.index())
        else:
            self.clearSelection()

    def _catch_up(self, found: list[Summary]) -> None:
        several = len(self.selectionModel().selectedRows()) > 1
        if not several and any(each.path == self._marked for each in found):
            self.mark(self._marked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            text = ""
            if (index := self.indexAt(event.pos())).isValid():
                summary = self.summary_at(index)
                text = dotted(summary.name, summary.fault or summary.detail)
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().viewportEvent(event)
