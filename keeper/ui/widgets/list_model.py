"""Qt models over tuples. They report what changed, because a reset loses the user's place."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from keeper.core.record import moved_item, with_item, without_item
from keeper.ui.widgets.form import Edit, Form

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class ListModel(QAbstractListModel, Generic[T]):
    def __init__(
        self,
        parent: QObject,
        title: Callable[[T], str] = str,
        identity: Callable[[T], object] = lambda item: item,
    ) -> None:
        """`identity` is the part of an item that stays the same when its neighbours go."""
        super().__init__(parent)
        self.items: tuple[T, ...] = ()
        self._title = title
        self._identity = identity

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if index.isValid() and role == Qt.ItemDataRole.DisplayRole:
            return self._title(self.items[index.row()])
        return None

    def _first_difference(self, new: Sequence[T]) -> int:
        pairs = enumerate(zip(self.items, new, strict=False))
        differs = (at for at, (a, b) in pairs if self._identity(a) != self._identity(b))
        return next(differs, min(len(self.items), len(new)))

    def show_items(self, items: Sequence[T]) -> None:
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


class FieldModel(ListModel[Any]):
    """The records in one tuple field of a form. Changing a row edits the document."""

    def __init__(self, parent: QObject, form: Form, field: str, noun: str) -> None:
        super().__init__(parent, lambda item: str(getattr(item, "name", noun)))
        self._form = form
        self._field = field
        self.noun = noun

    def follow(self) -> None:
        self._form.watch(lambda: self.show_items(self._form.get(self._field)))

    def _edit(self, text: str, edit: Edit, run: str = "") -> bool:
        field = self._field
        return self._form.apply(text, lambda r: r.but(**{field: edit(getattr(r, field))}), run)

    def edit_row(self, row: int, text: str, edit: Edit, run: str = "") -> bool:
        if not 0 <= row < len(self.items):
            return False
        return self._edit(text, lambda items: with_item(items, row, edit(items[row])), run)

    def append(self, item: object) -> bool:
        return self._edit(f"Add {self.noun}", lambda items: (*items, item))

    def remove(self, row: int) -> None:
        self._edit(f"Remove {self.noun}", lambda items: without_item(items, row))

    def move(self, row: int, to: int) -> int:
        self._edit(f"Move {self.noun}", lambda items: moved_item(items, row, to))
        return to
