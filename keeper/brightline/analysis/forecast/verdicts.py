"""The words for how hard a fight is, and for how long it takes."""

from math import inf
from typing import Literal

Verdict = Literal["walkover", "easy", "fair", "hard", "desperate", "stalemate"]
# The heroes' least chance of winning for each verdict.
VERDICTS: dict[Verdict, float] = {
    "walkover": 0.98,
    "easy": 0.9,
    "fair": 0.75,
    "hard": 0.4,
    "desperate": 0,
}
# The least share of undecided fights that makes a stalemate.
STALEMATE = 0.1

Length = Literal["short", "medium", "long", "slog"]
# The fewest and the most rounds that each length takes on average.
LENGTHS: dict[Length, tuple[int, float]] = {
    "short": (0, 4),
    "medium": (5, 7),
    "long": (8, 11),
    "slog": (12, inf),
}


def _verdict_by_wins(chance: float) -> Verdict:
    """Return the word for the heroes' chance, rounded as it is shown so that the two agree."""
    return next(word for word, least in VERDICTS.items() if round(chance, 2) >= least)


def verdict_for(heroes_win: float, undecided: float = 0) -> Verdict:
    """Return the word for a fight with these shares of wins and of undecided fights.

    An undecided fight is no danger to the heroes, so only real losses make a fight fair.
    """
    verdict = _verdict_by_wins(heroes_win)
    at_best = _verdict_by_wins(heroes_win + undecided)
    if round(undecided, 2) >= STALEMATE and at_best != "desperate":
        return "stalemate"
    if verdict == "fair" and at_best != "fair":
        return "easy"
    return verdict


def length_for(mean_rounds: float) -> Length:
    """Return the word for an average length, rounded as it is shown so that the two agree."""
    return next(word for word, (_, most) in LENGTHS.items() if round(mean_rounds) <= most)
