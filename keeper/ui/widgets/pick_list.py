"""A searchable list of things with a name, a tag and a description."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QListView,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from keeper.core.words import british, dotted, folded, matches
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, allow, button, named
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.layout import column
from keeper.ui.widgets.list_model import Index, ListModel
from keeper.ui.widgets.painted import RIGHT, draw_box, draw_text
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.theme import GAP, px, with_text_size

MOST_SHOWN = 600


class _PickDelegate(QStyledItemDelegate):
    """Draws a pick's name and tag, over its description."""

    def __init__(self, model: ListModel[Pick]) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), px(44))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        pick = self._model.items[index.row()]
        area = QRect(option.rect)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            draw_box(painter, area, "accent_wash", "accent_line")
        top = QRect(area.left() + GAP, area.top() + 4, area.width() - 2 * GAP, px(19))
        took = draw_text(painter, top, pick.tag, "small", "muted", align=RIGHT)
        draw_text(painter, top.adjusted(0, 0, -took - GAP, 0), pick.name, "strong", "text")
        draw_text(painter, top.translated(0, px(18)), pick.about, "small", "muted")
        painter.restore()


def _best_matches(picks: Sequence[Pick], query: str) -> list[Pick]:
    """Return up to `MOST_SHOWN` picks that match a search, those that match by name first."""
    if not query:
        return list(picks[:MOST_SHOWN])
    wanted = british(folded(query))

    def rank(pick: Pick) -> tuple[bool, bool, bool]:
        """Return a sort key: the very name, then names that begin so, then other names."""
        name = british(folded(pick.name))
        return name != wanted, not name.startswith(wanted), not matches(query, pick.name)

    found = [p for p in picks if matches(query, f"{p.name} {p.tag} {p.about} {p.words}")]
    return sorted(found, key=rank)[:MOST_SHOWN]


class PickList(QWidget):
    """A search box over a list. Typing filters, and Enter or a double click picks."""

    # The current pick may have changed.
    moved = Signal()

    def __init__(
        self,
        hint: str,
        picked: Callable[[Pick], object],
        query_in: Callable[[str], str] = str,
        empty: str = "There is nothing here yet.",
        otherwise: Callable[[str], list[Pick]] = lambda _: [],
    ) -> None:
        """Make an empty list that gives the user's choice to `picked`.

        `query_in` gives the part of the typed text to search for, and `otherwise` gives what to
        offer for words that match nothing.
        """
        super().__init__()
        self._otherwise = otherwise
        self._picks: Sequence[Pick] = ()
        self._empty = empty
        self._picked = picked
        self._query_in = query_in
        self.search = line_field("Search", hint)
        self.model: ListModel[Pick] = ListModel(self, lambda pick: dotted(pick.name, pick.tag))
        self.view = named(QListView(), "Matches")
        self.view.setModel(self.model)
        self.view.setItemDelegate(_PickDelegate(self.model))
        self.view.setUniformItemSizes(True)
        with_text_size(self.view, QListView.doItemsLayout)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._none = Text(tone="muted", wrap=True)
        self._none.setMargin(GAP)
        found = CardFrame(column(self._none, (self.view, 1), pad=4))
        self.setLayout(column(self.search, (found, 1)))
        self.search.textChanged.connect(lambda: self._show_matches(0))
        self.search.installEventFilter(self)
        self.view.doubleClicked.connect(lambda: self.pick())
        self.view.selectionModel().currentChanged.connect(lambda: self.moved.emit())

    @property
    def current(self) -> Pick | None:
        """The pick that is highlighted, if any."""
        at = self.view.currentIndex()
        return self.model.items[at.row()] if at.isValid() else None

    def offer(self, picks: Sequence[Pick]) -> None:
        """Replace the picks, keeping the search and the place of the highlight."""
        self._picks = picks
        self._show_matches(max(0, self.view.currentIndex().row()))

    def select(self, value: object) -> None:
        """Highlight the pick that has this value, or else the first."""
        at = next((at for at, each in enumerate(self.model.items) if each.value == value), 0)
        self.view.setCurrentIndex(self.model.index(at))

    def pick(self) -> None:
        """Act on the highlighted pick, if there is one."""
        if current := self.current:
            self._picked(current)

    def _show_matches(self, row_to_select: int) -> None:
        """List the picks that match the search, best first, or say that there are none."""
        query = self._query_in(self.search.text()).strip()
        found = _best_matches(self._picks, query)
        if query and not found:
            found = self._otherwise(query)
        self.model.show_items(found)
        self.view.setCurrentIndex(self.model.index(min(row_to_select, len(found) - 1)))
        why_none = "Nothing matches. Try fewer letters." if self._picks else self._empty
        self._none.say_or_hide("" if found else why_none)
        self.moved.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Have the up, down and page keys in the search box move the list's highlight."""
        return steer(self.view, event)


def plain_list(name: str) -> QListWidget:
    """Return a list widget in which a click anywhere on a row ticks its box."""
    made = QListWidget()
    made.setAccessibleName(name)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    # Otherwise its rows are measured without the theme's padding.
    made.ensurePolished()
    _TickByRow(made)
    return made


class _TickByRow(QObject):
    """Has a click anywhere on a row tick it, and not only one in its box."""

    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view
        view.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.MouseButtonRelease or not isinstance(event, QMouseEvent):
            return False
        item = self._view.itemAt(event.position().toPoint())
        state = Qt.CheckState
        if item is None or item.data(Qt.ItemDataRole.CheckStateRole) is None:
            return False
        item.setCheckState(state.Unchecked if item.checkState() == state.Checked else state.Checked)
        return True


def steer(view: QAbstractItemView, event: QEvent) -> bool:
    """Pass Up, Down, Page Up or Page Down on to a list, and return whether the event was one."""
    keys = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
    pressed = event.type() == QEvent.Type.KeyPress
    if pressed and isinstance(event, QKeyEvent) and event.key() in keys:
        QApplication.sendEvent(view, event)
        # A screen reader follows only the list that has the focus.
        announce(view, view.currentIndex().data() or "")
        return True
    return False


def pick_one(parent: QWidget, title: str, hint: str, verb: str, picks: Sequence[Pick]) -> None:
    """Show a dialog with a list to search, and call the value of the pick that is chosen."""
    pick_dialog(parent, title, hint, verb, picks).present()


def pick_dialog(parent: QWidget, title: str, hint: str, verb: str, picks: Sequence[Pick]) -> Dialog:
    """Return a dialog of picks, not yet shown, that calls the value of the one that is chosen.

    `hint` is shown in the empty search box, and `verb` is the main button's text.
    """
    dialog = Dialog(parent, title, 600, 500)

    def close_and_call(pick: Pick) -> None:
        dialog.accept()
        pick.value()

    found = PickList(hint, close_and_call)
    found.offer(picks)
    dialog.add(found)
    dialog.foot.addWidget(button("Cancel", dialog.reject))
    main = dialog.add_main(verb, found.pick)
    found.moved.connect(lambda: allow(main, "" if found.current else "Nothing is picked"))
    dialog.first_focus = found.search
    return dialog
