"""The Fight tab."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from keeper.brightline.play import lineup
from keeper.brightline.play.compelled import played_by_the_gm, turn_notice, why_gm_has_no_turn
from keeper.core.words import cut_short
from keeper.ui.brightline.encounter.action_panel import ActionPanel
from keeper.ui.brightline.encounter.combatant_card import CombatantCard
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.fight_table import FightTable
from keeper.ui.brightline.encounter.height_sharing import HeightSharing
from keeper.ui.brightline.encounter.lines import Line, lines_of
from keeper.ui.brightline.encounter.order_column import OrderColumn
from keeper.ui.brightline.play.roll_menu import fill_rolls
from keeper.ui.session.page import Banner
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import (
    Elided,
    Text,
    allow,
    as_caption,
    button,
    explain,
    is_put_away,
    menu_button,
    pop_up,
    show_if,
)
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.keys import KEYS
from keeper.ui.widgets.layout import Flow, boxed, column, row
from keeper.ui.widgets.table import Table
from keeper.ui.widgets.theme import GAP, px

if TYPE_CHECKING:
    from PySide6.QtGui import QResizeEvent

KEY_HINT = "N next turn · Enter attack · S suggest · H hide · Alt+↑↓ move · Del remove"
SUGGEST_TIP = "Choose this turn as a sensible GM would, and roll it. Or press S"
LONGEST_NAME = 24
# The least and the most width of the columns at the sides, and their share of the tab's.
LEFT_WIDTH = 204, 270, 0.175
RIGHT_WIDTH = 346, 600, 0.41
MOST_SHARE = 0.55
# In a narrower tab than this, the middle goes below the turn order.
STACK_BELOW = 840


class FightTab(QWidget):
    """The turn order, the brief and everyone's numbers, and the card of whoever is up."""

    hazards_wanted = Signal()

    def __init__(self, controller: EncounterController, form: Form) -> None:
        super().__init__()
        self._controller = controller
        self._turn: int | None = None
        self._selecting = False
        self._card: CombatantCard | None = None
        self._left = OrderColumn(controller, lambda: self.keys)
        self._left.hazards_wanted.connect(self.hazards_wanted)
        self._left.down.toggled.connect(self._show_the_down)
        self.order = self._left.order
        self.table = FightTable()
        self._left_and_middle = row(self._left, (self._make_middle(form), 1))
        self._right = self._make_right(form)
        self._columns = row((self._left_and_middle, 1), self._right)
        self.setLayout(self._columns)
        self.setFocusProxy(self.order)
        for view in (self.order, self.table):
            self._bind_keys(view)
            view.selectionModel().selectionChanged.connect(partial(self._follow_selection, view))
        controller.suggest.changed.connect(self._show_suggestion)
        form.watch(self._refresh)

    def _make_middle(self, form: Form) -> QWidget:
        """Return the middle column: notices, the brief and everyone's numbers."""
        self._hint = Text(tone="muted", wrap=True)
        self._over = Banner("note")
        self._everyone = menu_button("Party check", self._fill_party_rolls, "link")
        secret = explain(
            form.tick("gm_only", "GM-only rolls"),
            "While this is ticked, the player view is told of no roll.",
        )
        head = row(Elided("Numbers", "heading", "muted"), None, Flow(self._everyone, secret))
        head.setContentsMargins(GAP, 2, GAP, 0)
        # Above the table, for the brief.
        self.brief_slot = column()
        self._numbers = CardFrame(column(head, self.table, gap=0, pad=4))
        keys = Elided(KEY_HINT, "small", "muted")
        self._middle = column(self._over, self.brief_slot, self._numbers, self._hint, keys, gap=6)
        return boxed(self._middle)

    def _share_middle(self) -> None:
        """Give the middle's spare height to the brief, or to the numbers if there is no brief."""
        has_brief = bool(self._controller.encounter.brief_text.strip())
        self._middle.setStretchFactor(self.brief_slot, int(has_brief))
        self._middle.setStretchFactor(self._numbers, int(not has_brief))

    def _make_right(self, form: Form) -> QWidget:
        """Return the right column, whose card is made once there is someone to show."""
        self._back = button("", self._go_back, "link")
        self._suggest = button("Suggest", self._suggest_a_turn, "small")
        self.panel = ActionPanel(self._controller, form)
        # The panel takes the focus on each turn, so hiding has to work from there too.
        hide = QShortcut(QKeySequence("H"), self.panel, lambda: self._controller.hide(self.keys))
        hide.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._right_box = column(self._back, self.panel, gap=6)
        return boxed(self._right_box)

    def _is_in_an_action(self) -> bool:
        """Return whether an action has been chosen, or is being settled."""
        return bool(self._controller.settler.chosen or self._controller.settler.waiting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Share the width out among the columns, stacking two of them if it is too little."""
        stacked = self.width() < px(STACK_BELOW)
        margin = GAP // 2 if stacked else GAP
        self._columns.setSpacing(margin)
        self._columns.setContentsMargins(margin, margin, margin, margin)
        way = QBoxLayout.Direction
        self._left_and_middle.setDirection(way.TopToBottom if stacked else way.LeftToRight)
        for part, (least, most, share) in ((self._left, LEFT_WIDTH), (self._right, RIGHT_WIDTH)):
            width = max(px(least), min(px(most), round(self.width() * share)))
            part.setFixedWidth(min(width, round(self.width() * MOST_SHARE)))
        if stacked:
            self._left.setMaximumWidth(self.width())

    @property
    def keys(self) -> list[int]:
        """The keys of the selected combatants, with every member of a selected squad."""
        scene = self._controller.play.scene
        # While rows are being taken out, the table can still name someone who has gone.
        return [e.key for line in self.table.selected for e in line.members if scene.find(e.key)]

    def _bind_keys(self, view: Table[Line]) -> None:
        """Give the turn order or the table its keyboard shortcuts and its context menu."""
        controller = self._controller
        shortcuts = {
            "N": controller.next_turn,
            "S": controller.suggest.start,
            "H": lambda: controller.hide(self.keys),
            "Escape": self._go_back,
            **dict.fromkeys(KEYS.remove, lambda: controller.party.remove(self.keys)),
            "Alt+Up": lambda: controller.shift(self.keys, -1),
            "Alt+Down": lambda: controller.shift(self.keys, 1),
        }
        for keys, act in shortcuts.items():
            shortcut = QShortcut(QKeySequence(keys), view, act)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        view.opened.connect(lambda: controller.attack(self.keys))
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(partial(self._show_context_menu, view))

    def _fill_party_rolls(self, menu: QMenu) -> None:
        controller = self._controller
        fill_rolls(menu, controller.play, [each.key for each in controller.encounter.heroes])

    def _suggest_a_turn(self) -> None:
        """Have Keeper play the turn, and put the keyboard focus in the panel."""
        self.panel.take_focus()
        self._controller.suggest.start()

    def _show_suggestion(self) -> None:
        """Offer Suggest on the turns that the GM plays."""
        scene = self._controller.play.scene
        show_if(self._suggest, bool(scene.round and played_by_the_gm(scene)))
        allow(self._suggest, why_gm_has_no_turn(scene), SUGGEST_TIP)

    def _show_the_down(self, shown: bool) -> None:
        """Give each of the Down a row, or fold them away."""
        self._controller.down_are_shown = shown
        self._refresh()

    def _show_context_menu(self, view: Table[Line], *_: object) -> None:
        if self._card and self.keys:
            pop_up(view, self._card.fill_context_menu, at_pointer=True)

    def _mark(self, keys: Collection[int], *views: Table[Line]) -> None:
        """Select the rows with those keys in those views, without showing their card."""
        self._selecting = True
        for view in views:
            places = [at for at, line in enumerate(view.rows) if line.key in keys]
            if places != view.selected_at:
                view.select(places)
        self._selecting = False

    def select(self, key: int) -> None:
        """Select the row that has that combatant, and show their card. Unfold the Down for it."""
        if not any(each.key == key for line in self.table.rows for each in line.members):
            self._left.down.setChecked(True)
        rows = [e.key for e in self.table.rows if any(each.key == key for each in e.members)]
        self._mark(rows, self.order, self.table)
        self._show_selected()

    def _go_back(self) -> None:
        """Select whoever has the turn again."""
        if (turn := self._controller.encounter.turn) is not None:
            self.order.setFocus()
            self.select(turn)

    def _follow_selection(self, view: Table[Line], *_: object) -> None:
        """Select in the other view what the user has selected in this one, and show their card."""
        if not self._selecting:
            other = self.table if view is self.order else self.order
            self._mark({line.key for line in view.selected}, other)
            self._show_selected()

    def _show_selected(self) -> None:
        """Show the selected combatants' card, and the way back if they don't have the turn."""
        keys = self.keys
        if keys and self._card is None:
            self._card = CombatantCard(self._controller, keys, self._suggest)
            self._right_box.insertWidget(self._right_box.indexOf(self.panel), self._card, 1)
            HeightSharing(self._right_box, self._card, self.panel, self._is_in_an_action)
        if self._card:
            if keys:
                self._card.show_combatants(keys)
            show_if(self._card, bool(keys))
        up = next((each for each in self.table.rows if each.has_turn), None)
        is_away = up is not None and self.table.selected != [up]
        if up and is_away:
            self._back.setText(as_caption(f"‹ Back to {cut_short(up.name, LONGEST_NAME)}'s turn"))
        show_if(self._back, is_away)
        # Showing it again would make the panel take the focus, as it does on arrival.
        if is_put_away(self._right) == bool(self.table.rows):
            show_if(self._right, bool(self.table.rows))

    def _show_notices(self, name: str) -> None:
        """Show any hint, and whether a side is out. `name` has the turn."""
        encounter = self._controller.encounter
        how = "Choose Add for your heroes, a ready-made archetype or a villain, or drag files here."
        hint = "" if encounter.heroes else f"No heroes yet. {how}"
        if encounter.current and encounter.current.hidden:
            hint = f"The players can't see {name} yet. Choose Reveal to show them."
        chooser = turn_notice(self._controller.play.scene, encounter.turn)
        self._hint.say_or_hide(" ".join(filter(None, (chooser, hint))))
        side = lineup.side_out(self._controller.play.scene)
        self._over.say(f"The {side} are out of the fight. Choose Wrap up." if side else "")
        show_if(self._everyone, bool(encounter.heroes))

    def _refresh(self) -> None:
        """Show the encounter as it now stands. The selection follows a change of turn."""
        controller = self._controller
        encounter = controller.encounter
        lines = lines_of(encounter, controller.play.scene, with_the_down=controller.down_are_shown)
        self._selecting = True
        self.table.show_rows(lines, lambda line: line.key)
        self._left.show_lines(lines)
        up = next((each for each in lines if each.has_turn), None)
        if lines and (encounter.turn != self._turn or not self.keys):
            # The numbers stay where the GM has scrolled them.
            self.table.setAutoScroll(False)
            self._mark([(up or lines[0]).key], self.order, self.table)
            self.table.setAutoScroll(True)
            self.order.scrollTo(self.order.currentIndex())
        else:
            self._mark({line.key for line in self.table.selected}, self.order)
        self._turn = encounter.turn
        self._show_notices(up.name if up else "")
        self._show_selected()
        self._show_suggestion()
        self._share_middle()
