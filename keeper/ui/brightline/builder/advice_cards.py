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
# So that a run of edits isn't slowed by work that the next one makes stale.
WAIT_MS = 25


class _WorkedOutCard(Card, Generic[T]):
    def __init__(self, title: str, form: Form, wait_ms: int) -> None:
        super().__init__(title)
        self._form = form
        self._asked: Hero | None = None
        self._job = Job(self)
        self.is_current = False
        self._timer = QTimer(self, singleShot=True, interval=wait_ms)
        self._timer.timeout.connect(self._start)
        self._note = Text(kind="small", tone="muted", wrap=True)

    def _work_out(self, hero: Hero) -> T:
        raise NotImplementedError

    def _show(self, hero: Hero, found: T) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        if not self.is_current:
            self._timer.start()

    def _follow(self) -> None:
        hero, asked = self._form.read(), self._asked
        if asked is None or (hero.build, hero.advancement) != (asked.build, asked.advancement):
            self._asked, self.is_current = hero, False
            self._timer.start()

    def _start(self) -> None:
        if (hero := self._asked) is None or not self.isVisible():
            return

        def done(found: T) -> None:
            if hero is self._asked:
                self.is_current = True
                self._show(hero, found)

        self._job.start_in_thread(
            partial(self._work_out, hero), done, lambda error: self._note.say(str(error))
        )


class AdviceCard(_WorkedOutCard[list[Advice]]):
    def __init__(self, form: Form, take: Callable[[str, Hero], object]) -> None:
        super().__init__("Advice", form, WAIT_MS)
        self._take, self._lines = take, Slot(gap=5)
        put(self.body, self._lines, self._note, None)
        form.watch(self._follow)

    def _work_out(self, hero: Hero) -> list[Advice]:
        return advice_for(hero)

    def _buy(self, advice: Advice) -> None:
        # A second click must not bring back the build that the first one changed.
        if self.is_current:
            self._take(f"Advice: {advice.what}", with_build_of(self._form.read(), advice.hero))

    def _show(self, hero: Hero, found: list[Advice]) -> None:
        sheet, lines = sheet_of(hero), []
        verb = "Mend" if sheet.problems else "Buy"
        for each in found:
            about = Text(
                dotted(each.why, each.gain, price_text(each.cost)), "small", "muted", wrap=True
            )
            buy = button(verb, partial(self._buy, each), "small", name=f"{verb}: {each.what}")
            what = Text(each.what, "strong" if len(each.what) < 60 else "body", wrap=True)
            lines.append(row((column(what, about, gap=0), 1), buy))
        self._lines.hold(*lines)
        self._note.say_or_hide("" if found else nothing_to_advise(sheet))


Rated = tuple[Rating, list[tuple[str, float]]]


class RatingCard(_WorkedOutCard[Rated]):
    def __init__(self, form: Form, real: Hero | None = None) -> None:
        """With `real`, it is a trial build that is shown, beside that hero."""
        super().__init__("How good is this hero?", form, 3 * WAIT_MS)
        self._real = real
        self._standing, self._summary = (
            Text("Working it out…", "strong", wrap=True),
            Text(wrap=True),
        )
        self._lasts, self._among = (
            BarList("Attacks to put them out"),
            BarList("Villains that each would beat"),
        )
        charts = (boxed(column(captioned(each), None)) for each in (self._lasts, self._among))
        put(
            self.body,
            self._standing,
            self._summary,
            ResponsiveRow(*charts, stack_below=480, gap=2 * PAD),
            self._note,
        )
        form.watch(self._follow)

    def _work_out(self, hero: Hero) -> Rated:
        return rating_of(sheet_of(at_rest(hero))), archetype_scores(hero.scale)

    def _show(self, hero: Hero, found: Rated) -> None:
        rating, scores = found
        self._standing.say(standing_text(rating, scores))
        was = (
            f"\nThe real one: {rating_text(rating_of(sheet_of(at_rest(self._real))))}"
            if self._real
            else ""
        )
        self._summary.say(rating_text(rating) + was)
        # One that is far above the rest fills its bar, and doesn't flatten theirs.
        longest = max(20, 1.5 * median(rating.lasts.values()))
        self._lasts.show_shares(
            [
                Share(
                    sort,
                    n / longest,
                    "rung_3" if sort == rating.weak_spot else "link",
                    attacks_text(n),
                )
                for sort, n in rating.lasts.items()
            ]
        )
        above = sum(score > rating.score for _, score in scores)
        # The best and the worst, and the hero's neighbours.
        near = sorted({0, max(0, above - 1), min(above, len(scores) - 1), len(scores) - 1})
        ladder = [(*scores[at], "resisted") for at in near]
        ladder = sorted(
            [(hero.name, rating.score + 1e-9, "accent_line"), *ladder], key=lambda e: -e[1]
        )
        best = max(0.01, ladder[0][1])
        self._among.show_shares(
            [Share(name, n / best, fill, f"{n:.1f}") for name, n, fill in ladder]
        )
        self._note.say(ONLY_FIGHTS.format(hero.scale))
