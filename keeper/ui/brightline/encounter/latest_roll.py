"""The latest roll and its offers, for a fight beside which the side panel is folded."""

from __future__ import annotations

from functools import partial

from keeper.core.report import Report
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import allow, button
from keeper.ui.widgets.layout import Flow, Slot
from keeper.ui.widgets.roll_strip import ROLLS, RollStrip


class LatestRoll(RollStrip):
    """A roll in a line or two, with what can be done about it. It goes once it is out of date."""

    def __init__(self, session: Session) -> None:
        super().__init__(self._see)
        self._session = session
        self._report: Report | None = None
        self._offers = Slot()
        self.words.addWidget(self._offers)
        rolls = session.rolls
        for signal in (rolls.rolled, rolls.changed, rolls.offers_changed, session.undo.changed):
            signal.connect(self._refresh)

    def _see(self) -> None:
        """Give way to the Rolls tab."""
        self.hide()
        self._session.navigator.side_tab_wanted.emit(ROLLS)

    def tell_of(self, report: Report) -> None:
        self._report = report
        super().tell_of(report)
        self._refresh()

    def _refresh(self) -> None:
        """Show the roll's offers, or hide it if it has been undone or is no longer the latest."""
        log = self._session.rolls
        if self.isHidden():
            return
        if not log.rolls or log.rolls[0].report != self._report:
            self.hide()
            return
        buttons = []
        for offer in log.offers_in_sight:
            buttons.append(button(offer.label, partial(log.take, offer), "small"))
            allow(buttons[-1], offer.why_not())
        self._offers.hold(*([Flow(*buttons)] if buttons else []))
