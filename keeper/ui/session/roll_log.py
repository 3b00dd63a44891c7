"""The rolls of each file, and what can still be done about the latest."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple
from weakref import ref

from PySide6.QtCore import QObject, QTimer, Signal

from keeper.core.report import Report
from keeper.storage import rolls as store
from keeper.storage.rolls import MOST_ROLLS, Evening, FileRolls, HighPoints, LoggedRoll
from keeper.ui.session.document import Document

SAVE_AFTER_MS = 2_000


class _Result(NamedTuple):
    """A stored value that holds a result, and the file and time of what was logged about it."""

    # It is weak, as once Undo has let a value go, nothing can ask about it.
    value: ref[Any]
    key: str
    time: float


class _Reroll(NamedTuple):
    """A stored value that holds a reroll, and the file and the roll whose place it took."""

    value: ref[Any]
    key: str
    replaced: LoggedRoll


class FollowOn(NamedTuple):
    """Something that can be done about the latest roll."""

    label: str
    act: Callable[[], object]
    # Asked afresh whenever anything changes, because Shine can come and go meanwhile.
    why_not: Callable[[], str] = lambda: ""
    # If it isn't, keeping the result is the main thing to do.
    is_advised: bool = True


def _key_of(document: Document[Any] | None) -> str:
    """Return the key under which a file's rolls are kept, or "" for no file."""
    return (getattr(document.value, "id", "") or str(document.path)) if document else ""


class RollLog(QObject):
    """The reports that the Rolls tab shows, and the offers that follow the latest."""

    rolled = Signal()
    # The text of a roll that the user hasn't been told of yet.
    news = Signal(str)
    # The report of a roll that someone else has made in the file in sight.
    added = Signal(object)
    offers_changed = Signal()
    # Another file is in sight, or a report has been marked as undone, or unmarked.
    changed = Signal()
    # The owner of an offer that is about to be taken.
    taking = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.offers: Sequence[FollowOn] = ()
        self._owner: object = None
        # Of the file in sight, or "" for any other view; and of the one that the offers are for.
        self._key = self._offers_key = ""
        self._files: dict[str, FileRolls] = {}
        self._results: deque[_Result] = deque(maxlen=2 * MOST_ROLLS)
        self._rerolls: deque[_Reroll] = deque(maxlen=MOST_ROLLS)
        self._last_time = 0.0
        self._unsaved: set[str] = set()
        self._writer = ThreadPoolExecutor(1, "rolls")
        self._timer = QTimer(self, singleShot=True, interval=SAVE_AFTER_MS)
        self._timer.timeout.connect(self._save)

    def follow(self, document: Document[Any] | None) -> None:
        """Turn to the rolls of the file that has come into sight, or with None of no file."""
        if (key := _key_of(document)) != self._key:
            self._key = key
            self.changed.emit()

    def _of(self, key: str) -> FileRolls:
        """Return a file's rolls, reading them if this is the first time."""
        if key not in self._files:
            self._files[key] = store.load_rolls(store.rolls_path(key))
        return self._files[key]

    def _put(self, key: str, rolls: FileRolls) -> None:
        """Replace a file's rolls, and arrange to save them."""
        self._files[key] = rolls
        self._unsaved.add(key)
        if not self._timer.isActive():
            self._timer.start()

    def _save(self) -> None:
        """Hand the rolls that have changed to the thread that writes them."""
        self._timer.stop()
        while self._unsaved:
            key = self._unsaved.pop()
            self._writer.submit(store.save_rolls, store.rolls_path(key), self._files[key])

    def save_now(self) -> None:
        """Save every roll, and wait until that is done."""
        self._save()
        self._writer.shutdown()
        self._writer = ThreadPoolExecutor(1, "rolls")

    @property
    def rolls(self) -> tuple[LoggedRoll, ...]:
        """The rolls of the page in sight. The latest is first."""
        return self._of(self._key).rolls

    @property
    def reports(self) -> tuple[Report, ...]:
        return tuple(each.report for each in self.rolls)

    @property
    def offers_in_sight(self) -> Sequence[FollowOn]:
        """The offers, if they follow the latest roll of the page in sight."""
        return self.offers if self._offers_key == self._key else ()

    def latest_is_kept_in(self, value: object) -> bool:
        """Return whether that very value holds the result of the latest roll in sight."""
        rolls = self.rolls
        return bool(rolls) and any(
            each.value() is value and each.time == rolls[0].time for each in self._results
        )

    def _note(self, key: str, kept: object) -> float:
        """Note the value that a result was kept in, if any, and return a time that is its own."""
        self._last_time = max(time.time(), self._last_time + 0.001)
        if kept is not None:
            self._results.append(_Result(ref(kept), key, self._last_time))
        return self._last_time

    def add(
        self,
        report: Report,
        offers: Sequence[FollowOn] = (),
        owner: object = None,
        kept: object = None,
        *,
        is_news: bool = True,
    ) -> None:
        """Add a roll's report to those of the page in sight, and replace the offers with its own.

        `owner` is the page that rolled. `kept` is the stored value that holds the result, by which
        an Undo of the roll is recognised. A result that the user has reviewed isn't news.
        """
        self._insert(self._key, 0, report, kept)
        self.offers, self._owner, self._offers_key = offers, owner, self._key
        self.rolled.emit()
        if is_news and not report.undone:
            self.news.emit(report.text)

    def add_to(
        self, document: Document[Any], report: Report, offers: Sequence[FollowOn], kept: object
    ) -> None:
        """Add someone else's roll to a file's, whether or not that is in sight.

        While the user can still take an offer of their own, it stays, and its roll stays first.
        """
        key = _key_of(document)
        is_busy = self._owner is not None and any(not each.why_not() for each in self.offers)
        self._insert(key, 1 if is_busy and key == self._offers_key else 0, report, kept)
        if not is_busy:
            self.offers, self._owner, self._offers_key = offers, None, key
        if key == self._key:
            self.changed.emit()
            self.added.emit(report)

    def _insert(self, key: str, at: int, report: Report, kept: object) -> None:
        """Put a report at that place among a file's rolls."""
        had = self._of(key)
        rolls = (*had.rolls[:at], LoggedRoll(report, self._note(key, kept)), *had.rolls[at:])
        self._put(key, had._replace(rolls=rolls[:MOST_ROLLS]))

    def mark_rerolled(self, document: Document[Any] | None, report: Report, kept: object) -> None:
        """Mark a file's latest roll with that report as rerolled, unless `kept` is undone."""
        key = _key_of(document) or self._key
        if found := next((each for each in self._of(key).rolls if each.report == report), None):
            self._rewrite(key, found.time, report.as_rerolled())
            if kept is not None:
                self._rerolls.append(_Reroll(ref(kept), key, found))

    def _rewrite(self, key: str, when: float, report: Report) -> None:
        """Replace the report of a file's roll of that time."""
        had = self._of(key)
        rolls = tuple(LoggedRoll(report, when) if e.time == when else e for e in had.rolls)
        self._put(key, had._replace(rolls=rolls))

    def add_high_points(
        self, hero_id: str, sentences: tuple[str, ...], action_id: str, kept: object
    ) -> None:
        """Keep what stood out for a hero in one action, in place of any earlier try at it.

        A hero with no id is taken to be the one in sight, here and in `last_evening`.
        """
        key = hero_id or self._key
        had = self._of(key)
        points = (HighPoints(sentences, self._note(key, kept), action_id), *had.high_points)
        self._put(key, had._replace(high_points=points[:MOST_ROLLS]))

    def last_evening(self, hero_id: str) -> Evening | None:
        """Return a hero's high points from the last evening that had any."""
        return store.last_evening(self._of(hero_id or self._key).high_points)

    def take(self, offer: FollowOn) -> None:
        """Carry out an offer, unless it is disabled."""
        if not offer.why_not():
            self.taking.emit(self._owner)
            offer.act()

    def withdraw(self, owner: object = None) -> None:
        """Put the offers away; if an owner is given, only if they are that owner's."""
        if owner in (None, self._owner):
            self.offers, self._owner = (), None
            self.offers_changed.emit()

    def follow_undo(self, value: object, undone: bool) -> None:
        """Mark all whose result was kept in that very `value` as `undone`, or as redone."""
        for held, key, (report, when) in self._rerolls:
            if held() is value:
                self._rewrite(key, when, report if undone else report.as_rerolled())
        results = [each for each in self._results if each.value() is value]
        for _, key, when in results:
            had = self._of(key)
            rolls = tuple(
                LoggedRoll(each.report._replace(undone=undone), when) if each.time == when else each
                for each in had.rolls
            )
            points = tuple(
                each._replace(undone=undone) if each.time == when else each
                for each in had.high_points
            )
            self._put(key, FileRolls(rolls, points))
        if results:
            self.changed.emit()
