"""What the middle of the window shows for a folder, a search or the bestiary."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut

from keeper.storage.adventures import is_adventure
from keeper.storage.campaigns import CAMPAIGN_FILE, is_campaign
from keeper.storage.summaries import Summary
from keeper.ui.files import copying_in
from keeper.ui.files.opening import open_files
from keeper.ui.library.organiser import Organiser
from keeper.ui.library.panel import LibraryPanel
from keeper.ui.library.tree_model import BESTIARY, ELSEWHERE
from keeper.ui.printing.print_actions import print_files
from keeper.ui.session.session import Session

if TYPE_CHECKING:
    from keeper.ui.brightline.villain.bestiary_page import BestiaryPage
    from keeper.ui.library.adventure_page import AdventurePage
    from keeper.ui.library.folder_page import FolderPage


class Browser(QObject):
    """Shows the page for whatever is chosen in the library's tree or typed in its search box."""

    # A page, and the path to mark in the tree.
    page_wanted = Signal(object, str)
    search_ended = Signal()

    def __init__(self, panel: LibraryPanel, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._panel = panel
        self._session = session
        self.organiser = Organiser(panel, session)
        self.folder_page: FolderPage | None = None
        self.adventure_page: AdventurePage | None = None
        self.bestiary_page: BestiaryPage | None = None
        session.navigator.trash_wanted.connect(lambda path: self.organiser.trash([path]))
        self._panel.tree.chosen.connect(self._open_row)
        self._panel.tree.dropped.connect(self._take_drop)
        self._panel.search.textChanged.connect(self._search)
        self._panel.search.returnPressed.connect(self._go_to_results)
        down = QShortcut(QKeySequence("Down"), self._panel.search, self._step_into_results)
        down.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.organiser.add_menu_and_keys(self._panel.tree, lambda: self._panel.tree.selected)
        session.navigator.folder_wanted.connect(self.show_folder)
        session.documents.relocated.connect(self._follow_move)

    def _open_row(self, summary: Summary) -> None:
        """Clear the search, and show the file, campaign, folder or bestiary of a tree row."""
        with QSignalBlocker(self._panel.search):
            self._panel.search.clear()
        if summary.path == BESTIARY:
            self.show_bestiary()
        elif not summary.is_folder:
            open_files(self._panel, self._session, [Path(summary.path)], review=False)
        elif is_campaign(Path(summary.path)):
            open_files(self._panel, self._session, [Path(summary.path, CAMPAIGN_FILE)])
        elif summary.path != ELSEWHERE:
            self.show_folder(Path(summary.path))

    def _take_drop(self, paths: Sequence[Path], folder: Path) -> None:
        """Move dropped files into a folder. A campaign copies any from outside the library."""
        root = self._session.library.root
        in_campaign = self._session.campaigns.of(folder / "any")
        to_copy = []
        if in_campaign:
            to_copy = [each for each in paths if each.is_file() and not each.is_relative_to(root)]
        copying_in.copy_in(self._panel, self._session, folder, to_copy)
        if to_move := [each for each in paths if each not in to_copy]:
            self.organiser.move(to_move, folder)

    def show_bestiary(self) -> None:
        from keeper.ui.brightline.villain import bestiary_page  # noqa: PLC0415

        if self.bestiary_page is None:
            print_ = partial(print_files, self._panel, self._session)
            self.bestiary_page = bestiary_page.BestiaryPage(self._session, print_)
        self.bestiary_page.refresh()
        self.page_wanted.emit(self.bestiary_page, BESTIARY)

    def show_folder(self, folder: Path) -> None:
        """Show an adventure's scenes, or the files beneath any other folder."""
        if not is_adventure(folder):
            self._show_files(folder)
            return
        from keeper.ui.library import adventure_page  # noqa: PLC0415

        if self.adventure_page is None:
            self.adventure_page = adventure_page.AdventurePage(self._session, self.organiser)
            self.adventure_page.files_wanted.connect(self._show_files)
        self.adventure_page.show_adventure(folder)
        self.page_wanted.emit(self.adventure_page, str(folder))

    def _show_files(self, folder: Path, query: str = "") -> None:
        """Show the files beneath a folder, or just those that match a search."""
        from keeper.ui.library import folder_page  # noqa: PLC0415

        self.folder_page = self.folder_page or folder_page.FolderPage(self._session, self.organiser)
        self.folder_page.show_folder(folder, query)
        self.page_wanted.emit(self.folder_page, "" if query else str(folder))

    def _search(self, query: str) -> None:
        """Show the files that match the query, or end the search if it is blank."""
        if query.strip():
            self._show_files(self._session.library.root, query)
        elif self._session.navigator.folder:
            self.search_ended.emit()
            self._panel.search.setFocus()

    def _step_into_results(self) -> FolderPage | None:
        """Select and focus the first file listed. Return its page, or None if there is none."""
        if self._panel.search.text().strip():
            self._search(self._panel.search.text())
        if not ((page := self.folder_page) and page.isVisible() and page.table.rows):
            return None
        page.table.select([0])
        page.table.setFocus()
        return page

    def _go_to_results(self) -> None:
        """Move the focus to the search results, and open the file if there is only one."""
        if (page := self._step_into_results()) and len(page.table.rows) == 1:
            page.open_selected()

    def _follow_move(self, old: Path, new: Path) -> None:
        """Keep showing the same folder, or marking the open file, after something is moved."""
        if (folder := self._session.navigator.folder) and folder.is_relative_to(old):
            self.show_folder(new / folder.relative_to(old))
        elif document := self._session.navigator.document:
            self._panel.tree.mark(str(document.path))
