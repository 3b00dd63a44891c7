"""What would land on each target, with rerolls, before anything is applied."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton

from keeper.brightline.model.status import Status
from keeper.brightline.play.changes import status_changes
from keeper.brightline.play.checks import Reroll, rerolls_for
from keeper.brightline.play.fight import HazardResult
from keeper.brightline.play.harm import Resisted
from keeper.core.report import Report
from keeper.core.words import dotted
from keeper.ui.widgets.controls import Text, allow, button
from keeper.ui.widgets.dice_prompt import DiceChoice, DiceRoller
from keeper.ui.widgets.layout import Flow, Part, Slot, boxed, column
from keeper.ui.widgets.report_view import ReportView
from keeper.ui.widgets.theme import PAD

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

R = TypeVar("R", Resisted, HazardResult)
_REROLL = "reroll"


def reroll_by_key(dialog: QWidget) -> None:
    """The window's Ctrl+R doesn't reach a dialog."""

    def take() -> None:
        offers = dialog.findChildren(QPushButton, _REROLL)
        if first := next((e for e in offers if e.isVisible() and e.isEnabled()), None):
            first.click()

    QShortcut(QKeySequence("Ctrl+R"), dialog, take)


def result_card(
    report: Report, status: Status, changes: str, rerolls: Sequence[tuple[Reroll, partial[None]]]
) -> QWidget:
    parts: list[Part] = [ReportView(report), *([Text(changes, wrap=True)] if changes else [])]
    offers: list[QWidget] = []
    for reroll, act in rerolls:
        allow(made := button(reroll.label, act), reroll.why_not(status))
        made.setObjectName(_REROLL)
        offers += [made, Text(reroll.why_not(status), "small", "muted")]
    if offers:
        parts.append(Flow(*offers))
    return boxed(column(*parts, gap=5, pad=PAD), "card")


class HarmPreview(Slot, Generic[R]):
    rerolled = Signal()

    def __init__(self, dice: DiceRoller, results: Sequence[R], throw: DiceChoice) -> None:
        super().__init__()
        self._dice, self._throw = dice, throw
        self.results: list[R] = list(results)
        # Every roll, those that were rolled over too.
        self.reports = [each.report() for each in results]
        self._fill()

    def _fill(self) -> None:
        cards = []
        for at, result in enumerate(self.results):
            target = result.target
            offered = rerolls_for(target, result.defence) if result.may_reroll else []
            rerolls = [(each, partial(self._reroll, at, each)) for each in offered]
            after = result.applied_to(target.status)
            changes = (
                dotted(*status_changes(target.status, after, target.catalog))
                or "Nothing will change."
            )
            cards.append(result_card(result.report(), target.status, changes, rerolls))
        self.hold(*cards)

    def _reroll(self, at: int, reroll: Reroll) -> None:
        def done(result: R) -> None:
            self.results[at] = result
            self.reports.append(result.report())
            self._fill()
            self.rerolled.emit()

        self._dice.roll(self, self.results[at].again(reroll), done, self._throw.again)
