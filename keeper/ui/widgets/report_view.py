"""A roll, drawn."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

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
from keeper.ui.widgets.theme import GAP, Type, colour, font, metrics, px, text_width

DIE = 40
_ANY_HEIGHT = 100_000
_WRAPPED = Qt.TextFlag.TextWordWrap


class _Paragraph(NamedTuple):
    text: str
    kind: Type
    ink: str


def _verdict(report: Report) -> _Paragraph:
    """Return "Critical hit!" or the report's verdict, coloured as good, bad, neutral or undone."""
    ink = "muted" if report.undone else {True: "good", False: "bad", None: "text"}[report.good]
    if report.critical:
        return _Paragraph("Critical hit!", "figure", ink)
    return _Paragraph(report.verdict, "strong", ink)


def _paragraphs(report: Report) -> Iterator[_Paragraph]:
    """Yield a report's paragraphs from top to bottom. Some may be empty."""
    yield _Paragraph(cut_short(report.who, 24), "small", "muted")
    yield _Paragraph(report.title, "strong", "text")
    if report.undone:
        yield _Paragraph("Undone", "heading", "bad")
    yield _verdict(report)
    for line in report.lines:
        yield _Paragraph(line, "small", "text" if line in report.results else "muted")


def _total_type(report: Report) -> Type:
    """Return the type that a report's total is set in, which is smaller beside a d20."""
    return "figure" if report.face else "number"


def _place_paragraphs(report: Report, width: int) -> list[tuple[QRect, _Paragraph]]:
    """Return each paragraph with its area, wrapped round the d20 and the total."""
    total_width = text_width(_total_type(report), report.total) + GAP // 2
    total_height = px(20 if report.face else 28)
    placed = []
    top = 0
    for paragraph in _paragraphs(report):
        if not paragraph.text:
            continue
        left = px(DIE + 6) if report.face and top < px(DIE - 4) else 0
        right = width - total_width if top < total_height else width
        room = QRect(left, top, right - left, _ANY_HEIGHT)
        room.setHeight(
            metrics(paragraph.kind).boundingRect(room, _WRAPPED, paragraph.text).height()
        )
        placed.append((room, paragraph))
        top += room.height()
    return placed


def _place_dice(report: Report, width: int, last_paragraph: QRect) -> list[QRect]:
    """Return an area for each of a report's small dice, in lines below its last paragraph."""
    side = px(29)
    across = max(1, width // side)
    top = last_paragraph.bottom() + 4
    return [
        QRect(at % across * side, top + at // across * side, side, side)
        for at in range(len(report.dice))
    ]


def report_height(report: Report, width: int) -> int:
    """Return the height that `draw_report` needs at this width."""
    last_paragraph, _ = _place_paragraphs(report, width)[-1]
    dice = _place_dice(report, width, last_paragraph)
    lowest = dice[-1] if dice else last_paragraph
    return max(px(DIE if report.face else 30), lowest.bottom() + 1)


def _draw_main_die(painter: QPainter, area: QRect, report: Report, face: int) -> None:
    """Draw a report's d20 in the top left corner of the area."""
    if report.undone:
        fill, ink = "resisted", "on_accent"
    elif report.critical:
        fill, ink = "accent", "on_accent"
    else:
        fill, ink = report.colour, "on_header"
    place = QRect(area.left(), area.top(), px(DIE), px(DIE))
    die_shapes.draw_d20(painter, place, face, fill, ink, burst=report.critical)


def draw_report(painter: QPainter, area: QRect, report: Report) -> None:
    """Draw a roll's words, dice and total."""
    paragraphs = _place_paragraphs(report, area.width())
    for place, paragraph in paragraphs:
        painter.setFont(font(paragraph.kind))
        painter.setPen(colour(paragraph.ink))
        painter.drawText(place.translated(area.topLeft()), _WRAPPED, paragraph.text)
    last_paragraph, _ = paragraphs[-1]
    for place, die in zip(
        _place_dice(report, area.width(), last_paragraph), report.dice, strict=True
    ):
        fill, ink = ("bad_wash", "bad") if die.marked else ("tile", "text")
        place.translate(area.topLeft())
        die_shapes.draw_die(painter, place, die.sides, str(die.face), fill=fill, ink=ink)
    if report.face:
        _draw_main_die(painter, area, report, report.face)
    corner = QRect(area.left(), area.top() - px(7 if report.face else 0), area.width(), px(30))
    draw_text(painter, corner, report.total, _total_type(report), "text", align=RIGHT)


class ReportView(QWidget):
    """One roll, as tall as its width makes it."""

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
