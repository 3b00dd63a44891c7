"""The open documents, and every way of opening, making, moving and closing one."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, cast

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from keeper.core.errors import KeeperError
from keeper.kinds import K, SavedFile
from keeper.storage import file_names, history_index
from keeper.storage.files import ChangedElsewhere, OpenFile, load
from keeper.storage.library import add_to, fresh_id, home_folder
from keeper.storage.live import ENCOUNTER, LiveFiles, with_sheet_edit
from keeper.storage.live_party import HERO
from keeper.storage.safe_write import FileError
from keeper.storage.summaries import Category, Summary, summary_of
from keeper.storage.tracked_file import TrackedFile
from keeper.ui.session.document import Document
from keeper.ui.session.known_files import KnownFiles
from keeper.ui.session.library_index import LibraryIndex
from keeper.ui.session.shared_edit import SharedEdit
from keeper.ui.session.undo_stops import LaterFight

LOOK_AT_DISK_MS = 700


class OpenDocuments(QObject):
    """The open documents, in the order that they were opened."""

    # A document has been opened or closed, or has another path.
    changed = Signal()
    closed = Signal(object)
    # The old and the new path of a file or a folder.
    relocated = Signal(object, object)
    # The rest pass on any document's signal of the same name. `reloaded` and `conflicted` add the
    # document as their first argument.
    edited = Signal()
    # A document's `changed`, with its new value.
    value_changed = Signal(object)
    # The document in which an action has just been played.
    played = Signal(object)
    refused = Signal(str)
    swapped = Signal(object, bool)
    save_state_changed = Signal()
    reloaded = Signal(object, object, bool)
    conflicted = Signal(object, object, object)

    def __init__(self, library: LibraryIndex, parent: QObject) -> None:
        super().__init__(parent)
        self._library = library
        self._open: list[Document[Any]] = []
        # The old and the new path of each file or folder that has been moved, in order.
        self.moves: list[tuple[Path, Path]] = []
        self._is_editing_many = False
        self._known = KnownFiles(library, self.__iter__)
        self.scopes = self._known.scopes
        self.live = LiveFiles(self.scopes)
        for signal in (library.changed, self.changed, self.relocated):
            signal.connect(self._known.forget)
        library.settled.connect(self._refresh_after_listing)
        self.watch = QTimer(self, interval=LOOK_AT_DISK_MS)
        self.watch.timeout.connect(self.look_at_disk)
        self.watch.start()

    def __iter__(self) -> Iterator[Document[Any]]:
        return iter(self._open)

    def look_at_disk(self) -> None:
        """Have each document take in changes from other programs, unless a dialog is open."""
        # A dialog holds places in the value that it was opened on, so that must not change.
        if QApplication.activeModalWidget() is None:
            for document in list(self):
                document.look_at_disk()

    def at(self, path: Path) -> Document[Any] | None:
        """Return the open document of that file, if any.

        Links are followed, so that two names for one file can't make two documents.
        """
        real = os.path.realpath(path)
        return next((each for each in self if os.path.realpath(each.path) == real), None)

    def stored(self, path: Path) -> SavedFile:
        """Return what a file holds, with any edits that aren't saved yet, without opening it.

        Raise FileError if it isn't open and can't be read.
        """
        document = self.at(path)
        kept: SavedFile = document.stored if document else load(path)
        return kept

    def peek(self, path: Path) -> SavedFile:
        """Return a file as its page would show it, without opening it.

        Raise FileError if it isn't open and can't be read.
        """
        document = self.at(path)
        kept: SavedFile = document.value if document else self.shown(path, load(path))
        return kept

    def shown(self, path: Path, stored: K) -> K:
        """Return what the file at that path shows, given the other files that it depends on.

        Until the library has been listed in full, that is just `stored`.
        """
        # Until every file is listed, a hero who seems to have one file may have two.
        return self.live.shown(path, stored) if self._library.has_settled else stored

    def stored_after(self, document: Document[K], edited: K) -> K:
        """Return what a document's own file takes from an edit of what it shows."""
        if self._library.has_settled or document.stored.kind == ENCOUNTER:
            return self.live.stored_after(document.path, document.stored, document.value, edited)
        return edited

    def pass_on(
        self, document: Document[Any], before: Any, after: Any, shared: SharedEdit, *, undoing: bool
    ) -> None:
        """Make the same edit in the fight that holds a hero, or in an ended scene's heroes' files.

        `before` and `after` are what it showed on each side of the edit. The other file is opened
        if the edit changes it, unless its own Undo has done so.
        """
        text = f"Undo {shared.text}" if undoing else shared.text
        if document.stored.kind == ENCOUNTER:
            for file, change in self.live.edits_after_wrap_up(document.path, before, after).items():
                sheet = self.open(file)
                last_step = sheet.stops.last_step
                sheet.apply(text, change)
                if sheet.stops.last_step is not last_step:
                    sheet.note_part_of(document, undoing=undoing)
        elif fight := self.live.fight_holding(document.path, document.stored):
            edit = partial(with_sheet_edit, key=fight.combatant.key, before=before, after=after)
            held: Any = self.peek(fight.path)
            if not shared.catch_up_with(fight.path) and edit(held) != held:
                self.open(fight.path).take_part_in(shared, f"{before.name}: {text}", edit)

    def why_no_undo(self, document: Document[Any], redoing: bool) -> str:
        """Return why a document's next step can't be undone, or redone, or "" if it can.

        A later fight has started from what this one left, so it would count any change again.
        """
        gone_on = (
            "{} has gone on to “{}”, so Undo and Redo are off in this scene. "
            "To correct points, use “+ Award points” on the hero's Build tab."
        ).format
        if fight := self.live.later_fight(document.path, document.stored):
            return gone_on(fight.combatant.name, fight.name)
        stops = document.stops
        for later in stops.later_fights:
            # Steps that were made after that fight are free to come and go.
            is_newer = redoing and stops.last_step is not later.last_step
            if document.stored is later.stored and not is_newer:
                for _, hero in self.scopes.hero_files(document.path, document.stored).values():
                    if later.outcome in hero.handed_over:
                        return gone_on(hero.name, later.name)
        return "" if redoing else stops.why_not_undone_here()

    def _note_handover(self, path: Path, before: Any, after: Any) -> None:
        """If an edit hands a hero their fight's outcome, tell the other scenes that were fought."""
        if before.kind != HERO or before.handed_over == after.handed_over:
            return
        fight = self.live.fight_holding(path, before)
        if fight and fight.combatant.outcome in after.handed_over:
            for each in self:
                if each.stored.kind == ENCOUNTER and each.stored.fight and each.path != fight.path:
                    outcome, stops = fight.combatant.outcome, each.stops
                    later = LaterFight(fight.name, outcome, each.stored, stops.last_step)
                    stops.later_fights.append(later)

    def note_new_file(self, path: Path, kept: SavedFile) -> None:
        """Have a file that has just been written found at once, wherever it is."""
        self._library.note_saved(path, kept)
        self._known.forget()
        self._library.look()

    def show_afresh(self, besides: Document[Any] | None = None) -> None:
        """Bring each open document, except `besides`, into step with the files it depends on."""
        for document in list(self):
            if document is not besides:
                document.show_afresh()

    @contextmanager
    def editing_many(self) -> Iterator[None]:
        """Bring the documents into step once, after the block, and not after each edit in it."""
        was_editing_many, self._is_editing_many = self._is_editing_many, True
        try:
            yield
        finally:
            self._is_editing_many = was_editing_many
            self.show_afresh()

    def _follow_edit(self, document: Document[Any]) -> None:
        """Bring the other documents into step with an edit of one that they may depend on."""
        if document.stored.kind in (HERO, ENCOUNTER) and not self._is_editing_many:
            self.show_afresh(besides=document)

    def _refresh_after_listing(self) -> None:
        """Bring the documents into step with the library, unless a dialog is open."""
        # A dialog holds places in the value that it was opened on, so that must not change.
        if QApplication.activeModalWidget() is None:
            self.show_afresh()

    def summaries_of(self, *kinds: Category) -> list[Summary]:
        """Return a summary of each listed or open file of these kinds, or of any that can open."""
        opened = {str(each.path): summary_of(str(each.path), each.value) for each in self}
        for path in opened.keys() & self._library.summaries.keys():
            opened[path] = opened[path]._replace(copy_of=self._library.summaries[path].copy_of)
        found = (self._library.summaries | opened).values()
        if kinds:
            return [each for each in found if each.category in kinds]
        return [each for each in found if each.opens]

    def open(self, path: Path) -> Document[Any]:
        """Return the document of that file, reading it if it isn't open. Raise if it can't be."""
        if document := self.at(path):
            return document
        return self.hold(*TrackedFile.read(self._library.listed_as(path)))

    def hold(self, file: TrackedFile[Any], stored: SavedFile) -> Document[Any]:
        """Open a document on a file that has been read already, or that is yet to be written."""
        document: Document[Any] = Document(file, stored, self, self)
        document.edited.connect(self.edited)
        document.edited.connect(lambda: self._follow_edit(document))
        document.changed.connect(lambda: self.value_changed.emit(document.value))
        document.played.connect(lambda _: self.played.emit(document))
        document.refused.connect(self.refused)
        document.swapped.connect(self.swapped)
        document.reloaded.connect(lambda mine, again: self.reloaded.emit(document, mine, again))
        document.save_state_changed.connect(self.save_state_changed)
        document.conflicted.connect(
            lambda path, theirs: self.conflicted.emit(document, path, theirs)
        )
        self._open.append(document)
        document.show_afresh()
        self.changed.emit()
        return document

    def create(self, kept: SavedFile, folder: Path | None = None, mark: str = "") -> Document[Any]:
        """Save a new file, by default in its kind's home folder, and return its document.

        `mark` is added to the file's name. If it can't be saved, it opens all the same and says why
        not.
        """
        folder = folder or home_folder(self._library.root, kept)
        try:
            if folder.is_relative_to(self._library.root):
                self._library.prepare()
            document = self.open(add_to(folder, kept, mark))
        except FileError:
            file = OpenFile(folder / f"{file_names.safe_name(kept.name)}-{fresh_id()[:4]}.json")
            document = self.hold(TrackedFile(file, None), kept)
            document.save()
            return document
        document.keep_version()
        self._library.look()
        return document

    def edit(self, path: Path, text: str, edit: Callable[[Any], Any]) -> tuple[Any, Any]:
        """Edit and save what a file holds, open or not, and return that before and after.

        What it held is kept in History. If it can't be saved, this raises and nothing changes.
        """
        was_open = self.at(path)
        document = was_open or self.open(path)
        try:
            return self._edit_and_save(document, text, edit)
        finally:
            if not was_open:
                self.close(document)

    def _edit_and_save(
        self, document: Document[Any], text: str, edit: Callable[[Any], Any]
    ) -> tuple[Any, Any]:
        """Edit and save an open document, and return what it stored before and after.

        Raise if it can't be changed or saved, or if another program's edits conflict with its own.
        """
        # Saving first takes in whatever another program has written since Keeper last looked.
        path = document.path
        if not document.save():
            raise cast(FileError, document.fault)
        if document.path != path:
            raise ChangedElsewhere(path)
        before = document.stored
        if (after := edit(before)) == before:
            return before, before
        self._note_handover(path, before, after)
        if not document.restore(text, after):
            raise FileError(path, "It couldn't be changed.")
        if not document.save():
            fault = cast(FileError, document.fault)
            document.take_back_last_edit()
            raise fault
        return before, document.stored

    def saved_under(self, path: Path) -> list[Document[Any]]:
        """Save and return the documents at or under a path. Raise if one can't be saved."""
        inside = [each for each in self if each.path.is_relative_to(path)]
        for document in inside:
            if not document.save():
                raise KeeperError(
                    f"{document.value.name} has edits that aren't saved. {document.fault}"
                )
        return inside

    def relocate(self, old: Path, move: Callable[[], Path]) -> Path:
        """Call `move` on a file or a folder, and return its new path.

        Its History, its open documents and the settings follow it. Raise KeeperError, before moving
        anything, if a document there can't be saved.
        """
        inside = self.saved_under(old)
        new, followed = history_index.moving_history(old, move)
        if not followed:
            self.refused.emit(f"History couldn't follow {old.name} to its new place.")
        for document in inside:
            document.file.follow(new / document.path.relative_to(old))
        self.moves.append((old, new))
        self.relocated.emit(old, new)
        if inside:
            self.changed.emit()
        return new

    def save_all(self) -> None:
        """Save each document that has edits.

        What can't be saved goes to the data folder, and is offered at the next start.
        """
        for document in [each for each in self if each.unsaved]:
            document.save()

    def close(self, document: Document[Any]) -> None:
        """Close a document without saving it or asking."""
        self._open.remove(document)
        document.retire()
        # Its edits may be newer than the library's list, which now speaks for it.
        if not document.unsaved:
            self._library.note_saved(document.path, document.stored)
        self.closed.emit(document)
        document.deleteLater()
        self.changed.emit()
