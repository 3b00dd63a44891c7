"""The selected combatant: their status, and what they can do."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.model.traits import rulebook
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.aiming import aimed
from keeper.brightline.play.fighter import name_of_group
from keeper.brightline.play.limited_uses import deed_of_attack, name_with_uses
from keeper.brightline.play.offers import Offer, without_repeats
from keeper.core.words import counted, dotted
from keeper.ui.brightline.encounter import stat_block_dialog
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.lineup_menu import add_lineup_items
from keeper.ui.brightline.play.roll_menu import fill_rolls
from keeper.ui.brightline.play.status_bar import StatusBar, relative_stepper
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Elided, Text, add_item, button, menu_button, show_if
from keeper.ui.widgets.layout import boxed, column, row
from keeper.ui.widgets.rule_links import add_rule_item
from keeper.ui.widgets.theme import GAP

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

# The line below the status names this many attacks, from the end of the list.
MOST_ATTACKS_NAMED = 4


class CombatantCard(CardFrame):
    """The status, buttons and menus of the combatants who are selected in the table."""

    def __init__(self, controller: EncounterController, keys: Sequence[int]) -> None:
        super().__init__()
        self.setAccessibleName("The selected combatant")
        self._controller = controller
        self._keys = keys
        self._shown = controller.encounter.get(keys[0])
        self._play = play = controller.play
        self._form = play.status.form(lambda: self._keys)
        self._name = Elided("", "tab")
        self._about = Elided("", "small", "muted")
        self._shine = boxed(
            row(
                Text("Shine", "small", "muted"),
                relative_stepper(self._form, "shine", "Shine"),
                gap=5,
            )
        )
        self._hide = button(
            "", lambda: controller.hide(self._keys), "small", tip="From the player view"
        )
        status = StatusBar(self._form, lambda: list(map(play.scene.get, self._keys)))
        top = row(
            (self._name, 1),
            button("Attack…", lambda: controller.attack(self._keys), "small"),
            menu_button("Actions", self._fill_actions, "small"),
            menu_button(
                "Roll",
                lambda menu: fill_rolls(menu, play, self._keys),
                "small",
                name="Roll a check",
            ),
            self._hide,
            menu_button("More", self._fill_more, "small"),
            gap=5,
        )
        self.setLayout(column(top, row(self._shine, (status, 1)), self._about, gap=4, pad=GAP))

    def show_combatants(self, keys: Sequence[int]) -> None:
        """Show the first of those combatants. Whatever is done here is then done to them all."""
        combatant = self._controller.encounter.get(keys[0])
        self._keys = keys
        self._shown = combatant
        character = combatant.character
        scene = self._play.scene
        fighter = scene.get(combatant.key)
        squad = scene.squad_of(fighter)
        if {each.key for each in squad} >= {*keys}:
            self._name.say(name_of_group([scene.get(key) for key in keys]))
        else:
            self._name.say(f"{combatant.name} and {counted(len(keys) - 1, 'other')}")
        self._hide.setText("Reveal" if combatant.hidden else "Hide")
        show_if(self._shine, combatant.is_hero)
        attacks = []
        for at, attack in enumerate(fighter.attacks):
            name = name_with_uses(fighter, attack.name, deed_of_attack(fighter, at))
            attacks.append(f"{name}: {aimed(scene, fighter, attack).to_hit_text}")
        actions = []
        if isinstance(character, Villain):
            actions = [
                f"{name_with_uses(fighter, each.name, each)}: {each.text}"
                for each in character.actions
            ]
        due = [each.text for each in fighter.status.arrivals]
        self._about.say(dotted(*due, *attacks[-MOST_ATTACKS_NAMED:], *actions) or "No attacks")
        self._form.refresh()

    def _offers(self) -> list[Offer]:
        """Return the selection's offers but for attacks and checks, with one Lose for a form."""
        offers = without_repeats(self._play.offers(self._shown.key))
        return [self._for_selection(e) for e in offers if e.group not in ("attack", "check")]

    def _for_selection(self, offer: Offer) -> Offer:
        """Return the offer for everyone who is selected, if it can be shared.

        Otherwise, with several selected, its label names the first, unless it is about the turn.
        """
        others = self._keys[1:]
        if offer.can_be_shared:
            return offer.shared_with(others)
        if others and offer.group != "turn":
            return offer._replace(label=f"{self._shown.name}: {offer.label}")
        return offer

    def _fill_actions(self, menu: QMenu) -> None:
        """Fill the Actions menu with what they can do. What is done to them is under More."""
        offers = [e for e in self._offers() if not e.happens_to_them]
        switches = [each for each in offers if each.group in ("form", "switch")]
        self._play.add_items(menu, [each for each in offers if each not in switches])
        menu.addSeparator()
        self._play.add_items(menu, switches)

    def _fill_more(self, menu: QMenu) -> None:
        """Fill the More menu with their sheet, rarer actions, dice, squad and place."""
        controller, combatant = self._controller, self._shown
        key, keys = combatant.key, self._keys
        add_item(
            menu,
            "Read their sheet" if combatant.is_hero else "Read the stat block",
            self._show_sheet,
        )
        if not combatant.is_hero:
            add_item(
                menu,
                "Edit the stat block…",
                lambda: stat_block_dialog.edit_stat_block(controller, key),
            )
            add_item(
                menu, "Save to a folder…", lambda: stat_block_dialog.save_to_folder(controller, key)
            )
        held = self._play.scene.get(key).conditions
        for condition, rule in rulebook().conditions.items():
            if condition in held:
                add_rule_item(menu, self, f"condition:{condition}", rule.name)
        offers = [e for e in self._offers() if e.happens_to_them]
        self._play.add_items(menu, [each for each in offers if each.power is None])
        if losses := [each for each in offers if each.power is not None]:
            self._play.add_items(menu.addMenu("Lose a power"), losses)
        menu.addSeparator()
        real = not combatant.real_dice
        dice = "They roll real dice" if real else "Keeper rolls for them"
        add_item(menu, dice, partial(controller.set_for_each, dice, keys, real_dice=real))
        add_lineup_items(menu, controller, keys)
        add_item(menu, "Remove", partial(controller.party.remove, keys))

    def fill_context_menu(self, menu: QMenu) -> None:
        """Fill a right-click menu with an Actions submenu and the items of the More menu."""
        self._fill_actions(menu.addMenu("Actions"))
        self._fill_more(menu)

    def _show_sheet(self) -> None:
        """Ask for the combatant's sheet or stat block to be shown."""
        self._controller.session.navigator.sheet_wanted.emit(self._shown.character)
