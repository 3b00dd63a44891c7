"""Earlier rolls, as a list of compact cards that can be opened."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from keeper.storage.rolls import LoggedRoll
from keeper.ui.widgets.card_frame import RADIUS, CardFrame
from keeper.ui.widgets.controls import add_item, button, pop_up
from keeper.ui.widgets.layout import column
from keeper.ui.widgets.list_model import Index, ListModel
from keeper.ui.widgets.painted import draw_box
from keeper.ui.widgets.report_view import ReportView, heading_of, tone_of, unparted
from keeper.ui.widgets.theme import GAP, Type, colour, font, metrics, text_width

_INSET = 9
_BETWEEN = 6
_ANY_HEIGHT = 100_000
_WRAPPED = Qt.TextFlag.TextWordWrap
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


def when(roll: LoggedRoll) -> str:
    """Return a roll's time of day, after its date unless that is today."""
    made = datetime.fromtimestamp(roll.time)
    return f"{made:%H:%M}" if made.date() == date.today() else f"{made.day} {made:%b %H:%M}"


class _Words(NamedTuple):
    area: QRect
    text: str
    kind: Type
    ink: str


def _wrapped(area: QRect, text: str, kind: Type, ink: str) -> _Words:
    """Return words in that area, made as tall as they need."""
    room = QRect(area.left(), area.top(), area.width(), _ANY_HEIGHT)
    room.setHeight(metrics(kind).boundingRect(room, _WRAPPED, text).height() if text else 0)
    return _Words(room, text, kind, ink or "text")


def _compact(roll: LoggedRoll, width: int) -> list[_Words]:
    """Return a compact card's words: its heading and time, total and verdict, and outcome."""
    report = roll.report
    time = when(roll)
    time_width = text_width("small", time) + 1
    heading = _wrapped(
        QRect(0, 0, width - time_width - GAP, 0), heading_of(report), "small", "muted"
    )
    clock = _wrapped(QRect(width - time_width, 0, time_width, 0), time, "small", "muted")
    top = heading.area.height()
    total = _wrapped(QRect(0, top, width, 0), report.total, "number", tone_of(report, None))
    left = text_width("number", report.total) + GAP if report.total else 0
    meaning = "" if report.is_divider else unparted(report.verdict or "".join(report.results[:1]))
    verdict = _wrapped(
        QRect(left, top, width - left, 0), meaning, "strong", tone_of(report, report.good)
    )
    height = max(total.area.height(), verdict.area.height())
    verdict.area.translate(0, (height - verdict.area.height()) // 2)
    below = QRect(0, top + height, width, 0)
    outcome = _wrapped(below, report.outcome, "strong", tone_of(report, report.outcome_good))
    return [heading, clock, total, verdict, outcome]


class _CardDelegate(QStyledItemDelegate):
    """Draws each roll on a card that is as tall as its text needs."""

    def __init__(self, view: ReportList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._view.viewport().width()
        if opened := self._view.indexWidget(index):
            return QSize(width, opened.heightForWidth(width) + _BETWEEN)
        last = _compact(self._view.rolls.items[index.row()], width - 2 * _INSET)[-1].area
        return QSize(width, last.top() + last.height() + 3 * _BETWEEN)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect.adjusted(0, 0, 0, -_BETWEEN))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card = QRect(option.rect).adjusted(0, 0, 0, -_BETWEEN)
        has_focus = option.state & QStyle.StateFlag.State_HasFocus
        painter.save()
        roll = self._view.rolls.items[index.row()]
        if roll.report.is_divider and not has_focus:
            painter.fillRect(card.left(), card.bottom() - 1, card.width(), 2, colour("accent_line"))
        else:
            draw_box(painter, card, "card", "focus" if has_focus else "line", radius=RADIUS)
        painter.translate(card.left() + _INSET, card.top() + _BETWEEN)
        for words in _compact(roll, card.width() - 2 * _INSET):
            painter.setFont(font(words.kind))
            painter.setPen(colour(words.ink))
            painter.drawText(words.area, _WRAPPED, words.text)
        painter.restore()


class ReportList(QListView):
    """A scrolling list of rolls, any of which can be opened or copied."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rolls: ListModel[LoggedRoll] = ListModel(
            self, lambda roll: f"{roll.report.text}\n{when(roll)}", lambda roll: roll.time
        )
        self._opened = QModelIndex()
        self.setAccessibleName(name)
        self.setModel(self.rolls)
        self.setItemDelegate(_CardDelegate(self))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setBatchSize(20)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._open)

    def show_rolls(self, rolls: Sequence[LoggedRoll]) -> None:
        self._close()
        self.rolls.show_items(rolls)

    def _open(self, index: QModelIndex) -> None:
        """Show all of one roll where it stands, and close any other."""
        self._close()
        report = self.rolls.items[index.row()].report
        copy = button(
            "Copy",
            lambda: QApplication.clipboard().setText(report.text),
            "link",
            name="Copy this roll",
        )
        view = ReportView(
            report, copy, button("Close", self._close, "link", name="Close this roll")
        )
        view.unfold_working()
        self._opened = index
        self.setIndexWidget(index, CardFrame(column(view, pad=_INSET - 1)))
        view.layout_changed.connect(self.scheduleDelayedItemsLayout)
        self.scheduleDelayedItemsLayout()

    def _close(self) -> None:
        if self._opened.isValid():
            if self.isAncestorOf(self.window().focusWidget()):
                self.setFocus()
            self.setIndexWidget(self._opened, None)  # type: ignore[arg-type]
            self._opened = QModelIndex()
            self.scheduleDelayedItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The cards wrap, so their heights change with the width, as when the scroll bar comes.
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()
        super().resizeEvent(event)

    def _copy_current(self) -> None:
        """Put the current roll's text on the clipboard."""
        if self.currentIndex().isValid():
            QApplication.clipboard().setText(
                self.rolls.items[self.currentIndex().row()].report.text
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy_current()
        elif event.key() in _OPENING_KEYS and self.currentIndex().isValid():
            if self.currentIndex() == self._opened:
                self._close()
            else:
                self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Offer to copy the current roll, as text or as a chat command."""

        def fill_menu(menu: QMenu) -> None:
            """Offer to copy the current roll as text, and as a chat command if it has one."""
            add_item(menu, "Copy as text", self._copy_current)
            if command := self.rolls.items[self.currentIndex().row()].report.for_chat:
                add_item(
                    menu, f"Copy as {command}", lambda: QApplication.clipboard().setText(command)
                )

        if self.currentIndex().isValid():
            pop_up(self, fill_menu, at_pointer=True)
