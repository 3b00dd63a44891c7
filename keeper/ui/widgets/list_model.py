"""Qt models over tuples. They report what changed, because a reset loses the user's place."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from keeper.core.record import moved_item, with_item, without_item
from keeper.ui.widgets.form import Edit, Form

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole


class ListModel(QAbstractListModel, Generic[T]):
    """A read-only list, which `show_items` brings up to date."""

    def __init__(
        self,
        parent: QObject,
        title: Callable[[T], str] = str,
        identity: Callable[[T], object] = lambda item: item,
    ) -> None:
        """Make an empty list. `identity` gives the part of an item that no neighbour affects."""
        super().__init__(parent)
        self.items: tuple[T, ...] = ()
        self._title = title
        self._identity = identity

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if index.isValid() and role == Role.DisplayRole:
            return self._title(self.items[index.row()])
        return None

    def _first_difference(self, new: Sequence[T]) -> int:
        """Return the first row at which the new items differ from those shown."""
        for row, (before, after) in enumerate(zip(self.items, new, strict=False)):
            if self._identity(before) != self._identity(after):
                return row
        return min(len(self.items), len(new))

    def show_items(self, items: Sequence[T]) -> None:
        """Replace the items, and signal which rows came, went or changed.

        A change of order is signalled as changes to the rows, so their widgets stay in place.
        """
        new = tuple(items)
        if gained := len(new) - len(self.items):
            at = self._first_difference(new)
            if gained > 0:
                self.beginInsertRows(ROOT, at, at + gained - 1)
                self.items = self.items[:at] + new[at : at + gained] + self.items[at:]
                self.endInsertRows()
            else:
                self.beginRemoveRows(ROOT, at, at - gained - 1)
                self.items = self.items[:at] + self.items[at - gained :]
                self.endRemoveRows()
        old, self.items = self.items, new
        for at, (before, after) in enumerate(zip(old, new, strict=True)):
            if before is not after and before != after:
                self.dataChanged.emit(self.index(at), self.index(at))


class EditableListModel(ListModel[T]):
    """A list whose rows can be removed and moved, one at a time.

    It never changes its own items. It edits the document, which then calls `show_items`, just as
    it does after Undo or a reload. Each edit returns False if the document refused it.
    """

    def _remove(self, row: int) -> bool:
        """Take one row's item out of the document."""
        raise NotImplementedError

    def _move(self, row: int, to: int) -> bool:
        """Move one row's item in the document, so that it has the place `to`.

        A list whose order can't be changed leaves this as it is, and refuses.
        """
        return False

    def _is_one_row(self, parent: Index, row: int, count: int) -> bool:
        """Return whether Qt's description of some rows names just one row of this list."""
        return not parent.isValid() and count == 1 and 0 <= row < len(self.items)

    def removeRows(self, row: int, count: int, parent: Index = ROOT) -> bool:
        """Remove one row from the document. Return False if that is refused, or `count` isn't 1."""
        return self._is_one_row(parent, row, count) and self._remove(row)

    def moveRows(self, parent: Index, row: int, count: int, new_parent: Index, before: int) -> bool:
        """Move a row to just above the row `before`, which is counted before the move.

        Return False if it would stay put, the document refuses, or `count` isn't 1.
        """
        to = before - 1 if before > row else before
        can_move = self._is_one_row(parent, row, count) and self._is_one_row(new_parent, to, count)
        return can_move and to != row and self._move(row, to)

    def move_to(self, row: int, to: int) -> int:
        """Move a row so that it has the place `to`, and return the place that it now has."""
        moved = self.moveRow(ROOT, row, ROOT, to + 1 if to > row else to)
        return to if moved else row


class RowEdit(NamedTuple):
    """A change to one row's record, as `FieldModel.setData` takes it."""

    # What the Undo menu calls it.
    text: str
    edit: Edit
    # Edits with the same run, such as keystrokes in one field, are undone together.
    run: str = ""


class FieldModel(EditableListModel[Any]):
    """The records in one tuple field of a form."""

    def __init__(self, parent: QObject, form: Form, field: str, noun: str) -> None:
        super().__init__(parent, lambda item: str(getattr(item, "name", noun)))
        self._form = form
        self.field = field
        self.noun = noun

    def follow(self) -> None:
        """Show the form's records now, and again whenever the form is refreshed."""
        self._form.watch(lambda: self.show_items(self._form.get(self.field)))

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.isValid() else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """Return a row's whole record for the edit role, or its name for the display role."""
        if index.isValid() and role == Role.EditRole:
            return self.items[index.row()]
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        """Change a row's record. The value is a `RowEdit`, or else the whole new record."""
        if not index.isValid() or role != Role.EditRole:
            return False
        row = index.row()
        is_edit = isinstance(value, RowEdit)
        text, edit, run = value if is_edit else RowEdit(f"Change {self.noun}", lambda _: value)
        return self._edit_field(text, lambda items: with_item(items, row, edit(items[row])), run)

    def append(self, item: Any) -> bool:
        """Add a row for this record at the end, and return False if the document refuses it."""
        return self._edit_field(f"Add {self.noun}", lambda items: (*items, item))

    def _remove(self, row: int) -> bool:
        return self._edit_field(f"Remove {self.noun}", lambda items: without_item(items, row))

    def _move(self, row: int, to: int) -> bool:
        return self._edit_field(f"Move {self.noun}", lambda items: moved_item(items, row, to))

    def _edit_field(self, text: str, edit: Edit, run: str = "") -> bool:
        """Apply an edit of the whole tuple to the form's record, as one undo step."""
        field = self.field
        return self._form.apply(
            text, lambda record: record.but(**{field: edit(getattr(record, field))}), run
        )
