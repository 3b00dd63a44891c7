"""The table of a folder's files."""

from __future__ import annotations

import os
from collections import OrderedDict
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRect, Qt, QTimer
from PySide6.QtWidgets import QApplication

from keeper.brightline.model.traits import DEFENCES, name_of
from keeper.core.appearance import Badge
from keeper.core.errors import KeeperError
from keeper.core.words import dotted
from keeper.storage.error_log import log
from keeper.storage.files import load
from keeper.storage.summaries import Summary
from keeper.ui.library.dragging import start_drag
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.painted import draw_text
from keeper.ui.widgets.pictures import square, stored_picture
from keeper.ui.widgets.portraits import draw_portrait
from keeper.ui.widgets.table import CellDelegate, Column, Table
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent

MOST_THUMBNAILS = 300
MOST_READ_AT_ONCE = 40
READ_AFTER_MS = 150
PORTRAIT = 0
NAME = 1


def _defence_column(at: int) -> Column[Summary]:
    """Return the column for the defence at this index of `DEFENCES`."""
    name = name_of(DEFENCES[at])
    return Column(
        name,
        lambda s: s.defences[at] if s.defences else None,
        20 + 7 * max(6, len(name)),
        centred=True,
        needs=560,
    )


def columns() -> list[Column[Summary]]:
    """Return the columns of the table of files."""
    return [
        Column("", lambda _: "", 42, centred=True),
        Column("Name", lambda s: s.title, 0),
        Column("Kind", lambda s: s.noun, 80),
        Column("Scale", lambda s: s.scale, 56, centred=True),
        Column("Faction", lambda s: s.faction, 130, needs=800),
        *map(_defence_column, range(len(DEFENCES))),
    ]


def _read_thumbnail(summary: Summary) -> QImage | None:
    """Read a file's portrait as a small square. Return None if it can't be read."""
    try:
        picture = stored_picture(getattr(load(Path(summary.path)), "portrait", ""), 256)
        return square(picture, 64, (summary.badge or Badge()).framing)
    except KeeperError:
        return None


class _FileDelegate(CellDelegate[Summary]):
    """Draws each file's portrait, and a second line under its name."""

    view: FolderTable

    def draw_content(self, painter: QPainter, area: QRect, row: int, column: int) -> None:
        summary = self.view.rows[row]
        if column == PORTRAIT:
            self._draw_portrait(painter, area, summary)
        elif column == NAME:
            self._draw_name(painter, area, summary)
        else:
            super().draw_content(painter, area, row, column)

    def _draw_portrait(self, painter: QPainter, area: QRect, summary: Summary) -> None:
        place = QRect(area.left(), area.center().y() - px(15), px(31), px(31))
        badge = summary.badge or Badge(emblem=summary.icon)
        draw_portrait(painter, place, self.view.thumbnail_of(summary), badge)

    def _draw_name(self, painter: QPainter, area: QRect, summary: Summary) -> None:
        """Draw a file's name over its fault, or else over its subfolder and tags."""
        subfolder = summary.path[len(self.view.folder) + 1 :].rpartition(os.sep)[0]
        below = summary.fault or dotted(subfolder, summary.tags)
        line = area.adjusted(0, 2, 0, -px(17) if below else -2)
        draw_text(painter, line, summary.title, "strong", "text")
        ink = "bad" if summary.fault else "muted"
        draw_text(painter, line.translated(0, px(16)), below, "small", ink)


class FolderTable(Table[Summary]):
    """A sortable table of files, which can be dragged, with portraits read in the background."""

    def __init__(self) -> None:
        super().__init__("Files", columns(), row_height=40)
        self.setItemDelegate(_FileDelegate(self))
        self.folder = ""
        self._thumbnails: OrderedDict[Summary, QImage | None] = OrderedDict()
        self._wanted: list[Summary] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._read_portraits)
        self._job = Job(self)
        self._pressed = QPointF()
        self._selected_at_press: list[Summary] = []
        self.horizontalHeader().setSortIndicatorShown(True)
        self.horizontalHeader().setSortIndicator(NAME, Qt.SortOrder.AscendingOrder)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Begin to drag the selected files once the pointer has moved far enough, button held."""
        dragging = event.buttons() & Qt.MouseButton.LeftButton and self.selected_at
        if not dragging:
            super().mouseMoveEvent(event)
            return
        distance = (event.position() - self._pressed).manhattanLength()
        if distance > QApplication.startDragDistance():
            start_drag(self, [each.path for each in self._selected_at_press or self.selected])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Take the press as usual, first noting its place and the selection in case of a drag."""
        self._pressed = event.position()
        # A press on one of several starts a drag of them all, although it then selects just one.
        on_chosen = self.indexAt(self._pressed.toPoint()).row() in self.selected_at
        self._selected_at_press = self.selected if on_chosen else []
        super().mousePressEvent(event)

    def _read_portraits(self) -> None:
        """Read the portraits of just the rows lately in sight, as each means reading a file."""
        if self._job.is_running:
            # The table is repainted when the job ends, and asks for these portraits again.
            return
        wanted = self._wanted[-MOST_READ_AT_ONCE:]
        self._wanted = []
        self._thumbnails.update(dict.fromkeys(wanted))

        def show_portraits(pictures: list[QImage | None]) -> None:
            """Keep the portraits just read, forget the oldest, and repaint."""
            self._thumbnails.update(zip(wanted, pictures, strict=True))
            while len(self._thumbnails) > MOST_THUMBNAILS:
                self._thumbnails.popitem(last=False)
            self.viewport().update()

        self._job.start_in_thread(
            lambda: list(map(_read_thumbnail, wanted)),
            show_portraits,
            lambda error: log(str(error)),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the table, and arrange to read any portraits that it lacked."""
        super().paintEvent(event)
        if self._wanted:
            # After a pause, so that typing and scrolling come first.
            self._timer.start(READ_AFTER_MS)

    def tip(self, row: int, column: int) -> str:
        """Return a cell's tooltip, which is the file's fault if it has one."""
        return self.rows[row].fault or super().tip(row, column)

    def thumbnail_of(self, summary: Summary) -> QImage | None:
        """Return a file's portrait if it has been read. If not, have it read soon."""
        if summary.portrait and summary not in self._thumbnails and summary not in self._wanted:
            self._wanted.append(summary)
        return self._thumbnails.get(summary)
