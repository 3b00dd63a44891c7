"""Make it easy, fair, hard or desperate."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from keeper.brightline.analysis.forecast.forecast import Forecast, Verdict, verdict_for
from keeper.brightline.analysis.forecast.tuning import AIMS, Suggestion, suggestions
from keeper.brightline.content.bestiary import ready_villains
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.widgets.controls import Text, button, restyle
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.layout import Card, Flow, Part, Slot, boxed, row


class MakeItCard(Card):
    """Looks for small changes that would make a fight easy, fair, hard or desperate."""

    def __init__(self, controller: EncounterController) -> None:
        self._controller = controller
        self._forecast: Forecast | None = None
        self._wanted: Verdict | None = None
        self._buttons = {
            e: button(e.title(), partial(self._aim_for, e), name=f"Make it {e}") for e in AIMS
        }
        self._found = Slot(gap=5)
        self._state = Text(kind="small", tone="muted", wrap=True)
        super().__init__(
            "Make it", Flow(*self._buttons.values()), self._found, self._state, None, gap=6
        )
        self.job = Job(self)

    def follow(self, forecast: Forecast | None) -> None:
        """Search again from that finished forecast, or wait for one if it is None."""
        self._forecast = forecast
        self._aim_for(self._wanted)

    def _aim_for(self, wanted: Verdict | None) -> None:
        """Mark the wanted verdict, and start a search if the forecast has another."""
        self._wanted = wanted
        forecast = self._forecast
        self.job.cancel()
        self._found.hold()
        for verdict, each in self._buttons.items():
            restyle(each, "look", "primary" if verdict == wanted else "")
        if wanted is None:
            self._state.say("Choose one, and Keeper looks for small changes that would do it.")
        elif forecast and forecast.verdict == wanted:
            self._state.say(f"It is {wanted} as it stands.")
        else:
            self._state.say("Looking…")
            if forecast:
                self.job.start(self._search(forecast, wanted))

    def _search(self, forecast: Forecast, wanted: Verdict) -> Iterator[None]:
        """Look for changes in steps, as a job, and list each one as it is found."""
        found: list[Suggestion] = []
        ready = [each for _, each in ready_villains(self._controller.packs)]
        for step in suggestions(self._controller.encounter, forecast, wanted, ready):
            if step:
                found.append(step)
                self._found.hold(*(self._suggestion_row(forecast, each) for each in found))
            yield
        yield from forecast.states.emptying()
        if not found:
            self._state.say(f"No small change makes it {wanted}.")
        elif (reached := verdict_for(found[0].heroes_win)) != wanted:
            self._state.say(f"No small change makes it {wanted}. This comes closest: {reached}.")
        else:
            self._state.say("The figures are the heroes' chance of winning.")

    def _suggestion_row(self, forecast: Forecast, suggestion: Suggestion) -> Part:
        """Return a row with a change, its effect on the heroes' chance, and an Apply button."""
        change = suggestion.change
        apply = partial(self._controller.make_change, change.text, change.edit)
        figures = Text(f"{forecast.heroes_win:.0%} → {suggestion.heroes_win:.0%}", "strong")
        made = button("Apply", apply, "small", name=f"Apply: {change.text}")
        return boxed(row((Text(change.text, wrap=True), 1), figures, made, pad=6), "note")
