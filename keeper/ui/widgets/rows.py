"""Views that give each row of a model a widget of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.layout import Card, boxed, column, discard, row
from keeper.ui.widgets.list_model import FieldModel, ListModel, RowEdit
from keeper.ui.widgets.painted import Content, FigureRow, FoldHead, Handle, draw_rule
from keeper.ui.widgets.reordering import Grip, Reordering
from keeper.ui.widgets.theme import px

T = TypeVar("T")


class Row(QWidget, Generic[T]):
    """The widget for one row of a model."""

    def __init__(self, model: ListModel[T], at: int) -> None:
        super().__init__()
        self._model = model
        self._index = QPersistentModelIndex(model.index(at))
        self.item = model.items[at]
        # The part of the row that it is dragged by, if it can be.
        self.handle: Handle | None = None

    @property
    def at(self) -> int:
        """The row's place now, whatever has come or gone before it."""
        return self._index.row()

    def reload(self) -> None:
        """Take the row's item from the model again, and show it."""
        self.item = self._model.items[self.at]
        self.refresh()

    def refresh(self) -> None:
        """Show `item`."""
        raise NotImplementedError


class FoldRow(Row[T]):
    """A line that opens to show more. What it hides is made only when it opens."""

    def __init__(self, model: ListModel[T], at: int) -> None:
        super().__init__(model, at)
        self.handle = self.head = FoldHead()
        self.line = row((self.head, 1), gap=4)
        self._box = column(self.line, gap=0)
        self._box.setContentsMargins(0, 1, 0, 0)
        self._inside: QWidget | None = None
        self.setLayout(self._box)
        self.head.clicked.connect(self._toggle_open)

    def _toggle_open(self) -> None:
        self.head.flip()
        self.refresh_inside()

    def inside(self) -> QLayout:
        """Return a new layout of what the row shows while it is open."""
        raise NotImplementedError

    def refresh_inside(self) -> None:
        """Discard what is shown below the line, and make it again if the row is open."""
        if self._inside:
            had_focus = self._inside.isAncestorOf(self.window().focusWidget() or self)
            if had_focus:
                self.head.setFocus()
            discard(self._inside)
            self._inside = None
        if self.head.is_open:
            layout = self.inside()
            layout.setContentsMargins(px(17), 2, 0, 8)
            self._inside = boxed(layout)
            self._box.addWidget(self._inside)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_rule(painter, self.width())


class RowList(QWidget, Generic[T]):
    """A column with a widget for each row of a model, which it keeps up to date."""

    def __init__(
        self,
        model: ListModel[T],
        make: Callable[[int], Row[T]],
        empty: str = "",
        gap: int = 0,
        move: Callable[[int, int], int] | None = None,
    ) -> None:
        """Call `make` for each row's widget. With `move`, the user can reorder the rows."""
        super().__init__()
        self.rows: list[Row[T]] = []
        self._reordering = Reordering(self, lambda: self.rows, move) if move else None
        self._make = make
        self._empty = Text(empty, tone="muted", wrap=True)
        self._box = column(self._empty, gap=gap)
        self.setLayout(self._box)
        self._add_rows(QModelIndex(), 0, model.rowCount() - 1)
        model.rowsInserted.connect(self._add_rows)
        model.rowsRemoved.connect(self._remove_rows)
        model.dataChanged.connect(self._reload_rows)

    def refresh(self) -> None:
        """Have every row show its item again, for when something else affects how it looks."""
        for each in self.rows:
            each.refresh()

    def _add_rows(self, _: QModelIndex, first: int, last: int) -> None:
        """Make a widget for each row that the model has gained."""
        for at in range(first, last + 1):
            made = self._make(at)
            if self._reordering and made.handle:
                made.handle.follow_mouse = self._reordering.follow_mouse
            self.rows.insert(at, made)
            self._box.insertWidget(at, made)
            made.refresh()
        self._say_if_empty()

    def _remove_rows(self, _: QModelIndex, first: int, last: int) -> None:
        """Discard the widget of each row that the model has lost."""
        for gone in self.rows[first : last + 1]:
            self._box.removeWidget(gone)
            discard(gone)
        del self.rows[first : last + 1]
        self._say_if_empty()

    def _reload_rows(self, first: QModelIndex, last: QModelIndex) -> None:
        """Show the new item in each row that the model has changed."""
        for each in self.rows[first.row() : last.row() + 1]:
            each.reload()

    def _say_if_empty(self) -> None:
        """Show the text for an empty list while there are no rows."""
        show_if(self._empty, not self.rows and bool(self._empty.text()))


class FormRow(Row[Any]):
    """One record as a line of fields."""

    def __init__(
        self, model: FieldModel, at: int, fields: Callable[[FormRow], QLayout], *, movable: bool
    ) -> None:
        super().__init__(model, at)
        self.form = Form(lambda: self.item, self._edit)
        self._noun = model.noun
        self.handle = Grip() if movable else None
        self.setLayout(row(self.handle, (fields(self), 1), gap=4) if self.handle else fields(self))

    @cached_property
    def remove(self) -> QPushButton:
        """The Remove button. It is made when wanted, as one that no layout owns is never freed."""
        return button(
            "Remove", lambda: self._model.removeRow(self.at), "link", name=f"Remove {self._noun}"
        )

    def _edit(self, text: str, edit: Edit, run: str) -> bool:
        """Pass an edit from one of the row's fields to the model."""
        return self._model.setData(self._model.index(self.at), RowEdit(text, edit, run))

    def refresh(self) -> None:
        self.form.refresh()


class ListCard(Card):
    """A tuple of records that can be added to, typed in and removed from."""

    movable = False

    def __init__(
        self,
        title: str,
        form: Form,
        field: str,
        *,
        noun: str,
        blank: Callable[[], object],
        fields: Callable[[FormRow], QLayout],
        empty: str,
    ) -> None:
        """Edit a form's field. `blank` makes a new record, and `fields` lays out a row."""
        self._blank = blank
        super().__init__(title)
        self.model = model = FieldModel(self, form, field, noun)
        self.list = RowList(
            model,
            lambda at: FormRow(model, at, fields, movable=self.movable),
            empty,
            gap=6,
            move=model.move_to if self.movable else None,
        )
        self.body.addWidget(self.list)
        self.add_button = button(f"+ Add {noun}", self.add, "link")
        self.head.addWidget(self.add_button)
        model.follow()

    def add(self) -> None:
        """Add a blank record, and put the cursor in its first text field."""
        if self.model.append(self._blank()):
            added = self.list.rows[-1]
            added.show()
            if first := added.findChild(QLineEdit) or added.findChild(QPlainTextEdit):
                first.setFocus()
                first.selectAll()


class MovableListCard(ListCard):
    """A list of records that the user can also put in order."""

    movable = True


# What a row shows, and its explanation.
Figure = tuple[Content, str]


class _FigureLine(Row[Figure]):
    """The row of one named number."""

    def __init__(self, model: ListModel[Figure], at: int, value_width: int) -> None:
        super().__init__(model, at)
        self._figure = FigureRow(value_width=value_width)
        self.setLayout(row(self._figure))

    def refresh(self) -> None:
        self._figure.show_content(*self.item)


class FigureList(QWidget):
    """Named numbers, each with its explanation."""

    def __init__(self, value_width: int = 38) -> None:
        super().__init__()
        self._model: ListModel[Figure] = ListModel(self, lambda figure: figure[0].name)
        rows = RowList(self._model, lambda at: _FigureLine(self._model, at, value_width))
        self.setLayout(column(rows))

    def show_figures(self, figures: Iterable[Figure]) -> None:
        self._model.show_items(list(figures))
