"""The open documents, and every way of opening, making, moving and closing one."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.storage import file_names, history_index
from keeper.storage.files import OpenFile, load
from keeper.storage.library import add_to, fresh_id, home_folder
from keeper.storage.safe_write import FileError
from keeper.storage.summaries import Category, Summary, summary_of
from keeper.storage.tracked_file import TrackedFile
from keeper.ui.session.document import Document
from keeper.ui.session.library_index import LibraryIndex

LOOK_AT_DISK_MS = 700


class OpenDocuments(QObject):
    # One has been opened or closed, or has another path.
    changed = Signal()
    closed = Signal(object)
    # The old and the new path of a file or a folder.
    relocated = Signal(object, object)
    # The rest pass on any document's signal of the same name. The last two put it first.
    edited = Signal()
    # What a file has just become.
    value_changed = Signal(object)
    refused = Signal(str)
    swapped = Signal(object, bool)
    save_state_changed = Signal()
    reloaded = Signal(object, object, bool)
    conflicted = Signal(object, object, object)

    def __init__(self, library: LibraryIndex, parent: QObject) -> None:
        super().__init__(parent)
        self._library = library
        self._open: list[Document[Any]] = []
        self.watch = QTimer(self, interval=LOOK_AT_DISK_MS)
        self.watch.timeout.connect(self.look_at_disk)
        self.watch.start()

    def __iter__(self) -> Iterator[Document[Any]]:
        return iter(self._open)

    def look_at_disk(self) -> None:
        # A dialog holds places in the value that it was opened on, so that must not change.
        if QApplication.activeModalWidget() is None:
            for document in list(self):
                document.look_at_disk()

    def at(self, path: Path) -> Document[Any] | None:
        """By the real file, so that two names for it can't make two documents fight."""
        real = os.path.realpath(path)
        return next((d for d in self if os.path.realpath(d.path) == real), None)

    def peek(self, path: Path) -> SavedFile:
        """As it is now, with any edits that aren't saved yet, and without opening it."""
        document = self.at(path)
        kept: SavedFile = document.value if document else load(path)
        return kept

    def summaries_of(self, *kinds: Category) -> list[Summary]:
        """Files in the library or open; of these kinds, or of any that can be opened."""
        opened = {str(each.path): summary_of(str(each.path), each.value) for each in self}
        for path in opened.keys() & self._library.summaries.keys():
            opened[path] = opened[path]._replace(copy_of=self._library.summaries[path].copy_of)
        found = (self._library.summaries | opened).values()
        if kinds:
            return [each for each in found if each.category in kinds]
        return [each for each in found if each.opens]

    def open(self, path: Path) -> Document[Any]:
        if document := self.at(path):
            return document
        return self.hold(Document(*TrackedFile.read(self._library.listed_as(path)), self))

    def hold(self, document: Document[Any]) -> Document[Any]:
        document.changed.connect(self.edited)
        document.changed.connect(lambda: self.value_changed.emit(document.value))
        document.refused.connect(self.refused)
        document.swapped.connect(self.swapped)
        document.reloaded.connect(lambda mine, again: self.reloaded.emit(document, mine, again))
        document.save_state_changed.connect(self.save_state_changed)
        document.conflicted.connect(
            lambda path, theirs: self.conflicted.emit(document, path, theirs)
        )
        self._open.append(document)
        self.changed.emit()
        return document

    def create(self, kept: SavedFile, folder: Path | None = None, mark: str = "") -> Document[Any]:
        """If it can't be saved, it opens all the same and says why not."""
        folder = folder or home_folder(self._library.root, kept)
        try:
            if folder.is_relative_to(self._library.root):
                self._library.prepare()
            document = self.open(add_to(folder, kept, mark))
        except FileError:
            file = OpenFile(folder / f"{file_names.safe_name(kept.name)}-{fresh_id()[:4]}.json")
            document = Document(TrackedFile(file, None), kept, self)
            document.save()
            return self.hold(document)
        document.keep_version()
        self._library.look()
        return document

    def edit(self, path: Path, text: str, edit: Callable[[Any], Any]) -> None:
        """Edit and save a file, open or not. What it held is kept, or nothing changes."""
        was_open = self.at(path)
        document = was_open or self.open(path)
        changed = document.replace_with(text, edit(document.value))
        if not document.save():
            assert document.fault
            raise document.fault
        if not was_open:
            self.close(document)
        if not changed:
            raise FileError(path, "It couldn't be changed.")

    def saved_under(self, path: Path) -> list[Document[Any]]:
        inside = [each for each in self if each.path.is_relative_to(path)]
        for document in inside:
            if not document.save():
                raise KeeperError(
                    f"{document.value.name} has edits that aren't saved. {document.fault}"
                )
        return inside

    def relocate(self, old: Path, move: Callable[[], Path]) -> Path:
        """Move a file or a folder, and everything that knows where it is."""
        inside = self.saved_under(old)
        new, followed = history_index.moving_history(old, move)
        if not followed:
            self.refused.emit(f"History couldn't follow {old.name} to its new place.")
        for document in inside:
            document.file.follow(new / document.path.relative_to(old))
        self.relocated.emit(old, new)
        if inside:
            self.changed.emit()
        return new

    def save_all(self) -> None:
        """What can't be saved goes to the data folder, and is offered at the next start."""
        for document in [each for each in self if each.unsaved]:
            document.save()

    def close(self, document: Document[Any]) -> None:
        self._open.remove(document)
        document.retire()
        self.closed.emit(document)
        document.deleteLater()
        self.changed.emit()
