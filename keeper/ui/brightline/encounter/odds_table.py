"""The exact odds of one attack, for each hero and villain."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QObject, QRect, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from keeper.brightline.analysis.fairness import Fairness
from keeper.core.words import percent
from keeper.ui.widgets.controls import Text, as_tooltip, named
from keeper.ui.widgets.layout import Card, Scroll, column, row
from keeper.ui.widgets.list_model import ROOT, Index
from keeper.ui.widgets.painted import CENTRE, draw_box, draw_text
from keeper.ui.widgets.theme import px, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

Role = Qt.ItemDataRole
LEGEND = (
    "The chance that the hero's best attack hurts the villain, and that the hero gets hurt back. "
    "Green favours the hero, red the villain, and amber neither. The Down are left out."
)


class OddsModel(QAbstractTableModel):
    """A row for each villain and a column for each hero."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.fairness = Fairness([], [], [], [])

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.fairness.villains)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.fairness.heroes)

    def headerData(self, section: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        """Return a column's hero's name, or a row's villain's."""
        side = self.fairness.heroes if way == Qt.Orientation.Horizontal else self.fairness.villains
        return side[section].name if role == Role.DisplayRole and section < len(side) else None

    def working(self, index: Index) -> str:
        """Return the arithmetic behind a cell's two chances."""
        return "\n\n".join(
            each.working for each in self.fairness.cells[index.row()][index.column()]
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """Return a cell's working as its tooltip or accessible text, and None for other roles."""
        if not index.isValid():
            return None
        if role == Role.AccessibleTextRole:
            return self.working(index)
        return as_tooltip(self.working(index)) if role == Role.ToolTipRole else None


def _wash(for_the_hero: Fraction) -> str:
    """Return the background for a hero's chance: green from 3/5, red below 1/4, or else amber."""
    if for_the_hero >= Fraction(3, 5):
        return "good_wash"
    return "bad_wash" if for_the_hero < Fraction(1, 4) else "accent_wash"


class _OddsDelegate(QStyledItemDelegate):
    """Draws a cell as two chances: that the hero hurts the villain, and that they are hurt."""

    def __init__(self, model: OddsModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        deals, takes = self._model.fairness.cells[index.row()][index.column()]
        cell = QRect(option.rect).adjusted(2, 2, -2, -2)
        upper = QRect(cell.left(), cell.top(), cell.width(), cell.height() // 2)
        lower = upper.translated(0, upper.height() + 1)
        painter.save()
        self._draw_chance(painter, upper, "Hurts", deals.lands, _wash(deals.lands))
        self._draw_chance(painter, lower, "Is hurt", takes.lands, _wash(1 - takes.lands))
        if option.state & QStyle.StateFlag.State_Selected:
            draw_box(painter, QRect(option.rect), line="focus", width=2)
        painter.restore()

    def _draw_chance(
        self, painter: QPainter, area: QRect, verb: str, chance: Fraction, fill: str
    ) -> None:
        """Draw a chance on a coloured box, after its verb if there is room."""
        draw_box(painter, area, fill, radius=3)
        text = f"{verb} {percent(chance)}" if area.width() > px(72) else percent(chance)
        draw_text(painter, area, text, "small", "text", align=CENTRE)


def _fit_rows(view: QTableView) -> None:
    """Make the table as tall as its rows, up to eight of them."""
    view.setFixedHeight(px(34 + 44 * min(8, view.model().rowCount())))


class OddsTable(QWidget):
    """The table of exact odds, with what to watch for and the selected cell's working."""

    def __init__(self) -> None:
        super().__init__()
        self.model = OddsModel(self)
        self._view = view = named(QTableView(), "Odds of each hero against each villain")
        view.setModel(self.model)
        view.setItemDelegate(_OddsDelegate(self.model))
        view.setShowGrid(False)
        for header in (view.horizontalHeader(), view.verticalHeader()):
            header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        for corner in view.findChildren(QAbstractButton):
            corner.setAccessibleName("Select all")
        view.setTabKeyNavigation(False)
        view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        with_text_size(view, lambda w: w.verticalHeader().setDefaultSectionSize(px(44)))
        with_text_size(view, lambda w: w.verticalHeader().setMaximumWidth(px(170)))
        with_text_size(view, _fit_rows)
        self._legend = Text(tone="muted", wrap=True)
        self._flags = Text(wrap=True)
        self._working = Text(kind="small", wrap=True)
        below = [
            Card("Watch for", (Scroll(column(self._flags, None)), 1)),
            Card("The working", (Scroll(column(self._working, None)), 1)),
        ]
        for each in below:
            with_text_size(each, lambda w: w.setMinimumHeight(px(170)))
        table = Card("One attack, exactly", self._legend, view)
        self.setLayout(column(table, row(*((each, 1) for each in below))))
        view.selectionModel().currentChanged.connect(self._show_working)

    def _show_working(self) -> None:
        """Show the arithmetic behind the selected cell."""
        index = self._view.currentIndex()
        self._working.say(self.model.working(index) if index.isValid() else "")

    def show_fairness(self, fairness: Fairness) -> None:
        """Show those odds and their warnings, and select the first cell."""
        self.model.beginResetModel()
        self.model.fairness = fairness
        self.model.endResetModel()
        both = bool(fairness.heroes and fairness.villains)
        self._legend.say(
            LEGEND
            if both
            else "This needs a hero and a villain who are not Down. Add them on the Fight tab."
        )
        self._flags.say("\n".join(fairness.flags) or ("Nothing stands out." if both else ""))
        _fit_rows(self._view)
        self._view.setCurrentIndex(self.model.index(0, 0))
        self._show_working()
