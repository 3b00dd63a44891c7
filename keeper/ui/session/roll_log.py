"""The rolls made since Keeper started."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from keeper.core.report import Report

MOST_ROLLS = 300


class FollowOn(NamedTuple):
    """Something that can be done about the latest roll."""

    label: str
    act: Callable[[], object]
    # Asked afresh whenever anything changes, because Shine can come and go meanwhile.
    why_not: Callable[[], str] = lambda: ""


class RollLog(QObject):
    """The reports that the roll panel shows, and the offers that follow the latest."""

    rolled = Signal()
    offers_changed = Signal()
    # A report has been marked as undone, or unmarked.
    marked = Signal()
    # The owner of an offer that is about to be taken.
    taking = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # The latest is first.
        self.reports: tuple[Report, ...] = ()
        self.offers: Sequence[FollowOn] = ()
        self._owner: object = None
        # For each report, the value that its result was kept in.
        self._kept: tuple[object, ...] = ()

    def add(
        self,
        report: Report,
        offers: Sequence[FollowOn] = (),
        owner: object = None,
        kept: object = None,
    ) -> None:
        """Add a roll's report, and replace the offers with its own.

        `owner` is the page that rolled. `kept` is the stored value that holds the result, by which
        an Undo of the roll is recognised.
        """
        self.reports = (report, *self.reports[: MOST_ROLLS - 1])
        self._kept = (kept, *self._kept[: MOST_ROLLS - 1])
        self.offers, self._owner = offers, owner
        self.rolled.emit()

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
        """Mark the reports whose result was kept in that very `value` as `undone`, or as redone."""
        if any(each is value for each in self._kept):
            pairs = zip(self.reports, self._kept, strict=True)
            self.reports = tuple(
                report._replace(undone=undone) if kept is value else report
                for report, kept in pairs
            )
            self.marked.emit()
