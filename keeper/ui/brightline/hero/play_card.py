"""The buttons for turns, recovery and Twists."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.hero import Twist
from keeper.brightline.play.recovery import own_remedies
from keeper.ui.brightline.hero.controller import HeroController
from keeper.ui.widgets.controls import Elided, allow, button
from keeper.ui.widgets.layout import Card, Flow, row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.rows import Row, RowList


class TwistRow(Row[Twist]):
    def __init__(self, model: ListModel[Twist], at: int, came_up: Callable[[], object]) -> None:
        super().__init__(model, at)
        self._text = Elided("", "small")
        self.setLayout(
            row((self._text, 1), button("It came up", came_up, "link", tip="Gain 1 Shine"))
        )

    def refresh(self) -> None:
        self._text.say(" ".join(self.item.text.split()) or "A Twist")


class PlayCard(Card):
    def __init__(self, play: HeroController) -> None:
        super().__init__("In play")
        self._play = play
        self._shown: list[tuple[str, str]] | None = None
        self._flow = Flow()
        self._always = (
            button("End turn", play.end_turn, "small"),
            button("End scene", play.end_scene, "small"),
            button("Be healed…", play.be_healed, "small", tip="When someone uses Healing on you"),
        )
        self._twists: ListModel[Twist] = ListModel(self, lambda twist: twist.text)
        self.body.addWidget(self._flow)
        self.body.addWidget(
            RowList(self._twists, lambda at: TwistRow(self._twists, at, play.twist_came_up))
        )
        self.body.addStretch()

    def show_sheet(self, sheet: Sheet) -> None:
        self._twists.show_items(sheet.hero.twists)
        remedies = own_remedies(self._play.fighter())
        offers: list[tuple[str, str, Callable[[], object]]] = [
            (each.label, each.why_not, partial(self._play.remedy, each)) for each in remedies
        ]
        if any(each.until == "next-turn" for each in sheet.hero.status.timed):
            offers.insert(0, ("Start turn", "", self._play.start_turn))
        if (shown := [offer[:2] for offer in offers]) == self._shown:
            return
        self._shown = shown
        extras = []
        for label, why_not, act in offers:
            allow(made := button(label, act, "small"), why_not)
            extras.append(made)
        self._flow.hold(*self._always, *extras)
