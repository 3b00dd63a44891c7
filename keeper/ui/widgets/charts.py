"""Small charts. Each gives its figures as text too, on hover and to a screen reader."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRect, QSize, Qt

from keeper.core.words import counted
from keeper.ui.widgets.controls import explain
from keeper.ui.widgets.painted import CENTRE, RIGHT, Painted, draw_box, draw_text
from keeper.ui.widgets.theme import metrics, px, text_width

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

# A histogram leaves out any value with less than this share of the count.
SMALLEST_BAR = 0.002


class Share(NamedTuple):
    """One labelled part of a chart, with the text of its figure and its colours."""

    label: str
    # The share of the whole, from 0 to 1.
    size: float
    fill: str
    figure: str
    ink: str = "text"


class _ShareChart(Painted):
    """A chart of labelled shares."""

    def __init__(self, name: str) -> None:
        super().__init__(name, acts=False)
        self.shares: Sequence[Share] = ()

    def show_shares(self, shares: Sequence[Share]) -> None:
        """Show these shares, and list their figures in the tooltip."""
        if shares != self.shares:
            if len(shares) != len(self.shares):
                self.updateGeometry()
            self.shares = shares
            explain(self, "\n".join(f"{each.label}: {each.figure}" for each in shares))
            self.update()


class StackedBar(_ShareChart):
    """Parts of a whole, with a legend below."""

    def sizeHint(self) -> QSize:
        return QSize(px(240), px(58))

    def draw(self, painter: QPainter) -> None:
        left = 0.0
        # The margin keeps the focus outline clear of the bar and the legend.
        margin = px(5)
        whole = self.width() - 2 * margin
        legend = QRect(margin + 1, px(34), whole, px(19))
        for each in self.shares:
            width = each.size * whole
            if width >= 3:
                part = QRect(margin + 1 + round(left), margin, round(width) - 2, px(26))
                draw_box(painter, part, each.fill, radius=4)
                if width > px(44):
                    draw_text(painter, part, each.figure, "strong", each.ink, align=CENTRE)
            left += width
            draw_box(
                painter,
                QRect(legend.left(), legend.top() + px(5), px(9), px(9)),
                each.fill,
                radius=2,
            )
            text = each.label if width > px(44) else f"{each.label} {each.figure}"
            took = draw_text(painter, legend.adjusted(px(13), 0, 0, 0), text, "small", "text")
            legend.adjust(took + px(26), 0, 0, 0)


class BarList(_ShareChart):
    """A name, a bar and a figure on each line."""

    def sizeHint(self) -> QSize:
        return QSize(px(240), px(23) * len(self.shares))

    def draw(self, painter: QPainter) -> None:
        longest = max((text_width("body", each.label) for each in self.shares), default=0)
        names_width = max(self.width() * 2 // 5, min(self.width() // 2, longest + px(12)))
        figures_width = max((text_width("strong", e.figure) for e in self.shares), default=0)
        for at, each in enumerate(self.shares):
            line = QRect(2, at * px(23), self.width() - 4, px(23))
            # A long name is cut in the middle, to keep a count at its end.
            label = metrics("body").elidedText(
                each.label, Qt.TextElideMode.ElideMiddle, names_width - 8
            )
            draw_text(painter, line, label, "body", "text")
            draw_text(painter, line, each.figure, "strong", each.ink, align=RIGHT)
            track = QRect(
                names_width,
                line.top() + px(7),
                line.width() - names_width - max(figures_width, px(34)) - 8,
                px(9),
            )
            draw_box(painter, track, "tile", radius=4)
            track.setWidth(round(track.width() * min(1, each.size)))
            if track.width() > 1:
                draw_box(painter, track, each.fill, radius=4)


class Histogram(Painted):
    """A bar for each whole number, as tall as how often it came up."""

    def __init__(self, name: str, noun: str) -> None:
        super().__init__(name, acts=False)
        self._noun = noun
        self._shares: Mapping[int, float] = {}
        self._usual = (0, 0)

    def show_counts(self, counts: Mapping[int, int], usual: tuple[int, int]) -> None:
        """Show how often each value came up, and colour the bars within the `usual` range."""
        total = sum(counts.values())
        self._shares = {
            at: n / total for at, n in sorted(counts.items()) if n / total >= SMALLEST_BAR
        }
        self._usual = usual
        lines = (f"{counted(at, self._noun)}: {n:.0%}" for at, n in self._shares.items())
        explain(self, "\n".join(lines))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(132))

    def draw(self, painter: QPainter) -> None:
        if not self._shares:
            return
        tallest = max(self._shares.values())
        first = max(0, min(self._shares) - 1)
        last = max(max(self._shares) + 1, first + 7)
        width = self.width() / (last - first + 1)
        floor = self.height() - px(18)
        label_every = next(n for n in (1, 2, 5, 10, 100) if n * width >= px(22))
        for at in range(first, last + 1):
            left = round((at - first) * width)
            if height := round((floor - 4) * self._shares.get(at, 0) / tallest):
                fill = "link" if self._usual[0] <= at <= self._usual[1] else "miss"
                draw_box(
                    painter,
                    QRect(left + 1, floor - height, round(width) - 2, height),
                    fill,
                    radius=2,
                )
            if at > 0 and at % label_every == 0:
                label = QRect(left + round(width / 2) - px(14), floor, px(28), px(18))
                draw_text(painter, label, str(at), "small", "muted", align=CENTRE)
