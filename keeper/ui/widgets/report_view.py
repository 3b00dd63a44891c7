"""A result: the total and what it means first, with the working folded away."""

from __future__ import annotations

import re

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from keeper.core.report import Report, ShownDie
from keeper.core.words import cut_short, dotted
from keeper.ui.widgets import die_shapes
from keeper.ui.widgets.controls import Text, Tone, button, show_if
from keeper.ui.widgets.layout import column, row
from keeper.ui.widgets.painted import draw_box
from keeper.ui.widgets.rule_links import RuleText
from keeper.ui.widgets.theme import GAP, px

DIE = 46
SMALL_DIE = 29
_FIGURE = re.compile(
    r"\b(DC|against|rolled|rolls|rolling|takes|Dinged|rank) (?=[−\d])|(?<=\d) (?=Step)"
)
_TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: ""}


def unparted(text: str) -> str:
    """Return text in which no line can break between a key figure and its label."""
    return _FIGURE.sub(lambda found: f"{found[1] or ''}\N{NO-BREAK SPACE}", text)


def heading_of(report: Report) -> str:
    """Return who rolled and for what, after "Undone" if it was."""
    return unparted(
        dotted("Undone" if report.undone else "", cut_short(report.who, 24), report.title)
    )


def tone_of(report: Report, good: bool | None) -> Tone:
    """Return the tone for a part of a report that is good, bad or neither for the heroes."""
    return _TONES[good] if report.stands else "muted"


class _MainDie(QWidget):
    """A report's d20, in the colour of whoever rolled it."""

    report = Report("", "")

    def sizeHint(self) -> QSize:
        return QSize(px(DIE), px(DIE))

    def paintEvent(self, event: QPaintEvent) -> None:
        report = self.report
        if not report.stands:
            fill, ink = "resisted", "on_accent"
        elif report.critical:
            fill, ink = "accent", "on_accent"
        else:
            fill, ink = report.colour or "header", "on_header"
        with QPainter(self) as painter:
            face = report.face or 0
            die_shapes.draw_d20(painter, self.rect(), face, fill, ink, burst=report.critical)


class _Pool(QWidget):
    """A report's small dice, in as many lines as they need."""

    dice: tuple[ShownDie, ...] = ()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._place(len(self.dice) - 1, width).bottom() + 1

    def _place(self, at: int, width: int) -> QRect:
        side = px(SMALL_DIE)
        line, across = divmod(at, max(1, width // side))
        return QRect(across * side, line * side, side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for at, die in enumerate(self.dice):
                fill, ink = ("bad_wash", "bad") if die.marked else ("tile", "text")
                place = self._place(at, self.width())
                die_shapes.draw_die(painter, place, die.sides, str(die.face), fill=fill, ink=ink)


class ReportView(QWidget):
    """One result. `links` go beside Show working, which stays as it was from result to result."""

    # Its working has been folded or unfolded.
    layout_changed = Signal()

    def __init__(
        self, report: Report | None = None, *links: QWidget, is_compact: bool = False
    ) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._heading = Text(kind="small", tone="muted", wrap=True)
        self._die = _MainDie()
        self._die.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._total = Text(kind="huge")
        self._verdict = RuleText(kind="figure")
        self._outcome = RuleText(kind="figure")
        self._pool = _Pool()
        self._results = RuleText()
        self._working = RuleText(kind="small", tone="muted")
        self._unfold = button("Show working", self._show_working, "link", tip="How it adds up")
        self._unfold.setCheckable(True)
        self._unfold.clicked.connect(self.layout_changed)
        head = row(self._die, self._total, (self._verdict, 1), gap=GAP)
        words = (self._outcome, self._pool, self._results, self._working)
        if is_compact:
            top = row((self._heading, 1), self._unfold, *links, gap=2)
            self.setLayout(column(top, head, *words, gap=1))
        else:
            foot = row(self._unfold, *links, None, gap=2)
            self.setLayout(column(self._heading, head, *words, foot, gap=3))
        self.show_report(report or Report("", ""))

    def show_report(self, report: Report) -> None:
        self.report = self._die.report = report
        self.setAccessibleName(report.text)
        self._heading.say(heading_of(report))
        show_if(self._die, report.face is not None)
        self._total.say_or_hide(report.total, tone_of(report, None))
        self._verdict.say(unparted(report.verdict), tone_of(report, report.good))
        show_if(self._verdict, bool(report.verdict or report.total))
        self._outcome.say_or_hide(unparted(report.outcome), tone_of(report, report.outcome_good))
        self._pool.dice = report.dice
        show_if(self._pool, bool(report.dice))
        self._pool.updateGeometry()
        self._results.say_or_hide(unparted("\n".join((*report.results, *report.notes))))
        show_if(self._unfold, bool(report.lines))
        self._show_working()
        self._die.update()
        self._pool.update()

    def unfold_working(self) -> None:
        self._unfold.setChecked(True)
        self._show_working()

    def _show_working(self) -> None:
        self._unfold.setText("Hide working" if self._unfold.isChecked() else "Show working")
        lines = self.report.lines if self._unfold.isChecked() else ()
        self._working.say_or_hide(unparted("\n".join(lines)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with QPainter(self) as painter:
                draw_box(painter, self.rect(), line="focus")
