"""The Hero tab: everything that is used in play."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSizePolicy

from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, name_of, rulebook
from keeper.brightline.play.aiming import aimed
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.text.changes import defence_note
from keeper.brightline.text.descriptions import RANGE_NAMES, attack_figures, attack_icon
from keeper.core.total import Total
from keeper.core.words import dotted, number, signed
from keeper.ui.brightline.builder import rank_rows
from keeper.ui.brightline.hero import others_card
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.hero.play_card import OfferButtons, PlayCard
from keeper.ui.brightline.hero.power_list import PowerList
from keeper.ui.brightline.hero.reach_cards import (
    EdgesCard,
    edge_texts_card,
    notes_card,
    resources_card,
)
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.status_bar import StatusBar
from keeper.ui.widgets.card_columns import Arrangement, CardColumns, Lazy
from keeper.ui.widgets.controls import Text, button, explain, restyle, rolls_on_click, show_if
from keeper.ui.widgets.fields import StepperTile
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Slot, column, row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.painted import Content, FigureRow, Tile
from keeper.ui.widgets.rows import Figure, FoldRow, RowList
from keeper.ui.widgets.theme import px, with_text_size

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout, QWidget


@lru_cache(maxsize=256)
def _figure(name: str, total: Total, resting: int, text: Callable[[int], str]) -> Figure:
    """Return a total to show and its tooltip, red if below `resting` and green if above.

    `resting` is the value without conditions, and is shown too if it is the higher. `text` writes a
    number out.
    """
    ink = "text"
    if total.value != resting:
        ink = "bad" if total.value < resting else "good"
    content = Content(name, text(total.value), text(resting) if ink == "bad" else "", ink)
    return content, total.explained(name)


def _trait_figure(fighter: Fighter, trait: str, text: Callable[[int], str]) -> Figure:
    """Return what to show, and the tooltip, for what a fighter adds to a die for a trait.

    `text` writes a number out. The resting value is shown too if it is higher.
    """
    return _figure(name_of(trait), added_to_die(fighter, trait), fighter.trait(trait).value, text)


class AttackRow(FoldRow[tuple[Attack, str]]):
    """A basic action's row, with an Attack button. Its item is the attack and the hero's colour."""

    def __init__(
        self, model: ListModel[tuple[Attack, str]], at: int, attack: Callable[[int], object]
    ) -> None:
        super().__init__(model, at)
        self.attack = button("Attack", lambda: attack(self.at), "small")
        self.line.addWidget(self.attack)

    def refresh(self) -> None:
        attack, colour = self.item
        self.attack.setAccessibleName(f"Attack: {attack.name}")
        about = dotted(RANGE_NAMES[attack.range], ladder_text(attack.effect))
        content = Content(
            attack.name,
            detail=about,
            icon=attack_icon(attack),
            fill=colour,
            figures=attack_figures(attack),
        )
        self.head.show_content(content, attack.explanation)
        self.refresh_inside()

    def inside(self) -> QLayout:
        """Return what the opened row shows: how the attack's numbers are worked out."""
        return column(Text(self.item[0].explanation, "small", "muted", wrap=True))


class HeroTab(CardColumns):
    """The cards that are used in play, in one, two or three columns as the width allows."""

    def __init__(self, parent: QWidget, hero: OpenHero, play: PlayController, form: Form) -> None:
        self._hero = hero
        self._controller = play
        self._form = form
        self._abilities = {each: Tile(name_of(each)) for each in ABILITIES}
        self._ability_row = row(*((tile, 1) for tile in self._abilities.values()), gap=5)
        self._steppers: list[StepperTile] = []
        self._defences = {each: Tile(name_of(each)) for each in DEFENCES}
        self._skills = {each: FigureRow(acts=True, height=20) for each in rulebook().skills}
        self._scale = Tile("Scale", acts=False)
        self._initiative = Tile("Initiative")
        self._powers = PowerList(hero, play)
        self._play = PlayCard(play)
        self._shown_scene: object = None
        self._was_editing = False
        self._edge_actions = OfferButtons(play)
        self._others: others_card.OthersCard | None = None
        self._status = play.status_form()
        rolled = self._abilities | self._skills | self._defences | {INITIATIVE: self._initiative}
        for trait, target in rolled.items():
            rolls_on_click(target, partial(play.roll, trait))
        self._edges = EdgesCard()
        self._others_slot = Slot()
        abilities, defences, actions = self._make_stat_cards()
        checks, skills = self._make_check_cards()
        resources = resources_card(form)
        powers = self._powers.card
        play_card = self._play
        edges = self._edges
        others = self._others_slot
        notes = Lazy(lambda: notes_card(form))
        edge_texts = Lazy(lambda: edge_texts_card(form))
        # Each column is its share of the width, and its cards.
        wide = (
            (12, (abilities, defences, checks, play_card, resources, notes)),
            (13, (actions, powers, others, edge_texts)),
            (7, (skills,)),
        )
        usual = (
            (15, (abilities, defences, actions, powers, others)),
            (8, (checks, play_card, resources, skills, edges)),
        )
        narrow = (
            abilities,
            defences,
            checks,
            play_card,
            resources,
            actions,
            powers,
            others,
            skills,
            edges,
        )
        arrangements = (
            Arrangement(1300, wide),
            Arrangement(850, usual),
            Arrangement(0, [(1, narrow)]),
        )
        super().__init__(arrangements, (edge_texts, notes, powers, edges, skills), parent)
        form.watch(self._refresh)

    def _make_stat_cards(self) -> tuple[Card, Card, Card]:
        """Return the Abilities, Defences and Basic actions cards."""
        status = self._status
        defences = Card("Defences", row(*self._defences.values(), gap=5), gap=5)
        defences.body.addWidget(StatusBar(status, lambda: [self._hero.fighter]))
        mook = status.tick("mook", "Mook")
        defences.head.addWidget(
            explain(mook, "A Mook goes Down the first time it fails to resist.")
        )
        defences.head.addWidget(button("Take a hit…", self._controller.take_hit, "small"))
        actions = Card("Basic actions", gap=2)
        self._actions: ListModel[tuple[Attack, str]] = ListModel(actions, lambda each: each[0].name)
        self._action_rows = RowList(
            self._actions, lambda at: AttackRow(self._actions, at, self._controller.attack_with)
        )
        actions.body.addWidget(self._action_rows)
        actions.body.addWidget(self._edge_actions)
        return Card("Abilities", self._ability_row), defences, actions

    def _make_check_cards(self) -> tuple[Card, Card]:
        """Return the Checks and Skills cards."""
        difficulty = self._form.number("difficulty", "Difficulty", "number")
        explain(difficulty, "What checks are rolled against: 10 is easy, 20 hard, 30 a long shot.")
        tiles = row((StepperTile(difficulty), 4), (self._initiative, 3), (self._scale, 3), gap=5)
        for each in self._skills.values():
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)
            with_text_size(each, lambda w: w.setMaximumHeight(px(60)))
        skills = column(*((each, 1) for each in self._skills.values()), gap=0)
        return Card("Checks", tiles), Card("Skills", (skills, 1), gap=2)

    def _show_abilities(self, editing: bool) -> None:
        """Show the abilities as tiles to roll, or as steppers while the hero is being edited."""
        if editing and not self._steppers:
            self._steppers = [
                StepperTile(rank_rows.rank_stepper(self._form, a, "number")) for a in ABILITIES
            ]
            for each in self._steppers:
                each.setMinimumWidth(1)
                self._ability_row.addWidget(each, 1)
        for each in self._steppers:
            show_if(each, editing)
        for ability, tile in self._abilities.items():
            tile.show_content(*_trait_figure(self._hero.fighter, ability, number))
            show_if(tile, not editing)

    def _show_others(self, others: Sequence[Fighter]) -> None:
        """List the helpers and targets in the scene, or hide their card if there are none."""
        if others and self._others is None:
            self._others = others_card.OthersCard(self._controller)
            self._others_slot.hold(self._others)
        if self._others:
            self._others.model.show_items(others)
        show_if(self._others_slot, bool(others))

    def _show_defences(self, fighter: Fighter) -> None:
        """Show each defence's tile as it now stands, with any note about it."""
        for defence, tile in self._defences.items():
            content, about = _trait_figure(fighter, defence, number)
            tile.show_content(content._replace(note=defence_note(fighter, defence)), about)

    def _show_skills(self, sheet: Sheet, fighter: Fighter) -> None:
        """Show each skill's bonus, with a bar for how near it is to its cap."""
        colour = sheet.hero.badge.colour
        for skill, line in self._skills.items():
            content, about = _trait_figure(fighter, skill, signed)
            content = content._replace(
                detail=name_of(rulebook().skills[skill].ability),
                strong=skill in sheet.hero.skill_ranks,
                bar=sheet.skills[skill].value / sheet.caps.skills[skill].limit,
                fill=colour,
            )
            line.show_content(content, about)

    def _refresh(self) -> None:
        """Show the hero as they now stand, unless neither the scene nor Edit has changed."""
        sheet, fighter, scene = self._hero.sheet, self._hero.fighter, self._controller.scene
        if self._shown_scene is scene and self._was_editing == self._hero.editing:
            return
        self._shown_scene = scene
        self._was_editing = self._hero.editing
        self._status.refresh()
        self._show_abilities(self._hero.editing)
        self._show_defences(fighter)
        self._show_skills(sheet, fighter)
        about = "Scale sets the budget and the caps. Change it with Edit."
        self._scale.show_content(Content("Scale", str(sheet.hero.scale)), about)
        self._initiative.show_content(*_trait_figure(fighter, INITIATIVE, signed))
        self._show_actions(sheet, fighter)
        self._play.show_sheet(sheet)
        self._show_others(scene.fighters[1:])

    def _show_powers_and_lead(self, sheet: Sheet) -> None:
        """Show the powers, and highlight the button of the hardest attack, power or not."""
        main = max((each for each in sheet.attacks if each.active), key=lambda e: e.rank.value)
        self._powers.refresh(main.power)
        for attack, shown in zip(sheet.basic_actions, self._action_rows.rows, strict=True):
            assert isinstance(shown, AttackRow)
            restyle(shown.attack, "look", "lead" if attack is main else "small")

    def _show_actions(self, sheet: Sheet, fighter: Fighter) -> None:
        """Show the basic actions, the powers and the Edges."""
        scene = self._controller.scene
        colour = sheet.hero.badge.colour
        self._actions.show_items(
            [(aimed(scene, fighter, each), colour) for each in sheet.basic_actions]
        )
        offers = (e for e in self._controller.offers() if e.power is None and not e.seldom)
        self._edge_actions.show_offers([e for e in offers if e.group == "use"])
        self._show_powers_and_lead(sheet)
        # An Edge that can be used has a button under Basic actions, so it needs no chip.
        doable = {each.source for each in self._controller.offers()}
        places = enumerate(sheet.edges, len(sheet.built))
        self._edges.show_edges([each for at, each in places if at not in doable])
