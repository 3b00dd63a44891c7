"""A row for buying ranks in one ability, defence or skill."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt

from keeper.brightline.build.ranks import ranks_of, with_ranks
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.choices import ABILITY_RANKS, DEFENCE_RANKS, SKILL_RANKS
from keeper.brightline.model.traits import ABILITIES, DEFENCES, name_of, traits
from keeper.core.words import number, signed
from keeper.ui.brightline.builder.bought_rows import RankStepper, RuledLine
from keeper.ui.widgets.controls import explain
from keeper.ui.widgets.fields import Stepper
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.painted import RIGHT, Content, FigureRow, draw_box, draw_text
from keeper.ui.widgets.rule_links import link_rule, open_rule
from keeper.ui.widgets.theme import px, text_width

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter


def _rank_stepper(form: Form, trait: str) -> Stepper:
    """Return a stepper that edits the hero's ranks in an ability, defence or skill."""
    if trait in ABILITIES:
        stepper = RankStepper(name_of(trait), *ABILITY_RANKS)
    else:
        limits = DEFENCE_RANKS if trait in DEFENCES else SKILL_RANKS
        stepper = RankStepper(f"{name_of(trait)} ranks", *limits)
    form.stepping(stepper, lambda h: ranks_of(h, trait), lambda h, n: with_ranks(h, trait, n))
    return stepper


class _TraitFigure(FigureRow):
    """A trait's name and total, which is never so narrow that the name is cut."""

    def minimumSizeHint(self) -> QSize:
        return QSize(text_width("body", self.content.name) + px(40), px(24))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def draw(self, painter: QPainter) -> None:
        content = self.content
        area = self.rect().adjusted(2, 0, -2, 0)
        if self.hovered:
            draw_box(painter, self.rect(), "tile")
        area.adjust(draw_text(painter, area, content.name, "body", content.ink) + 4, 0, 0, 0)
        figure = f"{content.value} {content.detail}".strip()
        if text_width("small", figure) >= area.width():
            figure = content.value
        ink = "bad" if content.ink == "bad" else "muted"
        draw_text(painter, area, figure, "small", ink, align=RIGHT)


def _total_text(sheet: Sheet, trait: str, total: int) -> str:
    """Return a trait's total as its row shows it. An ability's is left out if it is its ranks."""
    if trait in ABILITIES and total == ranks_of(sheet.hero, trait):
        return ""
    return f"= {number(total)}" if trait in (*ABILITIES, *DEFENCES) else signed(total)


class RankRow(RuledLine):
    """A trait's name, which opens its rule, with its total and a stepper for its ranks."""

    def __init__(self, form: Form, trait: str, sort: str, price: str) -> None:
        """`sort` is "ability", "defence" or "skill". With no `price`, it can't be bought."""
        super().__init__()
        self.trait = trait
        self._price = price
        self.figure = _TraitFigure(name_of(trait), acts=True)
        self.figure.clicked.connect(partial(open_rule, self, f"{sort}:{trait}"))
        self.line.addWidget(link_rule(self.figure, f"{sort}:{trait}"), 1)
        self.stepper = _rank_stepper(form, trait) if price else None
        if self.stepper:
            # Tab goes from number to number, so the stepper offers the rule and the working too.
            self.figure.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.line.addWidget(link_rule(self.stepper, f"{sort}:{trait}"))

    def show_sheet(self, sheet: Sheet) -> None:
        """Show the trait's total, in red if it is over a cap, and explain it."""
        trait, name = self.trait, name_of(self.trait)
        total, cap = sheet.numbers.total(trait), sheet.caps.tightest_on(trait)
        lines = [total.explained(name), self._price or "It comes from Grit, powers and Edges."]
        if cap:
            lines.append(f"{cap.label}: {cap.value} of {cap.limit}, {cap.standing}")
        over = (cap is not None and cap.broken) or ("trait", trait) in sheet.over_cap
        value = _total_text(sheet, trait, total.value)
        detail = ""
        best = dict(cap.totals).get(name, total) if cap else total
        if best.value > total.value:
            detail = f"(up to {number(best.value)})"
            lines.append(f"The cap counts powers that are off too: {best.explained(name)}")
        content = Content(
            name, value, "over the cap" if over else detail, "bad" if over else "text"
        )
        self.figure.show_content(content, "\n".join(lines))
        if self.stepper:
            explain(self.stepper, "\n".join((traits()[trait].description, *lines)))
