from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.brightline.analysis.forecast.fights import HEROES, VILLAINS, Ending
from keeper.brightline.analysis.forecast.forecast import Forecast
from keeper.brightline.analysis.forecast.verdicts import VERDICTS, verdict_for
from keeper.brightline.play.scene import scene_of
from keeper.brightline.text.forecast import comparison, headline, outcomes, summary
from tests.makers import dummy, having
from tests.playing import with_these

SCENE = scene_of(with_these(having(name="Ada"), having(name="Bo"), having(name="Cy"), dummy()))


def tally(nobody=0, one=0, two=0, lost=0, undecided=0, rounds=6):
    made = Forecast(SCENE)
    made.endings = +Counter(
        {
            Ending(HEROES, rounds, (False, False, False, True)): nobody,
            Ending(HEROES, rounds, (True, False, False, True)): one,
            Ending(HEROES, rounds, (True, True, False, True)): two,
            Ending(VILLAINS, rounds, (True, True, True, False)): lost,
            Ending(None, 30, (False,) * 4): undecided,
        }
    )
    made.fights = made.endings.total()
    return made


tallies = st.tuples(*[st.integers(0, 400)] * 4, st.integers(0, 120)).filter(any)


@given(tallies)
def test_the_words_agree_with_the_bar(counts):
    made = tally(*counts)
    bar, words = outcomes(made), summary(made)
    wins = bar.nobody_down + bar.someone_down
    assert (sum(bar), min(bar) >= 0) == (100, True)
    assert {0: "almost never win", 100: "almost always win"}.get(
        wins, f"about {wins} time"
    ) in words
    assert wins == pytest.approx(100 * made.heroes_win, abs=0.51)
    if "mostly with nobody Down" in words:
        assert bar.nobody_down > bar.someone_down
    elif "mostly with someone Down" in words:
        assert bar.someone_down > bar.nobody_down
    elif wins:
        assert "about half" in words
        assert 0.44 < bar.someone_down / wins < 0.56
    assert ("undecided" in words) == bool(bar.undecided)


@given(tallies)
def test_undecided_fights_never_make_a_fight_fair(counts):
    made = tally(*counts)
    if made.verdict == "fair":
        assert round(made.heroes_win, 2) >= VERDICTS["fair"]
        assert made.villains_win > 0.1


def test_wins_that_cost_one_hero_or_two_are_counted_together():
    assert "mostly with someone Down" in summary(tally(nobody=37, one=33, two=30))


@pytest.mark.parametrize(
    ("wins", "undecided", "word"),
    [
        (0.98, 0, "walkover"),
        (0.97, 0, "easy"),
        (0.9, 0, "easy"),
        (0.89, 0, "fair"),
        (0.74, 0, "hard"),
        (0.39, 0, "desperate"),
        (0.88, 0.08, "easy"),
        (0.8, 0.2, "stalemate"),
        (0.05, 0.15, "desperate"),
    ],
)
def test_the_verdicts(wins, undecided, word):
    assert verdict_for(wins, undecided) == word


@pytest.mark.parametrize(
    ("made", "words"),
    [
        (tally(82, lost=18), "A fair fight, in about 6 rounds"),
        (tally(82, lost=18, rounds=17), "A fair fight, but a 17-round slog"),
        (tally(50, lost=50, rounds=18), "A hard fight, and an 18-round slog"),
        (tally(80, undecided=20), "A slog that may never end"),
        (tally(undecided=20), "A stalemate"),
    ],
)
def test_the_headline_gives_the_length(made, words):
    assert headline(made) == words


def test_the_careless_figure_says_whether_play_matters():
    careless = tally(22, lost=78, rounds=14)
    assert "22% in 14 rounds, so play matters a lot" in comparison(tally(82, lost=18), careless)
    assert "matters a lot" not in comparison(tally(25, lost=75), careless)
