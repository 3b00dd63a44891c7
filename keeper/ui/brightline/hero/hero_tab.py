"""The Hero tab: everything that is used in play."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSizePolicy

from keeper.brightline.build.attacks import Attack, ladder_text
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
def _worded(name: str, total: Total, resting: int, text: Callable[[int], str]) -> Figure:
    ink = "text" if total.value == resting else "bad" if total.value < resting else "good"
    content = Content(name, text(total.value), text(resting) if ink == "bad" else "", ink)
    return content, total.explained(name)


def _rolled(fighter: Fighter, trait: str, text: Callable[[int], str]) -> Figure:
    """The number to add to a real die, with the resting one beside it if that is higher."""
    return _worded(name_of(trait), added_to_die(fighter, trait), fighter.trait(trait).value, text)


class AttackRow(FoldRow[tuple[Attack, str]]):
    """An attack, with its owner's colour."""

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
        return column(Text(self.item[0].explanation, "small", "muted", wrap=True))


class HeroTab(CardColumns):
    def __init__(self, parent: QWidget, hero: OpenHero, play: PlayController, form: Form) -> None:
        self._hero, self._controller, self._form = hero, play, form
        self._abilities = {each: Tile(name_of(each)) for each in ABILITIES}
        self._ability_row = row(*((tile, 1) for tile in self._abilities.values()), gap=5)
        self._steppers: list[StepperTile] = []
        self._defences = {each: Tile(name_of(each)) for each in DEFENCES}
        self._skills = {each: FigureRow(acts=True, height=20) for each in rulebook().skills}
        self._scale, self._initiative = Tile("Scale", acts=False), Tile("Initiative")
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
        self._edges, self._others_slot = EdgesCard(), Slot()
        abilities, defences, actions = self._stats()
        checks, skills, resources = *self._checks(), resources_card(form)
        powers, play_card, edges, others = (
            self._powers.card,
            self._play,
            self._edges,
            self._others_slot,
        )
        notes, edge_texts = Lazy(lambda: notes_card(form)), Lazy(lambda: edge_texts_card(form))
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

    def _stats(self) -> tuple[Card, Card, Card]:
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

    def _checks(self) -> tuple[Card, Card]:
        difficulty = self._form.number("difficulty", "Difficulty", "number")
        explain(difficulty, "What checks are rolled against: 10 is easy, 20 hard, 30 a long shot.")
        tiles = row((StepperTile(difficulty), 4), (self._initiative, 3), (self._scale, 3), gap=5)
        for each in self._skills.values():
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)
            with_text_size(each, lambda w: w.setMaximumHeight(px(60)))
        skills = column(*((each, 1) for each in self._skills.values()), gap=0)
        return Card("Checks", tiles), Card("Skills", (skills, 1), gap=2)

    def _show_abilities(self, editing: bool) -> None:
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
            tile.show_content(*_rolled(self._hero.fighter, ability, number))
            show_if(tile, not editing)

    def _show_others(self, others: Sequence[Fighter]) -> None:
        if others and self._others is None:
            self._others = others_card.OthersCard(self._controller)
            self._others_slot.hold(self._others)
        if self._others:
            self._others.model.show_items(others)
        show_if(self._others_slot, bool(others))

    def _refresh(self) -> None:
        sheet, fighter, scene = self._hero.sheet, self._hero.fighter, self._controller.scene
        if self._shown_scene is scene and self._was_editing == self._hero.editing:
            return
        self._shown_scene, self._was_editing, hero = scene, self._hero.editing, sheet.hero
        colour = hero.badge.colour
        self._status.refresh()
        self._show_abilities(self._hero.editing)
        for defence, tile in self._defences.items():
            content, about = _rolled(fighter, defence, number)
            tile.show_content(content._replace(note=defence_note(fighter, defence)), about)
        for skill, line in self._skills.items():
            content, about = _rolled(fighter, skill, signed)
            ability = name_of(rulebook().skills[skill].ability)
            line.show_content(
                content._replace(
                    detail=ability,
                    strong=skill in hero.skill_ranks,
                    bar=sheet.skills[skill].value / sheet.caps.skills[skill].limit,
                    fill=colour,
                ),
                about,
            )
        about = "Scale sets the budget and the caps. Change it with Edit."
        self._scale.show_content(Content("Scale", str(hero.scale)), about)
        self._initiative.show_content(*_rolled(fighter, INITIATIVE, signed))
        self._actions.show_items(
            [(aimed(scene, fighter, each), colour) for each in sheet.basic_actions]
        )
        offers = (e for e in self._controller.offers() if e.power is None and not e.seldom)
        self._edge_actions.show_offers([e for e in offers if e.action.verb in ("use", "grab")])
        main = max((each for each in sheet.attacks if each.active), key=lambda e: e.rank.value)
        self._powers.refresh(main.power)
        for attack, shown in zip(sheet.basic_actions, self._action_rows.rows, strict=True):
            assert isinstance(shown, AttackRow)
            restyle(shown.attack, "look", "lead" if attack is main else "small")
        # Those that are something to do have their buttons under Basic actions.
        doable = {e.action.subject for e in self._controller.offers() if e.action.verb == "use"}
        places = enumerate(sheet.edges, len(sheet.built))
        self._edges.show_edges([each for at, each in places if at not in doable])
        self._play.show_sheet(sheet)
        self._show_others(scene.fighters[1:])
