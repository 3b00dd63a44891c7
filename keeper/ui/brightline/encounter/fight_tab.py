"""The Fight tab."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from keeper.brightline.play import lineup
from keeper.brightline.play.compelled import played_by_the_gm, turn_notice, why_gm_has_no_turn
from keeper.brightline.play.turns import has_fallen
from keeper.core.words import cut_short
from keeper.ui.brightline.encounter.action_panel import ActionPanel
from keeper.ui.brightline.encounter.combatant_card import CombatantCard
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.fight_table import FightTable
from keeper.ui.brightline.encounter.height_sharing import HeightSharing
from keeper.ui.brightline.encounter.lines import Line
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
    delete_with,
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
from keeper.ui.widgets.theme import GAP, px, size_again

if TYPE_CHECKING:
    from PySide6.QtGui import QResizeEvent

    from keeper.ui.brightline.encounter.board.area import BoardArea

KEY_HINT = "N next turn · Enter attack · S suggest · H hide · Alt+↑↓ move · Del remove"
SUGGEST_TIP = "Choose this turn as a sensible GM would, and roll it. Or press S"
LONGEST_NAME = 24
# The least and the most width of the columns at the sides, and their share of the tab's.
LEFT_WIDTH = 204, 270, 0.175
RIGHT_WIDTH = 346, 600, 0.41
# The same beside a board, which has more use for the room.
LEFT_BESIDE_BOARD = 204, 250, 0.14
RIGHT_BESIDE_BOARD = 346, 520, 0.26
MOST_SHARE = 0.55
# In a narrower tab than this, the middle goes below the turn order.
STACK_BELOW = 840


class FightTab(QWidget):
    """The turn order, the brief and numbers or a board, and the card of whoever is up."""

    hazards_wanted = Signal()

    def __init__(self, controller: EncounterController, form: Form) -> None:
        super().__init__()
        self._controller = controller
        self._turn: int | None = None
        self._selecting = False
        self._card: CombatantCard | None = None
        self._board: BoardArea | None = None
        self._has_board = False
        # Those who were selected on the board, where one of a squad can be selected alone.
        self._picked: set[int] = set()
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
        controller.settler.phones.spent_shine_changed.connect(self._refresh)
        form.watch(self._refresh)

    def _make_middle(self, form: Form) -> QWidget:
        """Return the middle column: notices, the brief and everyone's numbers."""
        self._hint = Text(tone="muted", wrap=True)
        self._over = Banner("note")
        self._everyone = menu_button("Party check", self._fill_party_rolls, "link")
        secret = explain(
            form.tick("gm_only", "GM-only rolls"),
            "While this is ticked, the players are told only of their own phones' rolls.",
        )
        self._roll_tools = Flow(self._everyone, secret)
        self._numbers_title = Elided("Numbers", "heading", "muted")
        self._numbers_head = head = row(self._numbers_title, None, self._roll_tools)
        head.setContentsMargins(GAP, 2, GAP, 0)
        # Above the table, for the brief.
        self.brief_slot = column()
        self._numbers = CardFrame(column(head, self.table, gap=0, pad=4))
        self._brief = boxed(self.brief_slot)
        self._key_hint = Elided(KEY_HINT, "small", "muted")
        self._middle = column(
            self._over, self._brief, self._numbers, self._hint, self._key_hint, gap=6
        )
        return boxed(self._middle)

    def _share_middle(self) -> None:
        """Give the middle's spare height to the brief, or to the numbers if there is no brief."""
        has_brief = bool(self._controller.encounter.brief_text.strip())
        box = self._board.below if self._board else self._middle
        box.setStretchFactor(self._brief, int(has_brief))
        box.setStretchFactor(self._numbers, int(not has_brief))

    def _make_board(self) -> BoardArea:
        """Put the board above the brief and the numbers. Its code is loaded only now."""
        from keeper.ui.brightline.encounter.board.area import BoardArea  # noqa: PLC0415
        from keeper.ui.brightline.encounter.board.panel import BoardPanel  # noqa: PLC0415

        panel = BoardPanel(self._controller, self.order, self._fill_context_menu)
        panel.picked.connect(self._pick)
        panel.view.opened.connect(lambda: self.panel.roll_or_attack(self._row_keys))
        self._bind_fight_keys(panel.view)
        to_board = QShortcut(QKeySequence("B"), self, panel.view.setFocus)
        to_board.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        area = BoardArea(self._controller, panel, self._brief, self._numbers)
        self._middle.insertWidget(1, area, 1)
        area.notices.addWidget(self._over)
        area.notices.addWidget(self._hint)
        show_if(area, True)
        return area

    @property
    def under_board(self) -> QBoxLayout | None:
        """The place for a banner that would otherwise move the board, if there is a board."""
        return self._board.notices if self._board and self._has_board else None

    def _show_board(self) -> None:
        """Show the board if there is one, and rearrange the tab if it has just come or gone."""
        has_board = self._controller.encounter.board is not None
        if has_board and self._board is None:
            self._board = self._make_board()
        if self._board is None:
            return
        if has_board != self._has_board:
            self._has_board = has_board
            (self._board.beside_tabs if has_board else self._numbers_head).addWidget(
                self._roll_tools
            )
            show_if(self._key_hint, not has_board)
            show_if(self._numbers_title, not has_board)
            self._share_width()
            size_again(self._board)
        self._board.panel.refresh()
        self._board.refresh_panes()

    def _make_right(self, form: Form) -> QWidget:
        """Return the right column, whose card is made once there is someone to show."""
        self._back = button("", self._go_back, "link")
        self._suggest = button("Suggest", self._suggest_a_turn, "small")
        delete_with(self, self._suggest)
        self.panel = ActionPanel(self._controller, form)
        # The panel takes the focus on each turn, so hiding has to work from there too.
        hide = QShortcut(QKeySequence("H"), self.panel, lambda: self._controller.hide(self.keys))
        hide.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._right_box = column(self._back, self.panel, gap=6)
        return boxed(self._right_box)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _share_width(self) -> None:
        """Share the width out among the columns, stacking two of them if it is too little."""
        stacked = self.width() < px(STACK_BELOW)
        margin = GAP // 2 if stacked else GAP
        self._columns.setSpacing(margin)
        self._columns.setContentsMargins(margin, margin, margin, margin)
        way = QBoxLayout.Direction
        self._left_and_middle.setDirection(way.TopToBottom if stacked else way.LeftToRight)
        widths = (
            (LEFT_BESIDE_BOARD, RIGHT_BESIDE_BOARD)
            if self._has_board
            else (LEFT_WIDTH, RIGHT_WIDTH)
        )
        for part, (least, most, share) in zip((self._left, self._right), widths, strict=True):
            width = max(px(least), min(px(most), round(self.width() * share)))
            part.setFixedWidth(min(width, round(self.width() * MOST_SHARE)))
        if stacked:
            self._left.setMaximumWidth(self.width())
        self._place_order(under_board=stacked and self._has_board)

    def _place_order(self, *, under_board: bool) -> None:
        """Make the turn order one of the panes under the board, or give it back its own place."""
        if self._board and under_board != self._board.isAncestorOf(self._left):
            had_focus = self.window().focusWidget() is self.order
            (self._board.order_slot if under_board else self._left_and_middle).insertWidget(
                0, self._left
            )
            self._board.offer_order(under_board)
            size_again(self._left)
            if had_focus:
                self.order.setFocus()

    @property
    def keys(self) -> list[int]:
        """The keys of the selected combatants: whole squads, but for tokens picked on the board."""
        keys = self._row_keys
        return [each for each in keys if each in self._picked] or keys

    @property
    def _row_keys(self) -> list[int]:
        """The keys of everyone in the selected rows."""
        scene = self._controller.play.scene
        # While rows are being taken out, the table can still name someone who has gone.
        return [e.key for line in self.table.selected for e in line.members if scene.find(e.key)]

    def _bind_fight_keys(self, view: QWidget, **more: Callable[[], object]) -> None:
        """Give a widget the fight's keyboard shortcuts, and any more."""
        controller = self._controller
        shortcuts: dict[str, Callable[[], object]] = {
            "N": controller.next_turn,
            "S": controller.suggest.start,
            "H": lambda: controller.hide(self.keys),
            **dict.fromkeys(KEYS.remove, lambda: controller.party.remove(self.keys)),
            "Alt+Up": lambda: controller.shift(self.keys, -1),
            "Alt+Down": lambda: controller.shift(self.keys, 1),
        }
        for keys, act in (shortcuts | more).items():
            shortcut = QShortcut(QKeySequence(keys), view, act)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)

    def _bind_keys(self, view: Table[Line]) -> None:
        """Give the turn order or the table its keyboard shortcuts and its context menu."""
        controller = self._controller
        self._bind_fight_keys(view, Escape=self._go_back)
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
        if not shown and self._selected_fallen():
            self._mark((), self.order, self.table)
        self._refresh()

    def _show_context_menu(self, view: Table[Line], *_: object) -> None:
        if self._card and self.keys:
            pop_up(view, self._fill_context_menu, at_pointer=True)

    def _fill_context_menu(self, menu: QMenu) -> None:
        """Fill a menu for the selected combatants, with a way to take their tokens off a board."""
        if self._card:
            self._card.fill_context_menu(menu)
        if self._board:
            self._board.panel.add_take_off(menu, self.keys)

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
        self._picked = set()
        self._select_rows({key})

    def _pick(self, keys: list[int]) -> None:
        """Select those whose tokens were picked on the board, or with none whoever has the turn."""
        if keys:
            self._picked = set(keys)
            self._select_rows(self._picked)
        elif (turn := self._controller.encounter.turn) is not None:
            self.select(turn)

    def _select_rows(self, keys: set[int]) -> None:
        if not keys <= {each.key for line in self.table.rows for each in line.members}:
            self._left.down.setChecked(True)
        self._mark(self._rows_with(keys), self.order, self.table)
        self._show_selected()

    def _rows_with(self, keys: Collection[int]) -> list[int]:
        """Return the keys of the rows that have any of those combatants."""
        return [e.key for e in self.table.rows if any(each.key in keys for each in e.members)]

    def _go_back(self) -> None:
        """Select whoever has the turn again."""
        if (turn := self._controller.encounter.turn) is not None:
            self.order.setFocus()
            self.select(turn)

    def _follow_selection(self, view: Table[Line], *_: object) -> None:
        """Select in the other view what the user has selected in this one, and show their card."""
        if not self._selecting:
            self._picked = set()
            other = self.table if view is self.order else self.order
            self._mark({line.key for line in view.selected}, other)
            self._show_selected()

    def _show_selected(self) -> None:
        """Show the selected combatants' card, and the way back if they don't have the turn."""
        keys = self.keys
        if keys and self._card is None:
            self._card = CombatantCard(self._controller, keys, self._suggest)
            self._right_box.insertWidget(self._right_box.indexOf(self.panel), self._card, 1)
            HeightSharing(self._right_box, self._card, self.panel)
        if self._card:
            if keys:
                self._card.show_combatants(keys)
            show_if(self._card, bool(keys))
        up = next((each for each in self.table.rows if each.has_turn), None)
        is_away = up is not None and self.table.selected != [up]
        if up and is_away:
            self._back.setText(as_caption(f"‹ Back to {cut_short(up.name, LONGEST_NAME)}'s turn"))
        show_if(self._back, is_away)
        if self._board:
            # Whoever has the turn is ringed for that, and a squad then moves one at a time.
            self._board.panel.view.show_selected(keys if is_away or self._picked or not up else ())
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

    def _selected_fallen(self) -> list[int]:
        """Return the selected keys if all are Down. They keep their card until the turn passes."""
        scene, keys = self._controller.play.scene, self.keys
        stays = scene.turn == self._turn and all(has_fallen(scene.get(e), scene.turn) for e in keys)
        return keys if stays else []

    def _refresh(self) -> None:
        """Show the encounter as it now stands. The selection follows a change of turn."""
        controller = self._controller
        encounter = controller.encounter
        lines = controller.lines(kept=self._selected_fallen())
        self._selecting = True
        self.table.show_rows(lines, lambda line: line.key)
        self._left.show_lines(lines)
        up = next((each for each in lines if each.has_turn), None)
        if lines and (encounter.turn != self._turn or not self.keys):
            self._picked = set()
            # The numbers stay where the GM has scrolled them.
            self.table.setAutoScroll(False)
            self._mark([(up or lines[0]).key], self.order, self.table)
            self.table.setAutoScroll(True)
            self.order.scrollTo(self.order.currentIndex())
        elif picked_rows := self._rows_with(self._picked):
            # One who was picked may have left their squad's row.
            self._mark(picked_rows, self.order, self.table)
        else:
            self._picked = set()
            self._mark({line.key for line in self.table.selected}, self.order)
        self._turn = encounter.turn
        self._show_notices(up.name if up else "")
        self._show_board()
        self._show_selected()
        self._show_suggestion()
        self._share_middle()
