"""The one place to build. The Build tab, the setup's last step and What if each hold one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from keeper.brightline.analysis.plans import Plan
from keeper.brightline.build.budget import ABILITY_COST, DEFENCE_COST, SKILL_COST
from keeper.brightline.build.building import use_suggested_build
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import ABILITIES, BOUGHT_DEFENCES, rulebook
from keeper.core.words import first_of, number
from keeper.ui.brightline.builder.advice_cards import PlanCards
from keeper.ui.brightline.builder.bought_rows import EdgeRow
from keeper.ui.brightline.builder.build_summary import BuildSummary
from keeper.ui.brightline.builder.edges_model import EdgesModel
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.brightline.builder.powers_card import PowersCard, add_from_pack
from keeper.ui.brightline.builder.rank_rows import RankRow
from keeper.ui.brightline.builder.twists_card import twists_card
from keeper.ui.widgets.controls import Text, button, explain, restyle, show_if
from keeper.ui.widgets.fields import Stepper
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Columns, ResponsiveRow, boxed, column, row
from keeper.ui.widgets.rows import RowList
from keeper.ui.widgets.theme import px, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QResizeEvent

MOST_REASONS = 4
STACK_BELOW = 840
PIN_FROM_HEIGHT = 340


class BuildScreen(QWidget):
    """Points and caps above, and everything that points buy below, each changed where it stands."""

    # A sentence about something that was taken away, and that Undo brings back.
    removed = Signal(str)
    # The name of an edit to an empty box, and a function that takes it back.
    empty_box_changed = Signal(str, object)

    def __init__(
        self,
        editor: HeroEditor,
        form: Form,
        *,
        read_sheet: Callable[[], Sheet],
        set_scale: Callable[[Hero, int], Hero],
        buttons: Sequence[QWidget] = (),
        cards: Sequence[QWidget] = (),
    ) -> None:
        """Edit the form's hero. `buttons` go beside Scale, and `cards` below the Edges."""
        super().__init__()
        self._read_sheet = read_sheet
        self._sheet: Sheet | None = None
        scale = form.stepping(Stepper("Scale", 1, 20), lambda hero: hero.scale, set_scale)
        self._summary = BuildSummary(boxed(row(Text("Scale", tone="muted"), scale)), *buttons)
        self._ranks: list[RankRow] = []
        abilities, defences, skills = self._rank_cards(form)
        self._powers = PowersCard(editor)
        self._powers.edits.removed.connect(self.removed)
        self._powers.edits.empty_box_changed.connect(self.empty_box_changed)
        self._edges = EdgesModel(self, editor)
        self._edges.removed.connect(self.removed)
        ranks = ResponsiveRow(
            boxed(column(abilities, defences, None)), boxed(column(skills, None)), stack_below=400
        )
        columns = Columns(
            (column(ranks, twists_card(form), None), 20),
            (column(self._powers, self._edges_card(editor), *cards, None), 22),
            stack_below=STACK_BELOW,
        )
        columns.trim_margins()
        # At the foot, so that its coming doesn't move what is under the pointer.
        self.reasons = Text(kind="small", wrap=True)
        self._pinned, self._scrolled = column(self._summary), column()
        columns.put_above(self._scrolled)
        self.setLayout(column(self._pinned, (columns, 1), self.reasons, gap=6))
        # Less than the layout asks for, as the points scroll too when it is this short.
        with_text_size(self, lambda made: made.setMinimumHeight(px(120)))
        form.watch(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the points in sight, unless that would leave too little room for the rest."""
        is_short = self.height() < px(PIN_FROM_HEIGHT)
        holder = self._scrolled if is_short else self._pinned
        if holder.indexOf(self._summary) < 0:
            (self._pinned if is_short else self._scrolled).removeWidget(self._summary)
            holder.addWidget(self._summary)
            self._summary.show()

    def _rank_cards(self, form: Form) -> list[Card]:
        """Return the cards of abilities, defence ranks and skill ranks."""
        cards = []
        for title, sort, traits, cost in (
            ("Abilities", "ability", ABILITIES, ABILITY_COST),
            ("Defence ranks", "defence", BOUGHT_DEFENCES, DEFENCE_COST),
            ("Skill ranks", "skill", tuple(rulebook().skills), SKILL_COST),
        ):
            price = f"{number(cost)} per rank"
            rows = [RankRow(form, trait, sort, f"It costs {price}.") for trait in traits]
            if sort == "defence":
                rows.append(RankRow(form, "durability", sort, ""))
            self._ranks += rows
            card = Card(title, column(*rows, gap=0), gap=2)
            card.head.addWidget(Text(price, "small", "muted"))
            cards.append(card)
        return cards

    def _edges_card(self, editor: HeroEditor) -> Card:
        model = self._edges
        empty = "No Edges yet. Add one with + From pack."
        rows = RowList(model, lambda at: EdgeRow(model, at, editor), empty, move=model.move_to)
        card = Card("Edges", rows, gap=2)
        add = partial(add_from_pack, self, editor, "edges")
        card.head.addWidget(button("+ From pack", add, "link", name="Add Edges from a pack"))
        return card

    def _refresh(self) -> None:
        """Show the hero's points, caps, totals, powers and Edges."""
        sheet = self._read_sheet()
        if sheet is self._sheet:
            return
        self._sheet = sheet
        self._summary.show_sheet(sheet)
        for each in self._ranks:
            each.show_sheet(sheet)
        self._powers.show_sheet(sheet)
        self._edges.show_items(sheet.checked_edges)
        self._show_reasons(sheet)

    def _show_reasons(self, sheet: Sheet) -> None:
        """Say what breaks no rule but may be a mistake. A page says what does break one."""
        self._say(sheet.advice, is_bad=False)

    def _say(self, reasons: Sequence[str], *, is_bad: bool) -> None:
        """Show the first few sentences at the foot, and all of them in its tooltip."""
        text = " ".join(first_of(reasons, MOST_REASONS))
        self.reasons.say_or_hide(text, "bad" if is_bad else "muted")
        explain(self.reasons, "\n".join(reasons))


class DraftBuildScreen(BuildScreen):
    """The Build screen in a dialog, where it states broken rules and offers the suggested build."""

    def __init__(self, editor: HeroEditor, form: Form) -> None:
        self.problems: tuple[str, ...] = ()
        self._suggest = button(
            "Use the suggested build",
            lambda: editor.apply("Suggested build", use_suggested_build),
            "primary",
            tip="Keeper's own spread of abilities, defences and skills for this archetype",
        )

        def use(plan: Plan) -> None:
            form.apply(plan.name, lambda _: plan.hero, "")

        advice = PlanCards(
            form, editor.packs, lambda plan: {"Mend" if plan.is_repair else "Use it": use}
        )
        super().__init__(
            editor,
            form,
            read_sheet=lambda: sheet_of(form.read()),
            set_scale=lambda hero, scale: hero.but(scale=scale),
            buttons=[self._suggest],
            cards=[advice],
        )
        editor.draft.refused.connect(self._say_refusal)
        self.removed.connect(self._say_removal)

    def _say_removal(self, what: str) -> None:
        self._say([what, *self.problems], is_bad=bool(self.problems))

    def _say_refusal(self, why: str) -> None:
        self._say([why], is_bad=True)

    def _show_reasons(self, sheet: Sheet) -> None:
        """Say which rules are broken, or else what to do next."""
        self.problems = sheet.problems
        is_unspent = bool(sheet.hero.archetype) and not sheet.hero.abilities
        hint = "Every ability is still 0. Use the suggested build, or spend the points yourself."
        advice = (hint, *sheet.advice) if is_unspent else sheet.advice
        self._say(self.problems or advice, is_bad=bool(self.problems))
        show_if(self._suggest, bool(sheet.hero.archetype))
        restyle(self._suggest, "look", "primary" if is_unspent else "")
        # One Enter too many must not replace ranks that the player has bought.
        self.setFocusProxy(self._suggest if is_unspent else self._ranks[0].stepper or self)
