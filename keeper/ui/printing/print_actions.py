"""Deciding what Print means for what is in sight."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.storage.summaries import Summary
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from keeper.ui.shell.main_window import MainWindow


class PrintActions:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._session = window.session

    def print_current(self) -> None:
        browser = self._window.browser
        if page := self._window.pages.page:
            self.print([page.document.value], page.document.value.name)
        elif self._window.pages.folder and browser.folder_page:
            self.print_listed(browser.folder_page.chosen, browser.folder_page.folder.name)
        elif (bestiary := browser.bestiary_page) and bestiary.isVisible():
            self.print(*bestiary.print_files())
        else:
            self.print([], "a blank sheet")

    def print_listed(self, chosen: Sequence[Summary], title: str) -> None:
        """Files, and whatever is in folders."""
        under = self._session.library.files_under
        paths = [
            s.path
            for each in chosen
            for s in (under(each.path) if each.kind == "Folder" else [each])
        ]

        def read(path: str) -> SavedFile:
            return self._session.peek(Path(path))

        def done(files: list[SavedFile]) -> None:
            self.print(
                files, files[0].name if len(files) == 1 else title or counted(len(files), "file")
            )

        for_each(self._window, "Reading", list(dict.fromkeys(paths)), read, done, lambda _: None)

    def print(self, files: Sequence[SavedFile], title: str) -> None:
        from keeper.ui.printing.print_dialog import PrintDialog

        PrintDialog(self._window, self._session, files, title)
