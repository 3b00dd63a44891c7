"""Make it easy, fair, hard or desperate, and as long as the GM wants."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from time import perf_counter

from keeper.brightline.analysis.forecast.forecast import Forecast
from keeper.brightline.analysis.forecast.states import States
from keeper.brightline.analysis.forecast.tuning import (
    AIMS,
    LENGTH_AIMS,
    WIDEST_MARGIN,
    Goal,
    Suggestion,
    suggestions,
)
from keeper.brightline.analysis.forecast.verdicts import Verdict
from keeper.brightline.content.bestiary import ready_villains
from keeper.brightline.text.forecast import chance_and_length, length_name, shortfall
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.forecast_job import ForecastJob
from keeper.ui.widgets.announcing import Announcer
from keeper.ui.widgets.controls import Text, button, restyle
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.layout import Card, Flow, Part, Slot, boxed, column, row

# On a slow computer the search ends after this long, if it has found anything by then.
MOST_SECONDS = 9.5


class MakeItCard(Card):
    """Looks for changes that would give a fight the difficulty and the length that are chosen."""

    def __init__(self, controller: EncounterController) -> None:
        self._controller = controller
        self._forecast: Forecast | None = None
        self._wanted: Verdict | None = None
        # What the search has found, or None if no search has started.
        self._offers: list[Suggestion] | None = None
        self._buttons = {
            e: button(e.title(), partial(self._aim_for, e), name=f"Make it {e}") for e in AIMS
        }
        lengths = [(each, length_name(each)) for each in (*LENGTH_AIMS, None)]
        self._length = Choice("Length", lengths)
        self._length.show_value("medium")
        self._length.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._found = Slot(gap=5)
        self._state = Text(kind="small", tone="muted", wrap=True)
        wishes = Flow(*self._buttons.values(), self._length)
        super().__init__("Make it", wishes, self._found, self._state, None, gap=6)
        self.job = ForecastJob(self)
        self._announcer = Announcer(self, self._spoken_lines)
        self._length.currentIndexChanged.connect(lambda: self._aim_for(self._wanted))

    def follow(self, forecast: Forecast | None) -> None:
        """Search from that forecast as soon as it is good enough, or wait for one if it is None.

        A search that has started goes on as its forecast improves.
        """
        is_same, self._forecast = forecast is self._forecast, forecast
        if not (forecast and is_same and self._wanted) or self._offers is None:
            self._aim_for(self._wanted)
        elif forecast.share_played >= 1:
            goal = Goal(self._wanted, self._length.value)
            if goal.is_met_in(forecast):
                self._aim_for(self._wanted)
            elif not self.job.is_running:
                self._sum_up(goal, self._offers)

    def _aim_for(self, wanted: Verdict | None) -> None:
        """Mark the wanted verdict, and start a search unless the fight is as wanted already."""
        self._wanted = wanted
        forecast = self._forecast
        self.job.cancel()
        self._offers = None
        self._found.hold()
        self._announcer.refresh()
        for verdict, each in self._buttons.items():
            restyle(each, "look", "primary" if verdict == wanted else "")
        if wanted is None:
            self._state.say("Choose how hard and how long a fight you want.")
            return
        goal = Goal(wanted, self._length.value)
        if forecast is None or (
            forecast.share_played < 1
            and (forecast.margin > WIDEST_MARGIN or goal.is_met_in(forecast))
        ):
            self._state.say("Waiting for the forecast…")
            return
        if forecast.margin > WIDEST_MARGIN:
            self._state.say("This fight is too big for Keeper to suggest changes.")
            return
        if goal.is_met_in(forecast):
            self._state.say(f"It is already {wanted}, and ends {length_name(goal.length)}.")
            return
        self._state.say("Looking…")
        tables = States(forecast.scene)
        self._offers = []
        self.job.start_filling([tables], self._search(forecast, goal, tables, self._offers))

    def _search(
        self, forecast: Forecast, goal: Goal, tables: States, found: list[Suggestion]
    ) -> Iterator[None]:
        """Look for changes in steps, as a job, and list each one as it is found."""
        deadline = perf_counter() + MOST_SECONDS
        ready = [each for _, each in ready_villains(self._controller.packs)]
        for step in suggestions(self._controller.encounter, forecast, goal, ready, tables):
            if step:
                found.append(step)
                found.sort(key=lambda each: not each.meets_goal)
                self._found.hold(*(self._suggestion_row(each, goal) for each in found))
                self._state.say("Looking for more…")
            if found and perf_counter() > deadline:
                break
            yield
        self._sum_up(goal, found)

    def _sum_up(self, goal: Goal, found: list[Suggestion]) -> None:
        """Say how a search ended."""
        self._announcer.refresh()
        wish = f"makes it {goal.verdict} and ends it {length_name(goal.length)}"
        failure = f"Keeper found no small change that {wish}."
        if not found:
            self._state.say(failure)
        elif not any(each.meets_goal for each in found):
            closest = "This comes" if len(found) == 1 else "These come"
            self._state.say(f"{failure} {closest} closest.")
        else:
            self._state.say("")

    def _spoken_lines(self) -> Iterator[str]:
        """Yield each change that has been found, and then how the search stands."""
        for each in self._offers or ():
            chance, length = chance_and_length(each.forecast)
            yield f"{each.change.text}: the heroes win {chance} in {length}"
        if self._wanted:
            yield self._state.text()

    def _suggestion_row(self, suggestion: Suggestion, goal: Goal) -> Part:
        """Return a row with a change, the chance and the length after it, and an Apply button."""
        change = suggestion.change
        apply = partial(self._controller.make_change, change.text, change.edit)
        words = [Text(change.text, "strong", wrap=True)]
        if change.details:
            words.append(Text(change.details, "small", wrap=True))
        if not goal.is_met_in(suggestion.forecast):
            words.append(Text(shortfall(suggestion.forecast, goal.verdict), "small", wrap=True))
        chance, length = chance_and_length(suggestion.forecast)
        figures = column(None, Text(f"Win {chance}", "strong"), Text(length), None, gap=0)
        made = button("Apply", apply, "small", name=f"Apply: {change.text}")
        return boxed(row((boxed(column(*words, gap=0)), 1), figures, made, pad=6), "note")
