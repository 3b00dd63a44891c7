"""The Build tab: where the points went, and everything that isn't rolled."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build.ranks import ranks_of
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
    def __init__(self, model: ListModel[str], at: int, twists: ListCard) -> None:
        super().__init__(model, at)
        self._twists = twists

    def refresh(self) -> None:
        self.head.show_content(RULES_CARDS[self.item])

    def inside(self) -> QLayout:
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
    def __init__(self, parent: QWidget, hero: OpenHero, session: Session, form: Form) -> None:
        self._hero = hero
        self._ledger, self._caps, self._added = FigureList(), FigureList(56), FigureList()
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
            self._edges, twists, AdvancementCard(form), self._rules(twists), private_notes, None
        )
        super().__init__((budget, 10), (skills, 9), (story, 10), stack_below=850, parent=parent)
        self.advice = AdviceCard(form, partial(adopt, hero.document, session))
        what_if = partial(show_what_if, self, session, hero.document)
        self.advice.head.addWidget(button("What if…", what_if, "link", tip="Try a build on a copy"))
        self.put_above(ResponsiveRow(RatingCard(form), self.advice, stack_below=760, shares=(3, 2)))
        form.watch(self._refresh)

    def _rules(self, twists: ListCard) -> QWidget:
        card = Card("Rules", gap=2)
        model: ListModel[str] = ListModel(card)
        model.show_items(list(RULES_CARDS))
        card.body.addWidget(RowList(model, lambda at: RulesRow(model, at, twists)))
        return card

    def _refresh(self) -> None:
        sheet, editing = self._hero.sheet, self._hero.editing
        *lines, left = sheet.ledger.lines
        over = left.points < 0
        left_face = Content(
            left.label,
            number(left.points),
            "over budget" if over else "",
            "bad" if over else "text",
            True,
        )
        self._ledger.show_figures(
            [
                *((Content(e.label, number(e.points)), e.working) for e in lines),
                (left_face, left.working),
            ]
        )
        self._caps.show_figures(
            (
                Content(
                    c.short_label or c.label,
                    f"{number(c.value)} / {c.limit}",
                    c.standing,
                    "bad" if c.broken else "text",
                ),
                f"{c.label}, with every switch at its worst:\n{c.working}",
            )
            for c in sheet.caps.five
        )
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
