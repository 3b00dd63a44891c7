"""The Hero tab: everything that is used in play."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, name_of, rulebook
from keeper.brightline.play.aiming import aimed
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import Fighter
from keeper.core.words import number, signed
from keeper.ui.brightline.builder.rank_rows import rank_stepper
from keeper.ui.brightline.hero import others_card
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.hero.play_card import OfferButtons, PlayCard
from keeper.ui.brightline.hero.power_list import PowerList
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.status_bar import StatusBar
from keeper.ui.widgets.controls import Text, button, explain, rolls_on_click, show_if
from keeper.ui.widgets.fields import StepperTile
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Columns, column, row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.painted import Content, FigureRow, Tile
from keeper.ui.widgets.rows import FoldRow, RowList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget


def _rolled(fighter: Fighter, trait: str, text: Callable[[int], str]) -> tuple[Content, str]:
    """The number to add to a real die, with the resting one beside it if that is higher."""
    name, total, resting = name_of(trait), added_to_die(fighter, trait), fighter.trait(trait).value
    ink = "text" if total.value == resting else "bad" if total.value < resting else "good"
    return Content(
        name, text(total.value), text(resting) if ink == "bad" else "", ink
    ), total.explained(name)


class AttackRow(FoldRow[Attack]):
    def __init__(self, model: ListModel[Attack], at: int, attack: Callable[[int], object]) -> None:
        super().__init__(model, at)
        self._attack = button("Attack", lambda: attack(self.at), "small")
        self.line.addWidget(self._attack)

    def refresh(self) -> None:
        self._attack.setAccessibleName(f"Attack: {self.item.name}")
        self.head.show_content(
            Content(self.item.name, detail=self.item.text), self.item.explanation
        )
        self.refresh_inside()

    def inside(self) -> QLayout:
        return column(Text(self.item.explanation, "small", "muted", wrap=True))


class HeroTab(Columns):
    def __init__(self, parent: QWidget, hero: OpenHero, play: PlayController, form: Form) -> None:
        self._hero, self._controller, self._form = hero, play, form
        self._abilities = {each: Tile(name_of(each)) for each in ABILITIES}
        self._ability_row = row(*((tile, 1) for tile in self._abilities.values()), gap=5)
        self._steppers: list[StepperTile] = []
        self._defences = {each: Tile(name_of(each)) for each in DEFENCES}
        self._skills = {each: FigureRow(acts=True, height=22) for each in rulebook().skills}
        self._scale, self._initiative = Tile("Scale", acts=False), Tile("Initiative")
        self._powers = PowerList(hero, play)
        self._play = PlayCard(play)
        self._edge_actions = OfferButtons(play)
        self._others: others_card.OthersCard | None = None
        self._status = play.status_form()
        rolled = self._abilities | self._skills | self._defences | {INITIATIVE: self._initiative}
        for trait, target in rolled.items():
            rolls_on_click(target, partial(play.roll, trait))
        (stats, doing), (summary, skills) = self._left(), self._right()
        super().__init__(
            (stats, 15),
            (summary, 8),
            (doing, 15),
            (skills, 8),
            stack_below=850,
            across=2,
            parent=parent,
        )
        form.watch(self._refresh)

    def _left(self) -> tuple[QBoxLayout, QBoxLayout]:
        status = self._status
        defences = Card("Defences", row(*self._defences.values(), gap=5), gap=5)
        defences.body.addLayout(
            row(
                (StatusBar(status, lambda: self._hero.fighter), 1),
                button("Take a hit…", self._controller.take_hit, "small"),
            )
        )
        mook = status.tick("mook", "Mook")
        defences.head.addWidget(
            explain(mook, "A Mook goes Down the first time it fails to resist.")
        )
        actions = Card("Basic actions", gap=2)
        self._actions: ListModel[Attack] = ListModel(actions, lambda attack: attack.name)
        actions.body.addWidget(
            RowList(
                self._actions, lambda at: AttackRow(self._actions, at, self._controller.attack_with)
            )
        )
        actions.body.addWidget(self._edge_actions)
        self._doing = column(actions, self._powers.card, None)
        return column(Card("Abilities", self._ability_row), (defences, 1)), self._doing

    def _right(self) -> tuple[QBoxLayout, QBoxLayout]:
        difficulty = self._form.number("difficulty", "Difficulty", "number")
        explain(difficulty, "What checks are rolled against: 10 is easy, 20 hard, 30 a long shot.")
        shine = self._status.number("shine", "Shine", "number")
        explain(shine, "Spend it to reroll a failure, or to shake off Rattled or Reeling.")
        tiles = (self._scale, StepperTile(difficulty), StepperTile(shine), self._initiative)
        skills = Card("Skills", column(*self._skills.values(), gap=0), gap=2)
        return column(
            Card("Hero", row(*zip(tiles, (3, 5, 5, 4), strict=True), gap=5)), (self._play, 1)
        ), column(skills, None)

    def _show_abilities(self, editing: bool) -> None:
        if editing and not self._steppers:
            self._steppers = [StepperTile(rank_stepper(self._form, a, "number")) for a in ABILITIES]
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
            self._doing.insertWidget(2, self._others)
        if self._others:
            self._others.model.show_items(others)
            show_if(self._others, bool(others))

    def _refresh(self) -> None:
        sheet, fighter, scene = self._hero.sheet, self._hero.fighter, self._controller.scene
        hero = sheet.hero
        self._status.refresh()
        self._show_abilities(self._hero.editing)
        for defence, tile in self._defences.items():
            tile.show_content(*_rolled(fighter, defence, number))
        for skill, line in self._skills.items():
            content, about = _rolled(fighter, skill, signed)
            ability = name_of(rulebook().skills[skill].ability)
            line.show_content(
                content._replace(detail=ability, strong=skill in hero.skill_ranks), about
            )
        about = "Scale sets the budget and the caps. Change it with Edit."
        self._scale.show_content(Content("Scale", str(hero.scale)), about)
        self._initiative.show_content(*_rolled(fighter, INITIATIVE, signed))
        self._actions.show_items([aimed(scene, fighter, each) for each in sheet.basic_actions])
        offers = (e for e in self._controller.offers() if e.power is None and not e.seldom)
        self._edge_actions.show_offers([e for e in offers if e.action.verb in ("use", "grab")])
        self._powers.refresh()
        self._play.show_sheet(sheet)
        self._show_others(scene.fighters[1:])
