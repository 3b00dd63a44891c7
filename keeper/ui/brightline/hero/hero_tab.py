"""The Hero tab: everything that is used in play."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.sheet import PowerLine
from keeper.brightline.model.traits import ABILITIES, DEFENCES, name_of, rulebook
from keeper.core.total import Total
from keeper.core.words import number, signed
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.brightline.builder.power_rows import PowerRow, powers_card
from keeper.ui.brightline.builder.rank_rows import rank_stepper
from keeper.ui.brightline.hero.controller import HeroController
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.hero.play_card import PlayCard
from keeper.ui.brightline.play.status_bar import StatusBar
from keeper.ui.widgets.controls import Text, allow, button, explain, rolls_on_click, show_if
from keeper.ui.widgets.fields import StepperTile
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Columns, column, row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.painted import Content, FigureRow, Tile
from keeper.ui.widgets.rows import FoldRow, RowList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget


def show_defence(tile: Tile, defence: str, total: Total, resting: int) -> None:
    name, lowered = name_of(defence), total.value != resting
    content = Content(
        name, number(total.value), number(resting) if lowered else "", "bad" if lowered else "text"
    )
    tile.show_content(content, total.explained(name))


class UsablePowerRow(PowerRow):
    def __init__(
        self, use: Callable[[int], object], model: ListModel[PowerLine], at: int, editor: HeroEditor
    ) -> None:
        super().__init__(model, at, editor)
        self._use = button("", lambda: use(self.at), "small")
        self.line.insertWidget(2, self._use)

    def refresh(self) -> None:
        super().refresh()
        power = self.item.built
        self._use.setText(power.verb)
        self._use.setAccessibleName(f"{power.verb}: {power.name}")
        allow(self._use, "" if power.rank else "It has faded to nothing. A rest restores it.")
        show_if(self._use, bool(power.verb))


class AttackRow(FoldRow[Attack]):
    def __init__(
        self, model: ListModel[Attack], at: int, attack: Callable[[Attack], object]
    ) -> None:
        super().__init__(model, at)
        self._attack = button("Attack", lambda: attack(self.item), "small")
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
    def __init__(self, parent: QWidget, hero: OpenHero, play: HeroController, form: Form) -> None:
        self._hero, self._controller, self._form = hero, play, form
        self._abilities = {each: Tile(name_of(each)) for each in ABILITIES}
        self._ability_row = row(*((tile, 1) for tile in self._abilities.values()), gap=5)
        self._steppers: list[StepperTile] = []
        self._defences = {each: Tile(name_of(each)) for each in DEFENCES}
        self._skills = {each: FigureRow(acts=True, height=22) for each in rulebook().skills}
        self._scale, self._initiative = Tile("Scale", acts=False), Tile("Initiative")
        self._powers = powers_card(hero.editor, partial(UsablePowerRow, play.power))
        self._play = PlayCard(play)
        self._powers.removed.connect(partial(play.session.navigator.say, undoable=True))
        for trait, target in (self._abilities | self._skills).items():
            rolls_on_click(target, partial(play.trait, trait))
        for defence, tile in self._defences.items():
            rolls_on_click(tile, partial(play.defence, defence))
        rolls_on_click(self._initiative, play.initiative)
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
        status = self._form.within("status")
        defences = Card("Defences", row(*self._defences.values(), gap=5), gap=5)
        defences.body.addLayout(
            row(
                (StatusBar(status, lambda: self._hero.sheet.catalog), 1),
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
            RowList(self._actions, lambda at: AttackRow(self._actions, at, self._controller.attack))
        )
        return column(Card("Abilities", self._ability_row), (defences, 1)), column(
            actions, self._powers, None
        )

    def _right(self) -> tuple[QBoxLayout, QBoxLayout]:
        difficulty = self._form.number("difficulty", "Difficulty", "number")
        explain(difficulty, "What checks are rolled against: 10 is easy, 20 hard, 30 a long shot.")
        shine = self._form.within("status").number("shine", "Shine", "number")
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
        for ability, total in self._hero.sheet.abilities.items():
            name, tile = name_of(ability), self._abilities[ability]
            tile.show_content(Content(name, number(total.value)), total.explained(name))
            show_if(tile, not editing)

    def _refresh(self) -> None:
        sheet = self._hero.sheet
        hero = sheet.hero
        self._show_abilities(self._hero.editing)
        for defence, total in sheet.defences.items():
            resting = sheet.resting_defences[defence].value
            show_defence(self._defences[defence], defence, total, resting)
        for skill, total in sheet.skills.items():
            rule = rulebook().skills[skill]
            trained = skill in hero.skill_ranks
            content = Content(rule.name, signed(total.value), name_of(rule.ability), strong=trained)
            self._skills[skill].show_content(content, total.explained(rule.name))
        about = "Scale sets the budget and the caps. Change it with Edit."
        self._scale.show_content(Content("Scale", str(hero.scale)), about)
        initiative = sheet.initiative
        self._initiative.show_content(
            Content("Initiative", signed(initiative.value)), initiative.explained("Initiative")
        )
        self._actions.show_items(sheet.basic_actions)
        self._powers.model.show_items(sheet.powers)
        self._play.show_sheet(sheet)
