"""Making, opening, copying and closing files."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.brightline.encounter import Encounter, bundled_encounter
from keeper.brightline.hero import Hero
from keeper.brightline.pack import Pack
from keeper.brightline.traits import DEFENCES
from keeper.brightline.villain import Villain
from keeper.burnbryte.character import Character, new_character
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.kinds import FOLDERS, Kept
from keeper.storage.library import add_to, duplicate_of, home_folder, with_fresh_id
from keeper.storage.summaries import Summary
from keeper.ui.common.dialog import (
    Dialog,
    ask_name,
    lines_card,
    pick_files,
    pick_folder,
    pick_new_file,
    tell,
)
from keeper.ui.common.document import Document
from keeper.ui.common.page import Page
from keeper.ui.common.progress import for_each

if TYPE_CHECKING:
    from keeper.ui.main_window import MainWindow

KEEPER_FILES = "Keeper files (*.json)"
OPENABLE = "Keeper files, PDFs and tables (*.json *.pdf *.csv *.tsv);;All files (*)"


class FileActions:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._desk = window.desk

    def create(self, kept: Kept, folder: Path | None = None) -> None:
        self._window.show_document(self._desk.create(with_fresh_id(kept), folder))

    def _place_for(self, kind: type[Kept], folder: Path | None) -> Path:
        """The folder in sight, unless that is the home of some other kind of file."""
        root = self._desk.shelf.root
        home = root / FOLDERS[kind]
        others = [root / name for name in FOLDERS.values() if root / name != home]
        return (
            home
            if folder is None or folder == root or any(map(folder.is_relative_to, others))
            else folder
        )

    def _new_named(self, title: str, make: Callable[[str], Kept], folder: Path | None) -> None:
        def create(name: str) -> None:
            self.create(kept := make(name), self._place_for(type(kept), folder))
            if page := self._window.pages.page:
                page.set_editing(True)

        ask_name(self._window, title, "Create", "", create)

    def new_villain(self, folder: Path | None = None) -> None:
        self._new_named(
            "New villain",
            lambda name: Villain(name=name, defences=dict.fromkeys(DEFENCES, 10)),
            folder,
        )

    def new_encounter(self, folder: Path | None = None) -> None:
        self._new_named("New encounter", lambda name: Encounter(name=name), folder)

    def new_burn_bryte(self, folder: Path | None = None) -> None:
        self._new_named("New Burn Bryte character", new_character, folder)

    def new_pack(self) -> None:
        self._new_named("New homebrew pack", lambda name: Pack(name=name, pack_version="1"), None)

    def save_as_archetype(self, page: Page[Any]) -> None:
        from keeper.ui.packs.installing import save_as_archetype

        save_as_archetype(self._window, page.document.value)

    def new_checkpoint(self) -> None:
        self.create(bundled_encounter("checkpoint-north-7"))

    def make_villain(self, hero: Hero) -> None:
        from keeper.brightline.conversion import villain_from

        self.create(villain_from(hero))

    def import_table(self, folder: Path | None = None, path: Path | None = None) -> None:
        from keeper.ui.library.import_dialog import ImportDialog

        ImportDialog(self._window, self._desk, self._place_for(Villain, folder), path)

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

    def new_hero(self, folder: Path | None = None) -> None:
        from keeper.ui.brightline.builder import Builder

        Builder(
            self._window,
            self._desk,
            None,
            lambda hero: self.create(hero, self._place_for(Hero, folder)),
        )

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
            from keeper.ui.reviews import report_damage

            report_damage(self._window, faults)

    def _open_one(self, path: Path, review: bool) -> None:
        if path.suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"):
            self.import_table(self._window.browser.folder, path)
        elif path.suffix.lower() == ".pdf":
            from keeper.sharing.pdf_import import files_in_pdf

            carried = files_in_pdf(path)
            for kept in carried[1:]:
                add_to(home_folder(self._desk.shelf.root, kept), kept)
            self._window.show_document(self._desk.create(carried[0]))
            self._desk.say(f"Added {counted(len(carried), 'new file')} to the library.")
        else:
            arriving = review and not self._desk.document_at(path)
            outside = not self._desk.folder_beside(Path(os.path.realpath(path)))
            if (
                arriving
                and outside
                and not path.absolute().is_relative_to(self._desk.shelf.root)
                and isinstance(pack := self._desk.peek(path), Pack)
            ):
                from keeper.ui.packs.installing import install

                install(self._window, pack)
                return
            self._window.show_document(document := self._desk.open(path))
            if (
                arriving
                and isinstance(document.value, Hero | Character)
                and not self._desk.folder_beside(document.path)
            ):
                self._desk.shelf.when_settled(lambda: self._review(document))

    def _review(self, document: Document[Any]) -> None:
        if document in self._desk.documents and self._desk.shelf.summaries:
            from keeper.ui.reviews import offer_update

            offer_update(self._window, document)

    def show_conflict(self, document: Document[Any], path: Path, theirs: Kept) -> None:
        from keeper.ui.reviews import show_conflict

        self._desk.documents_changed.emit()
        self._window.show_document(document)
        show_conflict(self._window, document, path, theirs)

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

    def print_current(self) -> None:
        browser = self._window.browser
        if page := self._window.pages.page:
            self.print([page.document.value], page.document.value.name)
        elif browser.folder and browser.folder_page:
            self.print_listed(browser.folder_page.chosen, browser.folder.name)
        elif (bestiary := browser.bestiary_page) and bestiary.isVisible():
            self.print(*bestiary.print_files())
        else:
            self.print([], "a blank sheet")

    def print_listed(self, chosen: Sequence[Summary], title: str) -> None:
        """Files, and whatever is in folders."""
        under = self._desk.shelf.files_under
        paths = [
            s.path
            for each in chosen
            for s in (under(each.path) if each.kind == "Folder" else [each])
        ]

        def read(path: str) -> Kept:
            return self._desk.peek(Path(path))

        def done(files: list[Kept]) -> None:
            self.print(
                files, files[0].name if len(files) == 1 else title or counted(len(files), "file")
            )

        for_each(self._window, "Reading", list(dict.fromkeys(paths)), read, done, lambda _: None)

    def print(self, files: Sequence[Kept], title: str) -> None:
        from keeper.ui.print_dialog import PrintDialog

        PrintDialog(self._window, self._desk, files, title)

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

    def duplicate(self, document: Document[Any]) -> None:
        self.create(duplicate_of(document.value), self._desk.folder_beside(document.path))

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
