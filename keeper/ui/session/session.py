"""What every page shares: the settings, the library and the open documents."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.core.errors import KeeperError
from keeper.kinds import FOLDERS, SavedFile
from keeper.storage.file_names import safe_name
from keeper.storage.files import OpenFile, load
from keeper.storage.history_index import moving_history
from keeper.storage.library import (
    add_to,
    fresh_id,
    home_folder,
    library_fault,
    library_root,
    make_homes,
)
from keeper.storage.packs import Packs
from keeper.storage.safe_write import FileError
from keeper.storage.settings import load_settings, save_settings
from keeper.storage.summaries import Summary, summary_of
from keeper.storage.tracked_file import TrackedFile
from keeper.ui.session.document import Document
from keeper.ui.session.library_index import LibraryIndex
from keeper.ui.session.roll_log import RollLog
from keeper.ui.widgets.dice_prompt import DiceRoller

MOST_RECENT = 10
LOOK_AT_DISK_MS = 700


class Session(QObject):
    documents_changed = Signal()
    # Text, and a way to undo what it tells of, if there is one.
    said = Signal(str, object)
    open_wanted = Signal(object)
    trash_wanted = Signal(object)
    install_wanted = Signal(object)
    folder_wanted = Signal(object)
    relocated = Signal(object, object)
    edited = Signal()
    save_state_changed = Signal()
    # A document, and the value that it had until then.
    reloaded = Signal(object, object, bool)
    # A document, and the path and value of the version that it parted from.
    split = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = load_settings()
        self.library = LibraryIndex(library_root(self.settings), self)
        self.documents: list[Document[Any]] = []
        self.watch = QTimer(self, interval=LOOK_AT_DISK_MS)
        self.watch.timeout.connect(self.look_at_disk)
        self.watch.start()
        self.packs = Packs(self.library.root / FOLDERS[Pack], self._open_packs)
        self.library.settled.connect(self._note_library)
        self.rolls = RollLog(self)
        self.dice = DiceRoller(lambda: self.settings.real_dice)

    def _open_packs(self) -> dict[str, Pack]:
        return {
            str(each.path): each.value for each in self.documents if isinstance(each.value, Pack)
        }

    def packs_in_use(self) -> list[Pack]:
        sound = (each.pack for each in self.packs.listing() if not each.problems)
        return [pack for pack in sound if pack.id not in self.settings.packs_off]

    def ready_villains(self) -> list[tuple[str, Villain]]:
        """The bestiary's and then each pack's, with the pack's name."""
        homebrew = [
            (f"Homebrew: {pack.name}", each)
            for pack in self.packs_in_use()
            for each in pack.villains
        ]
        return [*(("", each) for each in bestiary().values()), *homebrew]

    def look_at_disk(self) -> None:
        # A dialog holds places in the value that it was opened on, so that must not change.
        if QApplication.activeModalWidget() is None:
            for document in list(self.documents):
                document.look_at_disk()

    def remember(self, **changes: object) -> bool:
        """Whether they will still hold at the next start."""
        if (settings := self.settings.but(**changes)) == self.settings:
            return True
        self.settings = settings
        return save_settings(settings)

    def _note_library(self) -> None:
        seen, root = self.settings.libraries_seen, str(self.library.root)
        if self.library.summaries and root not in seen:
            self.remember(libraries_seen=(root, *seen)[:MOST_RECENT])

    def library_fault(self) -> FileError | None:
        root, settings = self.library.root, self.settings
        used = any(Path(each).is_relative_to(root) for each in settings.recent)
        return library_fault(root, was_there=used or str(root) in settings.libraries_seen)

    def prepare_library(self) -> None:
        """Before anything is added. It never makes a new library in a missing one's place."""
        if fault := self.library_fault():
            raise fault
        if not self.library.root.exists():
            make_homes(self.library.root)

    def note_recent(self, path: Path) -> None:
        others = [each for each in self.settings.recent if each != str(path)]
        self.remember(last_open=str(path), recent=(str(path), *others)[:MOST_RECENT])

    def say(self, text: str, undo: Callable[[], object] | None = None) -> None:
        self.said.emit(text, undo)

    def document_at(self, path: Path) -> Document[Any] | None:
        """By the real file, so that two names for it can't make two documents fight."""
        real = os.path.realpath(path)
        return next((d for d in self.documents if os.path.realpath(d.path) == real), None)

    def peek(self, path: Path) -> SavedFile:
        """As it is now, with any edits that aren't saved yet, and without opening it."""
        document = self.document_at(path)
        kept: SavedFile = document.value if document else load(path)
        return kept

    def summaries_of(self, *kinds: str) -> list[Summary]:
        """Files in the library or open; of these kinds, or of any that can be opened."""
        opened = {str(each.path): summary_of(str(each.path), each.value) for each in self.documents}
        for path in opened.keys() & self.library.summaries.keys():
            opened[path] = opened[path]._replace(copy_of=self.library.summaries[path].copy_of)
        found = (self.library.summaries | opened).values()
        if kinds:
            return [each for each in found if each.kind in kinds]
        return [each for each in found if each.kind not in ("Folder", "Damaged")]

    def open(self, path: Path) -> Document[Any]:
        if document := self.document_at(path):
            return document
        return self.hold(Document(*TrackedFile.read(self.library.listed_as(path)), self))

    def hold(self, document: Document[Any]) -> Document[Any]:
        document.changed.connect(self.edited)
        document.refused.connect(self.say)
        document.reloaded.connect(lambda mine, again: self.reloaded.emit(document, mine, again))
        document.save_state_changed.connect(self.save_state_changed)
        document.split.connect(lambda path, theirs: self.split.emit(document, path, theirs))
        self.documents.append(document)
        self.documents_changed.emit()
        return document

    def create(self, kept: SavedFile, folder: Path | None = None, mark: str = "") -> Document[Any]:
        """If it can't be saved, it opens all the same and says why not."""
        folder = folder or home_folder(self.library.root, kept)
        try:
            if folder.is_relative_to(self.library.root):
                self.prepare_library()
            document = self.open(add_to(folder, kept, mark))
        except FileError:
            file = OpenFile(folder / f"{safe_name(kept.name)} {fresh_id()[:4]}.json")
            document = Document(TrackedFile(file, None), kept, self)
            document.save()
            return self.hold(document)
        document.keep_version()
        self.library.look()
        return document

    def folder_beside(self, path: Path) -> Path | None:
        """Where a copy of that file belongs, if it is in the library."""
        return path.parent if path.is_relative_to(self.library.root) else None

    def edit(self, path: Path, text: str, edit: Callable[[Any], Any]) -> None:
        """Edit and save a file, open or not. What it held is kept, or nothing changes."""
        was_open = self.document_at(path)
        document = was_open or self.open(path)
        changed = document.replace_with(text, edit(document.value))
        if not document.save():
            assert document.fault
            raise document.fault
        if not was_open:
            self.close(document)
        if not changed:
            raise FileError(path, "It couldn't be changed.")

    def saved_documents_under(self, path: Path) -> list[Document[Any]]:
        inside = [each for each in self.documents if each.path.is_relative_to(path)]
        for document in inside:
            if not document.save():
                raise KeeperError(
                    f"{document.value.name} has edits that aren't saved. {document.fault}"
                )
        return inside

    def relocate(self, old: Path, move: Callable[[], Path]) -> Path:
        """Move a file or a folder, and everything that knows where it is."""
        inside = self.saved_documents_under(old)
        new, followed = moving_history(old, move)
        if not followed:
            self.say(f"History couldn't follow {old.name} to its new place.")

        def follow(path: Path) -> Path:
            return new / path.relative_to(old) if path.is_relative_to(old) else path

        for document in inside:
            document.file.follow(follow(document.path))
        last, *recent = (
            str(follow(Path(e))) if e else ""
            for e in (self.settings.last_open, *self.settings.recent)
        )
        self.remember(last_open=last, recent=recent)
        self.relocated.emit(old, new)
        if inside:
            self.documents_changed.emit()
        return new

    def close(self, document: Document[Any]) -> None:
        self.documents.remove(document)
        document.retire()
        document.deleteLater()
        self.documents_changed.emit()
