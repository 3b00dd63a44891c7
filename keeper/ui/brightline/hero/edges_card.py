"""A hero's Edges and Twists in play."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from keeper.brightline.model.hero import Twist
from keeper.brightline.play.actions import TwistCameUp
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.uses_left import uses_left
from keeper.brightline.text.in_play import uses_text
from keeper.brightline.text.sheet_rows import edge_words
from keeper.core.words import cut_short, dotted
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.offer_text import about, caption_of
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.layout import Card, Flow, Slot, column, row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.rows import Row, RowList
from keeper.ui.widgets.rule_links import RuleText, link_rule, open_rule

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

# The most characters that a chip shows of an Edge's name, and a row of a Twist.
LONGEST_CHIP = 30
LONGEST_TWIST = 160


class _EdgeChip(NamedTuple):
    text: str
    # What a screen reader calls it.
    name: str
    does: str
    tip: str
    rule: str
    # The place of an Edge that is something to do, among the sheet's sources.
    source: int | None


class _TwistRow(Row[Twist]):
    """One Twist, with a button that calls `came_up`."""

    def __init__(self, model: ListModel[Twist], at: int, came_up: Callable[[], object]) -> None:
        super().__init__(model, at)
        self._text = Text(kind="small", wrap=True)
        gain = button("It came up", came_up, "link", tip="Gain 1 Shine")
        self.setLayout(column(row(Text("Twist", "heading"), None, gain), self._text, gap=0))

    def refresh(self) -> None:
        self._text.say(cut_short(" ".join(self.item.text.split()), LONGEST_TWIST) or "A Twist")


class EdgesCard(Card):
    """A chip for each Edge, which uses it or else opens its rule, and a row for each Twist."""

    def __init__(self, hero: OpenHero, play: PlayController) -> None:
        self._edges = Slot(gap=6)
        super().__init__("Edges and Twists", self._edges, gap=6)
        self._hero = hero
        self._play = play
        self._shown: object = None
        self._twists: ListModel[Twist] = ListModel(self, lambda twist: twist.text)
        came_up = partial(play.act, "A Twist came up", TwistCameUp())
        self._twist_rows = RowList(
            self._twists, lambda at: _TwistRow(self._twists, at, came_up), gap=4
        )
        self.body.addWidget(self._twist_rows)

    def _offers(self) -> dict[int | None, Offer]:
        """Return the offers to use a power or an Edge, by its place among the sheet's sources."""
        return {each.source: each for each in self._play.offers() if each.source is not None}

    def _chips(self) -> list[_EdgeChip]:
        """Return a chip for each Edge, with what is left of any that has only so many uses."""
        sheet, offers, uses = self._hero.sheet, self._offers(), uses_left(self._hero.fighter)
        chips = []
        for at, line in enumerate(sheet.edges, len(sheet.built)):
            rule, offer, limit = line.rule, offers.get(at), uses.get(at)
            title, does = edge_words(line)
            text = cut_short(title, LONGEST_CHIP) + ("…" if offer and offer.inputs else "")
            chips.append(
                _EdgeChip(
                    dotted(text, f"{limit.left} left" if limit else ""),
                    caption_of(offer) if offer else f"About {title}",
                    does,
                    dotted(uses_text(limit), about(offer) if offer else does, rule.reminder),
                    f"edge:{line.edge.edge}",
                    at if offer else None,
                )
            )
        return chips

    def _click(self, chip: _EdgeChip) -> None:
        """Use an Edge that is something to do, or else open its rule."""
        if offer := self._offers().get(chip.source):
            self._play.start(offer)
        else:
            open_rule(self, chip.rule)

    def _button(self, chip: _EdgeChip) -> QWidget:
        click = partial(self._click, chip)
        made = button(
            chip.text,
            click,
            "quiet" if chip.source is None else "small",
            name=chip.name,
            tip=chip.tip,
        )
        return link_rule(made, chip.rule)

    def refresh(self, *, in_full: bool) -> None:
        """Show the Edges and Twists. With `in_full`, each Edge says what it does."""
        chips = self._chips()
        if (chips, in_full) != self._shown:
            self._shown = chips, in_full
            if in_full or not chips:
                self._edges.hold(
                    *(
                        column(
                            row(self._button(e), None), RuleText(e.does, "small", "muted"), gap=1
                        )
                        for e in chips
                    )
                )
            else:
                self._edges.hold(Flow(*map(self._button, chips)))
        twists = self._hero.sheet.hero.twists
        self._twists.show_items(twists)
        show_if(self._twist_rows, bool(twists))
        show_if(self, bool(chips or twists))
