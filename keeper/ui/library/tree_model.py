"""The library's folders and files as a tree."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel

from keeper.core.words import in_order
from keeper.kinds import FOLDERS, SavedFile
from keeper.storage import adventures
from keeper.storage.campaigns import CAMPAIGN_FILE, folder_standing_for
from keeper.storage.summaries import Category, Summary, summary_of
from keeper.ui.session.session import Session

PATH = Qt.ItemDataRole.UserRole
# The branch for open files that are outside the library.
ELSEWHERE = "elsewhere"
BESTIARY = "bestiary"
ROWS_AT_A_TIME = 400
# Each new arrow has the whole tree drawn again, so a listing adds them a batch at a time.
ARROWS_AFTER_MS = 200
_HOMES = list(dict.fromkeys(FOLDERS.values()))
# The order of a folder's files. Kinds with one number are listed together.
_KIND_ORDER: dict[Category, int] = {
    "hero": 0,
    "burn-bryte": 0,
    "encounter": 1,
    "villain": 2,
    "mook": 2,
    "bystander": 2,
    "pack": 3,
    "campaign": 4,
    "folder": 4,
    "damaged": 5,
}


class _SortKey(NamedTuple):
    """What orders the rows of one folder."""

    group: int
    kind: int
    # A scene's place in its adventure.
    place: int
    name: str
    is_copy: bool
    path: str


class TreeModel(QStandardItemModel):
    """The library's folders and files, in order, with rows made as folders are expanded.

    It is built on Qt's own model, because a view asks about every row and Python would answer too
    slowly. A folder that has never been opened has a row for just one of its files, to give it an
    arrow.
    """

    top_added = Signal(QModelIndex)
    # Scenes have changed places, which takes the selection from their rows.
    scenes_moved = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._root = str(session.library.root)
        self.summaries: dict[str, Summary] = {}
        self.items: dict[str, QStandardItem] = {}
        self._parents: dict[str, str] = {}
        self._orders: dict[str, list[_SortKey]] = {self._root: []}
        self._keys: dict[str, _SortKey] = {}
        # By an adventure's folder, the place of each of its scenes.
        self.scene_places: dict[str, dict[str, int]] = {}
        self._waiting: dict[str, dict[str, Summary]] = {}
        self._counts: Counter[str] | None = None
        self._outsiders: dict[str, SavedFile] = {}
        self._arrows = QTimer(self, singleShot=True, interval=ARROWS_AFTER_MS)
        self._arrows.timeout.connect(self._add_arrows)
        self._put_row(Summary(BESTIARY, "Bestiary", "folder"), self._root)
        self._update(sorted(session.library.summaries.values()), [])
        self._add_arrows()
        self.show_outsiders()
        session.library.settled.connect(self._add_arrows)
        session.library.changed.connect(self._update)
        session.library.reordered.connect(lambda folder: self._order_scenes(str(folder)))
        session.documents.changed.connect(self.show_outsiders)

    def row_for(self, path: str) -> str:
        """Return the path of the row that shows this file. A campaign's row is its folder's."""
        folder = folder_standing_for(Path(path), self._session.library.root)
        listed = self._session.library.summaries.get(path)
        return str(folder) if folder and (not listed or listed.category == "campaign") else path

    def campaign_at(self, folder: str) -> Summary | None:
        """Return the summary of the campaign that this folder is, or None if it isn't one."""
        listed = self._session.library.summaries.get(f"{folder}{os.sep}{CAMPAIGN_FILE}")
        return listed if listed and listed.category == "campaign" else None

    def _has_own_row(self, summary: Summary) -> bool:
        """Return whether a file gets a row. A campaign's file is shown by its folder's row."""
        return summary.category != "campaign" or self.row_for(summary.path) == summary.path

    def count_in(self, folder: str) -> int:
        """Return how many files are in a folder, at any depth, apart from campaigns' own."""
        if self._counts is None:
            listed = self._session.library.summaries.values()
            files = (s.path for s in listed if not s.is_folder and self._has_own_row(s))
            self._counts = Counter(path.rpartition(os.sep)[0] + os.sep for path in files)
        return sum(
            count for inner, count in self._counts.items() if inner.startswith(folder + os.sep)
        )

    def recount(self) -> None:
        """Forget the counts of files, so that they are worked out when next wanted."""
        self._counts = None

    def open_folder(self, folder: str) -> None:
        """Add the rows of a folder's files, a batch at a time so that the window stays live."""
        waiting = self._waiting.get(folder, {})
        for path in list(islice(waiting, ROWS_AT_A_TIME)):
            self._put_row(waiting.pop(path), folder)
        if waiting:
            QTimer.singleShot(0, self, lambda: self.open_folder(folder))
        else:
            self._waiting.pop(folder, None)

    def index_of(self, path: str) -> QModelIndex:
        """Return the index of a path's row, added now if need be, or an invalid one if unlisted."""
        path = self.row_for(path)
        folder = path.rpartition(os.sep)[0]
        if summary := self._waiting.get(folder, {}).pop(path, None):
            self._put_row(summary, folder)
        return self.items[path].index() if path in self.items else QModelIndex()

    def _holder(self, parent: str) -> QStandardItem | QStandardItemModel:
        """Return the item that holds a folder's rows, which for the root is the model itself."""
        # Not invisibleRootItem(): PySide would keep its wrapper after Qt has freed it.
        return self if parent == self._root else self.items[parent]

    def _sort_key(self, summary: Summary, parent: str) -> _SortKey:
        """Return the key that orders a row under `parent`: by group, kind, place and name.

        The groups are each kind's home, other folders, files, and then the rows that aren't on
        disk.
        """
        if parent == self._root and summary.is_folder and summary.name in _HOMES:
            group = _HOMES.index(summary.name)
        elif summary.path in (BESTIARY, ELSEWHERE):
            group = len(_HOMES) + 2
        elif summary.is_folder:
            group = len(_HOMES)
        else:
            group = len(_HOMES) + 1
        kind = _KIND_ORDER[summary.category]
        place = self.scene_places.get(parent, {}).get(summary.copy_of or summary.path, 0)
        name = in_order(summary.name)
        return _SortKey(group, kind, place, name, bool(summary.copy_of), summary.path)

    def _order_scenes(self, folder: str) -> None:
        """Put a folder's encounters in the GM's order if it is an adventure, or else by name."""
        rows = [self.summaries[each.path] for each in self._orders.get(folder, ())]
        before = self.scene_places.pop(folder, None)
        if adventures.is_adventure(Path(folder)):
            scenes = (
                adventures.SceneFile(Path(each.path), each.id)
                for each in (*rows, *self._waiting.get(folder, {}).values())
                if each.category == "encounter" and not each.copy_of
            )
            order = adventures.in_order(Path(folder), scenes)
            self.scene_places[folder] = {str(each.path): at for at, each in enumerate(order)}
        if self.scene_places.get(folder) != before:
            for each in rows:
                self._put_row(each, folder)
            self.scenes_moved.emit()

    def _put_row(self, summary: Summary, parent: str) -> None:
        """Add a row in its sorted place under `parent`, or update the row that it already has."""
        path = summary.path
        key = self._sort_key(summary, parent)
        if path in self.summaries:
            if self._keys[path] == key:
                self.summaries[path] = summary
                index = self.items[path].index()
                self.dataChanged.emit(index, index)
                return
            self._remove_row(path)
        item = QStandardItem(summary.name)
        item.setData(path, PATH)
        self._keys[path] = key
        order = self._orders[parent]
        at = bisect_left(order, key)
        order.insert(at, key)
        self.summaries[path] = summary
        self.items[path] = item
        self._parents[path] = parent
        if summary.is_folder:
            self._orders[path] = []
            self._waiting[path] = {}
        self._holder(parent).insertRow(at, item)
        if parent == self._root:
            self.open_folder(path)
            self.top_added.emit(item.index())

    def _remove_row(self, path: str) -> None:
        """Remove a path's row, and all the rows beneath it."""
        self._waiting.pop(path, None)
        self.scene_places.pop(path, None)
        for child in list(self._orders.get(path, ())):
            self._remove_row(child.path)
        parent = self._parents.pop(path)
        at = bisect_left(self._orders[parent], self._keys.pop(path))
        del self._orders[parent][at], self.items[path]
        self._orders.pop(path, None)
        self._holder(parent).removeRow(at)
        del self.summaries[path]

    def _add_arrows(self) -> None:
        """Give one row to each unopened folder that has files, so that Qt draws its arrow."""
        for folder, waiting in self._waiting.items():
            if waiting and not self._orders[folder]:
                self._put_row(waiting.popitem()[1], folder)

    def _update(self, found: list[Summary], gone: list[str]) -> None:
        """Add or update the rows of the files that were found, and remove those that have gone.

        A new file in a folder that hasn't been opened waits for its row until that folder is.
        """
        # A campaign's file has had a row if it was damaged until now.
        for path in (*gone, *(each.path for each in found if not self._has_own_row(each))):
            self._waiting.get(path.rpartition(os.sep)[0], {}).pop(path, None)
            if path in self.summaries:
                self._remove_row(path)
        for summary in filter(self._has_own_row, found):
            path = summary.path
            parent = path.rpartition(os.sep)[0]
            waiting = self._waiting.get(parent)
            can_wait = not summary.is_folder and path not in self.items
            if waiting is not None and can_wait:
                waiting[path] = summary
            elif parent in self._orders:
                self._put_row(summary, parent)
        scenes = (each.path for each in found if each.category == "encounter")
        for folder in {each.rpartition(os.sep)[0] for each in scenes}:
            self._order_scenes(folder)
        if not self._arrows.isActive():
            self._arrows.start()

    def is_outside(self, summary: Summary) -> bool:
        """Return whether a row is of an open file that is outside the library."""
        return summary.path in self._outsiders

    def show_outsiders(self) -> None:
        """List the open files that are outside the library, in a branch of their own."""
        outside = {
            str(each.path): each.value
            for each in self._session.documents
            if not each.path.is_relative_to(Path(self._root))
        }
        for child in list(self._orders.get(ELSEWHERE, ())):
            if child.path not in outside:
                self._remove_row(child.path)
        if outside:
            self._put_row(Summary(ELSEWHERE, "Outside the library", "folder"), self._root)
        elif ELSEWHERE in self.summaries:
            self._remove_row(ELSEWHERE)
        for path, kept in outside.items():
            if self._outsiders.get(path) is not kept or path not in self.summaries:
                self._put_row(summary_of(path, kept), ELSEWHERE)
        self._outsiders = outside
