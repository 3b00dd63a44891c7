"""The cards that show a fight's forecast, which improves as more fights are played."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from keeper.brightline.analysis.fairness import like_groups
from keeper.brightline.analysis.forecast.forecast import CARELESS, Forecast, can_forecast
from keeper.brightline.analysis.forecast.left_out import left_out
from keeper.brightline.analysis.forecast.states import States
from keeper.brightline.analysis.forecast.watching import WatchedFight
from keeper.brightline.play.fighter import name_of_group
from keeper.brightline.play.scene import Scene
from keeper.brightline.text.forecast import (
    TACTICS,
    WITH_SPREAD,
    comparison,
    fight_log,
    headline,
    method,
    outcomes,
    summary,
)
from keeper.core.words import counted, first_of
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.forecast_job import ForecastJob
from keeper.ui.brightline.encounter.make_it_card import MakeItCard
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.charts import BarList, Histogram, Share, StackedBar
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.fields import Choice, text_area
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.layout import Card, Flow, ResponsiveRow, column

if TYPE_CHECKING:
    from PySide6.QtGui import QHideEvent, QShowEvent

FEWEST_TO_SHOW = 5
SECONDS_BETWEEN_ESTIMATES = 0.25
# The careless forecast waits for this share of the main one, so that the verdict comes first.
SHARE_BEFORE_CARELESS = 0.15


def _outcome_shares(forecast: Forecast) -> list[Share]:
    """Return the parts of the bar that shows how the fights ended."""
    ended = outcomes(forecast)
    parts = [
        ("Win, nobody Down", ended.nobody_down, "success_3", "on_header"),
        ("Win, someone Down", ended.someone_down, "success_1", "on_accent"),
        ("Lose", ended.lost, "rung_4", "on_header"),
    ]
    if ended.undecided:
        parts.append(("Undecided", ended.undecided, "miss", "text"))
    return [Share(name, size / 100, fill, f"{size}%", ink) for name, size, fill, ink in parts]


def _down_shares(forecast: Forecast) -> list[Share]:
    """Return a bar for the chance of going Down of each group of like fighters, heroes first."""
    chances = {each.key: chance for each, chance in forecast.down}
    shares = []
    for group in like_groups(sorted(forecast.scene.fighters, key=lambda e: e.side != "heroes")):
        chance = sum(chances[each.key] for each in group) / len(group)
        fill = "link" if group[0].side == "heroes" else "resisted"
        shares.append(Share(name_of_group(group), chance, fill, f"{chance:.0%}"))
    return shares


class ForecastCards(QWidget):
    """The forecast's verdict, rounds and chances of going Down. It runs only while in sight."""

    # Emitted when the first estimate is ready, or when there can be no forecast.
    answered = Signal()

    def __init__(self, controller: EncounterController) -> None:
        super().__init__()
        self._controller = controller
        self.job = ForecastJob(self)
        self.forecast: Forecast | None = None
        self._careless: Forecast | None = None
        self.has_estimate = False
        # The scene and tactics that the forecast is of.
        self._inputs: object = None
        self._shown_at = 0.0
        self._search_was_stopped = False
        self._left_out: list[str] = []
        self._headline = Text(kind="title", wrap=True)
        self._summary = Text(wrap=True)
        self._comparison = Text(wrap=True)
        self._method = Text(kind="small", tone="muted", wrap=True)
        self._outcomes = StackedBar("Outcomes")
        self._rounds = Histogram("Rounds", "round")
        self._down = BarList("Chance of going Down")
        self._tactics = Choice("Tactics", [(each, f"Tactics: {each}") for each in TACTICS])
        self._tactics.currentIndexChanged.connect(self.refresh)
        self._omissions = button("", self._tell_left_out, "link")
        self._watch_one = button(
            "Watch one", self._watch_a_fight, "small", tip="One fight, roll by roll"
        )
        self.make_it = MakeItCard(controller)
        tools = Flow(self._watch_one, self._omissions, gap=8)
        lead = Card(
            "Forecast",
            self._headline,
            self._summary,
            self._outcomes,
            self._comparison,
            self._method,
            tools,
            None,
        )
        lead.head.addWidget(self._tactics)
        self._rounds_card = Card("Rounds", None, self._rounds)
        self._lower = ResponsiveRow(
            self.make_it,
            Card("Chance of going Down", self._down, None),
            stack_below=640,
            shares=(3, 2),
        )
        top = ResponsiveRow(lead, self._rounds_card, stack_below=640, shares=(3, 2))
        self.setLayout(column(top, self._lower))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        """Pause the forecast and stop any search, so that they don't slow the fight down."""
        self._search_was_stopped |= self.make_it.job.is_running
        self.job.pause()
        self.make_it.job.cancel()

    def _carry_on(self) -> None:
        """Go on with whatever was stopped when the cards went out of sight."""
        self.job.resume()
        if self._search_was_stopped:
            self._search_was_stopped = False
            self.make_it.follow(self.forecast)

    def refresh(self) -> None:
        """Start a new forecast, if the cards are in sight and the scene or tactics have changed."""
        scene, tactics = self._controller.play.scene.without_board(), self._tactics.value
        if not self.isVisible():
            return
        if (scene, tactics) == self._inputs:
            self._carry_on()
            return
        self._search_was_stopped = False
        self._inputs = (scene, tactics)
        self.forecast = self._careless = None
        self.has_estimate = False
        self._shown_at = 0
        self.make_it.follow(None)
        self._comparison.say(f"{WITH_SPREAD}…")
        ready = can_forecast(scene)
        show_if(self._comparison, ready and tactics != CARELESS)
        for each in (self._outcomes, self._method, self._rounds_card, self._lower):
            show_if(each, ready)
        self._omissions.hide()
        self._watch_one.hide()
        self._headline.say("Working it out…" if ready else "No forecast yet")
        if ready:
            self._start_forecast(scene)
        else:
            self.job.cancel()
            self._summary.say("It needs a hero and a villain. Add them on the Fight tab.")
            self.answered.emit()

    def _start_forecast(self, scene: Scene) -> None:
        """Start playing the scene's fights, and the careless ones that are shown beside them."""
        self.forecast = forecast = Forecast(scene, self._tactics.value)
        careless = forecast.careless()
        tables = [each.states for each in (forecast, careless) if each]
        self.job.start_filling(tables, self._play_fights(forecast, careless), self._show_estimate)

    def _play_fights(self, forecast: Forecast, careless: Forecast | None) -> Iterator[None]:
        """Play both forecasts' fights in steps, as a job."""
        for _ in self._fights_in_order(forecast, careless):
            yield
            # Whoever has asked for a change is waiting for that, so it gets this job's time too.
            while self.make_it.job.is_running:
                self.make_it.job.run_slice()
                yield

    def _fights_in_order(self, forecast: Forecast, careless: Forecast | None) -> Iterator[None]:
        """Play the start of the forecast, then the careless one, and then the rest."""
        while forecast.share_played < SHARE_BEFORE_CARELESS:
            yield from forecast.playing_one()
        if careless:
            yield from careless.playing()
            careless.stop()
            self._careless = careless
        yield from forecast.playing()
        forecast.stop()

    def _show_estimate(self) -> None:
        """Show the forecast so far, if it has enough fights and has ended or an update is due.

        The first estimate emits `answered`, and each one goes to the Make it card.
        """
        forecast = self.forecast
        ended = not self.job.is_running
        due = perf_counter() - self._shown_at > SECONDS_BETWEEN_ESTIMATES
        if forecast is None or forecast.fights < FEWEST_TO_SHOW or not (ended or due):
            return
        if not self.has_estimate:
            self._left_out = left_out(forecast.scene, forecast.tactics)
            self._omissions.setText(f"{counted(len(self._left_out), 'thing')} left out: see which")
            show_if(self._omissions, bool(self._left_out))
            show_if(self._watch_one, True)
            self.answered.emit()
        self._shown_at = perf_counter()
        self.has_estimate = True
        self._headline.say(headline(forecast) + ("" if ended else " (so far)"))
        self._summary.say(summary(forecast))
        if ended:
            announce(self, f"{self._headline.text()}. {self._summary.text()}")
        if self._careless:
            self._comparison.say(comparison(forecast, self._careless))
        self._method.say(method(forecast) + ("" if ended else " Still playing…"))
        self._outcomes.show_shares(_outcome_shares(forecast))
        self._rounds.show_counts(forecast.rounds, forecast.usual_rounds)
        self._down.show_shares(_down_shares(forecast))
        self.make_it.follow(forecast)

    def _tell_left_out(self) -> None:
        """List what the forecast doesn't play, in a dialog."""
        about = "These could change this fight, and the forecast doesn't play them:"
        tell(self, "Left out of the forecast", about, *first_of(self._left_out, 200))

    def _watch_a_fight(self) -> None:
        """Open a dialog that plays one fight on a copy, and shows its log."""
        if (forecast := self.forecast) is None:
            return
        dialog = Dialog(self, "One fight", 640, 600)
        log = text_area("The fight's log", lines=0)
        job = Job(dialog)
        # Tables of its own, so that watching can never sway the forecast.
        tables = States(forecast.scene)
        log.setReadOnly(True)

        def play_and_log() -> Iterator[None]:
            """Play one fight in steps, as a job, and then show its log."""
            chance = Random(self._controller.session.dice.random.random())
            fight = WatchedFight(forecast.scene, tables, forecast.tactics, chance)
            log.setPlainText("Playing…")
            ending = yield from fight.playing()
            log.setPlainText("\n".join(fight_log(fight.events, ending)).strip())
            announce(log, log.document().lastBlock().text())

        def play() -> None:
            """Start playing another fight."""
            job.start(play_and_log())

        about = Text(
            "Played roll by roll, on a copy. Your encounter doesn't change."
            " Someone Compelled or Controlled counts as out, and takes no turn.",
            tone="muted",
            wrap=True,
        )
        dialog.add(about, (log, 1))
        dialog.foot.addWidget(button("Watch another", play))
        dialog.add_buttons("Close", cancel="")
        dialog.present()
        play()
