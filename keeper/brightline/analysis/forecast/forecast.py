"""Plays many fights, and sums up how they ended."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from math import ceil, inf, sqrt
from typing import Literal

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.fights import (
    HEROES,
    VILLAINS,
    Ending,
    Fights,
    starting_scene,
)
from keeper.brightline.analysis.forecast.states import States
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene
from keeper.core.errors import KeeperError

Verdict = Literal["walkover", "easy", "fair", "hard", "desperate"]
# The heroes' least chance of winning for each verdict.
VERDICTS: dict[Verdict, float] = {
    "walkover": 0.98,
    "easy": 0.9,
    "fair": 0.75,
    "hard": 0.4,
    "desperate": 0,
}
FIGHTS = 10_000
MOST_FIGHTS = 1_000_000
# A crowd gets a fixed amount of work, counted in turns. It isn't timed, so that a seed always
# gives the same answer. Filling in a table is worth many turns.
CROWD = 30
MOST_TURNS = 850_000
TURNS_FOR_A_TABLE = 220
FEWEST_FIGHTS = 10


def verdict_for(chance: float) -> Verdict:
    """Return the word for the heroes' chance, rounded as it is shown so that the two agree."""
    return next(word for word, least in VERDICTS.items() if round(chance, 2) >= least)


def can_forecast(scene: Scene) -> bool:
    """Return whether both sides have someone who is not a helper."""
    sides = {e.side if scene.round else e.lasting_side for e in scene.fighters if not e.helper}
    return {"heroes", "villains"} <= sides


class Forecast:
    """The tally of a scene's fights so far. It can be read at any point after the first."""

    def __init__(
        self, scene: Scene, tactics: Tactics = "spread", seed: int = 0, states: States | None = None
    ) -> None:
        """Start an empty tally. Raise KeeperError unless the scene has a hero and a villain."""
        if not can_forecast(scene):
            raise KeeperError("A forecast needs a hero and a villain.")
        # `playing` replaces this with the starting scene.
        self.scene = scene
        self.tactics = tactics
        self._seed = seed
        self.states = states or States(scene)
        self.endings: Counter[Ending] = Counter()
        self.fights = 0

    def playing(self, fights: int | None = None) -> Iterator[None]:
        """Play until there are that many fights: by default 10,000, or fewer for a crowd.

        It yields after each fight and each slow piece of work.
        """
        self.scene = yield from starting_scene(self.scene)
        player = Fights(self.scene, self.states, self.tactics, self._seed)
        size = len(self.scene.fighters)
        turns = 0
        most_turns = MOST_TURNS if fights is None and size > CROWD else inf
        while self.fights < (fights or FIGHTS) and (
            turns < most_turns or self.fights < FEWEST_FIGHTS
        ):
            tables = self.states.tables_filled
            ending = yield from player.fight()
            self.endings[ending] += 1
            self.fights += 1
            turns += size * ending.rounds + TURNS_FOR_A_TABLE * (self.states.tables_filled - tables)
            yield

    def _share_won_by(self, winner: int | None) -> float:
        """Return the share of fights that a side won or, for None, that were undecided."""
        return sum(n for each, n in self.endings.items() if each.winner == winner) / self.fights

    @property
    def heroes_win(self) -> float:
        """The share of the fights that the heroes won, from 0 to 1."""
        return self._share_won_by(HEROES)

    @property
    def villains_win(self) -> float:
        """The share of the fights that the villains won, from 0 to 1."""
        return self._share_won_by(VILLAINS)

    @property
    def undecided(self) -> float:
        """The share of the fights in which both sides still stood after MOST_ROUNDS."""
        return self._share_won_by(None)

    @property
    def verdict(self) -> Verdict:
        """The word for the heroes' chance of winning, from "walkover" to "desperate"."""
        return verdict_for(self.heroes_win)

    @property
    def margin(self) -> int:
        """The margin of error of each chance, in percentage points, at 95% confidence."""
        return ceil(98 / sqrt(self.fights))

    @property
    def heroes_down_in_wins(self) -> Counter[int]:
        """The number of the heroes' wins, by how many heroes ended out of the fight."""
        heroes = [
            at
            for at, each in enumerate(self.scene.fighters)
            if each.is_hero and each.side == "heroes"
        ]
        counts: Counter[int] = Counter()
        for each, n in self.endings.items():
            if each.winner == HEROES:
                counts[sum(each.out[at] for at in heroes)] += n
        return counts

    @property
    def nobody_down(self) -> float:
        """The chance that the heroes win with all of them standing."""
        return self.heroes_down_in_wins[0] / self.fights

    @property
    def rounds(self) -> Counter[int]:
        """The number of fights of each length, in rounds."""
        counts: Counter[int] = Counter()
        for each, n in self.endings.items():
            counts[each.rounds] += n
        return counts

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * n for rounds, n in self.rounds.items()) / self.fights

    @property
    def usual_rounds(self) -> tuple[int, int]:
        """The shortest and longest of the middle two thirds of fights, in rounds."""
        lengths, counts = zip(*sorted(self.rounds.items()), strict=True)
        fights_so_far = list(accumulate(counts))
        shortest = lengths[bisect_left(fights_so_far, self.fights / 6)]
        longest = lengths[bisect_left(fights_so_far, self.fights * 5 / 6)]
        return shortest, longest

    @property
    def down(self) -> list[tuple[Fighter, float]]:
        """Each fighter, with their chance of ending out of the fight."""
        patterns: Counter[tuple[bool, ...]] = Counter()
        for each, n in self.endings.items():
            patterns[each.out] += n
        return [
            (fighter, sum(n for out, n in patterns.items() if out[at]) / self.fights)
            for at, fighter in enumerate(self.scene.fighters)
        ]
