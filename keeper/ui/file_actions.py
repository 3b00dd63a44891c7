"""Opening, saving and closing files. What is seldom used is imported when it is."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs
from PySide6.QtCore import QTimer

from keeper.brightline.hero import Hero
from keeper.brightline.pack import Pack
from keeper.burnbryte.character import Character
from keeper.core.errors import KeeperError
from keeper.kinds import Kept
from keeper.storage.files import OpenFile, save
from keeper.storage.history import History
from keeper.storage.library import home_folder, safe_name
from keeper.storage.rescue import left_behind
from keeper.ui.common.dialog import Dialog, lines_card, tell
from keeper.ui.common.document import Document
from keeper.ui.common.file_dialogs import pick_files, pick_folder, pick_new_file
from keeper.ui.common.page import Page

if TYPE_CHECKING:
    from keeper.ui.main_window import MainWindow

AFTER_PAINTING_MS = 200
KEEPER_FILES = "Keeper files (*.json)"
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
OPENABLE = "Keeper files, PDFs and tables (*.json *.pdf *.csv *.tsv);;All files (*)"


class FileActions:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._desk = window.desk

    def choose_library(self) -> None:
        if folder := pick_folder(self._window, "The library's folder", self._desk.shelf.root):
            self._desk.remember(library=str(folder))
            fixed = (
                "KEEPER_LIBRARY is set, and comes first."
                if os.environ.get("KEEPER_LIBRARY")
                else ""
            )
            lines = (f"From its next start, Keeper will use {folder}", "No files are moved.", fixed)
            tell(self._window, "Library", *filter(None, lines))

    def choose_and_open(self) -> None:
        self.open(pick_files(self._window, "Open", self._desk.shelf.root, OPENABLE))

    def open(self, paths: Iterable[Path], *, review: bool = True) -> None:
        faults = []
        for path in paths:
            try:
                self._open_one(path, review)
            except KeeperError as error:
                faults.append((path, error))
        if faults:
            from keeper.ui.recovering import report_damage

            report_damage(self._window, faults)

    def _open_one(self, path: Path, review: bool) -> None:
        if path.suffix.lower() in TABLE_ENDINGS:
            self._window.new.import_table(self._window.pages.folder, path)
        elif path.suffix.lower() == ".pdf":
            self._open_pdf(path)
        elif document := self._desk.document_at(path):
            self._window.show_document(document)
        elif review and not self._in_library(path):
            self._receive(path)
        else:
            self._window.show_document(document := self._desk.open(path))
            look = partial(self._look_for_rollback, document, document.value)
            QTimer.singleShot(AFTER_PAINTING_MS, document, look)

    def _look_for_rollback(self, document: Document[Any], opened: Kept) -> None:
        if later := History(document.path).later_than(opened):
            from keeper.ui.other_versions import tell_of_rollback

            tell_of_rollback(self._window, document, later)

    def offer_rescued(self) -> None:
        if rescues := left_behind():
            from keeper.ui.recovering import offer_rescued

            offer_rescued(self._window, rescues)

    def _in_library(self, path: Path) -> bool:
        names = (path.absolute(), Path(os.path.realpath(path)))
        return any(each.is_relative_to(self._desk.shelf.root) for each in names)

    def _open_pdf(self, path: Path) -> None:
        from keeper.sharing.pdf_import import files_in_pdf

        self._desk.shelf.when_settled(partial(self._copy_in, files_in_pdf(path)))

    def _copy_in(self, files: Sequence[Kept]) -> None:
        from keeper.ui.reviews import Played, review_printed

        for pack in (each for each in files if isinstance(each, Pack)):
            self.install(pack)
        if not (rest := [each for each in files if not isinstance(each, Pack)]):
            return
        first, *others = rest
        if not others and isinstance(first, Played) and review_printed(self._window, first):
            return
        self._window.show_document(self._desk.create(first))
        self._desk.say(f"Added a copy of {first.name} to the library.")
        if others:
            from keeper.ui.library.adding import add_all

            places = [(home_folder(self._desk.shelf.root, each), each) for each in others]
            add_all(self._window, self._desk, "Copying", places)

    def _receive(self, path: Path) -> None:
        """A file from elsewhere may be a pack to install, or a newer copy of someone kept here."""
        file = OpenFile(Path(os.path.normpath(path.absolute())))
        if isinstance(kept := file.read(), Pack):
            self.install(kept)
            return
        self._window.show_document(document := self._desk.hold(Document(file, kept, self._desk)))
        if isinstance(kept, Hero | Character):
            self._desk.shelf.when_settled(lambda: self._review(document))

    def install(self, pack: Pack) -> None:
        from keeper.ui.packs.installing import install

        install(self._window, pack)

    def _review(self, document: Document[Any]) -> None:
        if document in self._desk.documents and self._desk.shelf.summaries:
            from keeper.ui.reviews import review_file

            review_file(self._window, document)

    def show_reload(self, document: Document[Any], mine: Kept) -> None:
        from keeper.ui.other_versions import tell_of_reload

        tell_of_reload(self._window, document, mine)

    def show_conflict(self, document: Document[Any], path: Path, theirs: Kept) -> None:
        from keeper.ui.other_versions import tell_of_conflict

        self._desk.documents_changed.emit()
        self._window.show_document(document)
        tell_of_conflict(self._window, document, path, theirs)

    def show_history(self, page: Page[Any]) -> None:
        from keeper.ui.history_dialog import open_history

        page.document.save()
        open_history(self._window, self._desk, page.document)

    def name_version(self, page: Page[Any]) -> None:
        from keeper.ui.history_dialog import name_version

        name_version(self._window, self._desk, page.document)

    def back_up(self) -> None:
        from keeper.ui.library.backups import back_up

        back_up(self._window)

    def restore(self) -> None:
        from keeper.ui.library.backups import restore

        restore(self._window)

    def save_as(self, document: Document[Any]) -> bool:
        path = pick_new_file(self._window, "Save As", document.path, KEEPER_FILES)
        if path is None:
            return False
        try:
            if self._desk.document_at(path) not in (None, document):
                raise KeeperError(f"{path}: That file is open in Keeper. Close it first.")
            # What was edited up to now belongs in the old file too, if it can be put there.
            document.save()
            document.save_as(path)
        except KeeperError as error:
            tell(self._window, "Can't save there", str(error))
            return False
        self._desk.documents_changed.emit()
        self._desk.shelf.look()
        self._window.show_document(document)
        return True

    def save_to_send(self, document: Document[Any]) -> None:
        from keeper.sharing.export import without_private_notes

        suggestion = platformdirs.user_documents_path() / f"{safe_name(document.value.name)}.json"
        if not (
            path := pick_new_file(self._window, "Save a copy to send", suggestion, KEEPER_FILES)
        ):
            return
        try:
            if self._desk.document_at(path):
                raise KeeperError(f"{path}: That file is open in Keeper. Choose another name.")
            History(path).take_from_disk()
            save(path, without_private_notes(document.value), overwrite=True)
        except KeeperError as error:
            tell(self._window, "Can't save there", str(error))
        else:
            self._desk.say(f"Saved {path}, without your private notes.")

    def close(self, document: Document[Any]) -> None:
        self.when_saved([document], lambda: self._window.drop_document(document))

    def when_saved(self, documents: Sequence[Document[Any]], go_on: Callable[[], object]) -> None:
        """Go on once each is saved, or the user has chosen to lose its edits."""
        stuck = [each for each in documents if each.unsaved and not each.save()]
        if not stuck:
            go_on()
            return
        document = stuck[0]
        self._window.show_document(document)
        dialog = Dialog(self._window, f"{document.value.name} isn't saved", 520)

        def elsewhere() -> None:
            if self.save_as(document):
                self.when_saved(stuck[1:], go_on)

        dialog.add(lines_card([str(document.fault), "Save it somewhere else to keep your edits."]))
        dialog.add_other("Close without saving", lambda: self.when_saved(stuck[1:], go_on))
        dialog.add_buttons("Save As…", elsewhere)
        dialog.present()
