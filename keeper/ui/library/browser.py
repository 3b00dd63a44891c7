"""What the middle of the window shows for a folder, a search or the bestiary."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut

from keeper.storage.summaries import Summary
from keeper.ui.library.tree_model import BESTIARY, ELSEWHERE

if TYPE_CHECKING:
    from keeper.ui.brightline.villain.bestiary_page import BestiaryPage
    from keeper.ui.library.folder_page import FolderPage
    from keeper.ui.shell.main_window import MainWindow


class Browser(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.library)
        self._window, self._panel = window, window.library
        self.folder_page: FolderPage | None = None
        self.bestiary_page: BestiaryPage | None = None
        self._panel.tree.chosen.connect(self._choose)
        self._panel.tree.dropped.connect(window.organiser.move)
        self._panel.search.textChanged.connect(self._search)
        self._panel.search.returnPressed.connect(self._go_to_results)
        down = QShortcut(QKeySequence("Down"), self._panel.search, self._step_into_results)
        down.setContext(Qt.ShortcutContext.WidgetShortcut)
        window.organiser.serve(self._panel.tree, lambda: self._panel.tree.selected)
        window.session.folder_wanted.connect(self.show_folder)
        window.session.relocated.connect(self._follow)

    def _choose(self, summary: Summary) -> None:
        with QSignalBlocker(self._panel.search):
            self._panel.search.clear()
        if summary.path == BESTIARY:
            self.show_bestiary()
        elif summary.kind != "Folder":
            self._window.files.open([Path(summary.path)])
        elif summary.path != ELSEWHERE:
            self.show_folder(Path(summary.path))

    def show_bestiary(self) -> None:
        from keeper.ui.brightline.villain.bestiary_page import BestiaryPage

        window = self._window
        self.bestiary_page = self.bestiary_page or BestiaryPage(
            window.session, window.printer.print
        )
        self.bestiary_page.refresh()
        window.show_view(self.bestiary_page, BESTIARY)

    def show_folder(self, folder: Path, query: str = "") -> None:
        from keeper.ui.library.folder_page import FolderPage

        self.folder_page = self.folder_page or FolderPage(self._window)
        self.folder_page.show_folder(folder, query)
        self._window.show_view(self.folder_page, "" if query else str(folder))

    def _search(self, query: str) -> None:
        if query.strip():
            self.show_folder(self._window.session.library.root, query)
        elif self._window.pages.folder:
            self._window.show_latest()
            self._panel.search.setFocus()

    def _step_into_results(self) -> FolderPage | None:
        if self._panel.search.text().strip():
            self._search(self._panel.search.text())
        if not (self._window.pages.folder and (page := self.folder_page) and page.table.rows):
            return None
        page.table.select([0])
        page.table.setFocus()
        return page

    def _go_to_results(self) -> None:
        if (page := self._step_into_results()) and len(page.table.rows) == 1:
            page.open_selected()

    def _follow(self, old: Path, new: Path) -> None:
        if (folder := self._window.pages.folder) and folder.is_relative_to(old):
            self.show_folder(new / folder.relative_to(old))
        elif page := self._window.pages.page:
            self._panel.tree.mark(str(page.document.path))
