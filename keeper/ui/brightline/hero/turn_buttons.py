"""The buttons for ending a turn or a scene, and the menu of rarer actions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keeper.brightline.play.actions import EndScene, EndTurn
from keeper.brightline.play.offers import Offer, unplaced_offers, without_repeats
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.widgets.controls import menu_button
from keeper.ui.widgets.layout import Flow

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu, QWidget


class TurnButtons(Flow):
    """A button for each offer that has no place on a card, and More."""

    def __init__(self, play: PlayController) -> None:
        super().__init__()
        self._play = play
        self._made: dict[Offer, QWidget] = {}
        self._more = menu_button("More", self._fill_menu, "small", name="More actions")

    def _fill_menu(self, menu: QMenu) -> None:
        """Fill More with the rarer actions. Those that stop a power have a menu of their own."""
        seldom = without_repeats([each for each in self._play.offers() if each.seldom])
        self._play.add_items(menu, [each for each in seldom if each.group in ("use", "recovery")])
        if losses := [each for each in seldom if each.group == "loss"]:
            self._play.add_items(menu.addMenu("A power is lost or Nullified"), losses)

    def refresh(self) -> None:
        """Show the buttons, which are made again only when the offers change."""
        offers = unplaced_offers(self._play.offers())
        if list(self._made) != offers:
            self._made = {e: self._made.get(e) or self._play.button_for(e) for e in offers}
            # Those that come and go are last, so that they never move the others.
            staying = [e for e in offers if isinstance(e.action, EndTurn | EndScene)]
            passing = [self._made[e] for e in offers if e not in staying]
            self.hold(*(self._made[e] for e in staying), self._more, *passing)
