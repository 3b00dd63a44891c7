"""How good a hero is, and what to buy or mend next. Both are worked out off the window's thread."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from statistics import median
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QTimer

from keeper.brightline.analysis.advice import Advice, advice_for
from keeper.brightline.analysis.rating import Rating, archetype_scores, rating_of
from keeper.brightline.build.building import at_rest, with_build_of
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.advice import (
    ONLY_FIGHTS,
    attacks_text,
    nothing_to_advise,
    price_text,
    rating_text,
    standing_text,
)
from keeper.core.words import dotted
from keeper.ui.widgets.charts import BarList, Share
from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.layout import Card, ResponsiveRow, Slot, boxed, captioned, column, put, row
from keeper.ui.widgets.theme import PAD

if TYPE_CHECKING:
    from PySide6.QtGui import QShowEvent

T = TypeVar("T")
# The work waits this long, so that a run of edits isn't slowed by results that are soon stale.
WAIT_MS = 25
# Advice with this many characters or more is too long to read well in bold.
TOO_LONG_FOR_BOLD = 60


class _WorkedOutCard(Card, Generic[T]):
    """A card about a hero's build, whose content is worked out on another thread."""

    def __init__(self, title: str, form: Form, wait_ms: int) -> None:
        super().__init__(title)
        self._form = form
        self._hero: Hero | None = None
        self._job = Job(self)
        self.is_current = False
        self._timer = QTimer(self, singleShot=True, interval=wait_ms)
        self._timer.timeout.connect(self._start)
        self._note = Text(kind="small", tone="muted", wrap=True)

    def _work_out(self, hero: Hero) -> T:
        """Return the card's result for a hero. This runs on another thread: touch no widget."""
        raise NotImplementedError

    def _show_result(self, hero: Hero, found: T) -> None:
        """Fill the card with what `_work_out` found for that hero."""
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        """Start working the card out soon, if what it shows is out of date."""
        if not self.is_current:
            self._timer.start()

    def _restart_if_changed(self) -> None:
        """Work the card out again soon, if the hero's build or advancement has changed."""
        hero = self._form.read()
        last = self._hero
        if last is None or (hero.build, hero.advancement) != (last.build, last.advancement):
            self._hero = hero
            self.is_current = False
            self._timer.start()

    def _start(self) -> None:
        """Start working the card out, unless it is out of sight."""
        if (hero := self._hero) is None or not self.isVisible():
            return

        def show_unless_stale(found: T) -> None:
            if hero is self._hero:
                self.is_current = True
                self._show_result(hero, found)

        self._job.start_in_thread(
            partial(self._work_out, hero),
            show_unless_stale,
            lambda error: self._note.say(str(error)),
        )


class AdviceCard(_WorkedOutCard[list[Advice]]):
    """What to buy or mend next. A click passes the undo text and the advised hero to `take`."""

    def __init__(self, form: Form, take: Callable[[str, Hero], object]) -> None:
        super().__init__("Advice", form, WAIT_MS)
        self._take = take
        self._lines = Slot(gap=5)
        put(self.body, self._lines, self._note, None)
        form.watch(self._restart_if_changed)

    def _work_out(self, hero: Hero) -> list[Advice]:
        return advice_for(hero)

    def _buy(self, advice: Advice) -> None:
        """Give the hero the advised build, unless the advice is out of date."""
        # A second click must not bring back the build that the first one changed.
        if self.is_current:
            self._take(f"Advice: {advice.what}", with_build_of(self._form.read(), advice.hero))

    def _show_result(self, hero: Hero, found: list[Advice]) -> None:
        """List each piece of advice with a Buy or Mend button, or say why there is none."""
        sheet = sheet_of(hero)
        lines = []
        verb = "Mend" if sheet.problems else "Buy"
        for each in found:
            about = Text(
                dotted(each.why, each.gain, price_text(each.cost)), "small", "muted", wrap=True
            )
            buy = button(verb, partial(self._buy, each), "small", name=f"{verb}: {each.what}")
            what = Text(
                each.what, "strong" if len(each.what) < TOO_LONG_FOR_BOLD else "body", wrap=True
            )
            lines.append(row((column(what, about, gap=0), 1), buy))
        self._lines.hold(*lines)
        self._note.say_or_hide("" if found else nothing_to_advise(sheet))


# A hero's rating, and the name and score of each archetype at their Scale.
Rated = tuple[Rating, list[tuple[str, float]]]


class RatingCard(_WorkedOutCard[Rated]):
    """How a hero fares in a fight, among the archetypes.

    If the form holds a trial build, pass the hero as they are now as `real`, to compare them.
    """

    def __init__(self, form: Form, real: Hero | None = None) -> None:
        super().__init__("How good is this hero?", form, 3 * WAIT_MS)
        self._real = real
        self._standing = Text("Working it out…", "strong", wrap=True)
        self._summary = Text(wrap=True)
        self._lasts = BarList("Attacks to put them out")
        self._among = BarList("Villains that each would beat")
        charts = (boxed(column(captioned(each), None)) for each in (self._lasts, self._among))
        put(
            self.body,
            self._standing,
            self._summary,
            ResponsiveRow(*charts, stack_below=480, gap=2 * PAD),
            self._note,
        )
        form.watch(self._restart_if_changed)

    def _work_out(self, hero: Hero) -> Rated:
        """Return the hero's rating at rest, and each archetype's score at their Scale."""
        return rating_of(sheet_of(at_rest(hero))), archetype_scores(hero.scale)

    def _show_result(self, hero: Hero, found: Rated) -> None:
        """Show the hero's standing, summary and two charts, and any real hero's rating."""
        rating, scores = found
        self._standing.say(standing_text(rating, scores))
        summary = rating_text(rating)
        if self._real:
            real_rating = rating_of(sheet_of(at_rest(self._real)))
            summary += f"\nThe real one: {rating_text(real_rating)}"
        self._summary.say(summary)
        self._lasts.show_shares(_toughness_bars(rating))
        self._among.show_shares(_ranking_bars(hero.name, rating.score, scores))
        self._note.say(ONLY_FIGHTS.format(hero.scale))


def _toughness_bars(rating: Rating) -> list[Share]:
    """Return a bar for each sort of attack, showing how many it takes to put the hero out."""
    # The median sets the scale, so that one very long bar doesn't flatten the rest.
    longest = max(20, 1.5 * median(rating.lasts.values()))
    bars = []
    for sort, attacks in rating.lasts.items():
        fill = "rung_3" if sort == rating.weak_spot else "link"
        bars.append(Share(sort, attacks / longest, fill, attacks_text(attacks)))
    return bars


def _ranking_bars(name: str, score: float, archetypes: list[tuple[str, float]]) -> list[Share]:
    """Return bars, best first, for a hero and for the best, worst and two nearest archetypes."""
    above = sum(theirs > score for _, theirs in archetypes)
    last = len(archetypes) - 1
    places = sorted({0, max(0, above - 1), min(above, last), last})
    # The tiny addition puts the hero above an archetype with the same score.
    ranking = [(name, score + 1e-9, "accent_line")]
    ranking += [(*archetypes[at], "resisted") for at in places]
    ranking.sort(key=lambda entry: -entry[1])
    best = max(0.01, *(value for _, value, _ in ranking))
    return [Share(label, value / best, fill, f"{value:.1f}") for label, value, fill in ranking]
