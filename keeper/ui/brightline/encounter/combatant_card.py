"""The stat block or sheet of whoever is up or selected: their status, and what they can do."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QBoxLayout, QWidget

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.shown import Shown
from keeper.brightline.model.traits import DEFENCES, name_of, rulebook
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import Fighter, name_of_group
from keeper.brightline.play.offers import Offer, without_repeats
from keeper.brightline.play.sides import has_villains
from keeper.brightline.text.combatants import about_line, detail_lines
from keeper.core.words import counted, first_of, listed, number
from keeper.ui.brightline.encounter import stat_block_dialog
from keeper.ui.brightline.encounter.card_rows import AttackList, CheckList
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.fitted_names import FittedName
from keeper.ui.brightline.encounter.lineup_menu import add_lineup_items
from keeper.ui.brightline.play.roll_menu import fill_rolls
from keeper.ui.brightline.play.status_bar import StatusBar, relative_stepper
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Elided, Text, add_item, button, menu_button, show_if
from keeper.ui.widgets.layout import Scroll, boxed, column, row
from keeper.ui.widgets.painted import Content, Tile
from keeper.ui.widgets.portraits import draw_portrait, thumbnail
from keeper.ui.widgets.rule_links import RuleText, add_rule_item
from keeper.ui.widgets.theme import GAP, px, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QPaintEvent, QResizeEvent
    from PySide6.QtWidgets import QMenu

PORTRAIT = 42
# In a narrower card than this, the buttons have a line of their own.
STACK_BELOW = 440


class _Face(QWidget):
    """A character's portrait or emblem."""

    def __init__(self, character: Hero | Villain) -> None:
        super().__init__()
        self._character = character
        with_text_size(self, lambda w: w.setFixedSize(px(PORTRAIT), px(PORTRAIT)))

    def wear(self, character: Hero | Villain) -> None:
        self._character = character
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        badge = self._character.badge
        picture = thumbnail(self._character.portrait, badge.framing)
        with QPainter(self) as painter:
            draw_portrait(painter, self.rect(), picture, badge)


class CombatantCard(CardFrame):
    """The numbers, status, attacks and menus of the combatants who are selected."""

    def __init__(
        self, controller: EncounterController, keys: Sequence[int], suggest: QWidget
    ) -> None:
        """Make the card. `suggest` goes with its buttons."""
        super().__init__()
        self.setAccessibleName("The selected combatant")
        self._controller = controller
        self._keys = keys
        self._shown = controller.encounter.get(keys[0])
        self._play = play = controller.play
        self._form = play.status.form(lambda: self._keys)
        self._name = FittedName()
        self._about = Elided("", "small", "muted")
        self._other_names = Text("", "small", "muted", wrap=True)
        controller.player_view_changed.connect(self._show_other_names)
        self._face = _Face(self._shown.character)
        self._defences = {each: Tile(name_of(each)) for each in DEFENCES}
        for defence, tile in self._defences.items():
            tile.clicked.connect(partial(self._roll, defence))
        self._attacks = AttackList(self._attack_with)
        self._checks: CheckList | None = None
        self._details = RuleText(kind="small")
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
        buttons = row(
            suggest,
            menu_button("Actions", self._fill_actions, "small"),
            menu_button(
                "Roll",
                lambda menu: fill_rolls(menu, play, self._keys),
                "small",
                name="Roll a check",
            ),
            None,
            gap=4,
        )
        more = menu_button("Manage", self._fill_manage, "small")
        self._under_name = row((row((self._about, 1), self._shine), 1), buttons, gap=4)
        words = column(row((self._name, 1), self._hide, more, gap=4), self._under_name, gap=2)
        self._status = status
        self._body = column(
            row(self._face, (words, 1)),
            self._other_names,
            row(*self._defences.values(), gap=4),
            status,
            self._attacks,
            self._details,
            None,
            gap=6,
            pad=GAP,
        )
        self.setLayout(column(Scroll(self._body)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        way = QBoxLayout.Direction
        stacked = self.width() < px(STACK_BELOW)
        self._under_name.setDirection(way.TopToBottom if stacked else way.LeftToRight)

    @property
    def height_to_status(self) -> int:
        """The height that shows their name, defences and conditions."""
        return self._status.geometry().bottom()

    @property
    def height_to_first_attack(self) -> int:
        """The height that shows their first attack too."""
        return self._attacks.y() + self._attacks.first_height

    def _roll(self, trait: str, *_: object) -> None:
        """Roll a check for everyone who is selected."""
        self._play.roll_for_all(trait, self._keys)

    def _attack_with(self, at: int) -> None:
        """Start the attack at that place, by all of the selected who have it and can act."""
        scene = self._play.scene
        alike = [e for e in map(scene.get, self._keys) if e.character == self._shown.character]
        first, *others = [e.key for e in alike if not e.why_cannot_act] or [self._shown.key]
        offers = [each for each in self._play.offers(first) if each.group == "attack"]
        self._play.start(offers[at].shared_with(others))

    def _show_other_names(self) -> None:
        """Say what the players call the selected, where their numbering isn't the GM's."""
        names = self._controller.names_for_players(self._keys)
        pairs = listed(first_of([f"{ours} as {theirs}" for ours, theirs in names.items()], 4))
        self._other_names.say_or_hide(f"The players know {pairs}." if names else "")

    def _show_defences(self, fighter: Fighter) -> None:
        """Show each defence as it now stands, with its usual value if it has been lowered."""
        for defence, tile in self._defences.items():
            total, resting = added_to_die(fighter, defence), fighter.resting_defences[defence]
            content = Content(name_of(defence), number(total.value))
            if total.value < resting.value:
                content = content._replace(detail=number(resting.value), ink="bad")
            tile.show_content(content, total.explained(content.name))

    def _show_checks(self, fighter: Fighter, wanted: bool) -> None:
        """List the fighter's skills above their attacks, if that is wanted."""
        if wanted and self._checks is None:
            self._checks = CheckList(self._roll)
            self._body.insertWidget(self._body.indexOf(self._attacks), self._checks)
        if self._checks:
            show_if(self._checks, wanted)
            if wanted:
                self._checks.show_checks(fighter)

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
        self._face.wear(character)
        self._about.say(about_line(fighter))
        self._show_other_names()
        self._show_defences(fighter)
        self._show_checks(fighter, fighter.is_hero and not has_villains(scene))
        self._attacks.show_attacks(scene, fighter)
        self._details.say_or_hide("\n".join(detail_lines(fighter)))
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
        """Fill the Actions menu with what they can do. What is done to them is under Manage."""
        offers = [e for e in self._offers() if not e.happens_to_them]
        switches = [each for each in offers if each.group in ("form", "switch")]
        self._play.add_items(menu, [each for each in offers if each not in switches])
        menu.addSeparator()
        self._play.add_items(menu, switches)

    def _fill_manage(self, menu: QMenu) -> None:
        """Fill the Manage menu with their sheet, rarer actions, dice, squad and place."""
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
        if combatant.character.portrait or not combatant.is_hero:
            portrait = Shown.portrait(combatant)
            is_shown = controller.is_on_show(portrait)
            text = "Take their portrait away" if is_shown else "Show their portrait to the players"
            add_item(menu, text, partial(controller.toggle_shown, portrait))
        held = self._play.scene.get(key).conditions
        for condition, rule in rulebook().conditions.items():
            if condition in held:
                add_rule_item(menu, self, f"condition:{condition}", rule.name)
        offers = [e for e in self._offers() if e.happens_to_them]
        self._play.add_items(menu, [each for each in offers if each.power is None])
        if losses := [each for each in offers if each.power is not None]:
            self._play.add_items(menu.addMenu("Lose a power"), losses)
        menu.addSeparator()
        add_lineup_items(menu, controller, keys)
        add_item(menu, "Remove", partial(controller.party.remove, keys))

    def fill_context_menu(self, menu: QMenu) -> None:
        """Fill a right-click menu with Reveal or Hide, Actions and the Manage menu's items."""
        add_item(menu, self._hide.text(), partial(self._controller.hide, self._keys))
        self._fill_actions(menu.addMenu("Actions"))
        self._fill_manage(menu)

    def _show_sheet(self) -> None:
        """Ask for the combatant's sheet or stat block to be shown."""
        self._controller.session.navigator.sheet_wanted.emit(self._shown.character)
