"""Earlier rolls, as a list of cards."""

from __future__ import annotations

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from keeper.core.report import Report
from keeper.ui.widgets.controls import add_item, pop_up
from keeper.ui.widgets.list_model import Index, ListModel
from keeper.ui.widgets.painted import draw_box
from keeper.ui.widgets.report_view import draw_report, report_height

_INSET = 9


class _CardDelegate(QStyledItemDelegate):
    """Draws each roll on a card that is as tall as its text needs."""

    def __init__(self, view: ReportList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._view.viewport().width()
        height = report_height(self._view.reports.items[index.row()], width - 2 * _INSET)
        return QSize(width, height + 2 * _INSET)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card = QRect(option.rect).adjusted(0, 0, 0, -6)
        report = self._view.reports.items[index.row()]
        painter.save()
        painter.setClipRect(card)
        draw_box(painter, card, "card", "line")
        draw_report(painter, card.adjusted(_INSET, 6, -_INSET, 0), report)
        if option.state & QStyle.StateFlag.State_HasFocus:
            draw_box(painter, card, line="focus")
        painter.restore()


class ReportList(QListView):
    """A scrolling list of rolls, any of which can be copied."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.reports: ListModel[Report] = ListModel(self, lambda report: report.text, id)
        self.setAccessibleName(name)
        self.setModel(self.reports)
        self.setItemDelegate(_CardDelegate(self))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setBatchSize(20)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The cards wrap, so their heights change with the width, as when the scroll bar comes.
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()
        super().resizeEvent(event)

    def _copy_current(self) -> None:
        """Put the current roll's text on the clipboard."""
        if self.currentIndex().isValid():
            QApplication.clipboard().setText(self.currentIndex().data())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy_current()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Offer to copy the current roll, as text or as a chat command."""

        def fill_menu(menu: QMenu) -> None:
            """Offer to copy the current roll as text, and as a chat command if it has one."""
            add_item(menu, "Copy as text", self._copy_current)
            if command := self.reports.items[self.currentIndex().row()].for_chat:
                add_item(
                    menu, f"Copy as {command}", lambda: QApplication.clipboard().setText(command)
                )

        if self.currentIndex().isValid():
            pop_up(self, fill_menu, at_pointer=True)
