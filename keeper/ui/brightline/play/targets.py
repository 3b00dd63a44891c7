"""Choosing who an attack is aimed at."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QListWidgetItem, QWidget

from keeper.brightline.build.attacks import Attack
from keeper.brightline.content.bestiary import ready_villains
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import MOST_DINGED
from keeper.brightline.model.traits import name_of
from keeper.brightline.model.villain import ROLE_NAMES, Villain
from keeper.brightline.play.fighter import Fighter, fighter_of, known_only_by
from keeper.core.errors import KeeperError
from keeper.core.words import dotted, matches
from keeper.storage.summaries import COMBATANTS
from keeper.ui.brightline.play.roll_options import spread
from keeper.ui.brightline.play.target_memory import TargetMemory
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, show_if
from keeper.ui.widgets.fields import Choice, Stepper, line_field
from keeper.ui.widgets.layout import boxed, column
from keeper.ui.widgets.pick_list import plain_list, steer

NOBODY, TYPED = "nobody", "typed"
MOST_LISTED = 300


@dataclass(frozen=True)
class Candidate:
    key: str
    label: str
    # Called only when it is picked, because it may read a file.
    fighter: Callable[[], Fighter]


def _from_library(session: Session, path: str) -> Fighter:
    kept = session.documents.peek(Path(path))
    if not isinstance(kept, Hero | Villain):
        raise KeeperError(f"{path} is no longer a hero or a villain.")
    return fighter_of(kept)


def candidates(session: Session, besides: Path | None) -> list[Candidate]:
    bundled = [
        Candidate(
            f"{pack}/{each.id or each.name}",
            dotted(each.name, ROLE_NAMES[each.role], pack),
            partial(fighter_of, each),
        )
        for pack, each in ready_villains(session.packs.in_use())
    ]
    kept = [
        Candidate(
            s.path,
            dotted(s.title, f"your {s.noun.lower()}"),
            cache(partial(_from_library, session, s.path)),
        )
        for s in session.documents.summaries_of(*COMBATANTS)
        if s.path != str(besides)
    ]
    return sorted([*bundled, *kept], key=lambda each: each.label.casefold())


class TargetList(QWidget):
    changed = Signal()

    def __init__(self, offered: Sequence[Candidate], memory: TargetMemory, *, loose: bool) -> None:
        """`loose` is for play without an encounter, where little is known of the target."""
        super().__init__()
        self._offered = {each.key: each for each in offered}
        self._loose, self._memory = loose, memory
        self._attack: Attack | None = None
        self.keys = [key for key in memory.keys if key in self._offered or key == TYPED]
        self._ticked_by_hand = False
        self.search = line_field("Search targets", "Search")
        self.list = plain_list("Targets")
        self._defence = Stepper("Their defence", -20, 99, 10)
        self._dinged = Stepper("Their Dinged", 0, MOST_DINGED)
        self._exposed = Choice(
            "They are",
            [("", "On their guard"), ("vulnerable", "Vulnerable"), ("defenceless", "Defenceless")],
        )
        self._copies = Stepper("How many of each", 1, 6, 1)
        self._rows = {
            each: boxed(column(spread(each.accessibleName(), each)))
            for each in (self._defence, self._dinged, self._copies)
        }
        self.fault = Text(kind="small", tone="bad", wrap=True)
        self.setLayout(
            column(
                self.search, (self.list, 1), *self._rows.values(), self._exposed, self.fault, gap=5
            )
        )
        self.search.textChanged.connect(self._fill)
        self.search.installEventFilter(self)
        self.list.currentItemChanged.connect(self._moved)
        self.list.itemChanged.connect(self._ticked)
        self._exposed.currentIndexChanged.connect(self.changed)
        self._defence.valueChanged.connect(self._note_defence)
        self._dinged.valueChanged.connect(self._note_dinged)
        for each in self._rows:
            each.valueChanged.connect(self.changed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return steer(self.list, event)

    def _note_defence(self, value: int) -> None:
        assert self._attack
        self._memory.defences[self._attack.against] = value

    def _note_dinged(self, value: int) -> None:
        self._memory.dinged |= dict.fromkeys(self.picked, value)

    def _label(self, candidate: Candidate) -> str:
        dinged = self._memory.dinged.get(candidate.key)
        return dotted(candidate.label, f"Dinged {dinged}" if dinged and self._several else "")

    @property
    def _several(self) -> bool:
        return self._attack is not None and self._attack.targets > 1

    def aim_with(self, attack: Attack) -> None:
        self._attack = attack
        self._defence.show_value(self._memory.defences.get(attack.against, 10))
        self.keys = [
            key for key in self.keys if key != TYPED or (attack.bonus and not self._several)
        ]
        self.keys = self.keys[: attack.targets]
        self._fill()

    def _fill(self) -> None:
        assert self._attack
        query = self.search.text()
        if query and self._several and not self._ticked_by_hand:
            # Searching is for someone other than last time's targets.
            self.keys = []
        ticked = self.keys if self._several else []
        matching: list[Candidate] = []
        only_ticked: list[Candidate] = []
        for each in self._offered.values():
            if matches(query, each.label):
                matching.append(each)
            elif each.key in ticked:
                only_ticked.append(each)
        found = [(each.key, self._label(each)) for each in (*matching, *only_ticked)]
        shown = [pair for at, pair in enumerate(found) if at < MOST_LISTED or pair[0] in self.keys]
        if self._loose and not self._several and not query:
            typed = [(TYPED, f"I know their {name_of(self._attack.against)}")]
            shown = [
                (NOBODY, "No target: just roll"),
                *(typed if self._attack.bonus else []),
                *shown,
            ]
        self.list.blockSignals(True)
        self.list.clear()
        for key, label in shown:
            item = QListWidgetItem(label, self.list)
            item.setData(Qt.ItemDataRole.UserRole, key)
            if self._several:
                item.setCheckState(
                    Qt.CheckState.Checked if key in self.keys else Qt.CheckState.Unchecked
                )
        first = next((at for at, each in enumerate(shown) if each[0] in self.keys), 0)
        self.list.setCurrentRow(0 if query and self._several else first)
        self.list.blockSignals(False)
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
        """With none ticked, searching for one picks it."""
        item = self.list.currentItem()
        if not self.keys and item and self.search.text():
            return [item.data(Qt.ItemDataRole.UserRole)]
        return self.keys

    def _announce(self) -> None:
        picked = self._loose and any(key in self._offered for key in self.picked)
        show_if(self._exposed, picked)
        show_if(self._rows[self._defence], self.keys == [TYPED])
        show_if(self._rows[self._dinged], picked and len(self.picked) == 1)
        if picked:
            self._dinged.show_value(self._memory.dinged.get(self.picked[0], 0))
        show_if(self._rows[self._copies], picked and self._several)
        self.changed.emit()

    def chosen(self) -> list[Fighter]:
        """Raises if the choice can't be used."""
        assert self._attack
        if self.keys == [TYPED]:
            return [known_only_by(self._attack.against, self._defence.value())]
        if self.search.text() and not self.picked:
            raise KeeperError("Nobody matches that search.")
        keys = [key for key in self.picked if key in self._offered]
        fighters = [self._offered[key].fighter() for key in keys]
        if self._loose:
            copies = self._copies.value() if self._several else 1
            fighters = [
                replace(
                    each,
                    name=f"{each.name} {count + 1}" if copies > 1 else each.name,
                    status=each.status.but(
                        dinged=max(each.status.dinged, self._memory.dinged.get(key, 0))
                    ).gaining(*filter(None, [self._exposed.value])),
                )
                for key, each in zip(keys, fighters, strict=True)
                for count in range(copies)
            ]
        elif not fighters:
            raise KeeperError("Pick a target.")
        if len(fighters) > self._attack.targets:
            raise KeeperError(f"It can catch {self._attack.targets} targets at most.")
        return fighters
