"""Exact chances as a bar with its legend."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize

from keeper.core.words import percent
from keeper.ui.widgets.controls import explain
from keeper.ui.widgets.painted import RIGHT, Painted, draw_text
from keeper.ui.widgets.theme import colour, px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

# A label, its chance, and the theme's name for its colour.
Slice = tuple[str, Fraction, str]


class ChanceBar(Painted):
    """A bar divided between outcomes, over a line for each with its percentage."""

    def __init__(self, *, has_legend: bool = True) -> None:
        super().__init__("Odds", acts=False)
        self._has_legend = has_legend
        self.slices: Sequence[Slice] = ()

    def show_chances(self, slices: Sequence[Slice]) -> None:
        """Show these outcomes, with their exact fractions in the tooltip."""
        if slices != self.slices:
            if len(slices) != len(self.slices):
                self.updateGeometry()
            self.slices = slices
            explain(self, "\n".join(f"{name}: {float(n):.2%}, or {n}" for name, n, _ in slices))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(180), px(20 + 17 * len(self.slices) * self._has_legend))

    def draw(self, painter: QPainter) -> None:
        left = 0.0
        for _, chance, fill in self.slices:
            right = left + float(chance) * self.width()
            painter.fillRect(round(left), 2, round(right) - round(left), px(13), colour(fill))
            left = right
        for at, (label, chance, fill) in enumerate(self.slices if self._has_legend else ()):
            line = QRect(px(17), px(20 + 17 * at), self.width() - px(19), px(17))
            painter.fillRect(2, line.top() + px(4), px(9), px(9), colour(fill))
            ink = "text" if chance else "muted"
            took = draw_text(painter, line, percent(chance), "strong", ink, align=RIGHT)
            draw_text(painter, line.adjusted(0, 0, -took - 4, 0), label, "small", ink)
