"""Is this fight fair? The forecast leads, and the exact odds follow."""

from __future__ import annotations

from collections.abc import Iterator

from keeper.brightline.analysis.fairness import working_out_fairness
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.forecast_cards import ForecastCards
from keeper.ui.brightline.encounter.odds_table import OddsTable
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.layout import Scroll, column
from keeper.ui.widgets.theme import GAP


class FairnessTab(Scroll):
    """The "Is it fair?" tab: the forecast, and below it the exact odds."""

    def __init__(self, controller: EncounterController, form: Form) -> None:
        self.cards, self.table = ForecastCards(controller), OddsTable()
        super().__init__(column(self.cards, self.table, None, pad=GAP))
        self._controller = controller
        self.job = Job(self)
        # The exact table waits, so that the verdict comes first.
        self.cards.answered.connect(lambda: self.job.start(self._fill_table()))
        form.watch(self.cards.refresh)

    def _fill_table(self) -> Iterator[None]:
        """Work out the exact odds in steps, as a job, and show them in the table."""
        self.table.show_fairness((yield from working_out_fairness(self._controller.play.scene)))
