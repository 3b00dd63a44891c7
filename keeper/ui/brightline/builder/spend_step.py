"""The builder's last step, in which the points are spent."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from keeper.brightline.build.budget import ABILITY_COST, DEFENCE_COST, SKILL_COST
from keeper.brightline.build.building import use_suggested_build
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.traits import ABILITIES, BOUGHT_DEFENCES, rulebook
from keeper.core.words import number
from keeper.ui.brightline.builder.advice_cards import AdviceCard
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.brightline.builder.power_rows import edges_card, powers_card
from keeper.ui.brightline.builder.rank_rows import RankRow
from keeper.ui.brightline.builder.twists_card import twists_card
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, button, explain, show_if
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Columns, column, row
from keeper.ui.widgets.theme import GAP, PAD, px

MOST_REASONS = 4


class SpendStep(QWidget):
    """Everything that points buy, below the points left and any problems with the build."""

    def __init__(self, draft: HeroEditor, form: Form) -> None:
        super().__init__()
        self._draft = draft
        self._form = form
        self.problems: tuple[str, ...] = ()
        self._rows: list[tuple[RankRow, str]] = []
        self.left = Text(kind="title")
        self._elsewhere = Text(kind="small", tone="muted")
        self.reasons = Text(kind="small", wrap=True)
        self._suggest = button(
            "Use the suggested build",
            self._use_suggestion,
            "primary",
            tip="Keeper's own spread of abilities, defences and skills for this archetype",
        )
        points = column(self.left, self._elsewhere, gap=0)
        top = CardFrame(row(points, (self.reasons, 1), self._suggest, gap=2 * PAD, pad=GAP))
        # Room is kept for every reason, so that rows don't move under the pointer as reasons come.
        top.setMinimumHeight(px(86))
        cards = []
        for title, traits, cost in (
            ("Abilities", ABILITIES, ABILITY_COST),
            ("Defences", BOUGHT_DEFENCES, DEFENCE_COST),
            ("Skills", tuple(rulebook().skills), SKILL_COST),
        ):
            rows = [RankRow(form, trait) for trait in traits]
            self._rows += [(each, f"{number(cost)} per rank") for each in rows]
            cards.append(Card(title, *rows, gap=2))
        abilities, defences, skills = cards
        self._durability = RankRow(form, "durability")
        defences.body.addWidget(self._durability)
        advice = AdviceCard(form, lambda text, hero: form.apply(text, lambda _: hero, ""))
        self._powers, self._edges = powers_card(draft), edges_card(draft)
        columns = Columns(
            (column(abilities, defences, advice, None), 9),
            (column(skills, None), 10),
            (column(self._powers, self._edges, twists_card(form), None), 11),
            stack_below=900,
        )
        columns.trim_margins()
        self.setLayout(column(top, (columns, 1)))
        form.watch(self._refresh)

    def _use_suggestion(self) -> None:
        """Spend the points as Keeper suggests for the hero's archetype."""
        self._draft.apply("Suggested build", use_suggested_build)

    def _refresh(self) -> None:
        """Show the points left, the problems or advice, and every row's figures."""
        sheet = sheet_of(self._form.read())
        ledger = sheet.ledger
        self.problems = sheet.problems
        if ledger.left < 0:
            self.left.say(f"{number(-ledger.left)} over {number(ledger.budget)}", "bad")
        else:
            self.left.say(f"{number(ledger.left)} left of {number(ledger.budget)}", "")
        explain(self.left, "\n".join(f"{e.label}: {number(e.points)}" for e in ledger.lines))
        self._elsewhere.say(f"{number(ledger.powers_and_edges.points)} spent on powers and Edges")
        reasons = list(self.problems or sheet.advice)
        if len(reasons) > MOST_REASONS:
            more = len(reasons) - MOST_REASONS
            reasons = reasons[:MOST_REASONS]
            reasons[-1] += f" And {more} more."
        fine = "Inside the budget and every cap. Each row shows its total / the most it can be."
        unspent = sheet.hero.archetype and not sheet.hero.abilities
        if unspent:
            fine = (
                "Every ability is still 0. Use the suggested build, or spend the points yourself."
            )
        self.reasons.say("\n".join(reasons) or fine, "bad" if self.problems else "muted")
        show_if(self._suggest, bool(sheet.hero.archetype))
        # One Enter too many must not replace ranks that the player has bought.
        first_row, _ = self._rows[0]
        self.setFocusProxy(self._suggest if unspent else first_row.figure)
        for each, cost in self._rows:
            each.show_sheet(sheet, editing=True, detail=cost)
        self._durability.show_sheet(sheet, editing=False, detail="from Grit, powers and Edges")
        self._powers.model.show_items(sheet.checked_powers)
        self._edges.model.show_items(sheet.checked_edges)
