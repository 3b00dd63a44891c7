"""A roll, drawn."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QSizePolicy,
    QWidget,
)

from keeper.core.report import Report
from keeper.core.words import cut_short
from keeper.ui.widgets import die_shapes
from keeper.ui.widgets.painted import RIGHT, draw_box, draw_text
from keeper.ui.widgets.theme import GAP, Type, colour, font, look, metrics, px, text_width

DIE = 40
_WRAPPED = Qt.TextFlag.TextWordWrap


def _blocks(report: Report) -> Iterator[tuple[str, Type, str]]:
    yield cut_short(report.who, 24), "small", "muted"
    yield report.title, "strong", "text"
    ink = "muted" if report.undone else {True: "good", False: "bad", None: "text"}[report.good]
    yield "Undone" if report.undone else "", "heading", "bad"
    yield (
        "Critical hit!" if report.critical else report.verdict,
        "figure" if report.critical else "strong",
        ink,
    )
    for line in report.lines:
        yield line, "small", "text" if line in report.results else "muted"


@lru_cache(maxsize=1024)
def _laid_out(report: Report, width: int, _percent: int) -> list[tuple[QRect, str, Type, str]]:
    beside = text_width("figure" if report.face else "number", report.total) + GAP // 2
    placed, top = [], 0
    for text, kind, ink in _blocks(report):
        if text:
            left = px(DIE + 6) if report.face and top < px(DIE - 4) else 0
            room = QRect(
                left,
                top,
                width - left - (beside if top < px(20 if report.face else 28) else 0),
                100_000,
            )
            room.setHeight(metrics(kind).boundingRect(room, _WRAPPED, text).height())
            placed.append((room, text, kind, ink))
            top += room.height()
    return placed


def _dice_places(report: Report, width: int) -> Iterator[QRect]:
    side = px(29)
    across = max(1, width // side)
    for at in range(len(report.dice)):
        top = _laid_out(report, width, look.percent)[-1][0].bottom() + 4
        yield QRect(at % across * side, top + at // across * side, side, side)


def report_height(report: Report, width: int) -> int:
    last = [*_dice_places(report, width)][-1:] or [_laid_out(report, width, look.percent)[-1][0]]
    return max(px(DIE if report.face else 30), last[0].bottom() + 1)


def draw_report(painter: QPainter, area: QRect, report: Report) -> None:
    for place, text, kind, ink in _laid_out(report, area.width(), look.percent):
        painter.setFont(font(kind))
        painter.setPen(colour(ink))
        painter.drawText(place.translated(area.topLeft()), _WRAPPED, text)
    for place, die in zip(_dice_places(report, area.width()), report.dice, strict=True):
        inks = ("bad_wash", "bad") if die.marked else ("tile", "text")
        die_shapes.draw_die(
            painter, place.translated(area.topLeft()), die.sides, str(die.face), *inks
        )
    if report.face:
        fill = "resisted" if report.undone else "accent" if report.critical else report.colour
        ink = "on_accent" if report.critical or report.undone else "on_header"
        die_shapes.draw_d20(
            painter,
            QRect(area.left(), area.top(), px(DIE), px(DIE)),
            report.face,
            fill,
            ink,
            burst=report.critical,
        )
    corner = QRect(area.left(), area.top() - px(7 if report.face else 0), area.width(), px(30))
    draw_text(painter, corner, report.total, "figure" if report.face else "number", "text", RIGHT)


class ReportView(QWidget):
    def __init__(self, report: Report | None = None) -> None:
        super().__init__()
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.show_report(report or Report("", " "))

    def show_report(self, report: Report) -> None:
        self.report = report
        self.setAccessibleName(report.text)
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return report_height(self.report, width)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_report(painter, self.rect(), self.report)
            if self.hasFocus():
                draw_box(painter, self.rect(), line="focus", width=2)
