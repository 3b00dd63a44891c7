"""How good a hero is, in words, with the figures folded away."""

from collections.abc import Callable
from functools import partial
from statistics import median
from typing import NamedTuple

from keeper.brightline.analysis.plans.plan import for_planning
from keeper.brightline.analysis.rating import Rating, archetype_ratings, rating_of
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.rating import (
    ONLY_FIGHTS,
    attacks_text,
    change_text,
    figures_text,
    summary_text,
    weak_spot_of,
)
from keeper.ui.brightline.builder.worked_out import WorkedOut
from keeper.ui.widgets.charts import BarList, Share
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, boxed, captioned, column
from keeper.ui.widgets.theme import GAP

WAIT_MS = 60


class _Rated(NamedTuple):
    """A hero's rating, the archetypes' at their Scale, and how it differs from the real hero's."""

    rating: Rating
    archetypes: dict[str, Rating]
    changes: str


def _rated(hero: Hero, real: Hero | None) -> _Rated:
    """Rate the hero, and any real one at the same Scale, so that both face the same foes."""
    rating = rating_of(sheet_of(for_planning(hero)))
    changes = ""
    if real and real.build != hero.build:
        before = rating_of(sheet_of(for_planning(real.but(scale=hero.scale))))
        changes = change_text(before, rating)
    return _Rated(rating, archetype_ratings(hero.scale), changes)


class RatingCard(WorkedOut[_Rated]):
    """How a hero fares in a fight, among the archetypes.

    If the form holds a trial build, pass the hero as they are now as `real`, to compare them.
    """

    def __init__(self, form: Form, real: Hero | None = None) -> None:
        super().__init__(form, WAIT_MS)
        self._real = real
        self._changes = Text(kind="strong", wrap=True)
        self._changes.hide()
        self._summary = Text("Working it out…", wrap=True)
        self._counts = Text(wrap=True)
        self._lasts = BarList("Attacks that you last")
        self._among = BarList("What each adds to a team")
        charts = (captioned(each) for each in (self._lasts, self._among))
        self._figures = boxed(column(self._counts, *charts, self._note, gap=GAP))
        self._figures.hide()
        self._fold = button("Figures", self._flip, "link", name="Show the figures")
        card = Card("In a fight" if real else "Today", self._changes, self._summary, self._figures)
        card.head.addWidget(self._fold)
        self.setLayout(column(card))
        self._follow()

    def _flip(self) -> None:
        """Show the figures, or fold them away again."""
        is_opening = self._figures.isHidden()
        show_if(self._figures, is_opening)
        self._fold.setText("Hide figures" if is_opening else "Figures")
        self._fold.setAccessibleName(f"{'Hide' if is_opening else 'Show'} the figures")

    def _work_for(self, hero: Hero) -> Callable[[], _Rated]:
        return partial(_rated, hero, self._real)

    def _show_result(self, hero: Hero, found: _Rated) -> None:
        """Show the hero's standing in words, and fill in the figures."""
        rating, scale = found.rating, hero.scale
        self._changes.say_or_hide(found.changes)
        self._summary.say(summary_text(hero, rating))
        self._counts.say(figures_text(rating))
        self._lasts.show_shares(_toughness_bars(rating))
        self._among.show_shares(_ranking_bars(rating, found.archetypes))
        self._note.say(ONLY_FIGHTS.format(scale))


def _toughness_bars(rating: Rating) -> list[Share]:
    """Return a bar for each sort of attack, showing how many it takes to put the hero out."""
    # The median sets the scale, so that one very long bar doesn't flatten the rest.
    longest = max(20, 1.5 * median(rating.lasts.values()))
    bars = []
    for sort, attacks in rating.lasts.items():
        fill = "rung_3" if sort == weak_spot_of(rating) else "link"
        bars.append(Share(sort, attacks / longest, fill, attacks_text(attacks)))
    return bars


def _ranking_bars(rating: Rating, archetypes: dict[str, Rating]) -> list[Share]:
    """Return a bar for the hero and for each archetype, best first."""
    ranking = [("You", rating.score, "accent_line")]
    ranking += [(name, each.score, "resisted") for name, each in archetypes.items()]
    ranking.sort(key=lambda entry: -entry[1])
    best = ranking[0][1]
    return [
        Share(label, score / best, fill, f"{100 * score:.0f}") for label, score, fill in ranking
    ]
