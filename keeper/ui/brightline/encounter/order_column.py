"""The left of the Fight tab: the round, the turn order, and the clocks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from keeper.brightline.play.sides import has_villains
from keeper.brightline.play.turns import has_fallen
from keeper.core.words import first_of, listed
from keeper.ui.brightline.encounter.add_dialog import AddDialog
from keeper.ui.brightline.encounter.clock_cards import ClockCards
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.lines import Line
from keeper.ui.brightline.encounter.turn_order import TurnOrder
from keeper.ui.widgets.controls import (
    Elided,
    Text,
    add_item,
    allow,
    button,
    menu_button,
    restyle,
    show_if,
)
from keeper.ui.widgets.fields import tick_box
from keeper.ui.widgets.layout import Flow, column, row

MOST_BYSTANDERS_NAMED = 3
# The share of spare room that leaves none for a gap until the turn order has all that it wants.
ALL_THE_ROOM = 1000


class OrderColumn(QWidget):
    """The turn order, with the button that goes on above it, and Add and Hazard below."""

    hazards_wanted = Signal()

    def __init__(self, controller: EncounterController, selected: Callable[[], list[int]]) -> None:
        """Make the column. `selected` gives the keys of those whom a hazard catches at first."""
        super().__init__()
        self._controller = controller
        self._selected = selected
        self.order = TurnOrder(controller.session.navigator, controller.document)
        self.down = tick_box("Show who is Down")
        self._state = Elided("", "number")
        self._main = button("", self._next_turn, "primary")
        self._late = button("Roll Initiative for newcomers", controller.roll_initiative, "small")
        self._bystanders = Text(kind="small", tone="muted", wrap=True)
        self._clocks = ClockCards(controller)
        tools = Flow(
            button("Add…", lambda: AddDialog(controller).present()),
            menu_button("Hazard", self._fill_hazards),
        )
        self.setLayout(
            column(
                row((self._state, 1), self._main, gap=4),
                self._late,
                (self.order, ALL_THE_ROOM),
                self._bystanders,
                self.down,
                tools,
                None,
                self._clocks,
                gap=5,
            )
        )

    def _next_turn(self) -> None:
        """Pass the turn on or roll Initiative, and leave the keyboard focus in the turn order."""
        self.order.setFocus()
        self._controller.next_turn()

    def _fill_hazards(self, menu: QMenu) -> None:
        """Fill the Hazard menu with the encounter's hazards, or with a way to add some."""
        for hazard in self._controller.encounter.hazards:
            add_item(menu, hazard.name, partial(self._controller.hazard, hazard, self._selected()))
        if menu.isEmpty():
            add_item(menu, "Add hazards on the Prepare tab", self.hazards_wanted.emit)

    def _show_round(self) -> None:
        """Show the round, and the buttons that go on."""
        encounter = self._controller.encounter
        current = encounter.current
        is_fight = has_villains(self._controller.play.scene)
        if current:
            self._state.say(f"Round {encounter.round}")
        elif encounter.is_over:
            self._state.say("Fight over")
        else:
            self._state.say("Ready" if is_fight else "Party")
        self._main.setText("Next turn" if current else "Roll Initiative")
        leads = is_fight and not (current or encounter.is_over)
        restyle(self._main, "look", "primary" if leads else "")
        allow(self._main, "" if encounter.combatants else "Add someone first")
        has_newcomers = any(each.initiative is None for each in encounter.combatants)
        show_if(self._late, bool(current) and has_newcomers)

    def show_lines(self, lines: Sequence[Line]) -> None:
        """Give a card to each line that takes turns, name the rest, and count the Down."""
        fighting = [each for each in lines if each.fighter.side or each.has_turn]
        self.order.show_rows(fighting, lambda line: line.key)
        self.order.fit_rows()
        idle = [each.name for each in lines if not (each.fighter.side or each.has_turn)]
        names = listed(first_of(idle, MOST_BYSTANDERS_NAMED))
        self._bystanders.say_or_hide(f"Not fighting: {names}" if idle else "")
        scene = self._controller.play.scene
        fallen = sum(has_fallen(each, scene.turn) for each in scene.fighters)
        self.down.setText(f"Show who is Down ({fallen})")
        show_if(self.down, bool(fallen))
        self._show_round()
        self._clocks.refresh()
