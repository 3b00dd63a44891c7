"""The buttons for turns, recovery and Twists."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.hero import Twist
from keeper.brightline.play.actions import TwistCameUp
from keeper.brightline.play.compelled import turn_notice
from keeper.brightline.play.offers import Offer, without_repeats
from keeper.brightline.play.scene import OWNER
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.widgets.controls import Elided, Text, button, menu_button, show_if
from keeper.ui.widgets.layout import Card, Flow, row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.rows import Row, RowList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu, QWidget


class TwistRow(Row[Twist]):
    """One Twist, with a button that calls `came_up`."""

    def __init__(self, model: ListModel[Twist], at: int, came_up: Callable[[], object]) -> None:
        super().__init__(model, at)
        self._text = Elided("", "small")
        self.setLayout(
            row((self._text, 1), button("It came up", came_up, "link", tip="Gain 1 Shine"))
        )

    def refresh(self) -> None:
        self._text.say(" ".join(self.item.text.split()) or "A Twist")


class OfferButtons(Flow):
    """A button for each offer, made again only when the offers change."""

    def __init__(self, play: PlayController, *last: QWidget) -> None:
        super().__init__()
        self._play, self._last = play, last
        self._made: dict[Offer, QWidget] = {}

    def show_offers(self, offers: Sequence[Offer]) -> None:
        """Show a button for each offer, or hide if there are none."""
        if list(self._made) != offers:
            self._made = {e: self._made.get(e) or self._play.button_for(e) for e in offers}
            self.hold(*self._made.values(), *self._last)
        show_if(self, bool(offers))


class PlayCard(Card):
    """The In play card: buttons for turns and recovery, and the hero's Twists."""

    def __init__(self, play: PlayController) -> None:
        super().__init__("In play")
        self._play = play
        self._buttons = OfferButtons(play)
        self._twists: ListModel[Twist] = ListModel(self, lambda twist: twist.text)
        came_up = partial(play.act, "A Twist came up", TwistCameUp())
        self.head.addWidget(menu_button("More", self._fill_menu, "link", name="More actions"))
        self._chooser = Text(tone="bad", wrap=True)
        self.body.addWidget(self._chooser)
        self.body.addWidget(self._buttons)
        self.body.addWidget(RowList(self._twists, lambda at: TwistRow(self._twists, at, came_up)))
        self.body.addStretch()

    def _fill_menu(self, menu: QMenu) -> None:
        """Fill the More menu with the rarer actions that have no button elsewhere."""
        seldom = (e for e in self._play.offers() if e.seldom and e.group in ("use", "loss"))
        self._play.add_items(menu, without_repeats(list(seldom)))

    def show_sheet(self, sheet: Sheet) -> None:
        """Show the hero's Twists, and buttons for the turn and recovery actions on offer."""
        self._twists.show_items(sheet.hero.twists)
        self._chooser.say_or_hide(turn_notice(self._play.scene, OWNER))
        order = ("turn", "recovery", "release")
        offers = self._play.offers()
        self._buttons.show_offers([e for group in order for e in offers if e.group == group])
