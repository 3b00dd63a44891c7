"""A folder's files, or the results of a search."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame

from keeper.core.words import counted, folded, in_order
from keeper.storage.adventures import is_adventure
from keeper.storage.campaigns import CAMPAIGN_FILE, folder_standing_for
from keeper.storage.summaries import CATEGORY_NAMES, Summary
from keeper.ui.files.opening import open_files
from keeper.ui.library import table_export
from keeper.ui.library.folder_table import NAME, FolderTable
from keeper.ui.library.new_files import fill_new_menu, import_table
from keeper.ui.library.organiser import Organiser
from keeper.ui.printing.print_actions import print_adventure, print_listed
from keeper.ui.session.page import plain_header
from keeper.ui.session.session import Session
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Elided, Text, button, menu_button
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.layout import column, row
from keeper.ui.widgets.theme import GAP

if TYPE_CHECKING:
    from PySide6.QtGui import QShowEvent

CATCH_UP_MS = 200
MOST_OPENED = 20


class FolderPage(QFrame):
    """A page that lists the files beneath a folder, with filters for kind and Scale."""

    def __init__(self, session: Session, organiser: Organiser) -> None:
        super().__init__()
        self._session = session
        self._library = session.library
        self.folder = self._library.root
        self._query = ""
        # Everything beneath the folder, sorted, so that a keystroke only has to filter it.
        self._sorted: list[Summary] | None = None
        self._title = Elided("", "title")
        self._count = Elided("", tone="muted")
        kinds = [(key, name) for key, name in CATEGORY_NAMES.items() if key != "folder"]
        self._kind = Choice("Kind", [("", "Any kind"), *kinds])
        self._scale = Choice(
            "Scale", [(0, "Any Scale"), *((n, f"Scale {n}") for n in range(1, 21))]
        )
        self._empty = Text(tone="muted", wrap=True)
        self.table = FolderTable()
        buttons = (
            menu_button(
                "New", lambda menu: fill_new_menu(self, session, menu, self.folder), name="New here"
            ),
            button("Import a table…", lambda: import_table(self, session, self.folder)),
            button(
                "Export a table…", self._export, tip="The villains selected, or else all of these"
            ),
            button("Print", self.print, tip="What is selected, or else all of these"),
        )
        header = plain_header(self._title, self._count, *buttons)
        acts = menu_button("Selected…", lambda menu: organiser.fill_menu(menu, self.table.selected))
        card = CardFrame(column(self._empty, (self.table, 1), pad=4))
        self._empty.setMargin(GAP)
        body = column(row(self._kind, self._scale, None, acts), (card, 1), pad=GAP)
        self.setLayout(column(header, (body, 1), gap=0))
        self._timer = QTimer(self, singleShot=True, interval=CATCH_UP_MS)
        self._timer.timeout.connect(self._fill_table)
        organiser.add_menu_and_keys(self.table, lambda: self.table.selected)
        self.table.opened.connect(self.open_selected)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._sort_again)
        self._kind.currentIndexChanged.connect(self._fill_table)
        self._scale.currentIndexChanged.connect(self._fill_table)
        self._library.changed.connect(self._library_changed)

    def show_folder(self, folder: Path, query: str = "") -> None:
        """List the files beneath a folder that match the query. A new folder clears the filters."""
        if folder != self.folder:
            self._sorted = None
            self._kind.show_value("")
            self._scale.show_value(0)
            self.table.viewport().update()
        self.folder = folder
        self._query = query
        self.table.folder = str(folder)
        self._title.say("Search" if query else folder.name)
        self.setAccessibleName(self._title.whole)
        self._fill_table()
        self.table.scrollToTop()

    def print(self) -> None:
        """Open the print preview for the selected files, or else for all that are listed.

        A whole adventure prints as its booklet.
        """
        chosen = self.table.selected or self.table.rows
        if len(chosen) == len(self._sorted or ()) and is_adventure(self.folder):
            print_adventure(self, self._session, self.folder)
            return
        print_listed(self, self._session, chosen, self.folder.name)

    def _export(self) -> None:
        """Offer to export the selected villains as a table, or else all that are listed."""
        chosen = self.table.selected or self.table.rows
        table_export.export_table(self, self._session, chosen, self.folder.name)

    def open_selected(self) -> None:
        """Open the first `MOST_OPENED` selected files, or with none selected the first listed."""
        chosen = self.table.selected or self.table.rows[:1]
        open_files(self, self._session, [Path(each.path) for each in chosen[:MOST_OPENED]])
        if len(chosen) > MOST_OPENED:
            self._session.navigator.say(
                f"Keeper opened the first {MOST_OPENED} of {len(chosen)}, the most at one time."
            )

    def _library_changed(self) -> None:
        """Mark the listing as out of date, and refill it soon if it is in sight."""
        self._sorted = None
        if self.isVisible() and not self._timer.isActive():
            self._timer.start(CATCH_UP_MS if self.table.rows else 0)

    def showEvent(self, event: QShowEvent) -> None:
        """List the files again if the listing went out of date while it was out of sight."""
        if self._sorted is None:
            self._fill_table()

    def _sort_again(self) -> None:
        self._sorted = None
        self._fill_table()

    def _files_beneath(self) -> list[Summary]:
        """Return the files in the folder and its subfolders, unsorted, but not its own campaign."""
        prefix = f"{self.folder}{os.sep}"
        listed = self._library.summaries.values()
        files = [each for each in listed if not each.is_folder and each.path.startswith(prefix)]
        own = self.folder / CAMPAIGN_FILE
        if folder_standing_for(own, self._library.root):
            # A campaign is the folder, and not one of the things in it.
            return [each for each in files if each.category != "campaign" or each.path != str(own)]
        return files

    def _sorted_files(self) -> list[Summary]:
        """Return the folder's files in the order of the chosen column, with its blanks last."""
        files = sorted(self._files_beneath(), key=lambda summary: in_order(summary.name))
        header = self.table.horizontalHeader()
        at = header.sortIndicatorSection()
        backwards = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        if at <= NAME:
            return files[::-1] if backwards else files
        cell_of = self.table.table.columns[at].value

        def sort_key(summary: Summary) -> int | str:
            """Return a file's cell in the chosen column: a number as it is, and text folded."""
            cell = cell_of(summary)
            return cell if isinstance(cell, int) else folded(cell or "")

        filled = [each for each in files if cell_of(each) not in (None, "")]
        blank = [each for each in files if cell_of(each) in (None, "")]
        return sorted(filled, key=sort_key, reverse=backwards) + blank

    def _fill_table(self) -> None:
        """Show the files that pass the search and the filters, and say how many there are."""
        if self._sorted is None:
            self._sorted = self._sorted_files()
        rows = self._sorted
        kind = self._kind.value
        scale = self._scale.value
        for word in folded(self._query).split():
            rows = [each for each in rows if word in each.words]
        if kind:
            rows = [each for each in rows if each.category == kind]
        if scale:
            rows = [each for each in rows if each.scale == scale]
        self.table.show_rows(rows, lambda summary: summary.path)
        total = counted(len(self._sorted), "file")
        self._count.say(total if rows is self._sorted else f"{len(rows)} of {total}")
        nothing = "Nothing matches. Try fewer letters, or any kind and Scale."
        if not self._sorted:
            nothing = "Nothing here yet. Choose New, import a table, or copy from the Bestiary."
        self._empty.say_or_hide("" if rows else nothing)
