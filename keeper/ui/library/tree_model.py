"""The library's folders and files as a tree."""

import os
from bisect import bisect_left
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel

from keeper.kinds import FOLDERS
from keeper.storage.summaries import Summary, summary_of
from keeper.ui.common.desk import Desk

PATH = Qt.ItemDataRole.UserRole
# The branch for open files that are outside the library.
ELSEWHERE = "elsewhere"
_HOMES = list(FOLDERS.values())

Key = tuple[int, str, str]


class TreeModel(QStandardItemModel):
    """Qt's own model, because a view asks about every row and Python would answer too slowly."""

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk
        self._root = str(desk.shelf.root)
        self.summaries: dict[str, Summary] = {}
        self.items: dict[str, QStandardItem] = {}
        self._parents: dict[str, str] = {}
        self._orders: dict[str, list[Key]] = {self._root: []}
        self._update(list(desk.shelf.summaries.values()), [])
        self.show_outsiders()
        desk.shelf.changed.connect(self._update)
        desk.documents_changed.connect(self.show_outsiders)

    def _holder(self, parent: str) -> QStandardItem | QStandardItemModel:
        # Not invisibleRootItem(): PySide would keep its wrapper after Qt has freed it.
        return self if parent == self._root else self.items[parent]

    def _key(self, summary: Summary, parent: str) -> Key:
        place = len(_HOMES) + (summary.kind != "Folder") + 2 * (summary.path == ELSEWHERE)
        if parent == self._root and summary.kind == "Folder" and summary.name in _HOMES:
            place = _HOMES.index(summary.name)
        return (place, summary.name.casefold(), summary.path)

    def _put(self, summary: Summary, parent: str) -> None:
        path = summary.path
        if old := self.summaries.get(path):
            if self._key(old, parent) == self._key(summary, parent):
                self.summaries[path] = summary
                index = self.items[path].index()
                self.dataChanged.emit(index, index)
                return
            self._drop(path)
        item = QStandardItem(summary.name)
        item.setData(path, PATH)
        key, order = self._key(summary, parent), self._orders[parent]
        at = bisect_left(order, key)
        order.insert(at, key)
        self.summaries[path], self.items[path], self._parents[path] = summary, item, parent
        if summary.kind == "Folder":
            self._orders[path] = []
        self._holder(parent).insertRow(at, [item])

    def _drop(self, path: str) -> None:
        for *_, child in list(self._orders.get(path, ())):
            self._drop(child)
        parent = self._parents.pop(path)
        at = bisect_left(self._orders[parent], self._key(self.summaries[path], parent))
        del self._orders[parent][at], self.items[path]
        self._orders.pop(path, None)
        self._holder(parent).removeRow(at)
        del self.summaries[path]

    def _update(self, found: list[Summary], gone: list[str]) -> None:
        for path in gone:
            if path in self.summaries:
                self._drop(path)
        for summary in found:
            if (parent := summary.path.rpartition(os.sep)[0]) in self._orders:
                self._put(summary, parent)

    def show_outsiders(self) -> None:
        outside = {
            str(each.path): each.value
            for each in self._desk.documents
            if not each.path.is_relative_to(Path(self._root))
        }
        for *_, path in list(self._orders.get(ELSEWHERE, ())):
            if path not in outside:
                self._drop(path)
        if outside:
            self._put(Summary(ELSEWHERE, "Outside the library", "Folder"), self._root)
        elif ELSEWHERE in self.summaries:
            self._drop(ELSEWHERE)
        for path, kept in outside.items():
            self._put(summary_of(path, kept), ELSEWHERE)
