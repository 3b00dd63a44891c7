"""The selected combatant: their status, and what they can do."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import ABILITIES, DEFENCES, name_of, rulebook
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import fight
from keeper.brightline.play.recovery import own_remedies
from keeper.core.words import dotted
from keeper.printing.job import job_of
from keeper.printing.text import as_plain_text
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.play.healing import HealingDialog, Patient
from keeper.ui.brightline.play.status_bar import StatusBar
from keeper.ui.widgets.controls import Elided, Text, add_item, button, menu_button, show_if
from keeper.ui.widgets.dialog import ask_name, tell
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.layout import boxed, column, row
from keeper.ui.widgets.theme import GAP


class CombatantCard(QFrame):
    def __init__(self, controller: EncounterController, first: Combatant) -> None:
        super().__init__()
        self.setObjectName("card")
        self._controller, self._shown = controller, first
        self._form = Form(lambda: self._shown.status, self._edit_status)
        self._name = Elided("", "tab")
        self._about = Elided("", "small", "muted")
        self._shine = boxed(
            row(Text("Shine", "small", "muted"), self._form.number("shine", "Shine"), gap=5)
        )
        self._hide = button(
            "", lambda: controller.hide([self._shown.key]), "small", tip="From the player view"
        )
        status = StatusBar(
            self._form,
            lambda: self._shown.catalog,
            lambda: controller.fighter(self._shown).cannot_be,
        )
        top = row(
            (self._name, 1),
            button("Attack…", lambda: controller.attack(self._shown.key), "small"),
            menu_button("Roll", self._fill_rolls, "small", name="Roll a check"),
            self._hide,
            menu_button("More", self.fill_menu, "small"),
            gap=5,
        )
        self.setLayout(column(top, row(self._shine, (status, 1)), self._about, gap=4, pad=GAP))

    def _edit_status(self, text: str, edit: Edit, run: str) -> bool:
        key = self._shown.key

        def by_hand(encounter: Encounter) -> Encounter:
            if not encounter.round:
                return encounter.changing_status(key, edit)
            return fight.with_status(encounter, key, edit(encounter.get(key).status))

        return self._controller.apply(text, by_hand, run and f"{run} {key}")

    def show_combatant(self, combatant: Combatant) -> None:
        self._shown, character = combatant, combatant.character
        self._name.say(combatant.name)
        self._hide.setText("Reveal" if combatant.hidden else "Hide")
        show_if(self._shine, combatant.is_hero)
        attacks = [
            f"{each.name} {each.to_hit_text}"
            for each in self._controller.fighter(combatant).attacks
        ]
        actions = (
            [f"{e.name}: {e.note}" for e in character.actions]
            if isinstance(character, Villain)
            else []
        )
        self._about.say(dotted(*attacks[-4:], *actions) or "No attacks")
        self._form.refresh()

    def _fill_rolls(self, menu: QMenu) -> None:
        combatant = self._shown
        roller = self._controller.roller(combatant.key)
        for defence in DEFENCES:
            add_item(menu, name_of(defence), partial(roller.defence, defence, True))
        for title, traits in (
            ("Skill", rulebook().skills),
            ("Ability", ABILITIES if combatant.is_hero else ()),
        ):
            inner = menu.addMenu(title) if traits else menu
            for trait in traits:
                add_item(
                    inner,
                    name_of(trait),
                    partial(roller.ask_or_roll, fight.check_of(combatant, trait), True),
                )

    def fill_menu(self, menu: QMenu) -> None:
        controller, combatant = self._controller, self._shown
        key = combatant.key
        add_item(
            menu, "Read their sheet" if combatant.is_hero else "Read the stat block", self._read
        )
        add_item(menu, "Take a hit…", partial(controller.take_hit, key))
        add_item(menu, "Be healed…", self._heal)
        for remedy in own_remedies(controller.fighter(combatant)):
            add_item(
                menu, remedy.label, partial(controller.remedy, key, remedy), why_not=remedy.why_not
            )
        for index, line in enumerate(
            sheet_of(hero).powers if isinstance(hero := combatant.character, Hero) else ()
        ):
            if line.built.has_switch:
                text = f"Switch {line.built.name} {'off' if line.active else 'on'}"
                add_item(menu, text, partial(controller.switch, key, index, not line.active))
        menu.addSeparator()
        if controller.encounter.round:
            add_item(
                menu,
                "Make it their turn",
                lambda: controller.apply("Set the turn", lambda e: e.but(turn=key)),
            )
        add_item(menu, "Move up", partial(controller.shift, [key], -1))
        add_item(menu, "Move down", partial(controller.shift, [key], 1))
        add_item(
            menu,
            "Rename…",
            partial(ask_name, self, "Rename", "Rename", combatant.name, self._rename),
        )
        add_item(menu, "Remove", partial(controller.remove, [key]))

    def _rename(self, name: str) -> None:
        self._controller.apply(
            "Rename",
            partial(Encounter.changing, key=self._shown.key, edit=lambda c: c.but(name=name)),
        )

    def _read(self) -> None:
        (printout,) = job_of([self._shown.character], "sheet", resting=False).printouts
        _, *lines = as_plain_text(printout).splitlines()
        tell(self, self._shown.name, *filter(None, lines))

    def _heal(self) -> None:
        combatant = self._shown
        patients = [Patient(combatant.name, lambda: combatant.status)]
        HealingDialog(
            self,
            "Be healed",
            None,
            patients,
            lambda _: False,
            lambda _, r: self._controller.remedy(combatant.key, r),
        )
