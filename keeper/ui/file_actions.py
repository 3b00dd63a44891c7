"""Making, opening, copying and closing files."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.kinds import Kept
from keeper.storage.library import add_to, duplicate_of, fresh_id, home_folder
from keeper.ui.common.dialog import Dialog, lines_card, pick_files, pick_new_file, tell
from keeper.ui.common.document import Document
from keeper.ui.common.widgets import button

if TYPE_CHECKING:
    from keeper.ui.main_window import MainWindow

KEEPER_FILES = "Keeper files (*.json)"
OPENABLE = "Keeper files and PDFs (*.json *.pdf);;All files (*)"


class FileActions:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._desk = window.desk

    def create(self, kept: Kept, folder: Path | None = None) -> None:
        self._window.show_document(self._desk.create(kept.but(id=fresh_id()), folder))

    def new_hero(self) -> None:
        from keeper.ui.brightline.builder import Builder

        Builder(self._window, self._desk, None, self.create)

    def choose_and_open(self) -> None:
        self.open(pick_files(self._window, "Open", self._desk.shelf.root, OPENABLE))

    def open(self, paths: Iterable[Path]) -> None:
        faults = []
        for path in paths:
            try:
                self._open_one(path)
            except KeeperError as error:
                faults.append(str(error))
        if faults:
            tell(self._window, "Can't open that", *faults, "Keeper has changed nothing on disk.")

    def _open_one(self, path: Path) -> None:
        if path.suffix.lower() == ".pdf":
            from keeper.sharing.pdf_import import files_in_pdf

            carried = files_in_pdf(path)
            for kept in carried[1:]:
                add_to(home_folder(self._desk.shelf.root, kept), kept)
            self._window.show_document(self._desk.create(carried[0]))
            self._desk.say(f"Added {counted(len(carried), 'new file')} to the library.")
        else:
            self._window.show_document(self._desk.open(path))

    def print_current(self) -> None:
        if page := self._window.pages.page:
            self.print([page.document.value], page.document.value.name)
        else:
            self.print([], "a blank sheet")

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
        in_library = document.path.is_relative_to(self._desk.shelf.root)
        self.create(duplicate_of(document.value), document.path.parent if in_library else None)

    def close(self, document: Document[Any]) -> None:
        self.when_saved([document], lambda: self._window.drop_document(document))

    def when_saved(self, documents: Sequence[Document[Any]], go_on: Callable[[], object]) -> None:
        """Go on once each is saved, or the user has chosen to lose its edits."""
        stuck = [each for each in documents if not each.save()]
        if not stuck:
            go_on()
            return
        document = stuck[0]
        self._window.show_document(document)
        dialog = Dialog(self._window, f"{document.value.name} isn't saved", 520)

        def give_up() -> None:
            dialog.accept()
            self.when_saved(stuck[1:], go_on)

        def elsewhere() -> None:
            if self.save_as(document):
                self.when_saved(stuck[1:], go_on)

        dialog.add(lines_card([str(document.fault), "Save it somewhere else to keep your edits."]))
        dialog.foot.insertWidget(0, button("Close and lose the edits", give_up))
        dialog.add_buttons("Save As…", elsewhere)
        dialog.present()
