"""Opening and closing files. What is seldom used is imported when it is."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.burnbryte.character import Character
from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.storage.library import home_folder
from keeper.storage.rescue import left_behind
from keeper.storage.settings import settings_path
from keeper.storage.summaries import Summary
from keeper.storage.tracked_file import TrackedFile
from keeper.ui.session.document import Document
from keeper.ui.session.page import Page
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.file_dialogs import pick_files, pick_folder
from keeper.ui.widgets.portrait_button import is_picture

if TYPE_CHECKING:
    from keeper.ui.shell.main_window import MainWindow

AFTER_PAINTING_MS = 200
COPY_TOPIC = "copy"
NO_PLACE_FOR_A_PICTURE = "That is a picture. Open a character first, then drop it on them."
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
OPENABLE = "Keeper files, PDFs and tables (*.json *.pdf *.csv *.tsv);;All files (*)"


class FileActions:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._session = window.session

    def choose_library(self) -> None:
        if folder := pick_folder(self._window, "The library's folder", self._session.library.root):
            if not self._session.remember(library=str(folder)):
                lost = f"Keeper couldn't save its settings in {settings_path().parent}."
                tell(self._window, "The library wasn't changed", lost)
                return
            fixed = (
                "KEEPER_LIBRARY is set, and comes first."
                if os.environ.get("KEEPER_LIBRARY")
                else ""
            )
            lines = (f"From its next start, Keeper will use {folder}", "No files are moved.", fixed)
            tell(self._window, "Library", *filter(None, lines))

    def choose_and_open(self) -> None:
        self.open(pick_files(self._window, "Open", self._session.library.root, OPENABLE))

    def open(self, paths: Iterable[Path], *, review: bool = True) -> None:
        faults = []
        for path in paths:
            try:
                self._open_one(path, review)
            except KeeperError as error:
                faults.append((path, error))
        if faults:
            from keeper.ui.files.recovering import report_damage

            report_damage(self._window, faults)

    def _open_one(self, path: Path, review: bool) -> None:
        path = self._session.library.listed_as(path)
        if path.suffix.lower() in TABLE_ENDINGS:
            self._window.new.import_table(self._window.pages.folder, path)
        elif path.suffix.lower() == ".pdf":
            self._open_pdf(path)
        elif document := self._session.document_at(path):
            self._window.show_document(document)
        elif is_picture(path):
            self._use_picture(path)
        elif review and not self._in_library(path):
            self._receive(path)
        else:
            self._window.show_document(document := self._session.open(path))
            look = partial(self._look_for_changes, document, document.value)
            QTimer.singleShot(AFTER_PAINTING_MS, document, look)

    def _use_picture(self, path: Path) -> None:
        if (page := self._window.pages.page) and page.portrait:
            page.portrait.load(path)
        else:
            self._session.say(NO_PLACE_FOR_A_PICTURE)

    def _look_for_changes(self, document: Document[Any], opened: SavedFile) -> None:
        """A sync can put old work over new while Keeper is closed, or leave a copy beside it."""
        if last := document.file.last_known(opened):
            from keeper.ui.files.other_versions import tell_of_replacement

            tell_of_replacement(self._window, document, opened, *last)
        document.save_state_changed.emit()
        self._session.library.when_settled(partial(self._offer_to_settle, document))

    def _offer_to_settle(self, document: Document[Any]) -> None:
        """On the copy and on its original, since the user may open only one of them."""
        if document not in self._session.documents:
            return
        path = str(document.path)
        for copy in self._session.library.summaries.values():
            if copy.copy_of and path in (copy.path, copy.copy_of):
                from keeper.ui.files.copies import copy_notice

                document.notices.post(COPY_TOPIC, copy_notice(self._window, document, copy))
                return
        if COPY_TOPIC in document.notices.by_topic:
            document.notices.dismiss(COPY_TOPIC)

    def note_copies(self, found: Sequence[Summary], gone: Sequence[str]) -> None:
        """A sync client can make a copy, or take one away, while its original is open."""
        touched = {path for each in found if each.copy_of for path in (each.path, each.copy_of)}
        for document in self._session.documents:
            if str(document.path) in touched or (gone and COPY_TOPIC in document.notices.by_topic):
                self._offer_to_settle(document)

    def settle(self, copy: Path) -> None:
        from keeper.ui.files.copies import settle

        settle(self._window, copy)

    def offer_rescued(self) -> None:
        rescues, faults = left_behind()
        if rescues or faults:
            from keeper.ui.files.recovering import offer_rescued

            offer_rescued(self._window, rescues, faults)

    def _in_library(self, path: Path) -> bool:
        names = (path.absolute(), Path(os.path.realpath(path)))
        return any(each.is_relative_to(self._session.library.root) for each in names)

    def _open_pdf(self, path: Path) -> None:
        from keeper.sharing.pdf_import import files_in_pdf

        self._session.library.when_settled(partial(self._copy_in, files_in_pdf(path)))

    def _copy_in(self, files: Sequence[SavedFile]) -> None:
        from keeper.sharing.updates import Played
        from keeper.ui.files.reviews import review_printed

        for pack in (each for each in files if isinstance(each, Pack)):
            self.install(pack)
        if not (rest := [each for each in files if not isinstance(each, Pack)]):
            return
        first, *others = rest
        if not others and isinstance(first, Played) and review_printed(self._window, first):
            return
        self._window.show_document(self._session.create(first))
        self._session.say(f"Added a copy of {first.name} to the library.")
        if others:
            from keeper.ui.session.adding import add_all

            places = [(home_folder(self._session.library.root, each), each) for each in others]
            add_all(self._window, self._session, "Copying", places)

    def _receive(self, path: Path) -> None:
        """A file from elsewhere may be a pack to install, or a newer copy of someone kept here."""
        file, kept = TrackedFile.read(path)
        if isinstance(kept, Pack):
            self.install(kept)
            return
        self._window.show_document(
            document := self._session.hold(Document(file, kept, self._session))
        )
        look = partial(self._look_for_changes, document, kept)
        QTimer.singleShot(AFTER_PAINTING_MS, document, look)
        if isinstance(kept, Hero | Character):
            self._session.library.when_settled(lambda: self._review(document))

    def install(self, pack: Pack) -> None:
        from keeper.ui.brightline.packs.installing import install

        install(self._window, pack)

    def _review(self, document: Document[Any]) -> None:
        if document in self._session.documents and self._session.library.summaries:
            from keeper.ui.files.reviews import review_file

            review_file(self._window, document)

    def show_reload(self, document: Document[Any], mine: SavedFile, again: bool) -> None:
        from keeper.ui.files.other_versions import tell_of_reload

        tell_of_reload(self._window, document, mine, again)

    def show_conflict(self, document: Document[Any], path: Path, theirs: SavedFile) -> None:
        from keeper.ui.files.other_versions import tell_of_conflict

        self._session.documents_changed.emit()
        self._window.show_document(document)
        tell_of_conflict(self._window, document, path, theirs)

    def show_history(self, page: Page[Any]) -> None:
        from keeper.ui.files.history_dialog import open_history

        page.document.save()
        open_history(self._window, self._session, page.document)

    def name_version(self, page: Page[Any]) -> None:
        from keeper.ui.files.history_dialog import name_version

        name_version(self._window, self._session, page.document)

    def back_up(self) -> None:
        from keeper.ui.library.backups import back_up

        back_up(self._window)

    def restore(self) -> None:
        from keeper.ui.library.backups import restore

        restore(self._window)

    def close(self, document: Document[Any]) -> None:
        self._window.saving.when_saved([document], lambda: self._window.drop_document(document))
