"""Helpers, and the targets that a sheet is keeping track of."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.play.actions import Leave
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.text.changes import status_text
from keeper.core.words import dotted, number
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.roll_menu import fill_rolls
from keeper.ui.widgets.controls import Elided, add_item, button, menu_button, show_if
from keeper.ui.widgets.layout import Card, row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.rows import Row, RowList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu


class OtherRow(Row[Fighter]):
    """The row of one helper or target, with their status and what they can do."""

    def __init__(self, play: PlayController, model: ListModel[Fighter], at: int) -> None:
        super().__init__(model, at)
        self._play = play
        self._name = Elided("", "strong")
        self._status = Elided("", "small")
        self._attack = button("Attack", lambda: play.attack(self.item.key), "small")
        self._more = menu_button("More", self._fill_menu, "small")
        self.setLayout(row(self._name, (self._status, 1), self._attack, self._more, gap=6, pad=2))

    def _fill_menu(self, menu: QMenu) -> None:
        """Fill the More menu with a helper's rolls and actions, or with Forget for a target."""
        play, key = self._play, self.item.key
        if not self.item.helper:
            add_item(
                menu,
                "Forget their harm",
                partial(play.act, "Forget", Leave(targets=(key,))),
            )
            return
        fill_rolls(menu.addMenu("Roll"), play, [key])
        play.add_items(menu, [e for e in play.offers(key) if e.group not in ("check", "attack")])

    def refresh(self) -> None:
        """Show their name and status and, for a helper, Durability and any Attack button."""
        who = self.item
        durability = ""
        if who.helper:
            durability = f"Durability {number(added_to_die(who, 'durability').value)}"
        self._name.say(who.name)
        self._status.say(
            dotted(status_text(who), durability), "bad" if status_text(who) else "muted"
        )
        self._attack.setAccessibleName(f"Attack with {who.name}")
        self._more.setAccessibleName(f"More for {who.name}")
        show_if(self._attack, bool(who.helper and who.attacks))


class OthersCard(Card):
    """A list of everyone in a sheet's scene but the hero."""

    def __init__(self, play: PlayController) -> None:
        super().__init__("In this scene", gap=2)
        self.model: ListModel[Fighter] = ListModel(
            self, lambda each: each.name, lambda each: each.key
        )
        self.body.addWidget(RowList(self.model, lambda at: OtherRow(play, self.model, at)))
