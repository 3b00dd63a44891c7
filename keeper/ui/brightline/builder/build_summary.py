"""The top of the Build screen: the points left, where the rest went, and the five caps."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from keeper.brightline.build.budget import Ledger
from keeper.brightline.build.caps import Cap
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.traits import INITIATIVE, name_of
from keeper.core.words import number, signed
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.layout import Card, Flow, Scroll, column, row
from keeper.ui.widgets.painted import RIGHT, Content, Painted, draw_box, draw_text
from keeper.ui.widgets.rows import FigureList
from keeper.ui.widgets.rule_links import open_rule
from keeper.ui.widgets.theme import GAP, PAD, px, text_width

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter, QResizeEvent

FROM_POWERS = ("durability", "evade", "guard", INITIATIVE)
# The name and the colour of each of the ledger's lines of spending.
SPENDING = (
    ("Abilities", "focus"),
    ("Defences", "success_3"),
    ("Skills", "resisted"),
    ("Powers and Edges", "rung_3"),
)
CAPS = 5


class PointsLeft(Painted):
    """The points left, as a big number. Its name is that number, and its detail the budget."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_ledger(self, ledger: Ledger) -> None:
        is_over = ledger.left < 0
        content = Content(
            number(-ledger.left if is_over else ledger.left),
            detail=f"{'over' if is_over else 'left of'} {number(ledger.budget)}",
            ink="bad" if is_over else "text",
            note="point" if ledger.left in (1, -1) else "points",
        )
        lines = (f"{each.label}: {number(each.points)}" for each in ledger.lines)
        width = self.sizeHint().width()
        self.show_content(content, "\n".join((*lines, "Click for the ledger.")))
        if width != self.sizeHint().width():
            self.updateGeometry()

    def _spoken_name(self) -> str:
        return f"{self.content.name} {self.content.note} {self.content.detail}"

    def sizeHint(self) -> QSize:
        figure = max(text_width("huge", "000"), text_width("huge", self.content.name))
        return QSize(figure + text_width("body", "left of 0000") + 2 * GAP, px(42))

    def draw(self, painter: QPainter) -> None:
        content = self.content
        if self.hovered:
            draw_box(painter, self.rect(), "tile")
        area = self.rect().adjusted(2, 0, 0, 0)
        took = draw_text(painter, area, content.name, "huge", content.ink)
        words = QRect(took + GAP, px(5), self.width() - took - GAP, px(17))
        draw_text(painter, words, content.note, "body", content.ink)
        draw_text(painter, words.translated(0, px(15)), content.detail, "body", content.ink)


class SplitBar(Painted):
    """A bar of where the points went, with each part's name and points below it."""

    def __init__(self) -> None:
        super().__init__("Points ledger")
        self._shares: list[float] = []
        self._legend: list[str] = []
        self._lines = 1

    def show_ledger(self, ledger: Ledger) -> None:
        whole = max(1, ledger.budget, ledger.spent)
        self._shares = [float(max(0, each.points) / whole) for each in ledger.spending]
        self._legend = [
            f"{name} {number(line.points)}"
            for (name, _), line in zip(SPENDING, ledger.spending, strict=True)
        ]
        tip = "\n".join(f"{e.label}: {number(e.points)} = {e.working}" for e in ledger.spending)
        self.show_content(Content("Points ledger", detail=", ".join(self._legend)), tip)
        self._fit_legend()
        self.update()

    def _fit_legend(self) -> None:
        """Give the legend a second line if it doesn't fit on one."""
        needed = sum(text_width("small", each) + px(22) for each in self._legend)
        lines = 1 if needed <= self.width() + px(8) else 2
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_legend()

    def sizeHint(self) -> QSize:
        return QSize(px(240), px(18 + 17 * self._lines))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def draw(self, painter: QPainter) -> None:
        track = QRect(2, px(4), self.width() - 4, px(10))
        draw_box(painter, track, "line", radius=4)
        left, legend_left = 0.0, 2
        for at, (share, text) in enumerate(zip(self._shares, self._legend, strict=True)):
            fill, width = SPENDING[at][1], share * track.width()
            if width >= 2:
                part = QRect(2 + round(left), track.top(), round(width) - 1, track.height())
                draw_box(painter, part, fill, radius=3)
            left += width
            line, place = divmod(at, len(SPENDING) // self._lines)
            legend_left = legend_left if place else 2
            area = QRect(legend_left, px(17 + 17 * line), self.width() - legend_left, px(17))
            draw_box(painter, QRect(area.left(), area.top() + px(5), px(7), px(7)), fill, radius=2)
            took = draw_text(painter, area.adjusted(px(11), 0, 0, 0), text, "small", "muted")
            legend_left += took + px(22)


class CapMeter(Painted):
    """How near one cap the hero is."""

    def show_cap(self, name: str, cap: Cap, *, binds: bool = True) -> None:
        """Show a cap under that name. One that doesn't bind may be passed, and is then amber."""
        is_broken = cap.broken and binds
        standing = cap.standing
        fill = "bad" if is_broken else "focus"
        if cap.broken and not binds:
            name, fill = f"{name} (allowed)", "rung_2"
            standing = "which is allowed, as only powers are capped"
        content = Content(
            name,
            f"{number(cap.value)} / {cap.limit}",
            ink="bad" if is_broken else "text",
            bar=cap.value / cap.limit,
            fill=fill,
        )
        heading = f"{cap.label} is {number(cap.value)} of {cap.limit}, {standing}."
        if name != self.content.name:
            self.updateGeometry()
        self.show_content(content, f"{heading}\nWith every switch at its worst:\n{cap.working}")

    def sizeHint(self) -> QSize:
        width = text_width("small", self.content.name) + text_width("strong", "00 / 00")
        return QSize(width + GAP, px(29))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def draw(self, painter: QPainter) -> None:
        content = self.content
        words = QRect(2, 0, self.width() - 4, px(18))
        took = draw_text(painter, words, content.value, "strong", content.ink, align=RIGHT)
        draw_text(painter, words.adjusted(0, 0, -took, 0), content.name, "small", content.ink)
        track = QRect(2, px(19), self.width() - 4, px(7))
        draw_box(painter, track, "line", radius=3)
        track.setWidth(round(track.width() * max(0, min(1, content.bar or 0))))
        draw_box(painter, track, content.fill, radius=3)


class BuildSummary(CardFrame):
    """The points and the caps, with some controls beside the points."""

    def __init__(self, *controls: QWidget) -> None:
        super().__init__()
        self._sheet: Sheet | None = None
        self.left = PointsLeft()
        self._split = SplitBar()
        self._meters = [CapMeter() for _ in range(CAPS)]
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(PAD)
        self._grid.setVerticalSpacing(2)
        self._across = 0
        self._arrange_meters(CAPS)
        self.setMinimumWidth(1)
        for each in (self.left, self._split):
            each.clicked.connect(self._open_ledger)
        for meter in self._meters:
            meter.clicked.connect(partial(open_rule, self, "topic:caps"))
        box = column(row(self.left, (self._split, 1), Flow(*controls, gap=GAP)), self._grid, gap=2)
        box.setContentsMargins(PAD, 4, PAD, 6)
        self.setLayout(box)

    def _arrange_meters(self, across: int) -> None:
        """Lay the meters out with that many on a line."""
        if across != self._across:
            self._across = across
            for at, meter in enumerate(self._meters):
                self._grid.removeWidget(meter)
                self._grid.addWidget(meter, *divmod(at, across))
                self._grid.setColumnStretch(at, int(at < across))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Put as many meters on a line as can show their whole labels."""
        widths = [each.sizeHint().width() + PAD for each in self._meters]
        room = self.width() - PAD - 2
        self._arrange_meters(CAPS if sum(widths) <= room else max(1, min(3, room // max(widths))))

    def show_sheet(self, sheet: Sheet) -> None:
        before, self._sheet = self._sheet, sheet
        self.left.show_ledger(sheet.ledger)
        if before and before.ledger.left != sheet.ledger.left and self.isVisible():
            announce(self, self.left.accessibleName())
        self._split.show_ledger(sheet.ledger)
        caps = sheet.caps
        *pairs, skill, attack = self._meters
        for meter, cap in zip(pairs, caps.pairs.values(), strict=True):
            meter.show_cap(cap.label, cap)
        skill.show_cap("Best skill", caps.five[len(pairs)])
        best = caps.best_attack
        binds = best not in caps.basic_actions
        attack.show_cap("Best attack" if binds else best.short_label, best, binds=binds)

    def _open_ledger(self) -> None:
        """Show where the points came from and went, and what powers add to the defences."""
        assert self._sheet
        points, added = FigureList(), FigureList()
        points.show_figures(
            (Content(each.label, number(each.points)), each.working)
            for each in self._sheet.ledger.lines
        )
        totals = {name_of(trait): self._sheet.numbers.from_powers(trait) for trait in FROM_POWERS}
        added.show_figures(
            (Content(f"{name} from powers", signed(total.value)), total.working)
            for name, total in totals.items()
        )
        dialog = Dialog(self, "Points ledger", 440, 480)
        cards = Card("Build points", points), Card("From powers and Edges", added)
        dialog.add((Scroll(column(*cards, None)), 1))
        dialog.add_buttons("Close", cancel="")
        dialog.present()
