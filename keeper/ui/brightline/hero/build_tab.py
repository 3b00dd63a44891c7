"""The Build tab: where the points went, and everything that isn't rolled."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build.ranks import ranks_of
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.hero import Twist
from keeper.brightline.model.traits import BOUGHT_DEFENCES, INITIATIVE, name_of, rulebook
from keeper.core.words import counted, number, signed
from keeper.ui.brightline.builder.advice_cards import AdviceCard, RatingCard
from keeper.ui.brightline.builder.power_rows import edges_card
from keeper.ui.brightline.builder.rank_rows import RankRow
from keeper.ui.brightline.builder.twists_card import twists_card
from keeper.ui.brightline.builder.what_if import adopt, show_what_if
from keeper.ui.brightline.hero.advancement_card import AdvancementCard
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Columns, Part, ResponsiveRow, column, row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.notes import notes_cards
from keeper.ui.widgets.painted import Content
from keeper.ui.widgets.rows import FigureList, FoldRow, ListCard, RowList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout, QWidget

FROM_POWERS = ("durability", "evade", "guard", INITIATIVE)
RULES_CARDS = {
    "basics": Content("Hero Basics", detail="The whole game in a few lines"),
    "twists": Content("Twists", detail="Ideas to start from"),
}


class RulesRow(FoldRow[str]):
    """A row that opens to show the basic rules, or the rulebook's ideas for Twists."""

    def __init__(self, model: ListModel[str], at: int, twists: ListCard) -> None:
        super().__init__(model, at)
        self._twists = twists

    def refresh(self) -> None:
        self.head.show_content(RULES_CARDS[self.item])

    def inside(self) -> QLayout:
        """Return what the opened row shows: the basic rules, or Twists to take."""
        parts: list[Part] = []
        if self.item == "twists":
            for idea in rulebook().twists:
                add = partial(self._twists.model.append, Twist(text=idea))
                take = button("Take", add, "link", name=f"Take this Twist: {idea}")
                parts.append(row((Text(idea, wrap=True), 1), take))
        else:
            for topic in rulebook().basics:
                lines = Text(topic.name, "strong"), Text(topic.description, wrap=True)
                parts.append(column(*lines, gap=0))
        return column(*parts, gap=6)


class BuildTab(Columns):
    """A hero's rating, advice, budget, caps, ranks, Edges, Twists and notes."""

    def __init__(self, parent: QWidget, hero: OpenHero, session: Session, form: Form) -> None:
        self._hero = hero
        self._ledger = FigureList()
        self._caps = FigureList(56)
        self._added = FigureList()
        self._advice = Text(kind="small", tone="muted", wrap=True)
        self._ranks = [RankRow(form, each) for each in (*BOUGHT_DEFENCES, *rulebook().skills)]
        self._edges = edges_card(hero.editor)
        self._edges.removed.connect(partial(session.navigator.say, undoable=True))
        twists = twists_card(form)
        bought = len(BOUGHT_DEFENCES)
        budget = column(
            Card("Build points", self._ledger, gap=2),
            Card("Caps", self._caps, self._advice, gap=2),
            Card("Defence ranks", column(*self._ranks[:bought], self._added, gap=0), gap=2),
            None,
        )
        notes, private_notes = notes_cards(form)
        skills = column(
            Card("Skill ranks", column(*self._ranks[bought:], gap=0), gap=2), notes, None
        )
        story = column(
            self._edges,
            twists,
            AdvancementCard(form),
            self._rules_card(twists),
            private_notes,
            None,
        )
        super().__init__((budget, 10), (skills, 9), (story, 10), stack_below=850, parent=parent)
        self.advice = AdviceCard(form, partial(adopt, hero.document, session))
        what_if = partial(show_what_if, self, session, hero.document)
        self.advice.head.addWidget(button("What if…", what_if, "link", tip="Try a build on a copy"))
        self.put_above(ResponsiveRow(RatingCard(form), self.advice, stack_below=760, shares=(3, 2)))
        form.watch(self._refresh)

    def _rules_card(self, twists: ListCard) -> QWidget:
        """Return the card of rules to read. A Twist taken from it is added to `twists`."""
        card = Card("Rules", gap=2)
        model: ListModel[str] = ListModel(card)
        model.show_items(list(RULES_CARDS))
        card.body.addWidget(RowList(model, lambda at: RulesRow(model, at, twists)))
        return card

    def _show_ledger(self, sheet: Sheet) -> None:
        """Show where the points went, and how many are left."""
        *lines, left = sheet.ledger.lines
        figures = [(Content(each.label, number(each.points)), each.working) for each in lines]
        remainder = Content(left.label, number(left.points), strong=True)
        if left.points < 0:
            remainder = remainder._replace(detail="over budget", ink="bad")
        self._ledger.show_figures([*figures, (remainder, left.working)])

    def _show_caps(self, sheet: Sheet) -> None:
        """Show how near the hero is to each of the five caps."""
        figures = []
        for cap in sheet.caps.five:
            value = f"{number(cap.value)} / {cap.limit}"
            ink = "bad" if cap.broken else "text"
            tip = f"{cap.label}, with every switch at its worst:\n{cap.working}"
            figures.append((Content(cap.short_label or cap.label, value, cap.standing, ink), tip))
        self._caps.show_figures(figures)

    def _refresh(self) -> None:
        """Show the hero's current budget, caps, advice, bonuses from powers, ranks and Edges."""
        sheet = self._hero.sheet
        editing = self._hero.editing
        self._show_ledger(sheet)
        self._show_caps(sheet)
        self._advice.say_or_hide("\n".join(sheet.advice))
        added = {name_of(trait): sheet.numbers.from_powers(trait) for trait in FROM_POWERS}
        self._added.show_figures(
            (Content(f"{name} from powers", signed(total.value)), total.working)
            for name, total in added.items()
        )
        for each in self._ranks:
            ranks = "" if editing else counted(ranks_of(sheet.hero, each.trait), "rank")
            each.show_sheet(sheet, editing=editing, detail=ranks)
        self._edges.model.show_items(sheet.checked_edges)
