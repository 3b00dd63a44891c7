"""The Fight tab."""

from __future__ import annotations

from collections.abc import Set as AbstractSet
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from keeper.brightline.play import lineup
from keeper.brightline.play.compelled import turn_notice, why_gm_has_no_turn
from keeper.brightline.play.fighter import distinct_names
from keeper.brightline.play.scene import Scene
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
from keeper.ui.widgets.layout import Flow, boxed, column, row
from keeper.ui.widgets.theme import GAP, px, with_text_size

KEY_HINT = (
    "In the table: N next turn · S suggest · Enter attack · H hide or reveal · Alt+↑↓ reorder"
    " · Delete remove"
)
SUGGEST_TIP = "Choose this turn as a sensible GM would, and roll it. Or press S"


def _next_after_this_squad(scene: Scene, keys: AbstractSet[int]) -> int | None:
    """Return who of `keys` acts after the squad whose turn it is, or None outside a fight."""
    if not scene.round:
        return None
    squads = ({each.key for each in squad} for squad in scene.squads())
    acting = next((squad for squad in squads if scene.turn in squad), set())
    return next_to_act(scene, keys - acting)[0]


class FightTab(QWidget):
    """The table of combatants, with the turn's controls above and the selected one's card below."""

    hazards_wanted = Signal()
    wrap_up_wanted = Signal()

    def __init__(self, controller: EncounterController, form: Form) -> None:
        super().__init__()
        self._controller = controller
        self._turn: int | None = None
        self._selecting = False
        self._state = Elided("", "number")
        with_text_size(self._state, lambda w: w.setMinimumWidth(px(160)))
        self._main = button("", self._next_turn, "primary")
        self._suggest = button("Suggest", self._suggest_a_turn)
        self._suggested = Text(kind="strong", wrap=True)
        self._late = button("Roll Initiative for newcomers", controller.roll_initiative)
        secret = explain(
            form.tick("gm_only", "GM-only rolls"),
            "While this is ticked, the player view is told of no roll.",
        )
        self._down = tick_box("Show the Down")
        self._down.toggled.connect(self._show_the_down)
        self._clocks = Text(kind="strong", wrap=True)
        self._over = Banner("note", lambda: [button("Wrap up…", self.wrap_up_wanted.emit, "small")])
        tools = Flow(
            self._down,
            secret,
            button("Add…", lambda: AddDialog(controller).present()),
            menu_button("Hazard", self._fill_hazards),
            self._late,
            self._suggest,
            self._main,
            gap=6,
        )
        self._hint = Text(tone="muted", wrap=True)
        self.table = FightTable()
        self._card: CombatantCard | None = None
        # Above the table, for the brief.
        self.brief_slot = column()
        # Below the card, for the panel that settles an action.
        self.action_slot = column()
        self._right = column(self.action_slot, None)
        right = boxed(self._right)
        with_text_size(right, lambda w: w.setFixedWidth(px(400)))
        middle = column(self.brief_slot, (CardFrame(column(self.table, pad=4)), 1))
        self._box = column(
            row((self._state, 1), tools),
            self._hint,
            self._suggested,
            self._clocks,
            self._over,
            (row((middle, 1), right), 1),
            Elided(KEY_HINT, "small", "muted"),
            gap=6,
            pad=GAP,
        )
        self.setLayout(self._box)
        self.setFocusProxy(self.table)
        self._bind_keys()
        self.table.selectionModel().selectionChanged.connect(self._show_selected)
        controller.suggest.changed.connect(self._show_suggestion)
        form.watch(self._refresh)

    @property
    def keys(self) -> list[int]:
        """The keys of the selected combatants, with every member of a selected squad."""
        scene = self._controller.play.scene
        # While rows are being taken out, the table can still name someone who has gone.
        return [e.key for line in self.table.selected for e in line.members if scene.find(e.key)]

    def _bind_keys(self) -> None:
        """Give the table its keyboard shortcuts and its context menu."""
        controller = self._controller
        shortcuts = {
            "N": controller.next_turn,
            "S": controller.suggest.start,
            "H": lambda: controller.hide(self.keys),
            **dict.fromkeys(KEYS.remove, lambda: controller.party.remove(self.keys)),
            "Alt+Up": lambda: controller.shift(self.keys, -1),
            "Alt+Down": lambda: controller.shift(self.keys, 1),
        }
        for keys, act in shortcuts.items():
            shortcut = QShortcut(QKeySequence(keys), self.table, act)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.table.opened.connect(lambda: controller.attack(self.keys))
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_context_menu)

    def _next_turn(self) -> None:
        """Pass the turn on or roll Initiative, and leave the keyboard focus in the table."""
        self.table.setFocus()
        self._controller.next_turn()

    def _suggest_a_turn(self) -> None:
        """Have Keeper play the turn, and leave the keyboard focus in the table."""
        self.table.setFocus()
        self._controller.suggest.start()

    def _show_suggestion(self) -> None:
        """Offer Suggest during a fight, and show what it has said of this turn."""
        scene = self._controller.play.scene
        show_if(self._suggest, bool(scene.round))
        allow(self._suggest, why_gm_has_no_turn(scene), SUGGEST_TIP)
        self._suggested.say_or_hide(self._controller.suggest.text)

    def _show_the_down(self, shown: bool) -> None:
        """Give each of the Down a row, or fold them away."""
        self._controller.down_are_shown = shown
        self._refresh()

    def _show_context_menu(self) -> None:
        if self._card and self.keys:
            pop_up(self.table, self._card.fill_context_menu, at_pointer=True)

    def _fill_hazards(self, menu: QMenu) -> None:
        """Fill the Hazard menu with the encounter's hazards, or with a way to add some."""
        for hazard in self._controller.encounter.hazards:
            add_item(menu, hazard.name, partial(self._controller.hazard, hazard, self.keys))
        if menu.isEmpty():
            add_item(menu, "Add hazards on the Prepare tab", self.hazards_wanted.emit)

    def _show_selected(self) -> None:
        """Show the selected combatants' card, or hide it if nobody is selected."""
        if self._selecting:
            return
        keys = self.keys
        if keys and self._card is None:
            self._card = CombatantCard(self._controller, keys)
            self._right.insertWidget(0, self._card)
        if self._card:
            if keys:
                self._card.show_combatants(keys)
            show_if(self._card, bool(keys))

    def _lines(self) -> list[Line]:
        """Return a row for each squad's standing members, in turn order.

        If Show the Down is ticked, each of the fallen has a row of their own as well.
        """
        scene = self._controller.play.scene
        combatants = {each.key: each for each in self._controller.encounter.combatants}
        up_next = _next_after_this_squad(scene, combatants.keys())
        groups = []
        for squad in scene.squads():
            if standing := [each for each in squad if not has_fallen(each, scene.turn)]:
                groups.append(standing)
            if self._controller.down_are_shown:
                groups += [[each] for each in squad if has_fallen(each, scene.turn)]
        names = distinct_names(groups)
        lines = []
        for members in groups:
            first = members[0]
            keys = [each.key for each in members]
            line = Line(
                key=first.key,
                combatant=combatants[first.key],
                fighter=first,
                has_turn=scene.turn in keys,
                is_next=up_next in keys,
                members=members,
                name=names[first.key],
                is_surprised=scene.round == 1 and first.key in scene.surprised,
            )
            lines.append(line)
        return lines

    def _show_fallen_count(self) -> None:
        """Count the fallen on the Show the Down box, and hide it while there are none."""
        scene = self._controller.play.scene
        fallen = sum(has_fallen(each, scene.turn) for squad in scene.squads() for each in squad)
        self._down.setText(f"Show the Down ({fallen})")
        show_if(self._down, bool(fallen))

    def _select_whose_turn(self, lines: list[Line]) -> None:
        """Select the row whose turn it is, or else the first, and scroll to it."""
        at = next((at for at, line in enumerate(lines) if line.has_turn), 0)
        # `_refresh` fills the card afterwards, so the selection's signal needn't.
        self._selecting = True
        self.table.select([at])
        self._selecting = False
        self.table.scrollTo(self.table.table.index(at, 0))

    def _show_turn(self, name: str) -> None:
        """Show the round, the `name` of whoever has the turn, and the buttons that go on."""
        encounter = self._controller.encounter
        current = encounter.current
        idle = "After the fight" if encounter.is_over else "Before the fight"
        self._state.say(dotted(f"Round {encounter.round}", name) if current else idle)
        self._main.setText("Next turn" if current else "Roll Initiative")
        allow(self._main, "" if encounter.combatants else "Add someone first")
        has_newcomers = any(each.initiative is None for each in encounter.combatants)
        show_if(self._late, bool(current) and has_newcomers)

    def _show_notices(self, name: str) -> None:
        """Show any hint, the clocks, and whether a side is out. `name` has the turn."""
        encounter = self._controller.encounter
        how = "Choose Add for your heroes, a ready-made archetype or a villain, or drag files here."
        hint = "" if encounter.heroes else f"No heroes yet. {how}"
        if encounter.current and encounter.current.hidden:
            hint = f"{name} is hidden from the player view. Choose Reveal when they are seen."
        chooser = turn_notice(self._controller.play.scene, encounter.turn)
        self._hint.say_or_hide(" ".join(filter(None, (chooser, hint))))
        clocks = dotted(*(each.text_in(encounter.round) for each in encounter.clocks))
        has_run_out = any(each.rounds < encounter.round for each in encounter.clocks)
        self._clocks.say_or_hide(clocks, "bad" if has_run_out else "")
        side = lineup.side_out(self._controller.play.scene)
        self._over.say(f"The {side} are out of the fight." if side else "")

    def _refresh(self) -> None:
        """Show the encounter as it now stands. The selection follows a change of turn."""
        turn = self._controller.encounter.turn
        lines = self._lines()
        self._show_fallen_count()
        self.table.show_rows(lines, lambda line: line.key)
        self.table.fit_rows()
        if lines and (turn != self._turn or not self.keys):
            self._select_whose_turn(lines)
        self._turn = turn
        name = next((each.name for each in lines if each.has_turn), "")
        self._show_turn(name)
        self._show_notices(name)
        self._show_suggestion()
        self._show_selected()
