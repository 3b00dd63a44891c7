"""The Fight tab."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from keeper.brightline.play.turns import next_to_act
from keeper.ui.brightline.encounter.add_dialog import AddDialog
from keeper.ui.brightline.encounter.combatant_card import CombatantCard
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.fight_table import FightTable, Line
from keeper.ui.widgets.controls import (
    Elided,
    Text,
    add_item,
    allow,
    button,
    explain,
    menu_button,
    pop_up,
    show_if,
)
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Flow, boxed, column, row
from keeper.ui.widgets.theme import GAP, px, with_text_size

KEYS = (
    "In the table: N next turn · Enter attack · H hide or reveal · Alt+↑↓ reorder · Delete remove"
)


class FightTab(QWidget):
    hazards_wanted = Signal()

    def __init__(self, controller: EncounterController, form: Form) -> None:
        super().__init__()
        self._controller = controller
        self._turn: int | None = None
        self._state = Elided("", "number")
        with_text_size(self._state, lambda w: w.setMinimumWidth(px(160)))
        self._main = button("", self._go_on, "primary")
        self._late = button("Roll Initiative for newcomers", controller.roll_initiative)
        secret = explain(
            form.tick("gm_only", "GM-only rolls"),
            "While this is ticked, the player view is told of no roll.",
        )
        tools = Flow(
            secret,
            button("Add…", partial(AddDialog, controller)),
            menu_button("Hazard", self._fill_hazards),
            self._late,
            self._main,
            gap=6,
        )
        self._hint = Text(tone="muted", wrap=True)
        self.table = FightTable()
        self._card: CombatantCard | None = None
        self._box = column(
            row((self._state, 1), tools),
            self._hint,
            (boxed(column(self.table, pad=4), "card"), 1),
            Elided(KEYS, "small", "muted"),
            gap=6,
            pad=GAP,
        )
        self.setLayout(self._box)
        self.setFocusProxy(self.table)
        self._bind_keys()
        self.table.selectionModel().selectionChanged.connect(self._show_selected)
        form.watch(self._refresh)

    @property
    def keys(self) -> list[int]:
        return [line.combatant.key for line in self.table.selected]

    def _bind_keys(self) -> None:
        controller = self._controller
        for keys, act in {
            "N": controller.next_turn,
            "H": lambda: controller.hide(self.keys),
            "Del": lambda: controller.remove(self.keys),
            "Alt+Up": lambda: controller.shift(self.keys, -1),
            "Alt+Down": lambda: controller.shift(self.keys, 1),
        }.items():
            QShortcut(QKeySequence(keys), self.table, act).setContext(
                Qt.ShortcutContext.WidgetShortcut
            )
        self.table.opened.connect(
            lambda: controller.play.attack(self.keys[0]) if self.keys else None
        )
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._menu)

    def _go_on(self) -> None:
        self.table.setFocus()
        self._controller.next_turn()

    def _menu(self) -> None:
        if self._card and self.keys:
            pop_up(self.table, self._card.fill_context_menu, at_pointer=True)

    def _fill_hazards(self, menu: QMenu) -> None:
        for hazard in self._controller.encounter.hazards:
            add_item(menu, hazard.name, partial(self._controller.hazard, hazard, self.keys))
        if menu.isEmpty():
            add_item(menu, "Add hazards on the Brief tab", self.hazards_wanted.emit)

    def _show_selected(self) -> None:
        # While rows are being taken out, the table can still name someone who has gone.
        scene = self._controller.play.scene
        selected = [line for line in self.table.selected if scene.find(line.combatant.key)]
        if selected and self._card is None:
            self._card = CombatantCard(self._controller, selected[0].combatant)
            self._box.insertWidget(3, self._card)
        if self._card:
            if selected:
                self._card.show_combatant(selected[0].combatant)
            show_if(self._card, bool(selected))

    def _refresh(self) -> None:
        controller, encounter = self._controller, self._controller.encounter
        keys = {each.key for each in encounter.combatants} - {encounter.turn}
        up_next = next_to_act(controller.play.scene, keys)[0] if encounter.round else None
        lines = [
            Line(each, fighter, each.key == encounter.turn, each.key == up_next)
            for each, fighter in zip(
                encounter.combatants, controller.play.scene.fighters, strict=True
            )
        ]
        self.table.show_rows(lines, lambda line: line.combatant.key)
        self.table.fit_rows()
        if lines and (encounter.turn != self._turn or not self.keys):
            at = next((at for at, line in enumerate(lines) if line.has_turn), 0)
            self.table.select([at])
            self.table.scrollTo(self.table.table.index(at, 0))
        self._turn, current = encounter.turn, encounter.current
        idle = "After the fight" if encounter.is_over else "Before the fight"
        self._state.say(f"Round {encounter.round} · {current.name}" if current else idle)
        self._main.setText("Next turn" if current else "Roll Initiative")
        allow(self._main, "" if lines else "Add someone first")
        show_if(
            self._late,
            bool(current) and any(each.initiative is None for each in encounter.combatants),
        )
        how = "Choose Add for your heroes, a ready-made archetype or a villain, or drag files here."
        hint = "" if encounter.heroes else f"No heroes yet. {how}"
        if current and current.hidden:
            hint = (
                f"{current.name} is hidden from the player view. Choose Reveal when they are seen."
            )
        self._hint.say_or_hide(hint)
        self._show_selected()
