"""A row for buying ranks in one ability, defence or skill."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from keeper.brightline.build.ranks import ranks_of, with_ranks
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.choices import ABILITY_RANKS, DEFENCE_RANKS, SKILL_RANKS
from keeper.brightline.model.traits import ABILITIES, DEFENCES, name_of, traits
from keeper.core.words import number
from keeper.ui.widgets.controls import explain, show_if
from keeper.ui.widgets.fields import Stepper
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.painted import Content, FigureRow
from keeper.ui.widgets.theme import Type


def rank_stepper(form: Form, trait: str, kind: Type = "strong") -> Stepper:
    """Return a stepper that edits the hero's ranks in an ability, defence or skill."""
    if trait in ABILITIES:
        stepper = Stepper(name_of(trait), *ABILITY_RANKS, kind=kind)
    else:
        limits = DEFENCE_RANKS if trait in DEFENCES else SKILL_RANKS
        stepper = Stepper(f"{name_of(trait)} ranks", *limits)
    form.stepping(stepper, lambda h: ranks_of(h, trait), lambda h, n: with_ranks(h, trait, n))
    return explain(stepper, traits()[trait].description)


class RankRow(QWidget):
    """A trait's total and cap, with a stepper for its ranks while the hero is being edited."""

    def __init__(self, form: Form, trait: str) -> None:
        super().__init__()
        self._form = form
        self.trait = trait
        self.figure = FigureRow(value_width=56)
        self.stepper: Stepper | None = None
        self._box = row((self.figure, 1))
        self.setLayout(self._box)

    def show_sheet(self, sheet: Sheet, *, editing: bool, detail: str = "") -> None:
        """Show the trait's total and the most that it can be, and the stepper if `editing`.

        `detail` is the small print, which gives way to "over the cap".
        """
        trait, name = self.trait, name_of(self.trait)
        total, cap = sheet.numbers.total(trait), sheet.caps.tightest_on(trait)
        value = number(total.value)
        explanation = total.explained(name)
        if cap:
            value += f" / {number(total.value + cap.headroom)}"
            explanation += f"\n{cap.label}: {cap.value} of {cap.limit}, {cap.standing}"
        over = (cap is not None and cap.broken) or ("trait", trait) in sheet.over_cap
        content = Content(
            name, value, "over the cap" if over else detail, "bad" if over else "text"
        )
        self.figure.show_content(content, explanation)
        if editing and self.stepper is None:
            self.stepper = rank_stepper(self._form, trait)
            self._box.addWidget(self.stepper)
        if self.stepper:
            show_if(self.stepper, editing)
