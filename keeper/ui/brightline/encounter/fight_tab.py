"""The Fight tab."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from keeper.brightline.play import lineup
from keeper.brightline.play.turns import has_fallen, next_to_act
from keeper.core.words import dotted
from keeper.ui.brightline.encounter.add_dialog import AddDialog
from keeper.ui.brightline.encounter.combatant_card import CombatantCard
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.fight_table import FightTable, Line
from keeper.ui.session.page import Banner
from keeper.ui.widgets.card_frame import CardFrame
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
from keeper.ui.widgets.fields import tick_box
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.keys import KEYS
from keeper.ui.widgets.layout import Flow, column, row
from keeper.ui.widgets.theme import GAP, px, with_text_size

KEY_HINT = (
    "In the table: N next turn · Enter attack · H hide or reveal · Alt+↑↓ reorder · Delete remove"
)


class FightTab(QWidget):
    hazards_wanted = Signal()
    wrap_up_wanted = Signal()

    def __init__(self, controller: EncounterController, form: Form) -> None:
        super().__init__()
        self._controller = controller
        self._turn: int | None = None
        self._selecting = False
        self._state = Elided("", "number")
        with_text_size(self._state, lambda w: w.setMinimumWidth(px(160)))
        self._main = button("", self._go_on, "primary")
        self._late = button("Roll Initiative for newcomers", controller.roll_initiative)
        secret = explain(
            form.tick("gm_only", "GM-only rolls"),
            "While this is ticked, the player view is told of no roll.",
        )
        self._down = tick_box("Show the Down")
        self._down.toggled.connect(lambda: self._refresh())
        self._clocks = Text(kind="strong", wrap=True)
        self._over = Banner("note", lambda: [button("Wrap up…", self.wrap_up_wanted.emit, "small")])
        tools = Flow(
            self._down,
            secret,
            button("Add…", lambda: AddDialog(controller).present()),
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
            self._clocks,
            self._over,
            (CardFrame(column(self.table, pad=4)), 1),
            Elided(KEY_HINT, "small", "muted"),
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
        scene = self._controller.play.scene
        # While rows are being taken out, the table can still name someone who has gone.
        return [e.key for line in self.table.selected for e in line.members if scene.find(e.key)]

    def _bind_keys(self) -> None:
        controller = self._controller
        for keys, act in {
            "N": controller.next_turn,
            "H": lambda: controller.hide(self.keys),
            **dict.fromkeys(KEYS.remove, lambda: controller.party.remove(self.keys)),
            "Alt+Up": lambda: controller.shift(self.keys, -1),
            "Alt+Down": lambda: controller.shift(self.keys, 1),
        }.items():
            QShortcut(QKeySequence(keys), self.table, act).setContext(
                Qt.ShortcutContext.WidgetShortcut
            )
        self.table.opened.connect(lambda: controller.attack(self.keys))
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
        if self._selecting:
            return
        keys = self.keys
        if keys and self._card is None:
            self._card = CombatantCard(self._controller, keys)
            self._box.insertWidget(self._box.count() - 1, self._card)
        if self._card:
            if keys:
                self._card.show_combatants(keys)
            show_if(self._card, bool(keys))

    def _lines(self) -> list[Line]:
        """A row for each squad. Unless they are asked for, villains who are Down fold away."""
        encounter, scene = self._controller.encounter, self._controller.play.scene
        combatants = {each.key: each for each in encounter.combatants}
        squads = scene.squads()
        present = next((squad for squad in squads if any(e.key == scene.turn for e in squad)), [])
        up_next = (
            next_to_act(scene, combatants.keys() - {e.key for e in present})[0]
            if scene.round
            else None
        )
        lines, fallen = [], 0
        for squad in squads:
            down = [each for each in squad if has_fallen(each, scene.turn)]
            standing = [each for each in squad if not any(each is other for other in down)]
            fallen += len(down)
            for members in filter(None, (standing, *([e] for e in down if self._down.isChecked()))):
                first, keys = combatants[members[0].key], [each.key for each in members]
                has_turn, is_next = scene.turn in keys, up_next in keys
                lines.append(Line(first.key, first, members[0], has_turn, is_next, members))
        self._down.setText(f"Show the Down ({fallen})")
        show_if(self._down, bool(fallen))
        return lines

    def _refresh(self) -> None:
        controller, encounter = self._controller, self._controller.encounter
        lines = self._lines()
        self.table.show_rows(lines, lambda line: line.key)
        self.table.fit_rows()
        if lines and (encounter.turn != self._turn or not self.keys):
            at = next((at for at, line in enumerate(lines) if line.has_turn), 0)
            # The card is filled once, below.
            self._selecting = True
            self.table.select([at])
            self._selecting = False
            self.table.scrollTo(self.table.table.index(at, 0))
        self._turn, current = encounter.turn, encounter.current
        idle = "After the fight" if encounter.is_over else "Before the fight"
        name = next((each.name for each in lines if each.has_turn), "")
        self._state.say(dotted(f"Round {encounter.round}", name) if current else idle)
        self._main.setText("Next turn" if current else "Roll Initiative")
        allow(self._main, "" if encounter.combatants else "Add someone first")
        show_if(
            self._late,
            bool(current) and any(each.initiative is None for each in encounter.combatants),
        )
        how = "Choose Add for your heroes, a ready-made archetype or a villain, or drag files here."
        hint = "" if encounter.heroes else f"No heroes yet. {how}"
        if current and current.hidden:
            hint = f"{name} is hidden from the player view. Choose Reveal when they are seen."
        self._hint.say_or_hide(hint)
        late = any(each.rounds < encounter.round for each in encounter.clocks)
        self._clocks.say_or_hide(
            dotted(*(e.text_in(encounter.round) for e in encounter.clocks)), "bad" if late else ""
        )
        side = lineup.side_out(controller.play.scene)
        self._over.say(side and f"The {side} are out of the fight.")
        self._show_selected()
