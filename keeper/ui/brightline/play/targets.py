"""Choosing who an action is aimed at."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidgetItem, QWidget

from keeper.brightline.model.status import Status
from keeper.brightline.play.action_parts import THEIR_NUMBERS
from keeper.brightline.play.needs import meets_needs
from keeper.brightline.play.offers import Inputs, Offer
from keeper.core.errors import KeeperError
from keeper.core.record import LONGEST_NAME
from keeper.core.words import matches
from keeper.ui.brightline.play.candidates import (
    Candidate,
    Chosen,
    by_nearness,
    candidates,
    has_walked_away,
    most_in_need,
    nearest_for_each,
    stand_ins,
)
from keeper.ui.brightline.play.plan import NOBODY, TYPED, ActionContext
from keeper.ui.brightline.play.status_bar import StatusBar
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.fields import Stepper, line_field
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.layout import boxed, column, spread
from keeper.ui.widgets.pick_list import plain_list, steer
from keeper.ui.widgets.theme import metrics, with_text_size

MOST_LISTED = 300
# In a fight's panel.
MOST_IN_SIGHT = 4
ROW_PAD = 7
MOST_WITHOUT_SEARCH = 8
# A search this long is for a name that the player knows. A shorter one would list the whole cast.
SHORTEST_NAME = 3
ALL_HIDDEN = "Every foe who is standing is hidden. Reveal one, or pick a target yourself."


class TargetList(QWidget):
    changed = Signal()

    def __init__(
        self,
        context: ActionContext,
        who: int,
        inputs: Inputs,
        also_by: Collection[int] = (),
        *,
        correctable: bool = True,
    ) -> None:
        """List who could be a target. `also_by` act together with `who`, and so are left out.

        If `correctable`, the table can say what conditions an outsider has.
        """
        super().__init__()
        self._correctable = correctable
        # What is being aimed, and what to call when the picks change, for a fight with a board.
        self.offer: Offer | None = None
        self.follower: Callable[[], object] = lambda: None
        self._take_candidates(context, who, inputs, also_by)
        self.search = line_field("Search targets", "Search by name")
        self.list = plain_list("Targets")
        self._number = Stepper("Their defence", *THEIR_NUMBERS, 10)
        self._name = line_field("Their name", "Their name", most=LONGEST_NAME)
        self._copies = Stepper("How many of each", 1, 6, 1)
        self._number_row = boxed(column(spread("Their number", self._number)))
        self._copies_row = boxed(column(spread("How many of each", self._copies)))
        self._status_form = Form(lambda: self._shown.status, self._correct)
        self._status = StatusBar(self._status_form, lambda: [self._shown], brief=True)
        self.fault = Text(kind="small", tone="bad", wrap=True)
        below = (self._number_row, self._name, self._copies_row, self._status, self.fault)
        self._all = button("Tick the whole other side", self._tick_all, "link")
        self._cast = button(
            "Show every villain",
            self._show_cast,
            "link",
            tip="The bestiary and your library's villains. It may spoil what your GM has planned.",
        )
        show_if(self._cast, any(map(self._is_withheld, self._offered.values())))
        self.setLayout(column(self.search, (self.list, 1), self._cast, self._all, *below, gap=5))
        if not context.scene.lone:
            with_text_size(self, TargetList._fit_to_rows)
        self.search.textChanged.connect(self._fill)
        self.search.installEventFilter(self)
        self.list.currentItemChanged.connect(self._moved_by_hand)
        self.list.itemChanged.connect(self._ticked)
        self._number.valueChanged.connect(self.changed)
        self._copies.valueChanged.connect(self.changed)
        self._name.textChanged.connect(self.changed)

    def _take_candidates(
        self, context: ActionContext, who: int, inputs: Inputs, also_by: Collection[int]
    ) -> None:
        """Work out who can be listed, and pick last time's targets."""
        self._context = context
        self._who = who
        self._inputs = inputs
        acting = set(map(str, also_by))
        self._offered = {e.key: e for e in candidates(context, who, inputs) if e.key not in acting}
        last = [] if inputs.allies else context.memory.keys.get(who, [])
        in_sight = (each for each in self._offered.values() if not each.is_hidden_foe)
        standing = {TYPED, *(each.key for each in in_sight if not each.down)}
        # Last time's target may have changed sides since.
        allies = {str(each.key) for each in context.scene.allies_of(context.scene.get(who))}
        self.keys = [key for key in last if key in standing - allies]
        # Until the user moves, whoever is merely first in the list is no choice of theirs.
        self._chosen_before: list[str] | None = self.keys.copy()
        self._ticked_by_hand = False
        self._may_just_roll = True
        # An Area has caught nobody, so the current row mustn't stand in for a pick.
        self._is_left_empty = False
        # How the table says that a loose target stands, where Keeper had it otherwise.
        self._corrected: dict[str, Status] = {}
        self._shown = context.scene.get(who)

    def start_again(self, context: ActionContext, who: int, also_by: Collection[int]) -> None:
        """Forget every choice, and take another fighter's foes in a fight. Call `aim` next."""
        self._take_candidates(context, who, Inputs(1), also_by)
        with QSignalBlocker(self.search):
            self.search.clear()
        self._fit_to_rows()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let keys that are pressed in the search box move through the list."""
        return steer(self.list, event)

    def _is_withheld(self, candidate: Candidate) -> bool:
        """Return whether a candidate is left out until the player asks for them."""
        return candidate.is_spoiler and not self._context.memory.shows_cast

    def _show_cast(self) -> None:
        """List the villains whom the hero hasn't met, for as long as the page is open."""
        self._context.memory.shows_cast = True
        self.search.setFocus()
        self._cast.hide()
        self._fill()

    def _is_listed(self, candidate: Candidate, query: str) -> bool:
        """Return whether a search finds a candidate. One who is withheld is found only by name."""
        if self._is_withheld(candidate):
            return len(query.strip()) >= SHORTEST_NAME and matches(query, candidate.name)
        return matches(query, candidate.label)

    def _tick_all(self) -> None:
        """Tick every foe who is standing, up to the most that the action can have."""
        scene = self._context.scene
        side = scene.get(self._who).side
        foes = (e for e in scene.fighters if e.side not in (None, side) and not e.is_down)
        self.keys = [str(each.key) for each in foes][: self._inputs.targets]
        self._ticked_by_hand = True
        self._fill()

    @property
    def _several(self) -> bool:
        """Whether the action can have more than one target, so that rows have tick boxes."""
        return self._inputs.targets > 1

    def aim(
        self,
        inputs: Inputs,
        offer: Offer | None = None,
        *,
        may_just_roll: bool = True,
        everyone: bool = False,
    ) -> None:
        """Fit the list to what an action needs. With `everyone`, start with all allies ticked.

        `may_just_roll` lets a lone sheet offer to roll with no target. On a board, the rows say how
        far off each target is for the `offer`.
        """
        self._inputs, self.offer = inputs, offer
        self._may_just_roll = may_just_roll
        show_if(self._all, self._several and not (inputs.allies or self._context.scene.lone))
        self._number.show_value(self._context.memory.numbers.get(inputs.number, 10))
        self._start_from_the_likeliest()
        if everyone:
            scene = self._context.scene
            self.keys = [str(each.key) for each in scene.allies_of(scene.get(self._who))]
        self.keys = [key for key in self.keys if key != TYPED or inputs.number][: inputs.targets]
        if self._has_only_hidden_foes:
            self.keys = [key for key in self.keys if key != NOBODY]
        self._fill()

    @property
    def _is_picked_by_hand(self) -> bool:
        return self._chosen_before is None or self._ticked_by_hand or bool(self.search.text())

    def _start_from_the_likeliest(self) -> None:
        """Sort the rows by the board. Unless the user has picked, pick last time's targets."""
        scene = self._context.scene
        if self.offer and scene.board:
            self._offered = {
                e.key: e for e in by_nearness(self._offered.values(), self._context, self.offer)
            }
        if self._is_picked_by_hand:
            return
        self.keys = list(self._chosen_before or ())
        last = [self._offered[key] for key in self.keys if key in self._offered]
        if last and has_walked_away(scene, last, next(iter(self._offered.values()))):
            self.keys = []
        if self.offer and meets_needs(self.offer):
            self.keys = most_in_need(self._offered.values(), self._context, self.offer)
        if self.offer and scene.board and not self.keys:
            self.keys = nearest_for_each(self._offered.values(), scene, self.offer)

    def follow_tokens(self, context: ActionContext) -> None:
        """Take in a scene in which only the board or its tokens have changed."""
        self._context = context
        ticked = self.keys
        self._start_from_the_likeliest()
        self.keys = (
            ticked if self._inputs.allies and self._several else self.keys[: self._inputs.targets]
        )
        self._fill()

    @property
    def picked_keys(self) -> list[int]:
        """The keys of the fighters who are picked in a fight."""
        return [int(key) for key in self.picked if key in self._offered]

    def lists(self, key: int) -> bool:
        return str(key) in self._offered

    def pick(self, keys: Sequence[int]) -> None:
        """Pick those fighters and no others: the last of them, if they are too many."""
        with QSignalBlocker(self.search):
            self.search.clear()
        self.keys = [str(key) for key in keys if self.lists(key)][-self._inputs.targets :]
        self._chosen_before = None
        self._ticked_by_hand = True
        self._is_left_empty = not self.keys
        self._fill()

    def _fit_to_rows(self) -> None:
        """Make the list as tall as its rows, with a search box only if they don't all fit."""
        rows = min(max(1, len(self._offered) + self._has_only_hidden_foes), MOST_IN_SIGHT)
        self.list.setFixedHeight(rows * (metrics("body").height() + ROW_PAD))
        show_if(self.search, len(self._offered) > MOST_WITHOUT_SEARCH)

    def carry_on_from(self, earlier: TargetList) -> None:
        """Pick those whom an earlier list had picked, unless since gone, fallen or hidden."""
        if self._context.scene.board and not earlier._is_picked_by_hand:
            return
        was, now = (
            {(each.key, each.down, each.is_hidden_foe) for each in targets._offered.values()}
            for targets in (earlier, self)
        )
        unchanged = {key for key, _, _ in was & now}
        keys = [key for key in earlier.keys if key in unchanged]
        if keys:
            self.keys = keys[: self._inputs.targets]
            self._chosen_before = None
            self._fill()

    @property
    def _has_only_hidden_foes(self) -> bool:
        """Whether even the likeliest target is hidden, so that the list starts on nobody."""
        likeliest = next(iter(self._offered.values()), None)
        return likeliest is not None and likeliest.is_hidden_foe

    def _rows(self, query: str) -> list[tuple[str, str]]:
        """Return the key and label of each row: matches, any that are ticked, and stand-ins."""
        ticked = self.keys if self._several else []
        matching = [each for each in self._offered.values() if self._is_listed(each, query)]
        only_ticked = [e for e in map(self._offered.get, ticked) if e and e not in matching]
        found = [(each.key, each.row) for each in (*matching, *only_ticked)]
        shown = [pair for at, pair in enumerate(found) if at < MOST_LISTED or pair[0] in self.keys]
        at = int(self._inputs.oneself)
        if self._has_only_hidden_foes and not query:
            shown.insert(at, (NOBODY, "No target yet"))
        elif self._context.scene.lone and not query:
            shown[at:at] = stand_ins(self._inputs, may_just_roll=self._may_just_roll)
        return shown

    def _fill(self) -> None:
        """Fill the list for the present search."""
        query = self.search.text()
        if query and self._several and not self._ticked_by_hand:
            # Searching is for someone other than last time's targets.
            self.keys = []
        shown = self._rows(query)
        self.list.blockSignals(True)
        self.list.clear()
        for key, label in shown:
            item = QListWidgetItem(label, self.list)
            item.setData(Qt.ItemDataRole.UserRole, key)
            if self._several and not (key == NOBODY and self._has_only_hidden_foes):
                state = Qt.CheckState
                item.setCheckState(state.Checked if key in self.keys else state.Unchecked)
        first = next((at for at, each in enumerate(shown) if each[0] in self.keys), 0)
        self.list.setCurrentRow(0 if query and self._several else first)
        self.list.scrollTo(self.list.currentIndex())
        self.list.blockSignals(False)
        self._moved()

    def _moved_by_hand(self) -> None:
        """Follow the row that the user moved to, and stop going back to last time's targets."""
        self._chosen_before = None
        self._moved()

    def _moved(self) -> None:
        """Follow the current row, which is the pick when there is only one target."""
        if not self._several:
            item = self.list.currentItem()
            self.keys = [item.data(Qt.ItemDataRole.UserRole)] if item else []
        self._announce()

    def _ticked(self, item: QListWidgetItem) -> None:
        """Add that row to the picks or take it out, as its tick box now says."""
        key = item.data(Qt.ItemDataRole.UserRole)
        self.keys = [each for each in self.keys if each != key]
        self._ticked_by_hand = True
        if item.checkState() == Qt.CheckState.Checked:
            self.keys.append(key)
        self._announce()

    @property
    def picked(self) -> list[str]:
        """The keys of the picked rows or, with none, the current row's.

        On a lone sheet that may just roll, the current row counts only during a search.
        """
        item = self.list.currentItem()
        if (
            not (self.keys or self._is_left_empty)
            and item
            and (self.search.text() or not self._context.scene.lone or not self._may_just_roll)
        ):
            return [item.data(Qt.ItemDataRole.UserRole)]
        return self.keys

    def _correct(self, text: str, edit: Edit, run: str) -> bool:
        """Edit how the last picked outsider stands, as the table says that they do."""
        self._corrected[self.picked[-1]] = edit(self._shown.status)
        self._announce()
        return True

    def _announce(self) -> None:
        """Show the fields that the picks need, and any fault with them, and emit `changed`."""
        picked = self.picked
        latest = self._offered.get(picked[-1]) if picked else None
        loose = bool(latest and latest.loose)
        show_if(self._number_row, picked == [TYPED])
        show_if(self._name, picked == [NOBODY] and self._inputs.allies)
        show_if(self._copies_row, loose and self._several)
        fault = ""
        try:
            chosen = self.chosen()
            if loose:
                self._shown = chosen.scene.get(chosen.keys[-1])
                self._status_form.refresh()
        except KeeperError as error:
            loose = False
            fault = str(error)
        self.fault.say_or_hide(fault)
        show_if(self._status, loose and self._correctable)
        self.changed.emit()
        self.follower()

    def chosen(self) -> Chosen:
        """Return the picks, in a scene that includes them.

        Raise KeeperError if nobody matches the search, there are too many, or a file is unreadable.
        """
        scene = self._context.scene
        picked = self.picked
        if self.search.text() and not picked:
            raise KeeperError("Nobody matches that search.")
        if picked == [NOBODY] and self._has_only_hidden_foes:
            raise KeeperError(ALL_HIDDEN)
        keys = []
        guests: dict[int, Path] = {}
        for each in filter(None, map(self._offered.get, picked)):
            for copy in range(self._copies.value() if each.loose and self._several else 1):
                scene, key = each.join(scene, copy + 1)
                if status := self._corrected.get(each.key):
                    scene = scene.with_fighter(scene.get(key).with_status(status))
                keys.append(key)
                if each.path:
                    guests[key] = each.path
        if len(keys := list(dict.fromkeys(keys))) > self._inputs.targets:
            raise KeeperError(f"It can catch {self._inputs.targets} targets at most.")
        number = self._number.value() if picked == [TYPED] else None
        name = self._name.text().strip() if picked == [NOBODY] else ""
        return Chosen(scene, tuple(keys), guests, number, name)

    def remember(self) -> None:
        """Note the picks, unless they are allies, and any typed number, for the next action."""
        memory = self._context.memory
        if not self._inputs.allies:
            picked = filter(None, map(self._offered.get, self.picked))
            memory.names |= {each.key: each.name for each in picked}
            memory.aim(self._who, self.picked, self._copies.value() if self._several else 1)
        if self.picked == [TYPED]:
            memory.numbers[self._inputs.number] = self._number.value()
