"""The manual and About, both offline."""

from __future__ import annotations

import re
import sys
from importlib.resources import files
from itertools import chain, product
from pathlib import Path

from PySide6.QtCore import Qt, QUrl, qVersion
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QListWidgetItem, QTextBrowser, QWidget

from keeper import __version__
from keeper.core.icons import ICON_CREDIT
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import named
from keeper.ui.widgets.dialog import Dialog, lines_card
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.layout import column, row
from keeper.ui.widgets.pick_list import plain_list
from keeper.ui.widgets.theme import colour, font, px

CONTENTS = {
    "Getting started": ("players", "gms", "install"),
    "Making a hero": ("building", "forms", "advice", "story"),
    "Playing": ("sheet", "attacks", "seat", "phone-sheet", "burn-bryte"),
    "Preparing a game": (
        "campaigns",
        "villains",
        "spreadsheets",
        "scenes",
        "making-a-board",
        "forecast",
        "adventures",
        "homebrew",
    ),
    "Running a game": ("fights", "actions", "board", "player-view", "phones", "wrap-up"),
    "Files and paper": ("library", "sending", "safety", "printing", "printing-for-gms"),
    "Reference": (
        "keys",
        "boosts-limits-edges",
        "rulings",
        "columns",
        "commands",
        "files",
        "limits",
    ),
}
PAGES = tuple(chain.from_iterable(CONTENTS.values()))
# The page's two margins, and room for a scroll bar.
BESIDE_PICTURE = 52


def _markdown_of(page: str) -> str:
    """Return the text of one of the manual's pages."""
    return files("keeper.manual").joinpath(f"{page}.md").read_text(encoding="utf-8")


def _has_words(page: str, words: str) -> bool:
    """Return whether a page has those words, without loading its pictures."""
    document = QTextDocument()
    document.setMarkdown(_markdown_of(page))
    return not document.find(words).isNull()


def anchor_of(heading: str) -> str:
    """Return the name by which a Markdown link points at a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _style_table(table: QTextTable) -> None:
    """Pad a table's cells, and replace its borders with a line under each row."""
    style = table.format()
    style.setCellPadding(px(5))
    style.setBorder(0)
    style.setTopMargin(px(8))
    style.setBottomMargin(px(6))
    table.setFormat(style)
    for place in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(*place)
        edges = cell.format().toTableCellFormat()
        edges.setBottomBorder(1)
        edges.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        edges.setBottomBorderBrush(colour("line"))
        cell.setFormat(edges)


class _Reader(QTextBrowser):
    """The view of one page of the manual."""

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Return one of the manual's pictures, no wider than the page. Qt calls this."""
        picture = QImage.fromData(files("keeper.manual").joinpath(QUrl(name).path()).read_bytes())
        ratio = self.devicePixelRatioF()
        width = int(min(self.width() - px(BESIDE_PICTURE), picture.width()) * ratio)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def show_page(self, page: str) -> None:
        """Show the manual's page of that name, such as "players", from its top."""
        self.setMarkdown(_markdown_of(page))
        document = self.document()
        document.setDocumentMargin(px(16))
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        self._space_paragraphs()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def show_heading(self, anchor: str) -> None:
        """Scroll to the heading that a link's anchor names, if the page has it."""
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == anchor:
                self.setTextCursor(QTextCursor(block))
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(int(top) - px(8))
                return
            block = block.next()

    def show_match(self, words: str) -> bool:
        """Select the page's next match and scroll it to the middle. Return whether there is one."""
        if not self.find(words):
            return False
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect().center().y() - self.viewport().height() // 2)
        return True

    def _space_paragraphs(self) -> None:
        """Add the room between paragraphs that Qt leaves out of Markdown."""
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        while True:
            style = cursor.blockFormat()
            if not (cursor.currentTable() or style.nonBreakableLines()):
                style.setTopMargin(px(18 if style.headingLevel() > 1 else 4))
                style.setBottomMargin(px(4 if cursor.currentList() else 9))
                cursor.setBlockFormat(style)
            if not cursor.movePosition(QTextCursor.MoveOperation.NextBlock):
                break
        cursor.endEditBlock()


class Manual(Dialog):
    """The manual's window: a list of its pages, a search box and the page being read."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Manual", 980, 720)
        self.reader = named(_Reader(), "Page")
        self.reader.setOpenLinks(False)
        self._pages = plain_list("Pages")
        self._page_at_row: dict[int, str] = {}
        self._list_contents()
        self._search = line_field("Find in the manual", "Find")
        side = CardFrame(column(self._search, self._pages, pad=6))
        side.setFixedWidth(px(215))
        self.add(row(side, (self.reader, 1)))
        self.add_buttons("Close", cancel="").setDefault(False)
        self._pages.currentRowChanged.connect(self._show_row)
        self.reader.anchorClicked.connect(self._follow_link)
        self._search.returnPressed.connect(self._find_next)

    def start(self) -> None:
        """Show the manual at its first page, beside the window and not blocking it."""
        self.present(self._search, modal=False)
        self.go_to(PAGES[0])

    def go_to(self, page: str) -> None:
        """Select a page in the contents, which shows it."""
        row_of = {name: at for at, name in self._page_at_row.items()}
        self._pages.setCurrentRow(row_of[page])

    def _list_contents(self) -> None:
        """List the title of every page, under headings that can't be selected."""
        for group, pages in CONTENTS.items():
            heading = QListWidgetItem(group, self._pages)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(font("heading"))
            for page in pages:
                self._page_at_row[self._pages.count()] = page
                self._pages.addItem(_markdown_of(page).partition("\n")[0].removeprefix("# "))

    def _show_row(self, at: int) -> None:
        if at in self._page_at_row:
            self.reader.show_page(self._page_at_row[at])

    def _follow_link(self, link: QUrl) -> None:
        """Show the page and the heading that a link names. Any other link is ignored."""
        if (page := link.path().removesuffix(".md")) in PAGES:
            self.go_to(page)
            self.reader.show_heading(link.fragment())

    def _find_next(self) -> None:
        """Select the next match of the search, going on through the pages and round again."""
        words = self._search.text()
        if self.reader.show_match(words):
            return
        after = PAGES.index(self._page_at_row[self._pages.currentRow()]) + 1
        for page in (*PAGES[after:], *PAGES[:after]):
            if _has_words(page, words):
                self.go_to(page)
                self.reader.moveCursor(QTextCursor.MoveOperation.Start)
                self.reader.show_match(words)
                return


def open_manual(window: QWidget) -> None:
    """Open the manual, or bring it to the front if it is open."""
    manual = window.findChild(Manual)
    if manual is None:
        manual = Manual(window)
        manual.start()
    manual.raise_()
    manual.activateWindow()


def show_about(window: QWidget) -> None:
    """Show Keeper's version and credits."""
    dialog = Dialog(window, f"Keeper {__version__}", 540)
    lines = [
        "An offline character keeper. It never uses the internet, and listens on the local "
        "network only while seats are open.",
        "Keeper is unofficial. Brightline is RollQuest's game and Burn Bryte is Roll20's. "
        "The descriptions, suggested builds and failure prompts are Keeper's own.",
        f"Made with Python, Qt {qVersion()} and Qt for Python (LGPL 3), Typst (Apache 2.0), "
        "pydantic, platformdirs, pypdf, PyCryptodome, python-rapidjson, markdown-it-py, "
        "Pillow, python-calamine, XlsxWriter, aiohttp and Segno.",
        "The Barlow fonts are by the Barlow Project Authors, under the SIL Open Font License.",
        ICON_CREDIT,
    ]
    dialog.add(lines_card(lines))
    # Only an installer's bundle holds other people's code, and so their licences.
    if (licences := Path(getattr(sys, "_MEIPASS", sys.prefix), "licences")).is_dir():
        dialog.add_other(
            "Show the licences", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(licences))
        )
    dialog.add_buttons("OK", cancel="")
    dialog.present()
