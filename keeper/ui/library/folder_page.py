"""A folder's files, or the results of a search."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame

from keeper.core.words import counted, folded, in_order
from keeper.storage.campaigns import CAMPAIGN_FILE, folder_standing_for
from keeper.storage.summaries import CATEGORY_NAMES, Summary
from keeper.ui.files.opening import open_files
from keeper.ui.library import table_export
from keeper.ui.library.folder_table import FolderTable
from keeper.ui.library.new_files import fill_new_menu, import_table
from keeper.ui.library.organiser import Organiser
from keeper.ui.printing.print_actions import print_listed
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
    def __init__(self, session: Session, organiser: Organiser) -> None:
        super().__init__()
        self._session, self._library = session, session.library
        self.folder, self._query = self._library.root, ""
        # Everything beneath the folder, sorted, so that a keystroke only has to filter it.
        self._sorted: list[Summary] | None = None
        self._title, self._count = Elided("", "title"), Elided("", tone="muted")
        kinds = [each for each in CATEGORY_NAMES.items() if each[0] != "folder"]
        self._kind = Choice("Kind", [("", "Any kind"), *kinds])
        self._scale = Choice(
            "Scale", [(0, "Any Scale"), *((n, f"Scale {n}") for n in range(1, 21))]
        )
        self._empty = Text(tone="muted", wrap=True)
        self.table = FolderTable()
        header = plain_header(
            self._title,
            self._count,
            menu_button(
                "New", lambda menu: fill_new_menu(self, session, menu, self.folder), name="New here"
            ),
            button("Import a table…", lambda: import_table(self, session, self.folder)),
            button(
                "Export a table…", self._export, tip="The villains selected, or else all of these"
            ),
            button("Print", self.print, tip="What is selected, or else all of these"),
        )
        acts = menu_button("Selected…", lambda menu: organiser.fill_menu(menu, self.table.selected))
        card = CardFrame(column(self._empty, (self.table, 1), pad=4))
        self._empty.setMargin(GAP)
        body = column(row(self._kind, self._scale, None, acts), (card, 1), pad=GAP)
        self.setLayout(column(header, (body, 1), gap=0))
        self._timer = QTimer(self, singleShot=True, interval=CATCH_UP_MS)
        self._timer.timeout.connect(self._fill)
        organiser.serve(self.table, lambda: self.table.selected)
        self.table.opened.connect(self.open_selected)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._sort_again)
        self._kind.currentIndexChanged.connect(self._fill)
        self._scale.currentIndexChanged.connect(self._fill)
        self._library.changed.connect(self._library_changed)

    def show_folder(self, folder: Path, query: str = "") -> None:
        if folder != self.folder:
            self._sorted = None
            self._kind.show_value("")
            self._scale.show_value(0)
            self.table.viewport().update()
        self.folder, self._query = folder, query
        self.table.folder = str(folder)
        self._title.say("Search" if query else folder.name)
        self._fill()
        self.table.scrollToTop()

    def print(self) -> None:
        chosen = self.table.selected or self.table.rows
        print_listed(self, self._session, chosen, self.folder.name)

    def _export(self) -> None:
        chosen = self.table.selected or self.table.rows
        table_export.export_table(self, self._session, chosen, self.folder.name)

    def open_selected(self) -> None:
        chosen = self.table.selected or self.table.rows[:1]
        open_files(self, self._session, [Path(each.path) for each in chosen[:MOST_OPENED]])
        if len(chosen) > MOST_OPENED:
            self._session.navigator.say(
                f"Opened the first {MOST_OPENED} of {len(chosen)}, which is the most at one time."
            )

    def _library_changed(self) -> None:
        self._sorted = None
        if self.isVisible() and not self._timer.isActive():
            self._timer.start(CATCH_UP_MS if self.table.rows else 0)

    def showEvent(self, event: QShowEvent) -> None:
        if self._sorted is None:
            self._fill()

    def _sort_again(self) -> None:
        self._sorted = None
        self._fill()

    def _sort(self) -> list[Summary]:
        inside, header = f"{self.folder}{os.sep}", self.table.horizontalHeader()
        found = [
            s
            for s in self._library.summaries.values()
            if not s.is_folder and s.path.startswith(inside)
        ]
        own = self.folder / CAMPAIGN_FILE
        if folder_standing_for(own, self._library.root):
            # A campaign is the folder, and not one of the things in it.
            found = [s for s in found if s.category != "campaign" or s.path != str(own)]
        found.sort(key=lambda summary: in_order(summary.name))
        at = header.sortIndicatorSection()
        backwards = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        if at <= 1:
            return found[::-1] if backwards else found
        value = self.table.table.columns[at].value
        having = [each for each in found if value(each) not in (None, "")]
        having.sort(
            key=lambda s: v if isinstance(v := value(s), int) else folded(v or ""),
            reverse=backwards,
        )
        return having + [each for each in found if value(each) in (None, "")]

    def _fill(self) -> None:
        if self._sorted is None:
            self._sorted = self._sort()
        rows, kind, scale = self._sorted, self._kind.value, self._scale.value
        for word in folded(self._query).split():
            rows = [each for each in rows if word in each.words]
        if kind or scale:
            rows = [s for s in rows if kind in ("", s.category) and scale in (0, s.scale)]
        self.table.show_rows(rows, lambda summary: summary.path)
        total = counted(len(self._sorted), "file")
        self._count.say(total if rows is self._sorted else f"{len(rows)} of {total}")
        nothing = "Nothing matches. Try fewer letters, or any kind and Scale."
        if not self._sorted:
            nothing = "Nothing here yet. Choose New, import a table, or copy from the Bestiary."
        self._empty.say_or_hide("" if rows else nothing)
