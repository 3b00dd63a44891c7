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
from keeper.ui.widgets.background import in_background
from keeper.ui.widgets.painted import draw_text
from keeper.ui.widgets.pictures import square, stored_picture
from keeper.ui.widgets.portraits import draw_portrait
from keeper.ui.widgets.table import Column, Table
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent

MOST_THUMBNAILS = 300


def _defence(at: int) -> Column[Summary]:
    name = name_of(DEFENCES[at])
    return Column(
        name,
        lambda s: s.defences[at] if s.defences else None,
        20 + 7 * max(6, len(name)),
        True,
        560,
    )


def columns() -> list[Column[Summary]]:
    return [
        Column("", lambda _: "", 42, True),
        Column("Name", lambda s: s.title, 0),
        Column("Kind", lambda s: s.noun, 80),
        Column("Scale", lambda s: s.scale, 56, True),
        Column("Faction", lambda s: s.faction, 130, needs=800),
        *map(_defence, range(len(DEFENCES))),
    ]


def _thumbnail(summary: Summary) -> QImage | None:
    try:
        picture = stored_picture(getattr(load(Path(summary.path)), "portrait", ""), 256)
        return square(picture, 64, (summary.badge or Badge()).framing)
    except KeeperError:
        return None


class FolderTable(Table[Summary]):
    keeps_pictures = True

    def __init__(self) -> None:
        super().__init__("Files", columns(), row_height=40)
        self.folder = ""
        self._thumbnails: OrderedDict[Summary, QImage | None] = OrderedDict()
        self._wanted: list[Summary] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._read_portraits)
        self._pressed = QPointF()
        self._held: list[Summary] = []
        self.horizontalHeader().setSortIndicatorShown(True)
        self.horizontalHeader().setSortIndicator(1, Qt.SortOrder.AscendingOrder)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        dragging = event.buttons() & Qt.MouseButton.LeftButton and self.selected_at
        if not dragging:
            super().mouseMoveEvent(event)
        elif (
            event.position() - self._pressed
        ).manhattanLength() > QApplication.startDragDistance():
            start_drag(self, [each.path for each in self._held or self.selected])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()
        # A press on one of several starts a drag of them all, although it then selects just one.
        on_chosen = self.indexAt(self._pressed.toPoint()).row() in self.selected_at
        self._held = self.selected if on_chosen else []
        super().mousePressEvent(event)

    def _read_portraits(self) -> None:
        """Only for rows that have been in sight lately, since each means reading its file again."""
        wanted, self._wanted = self._wanted[-40:], []
        self._thumbnails.update(dict.fromkeys(wanted))

        def show(pictures: list[QImage | None]) -> None:
            self._thumbnails.update(zip(wanted, pictures, strict=True))
            while len(self._thumbnails) > MOST_THUMBNAILS:
                self._thumbnails.popitem(last=False)
            self.draw_again()

        in_background(
            self, lambda: list(map(_thumbnail, wanted)), show, lambda error: log(str(error))
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._wanted:
            # After a pause, so that typing and scrolling come first.
            self._timer.start(150)

    def tip(self, row: int, column: int) -> str:
        return self.rows[row].fault or super().tip(row, column)

    def draw_cell(self, painter: QPainter, area: QRect, row: int, column: int) -> None:
        summary = self.rows[row]
        if column == 0:
            if summary.portrait and summary not in self._thumbnails and summary not in self._wanted:
                self._wanted.append(summary)
            place = QRect(area.left(), area.center().y() - px(15), px(31), px(31))
            badge = summary.badge or Badge(emblem=summary.icon)
            draw_portrait(painter, place, self._thumbnails.get(summary), badge)
        elif column == 1:
            inside = summary.path[len(self.folder) + 1 :].rpartition(os.sep)[0]
            below = summary.fault or dotted(inside, summary.tags)
            area.adjust(0, 2, 0, -px(17) if below else -2)
            draw_text(painter, area, summary.title, "strong", "text")
            draw_text(
                painter,
                area.translated(0, px(16)),
                below,
                "small",
                "bad" if summary.fault else "muted",
            )
        else:
            super().draw_cell(painter, area, row, column)
