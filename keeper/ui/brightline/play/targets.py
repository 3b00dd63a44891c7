"""Choosing who an action is aimed at."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QListWidgetItem, QWidget

from keeper.brightline.model.status import Status
from keeper.brightline.play.actions import Needs
from keeper.brightline.play.scene import Scene
from keeper.core.errors import KeeperError
from keeper.core.words import matches
from keeper.ui.brightline.play.candidates import candidates
from keeper.ui.brightline.play.plan import Setting
from keeper.ui.brightline.play.roll_options import spread
from keeper.ui.brightline.play.status_bar import StatusBar
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.fields import Stepper, line_field
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.layout import boxed, column
from keeper.ui.widgets.pick_list import plain_list, steer

NOBODY, TYPED = "nobody", "typed"
MOST_LISTED = 300


class Chosen(NamedTuple):
    # With the targets in it.
    scene: Scene
    keys: tuple[int, ...]
    guests: dict[int, Path]
    # For one who isn't at hand: the number to beat, or their name.
    number: int | None = None
    name: str = ""


class TargetList(QWidget):
    changed = Signal()

    def __init__(
        self, setting: Setting, who: int, needs: Needs, also_by: Collection[int] = ()
    ) -> None:
        """`also_by` act together with `who`, and so are no targets."""
        super().__init__()
        self._setting, self._who, self._needs = setting, who, needs
        acting = set(map(str, also_by))
        self._offered = {e.key: e for e in candidates(setting, who, needs) if e.key not in acting}
        last = [] if needs.allies else setting.memory.keys.get(who, [])
        standing = {TYPED, *(key for key, each in self._offered.items() if not each.down)}
        self.keys = [key for key in last if key in standing]
        # Until the user moves, whoever is merely first in the list is no choice of theirs.
        self._chosen_before: list[str] | None = self.keys.copy()
        self._ticked_by_hand, self._may_just_roll = False, True
        # How the table says that a loose target stands, where Keeper had it otherwise.
        self._corrected: dict[str, Status] = {}
        self._shown = setting.scene.get(who)
        self.search = line_field("Search targets", "Search")
        self.list = plain_list("Targets")
        self._number = Stepper("Their defence", -20, 99, 10)
        self._name = line_field("Their name", "Their name", most=80)
        self._copies = Stepper("How many of each", 1, 6, 1)
        self._number_row = boxed(column(spread("Their number", self._number)))
        self._copies_row = boxed(column(spread("How many of each", self._copies)))
        self._status_form = Form(lambda: self._shown.status, self._correct)
        self._status = StatusBar(self._status_form, lambda: [self._shown], brief=True)
        self.fault = Text(kind="small", tone="bad", wrap=True)
        below = (self._number_row, self._name, self._copies_row, self._status, self.fault)
        self._all = button("Tick the whole other side", self._tick_all, "link")
        self.setLayout(column(self.search, (self.list, 1), self._all, *below, gap=5))
        self.search.textChanged.connect(self._fill)
        self.search.installEventFilter(self)
        self.list.currentItemChanged.connect(self._moved_by_hand)
        self.list.itemChanged.connect(self._ticked)
        for signal in (
            self._number.valueChanged,
            self._copies.valueChanged,
            self._name.textChanged,
        ):
            signal.connect(self.changed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return steer(self.list, event)

    def _tick_all(self) -> None:
        scene = self._setting.scene
        side = scene.get(self._who).side
        foes = (
            e for e in scene.fighters if e.side not in (None, side) and "down" not in e.conditions
        )
        self.keys, self._ticked_by_hand = (
            [str(each.key) for each in foes][: self._needs.targets],
            True,
        )
        self._fill()

    @property
    def _several(self) -> bool:
        return self._needs.targets > 1

    def aim(self, needs: Needs, *, may_just_roll: bool = True, everyone: bool = False) -> None:
        self._needs, self._may_just_roll = needs, may_just_roll
        show_if(self._all, self._several and not (needs.allies or self._setting.scene.lone))
        self._number.show_value(self._setting.memory.numbers.get(needs.number, 10))
        if self._chosen_before is not None and not (self._ticked_by_hand or self.search.text()):
            self.keys = self._chosen_before.copy()
        if everyone:
            scene = self._setting.scene
            self.keys = [str(each.key) for each in scene.allies_of(scene.get(self._who))]
        self.keys = [key for key in self.keys if key != TYPED or needs.number][: needs.targets]
        self._fill()

    def _stand_ins(self) -> list[tuple[str, str]]:
        """A lone sheet may know nothing of its target."""
        needs = self._needs
        if not self._setting.scene.lone or self.search.text():
            return []
        if needs.allies:
            return [(NOBODY, "Someone else")]
        typed = [(TYPED, f"I know their {needs.number.removeprefix('their ')}")]
        nobody = (
            [(NOBODY, "No target: just roll")] if self._may_just_roll and not self._several else []
        )
        return [*nobody, *(typed if needs.number else [])]

    def _fill(self) -> None:
        query = self.search.text()
        if query and self._several and not self._ticked_by_hand:
            # Searching is for someone other than last time's targets.
            self.keys = []
        ticked = self.keys if self._several else []
        matching = [each for each in self._offered.values() if matches(query, each.label)]
        only_ticked = [e for e in map(self._offered.get, ticked) if e and e not in matching]
        found = [(each.key, each.label) for each in (*matching, *only_ticked)]
        shown = [pair for at, pair in enumerate(found) if at < MOST_LISTED or pair[0] in self.keys]
        at = int(self._needs.oneself)
        shown[at:at] = self._stand_ins()
        self.list.blockSignals(True)
        self.list.clear()
        for key, label in shown:
            item = QListWidgetItem(label, self.list)
            item.setData(Qt.ItemDataRole.UserRole, key)
            if self._several:
                state = Qt.CheckState
                item.setCheckState(state.Checked if key in self.keys else state.Unchecked)
        first = next((at for at, each in enumerate(shown) if each[0] in self.keys), 0)
        self.list.setCurrentRow(0 if query and self._several else first)
        self.list.blockSignals(False)
        self._moved()

    def _moved_by_hand(self) -> None:
        self._chosen_before = None
        self._moved()

    def _moved(self) -> None:
        if not self._several:
            item = self.list.currentItem()
            self.keys = [item.data(Qt.ItemDataRole.UserRole)] if item else []
        self._announce()

    def _ticked(self, item: QListWidgetItem) -> None:
        key = item.data(Qt.ItemDataRole.UserRole)
        self.keys, self._ticked_by_hand = [each for each in self.keys if each != key], True
        if item.checkState() == Qt.CheckState.Checked:
            self.keys.append(key)
        self._announce()

    @property
    def picked(self) -> list[str]:
        """With none ticked, searching for one picks it. So does moving to one, in a fight."""
        item = self.list.currentItem()
        if (
            not self.keys
            and item
            and (self.search.text() or not self._setting.scene.lone or not self._may_just_roll)
        ):
            return [item.data(Qt.ItemDataRole.UserRole)]
        return self.keys

    def _correct(self, text: str, edit: Edit, run: str) -> bool:
        self._corrected[self.picked[-1]] = edit(self._shown.status)
        self._announce()
        return True

    def _announce(self) -> None:
        picked = self.picked
        latest = self._offered.get(picked[-1]) if picked else None
        loose = bool(latest and latest.loose)
        show_if(self._number_row, picked == [TYPED])
        show_if(self._name, picked == [NOBODY] and self._needs.allies)
        show_if(self._copies_row, loose and self._several)
        try:
            chosen, fault = self.chosen(), ""
            if loose:
                self._shown = chosen.scene.get(chosen.keys[-1])
                self._status_form.refresh()
        except KeeperError as error:
            loose, fault = False, str(error)
        self.fault.say_or_hide(fault)
        show_if(self._status, loose)
        self.changed.emit()

    def chosen(self) -> Chosen:
        """Raises if the choice can't be used."""
        scene, picked = self._setting.scene, self.picked
        if self.search.text() and not picked:
            raise KeeperError("Nobody matches that search.")
        keys, guests = [], dict[int, Path]()
        for each in filter(None, map(self._offered.get, picked)):
            for copy in range(self._copies.value() if each.loose and self._several else 1):
                scene, key = each.join(scene, copy + 1)
                if status := self._corrected.get(each.key):
                    scene = scene.with_fighter(scene.get(key).with_status(status))
                keys.append(key)
                guests |= {key: each.path} if each.path else {}
        if len(keys := list(dict.fromkeys(keys))) > self._needs.targets:
            raise KeeperError(f"It can catch {self._needs.targets} targets at most.")
        number = self._number.value() if picked == [TYPED] else None
        name = self._name.text().strip() if picked == [NOBODY] else ""
        return Chosen(scene, tuple(keys), guests, number, name)

    def remember(self) -> None:
        memory = self._setting.memory
        if not self._needs.allies:
            memory.keys[self._who] = self.picked
        if self.picked == [TYPED]:
            memory.numbers[self._needs.number] = self._number.value()
