"""Plays many fights, and sums up how they ended."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from math import ceil, sqrt
from typing import NamedTuple

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.fights import (
    HEROES,
    VILLAINS,
    Ending,
    Fights,
    starting_scene,
)
from keeper.brightline.analysis.forecast.states import States
from keeper.brightline.analysis.forecast.verdicts import Length, Verdict, length_for, verdict_for
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene
from keeper.core.errors import KeeperError

MOST_FIGHTS = 1_000_000
FEWEST_FIGHTS = 10
CARELESS: Tactics = "spread"
# Enough for a margin of 3 points.
FIGHTS_FOR_3_POINTS = 1_100
# With more fighters than this, a forecast stops when its work is done.
CROWD = 30


class _Effort(NamedTuple):
    """The work that a forecast gets. It is counted, not timed, so that a seed gives one answer."""

    fights: int
    # What a turn and the filling of a table cost, in the units of MOST_WORK.
    turn: int
    table: int


# A unit of work takes about a microsecond.
MOST_WORK = 2_000_000
_SIMPLE_EFFORT = _Effort(10_000, 2, 250)
_SENSIBLE_EFFORT = _Effort(FIGHTS_FOR_3_POINTS, 12, 380)


def can_forecast(scene: Scene) -> bool:
    """Return whether both sides have someone who is not a helper."""
    sides = {e.side if scene.round else e.lasting_side for e in scene.fighters if not e.helper}
    return {"heroes", "villains"} <= sides


class Forecast:
    """The tally of a scene's fights so far. It can be read at any point after the first."""

    def __init__(
        self,
        scene: Scene,
        tactics: Tactics = "sensible",
        seed: int = 0,
        states: States | None = None,
    ) -> None:
        """Start an empty tally. Raise KeeperError unless the scene has a hero and a villain."""
        if not can_forecast(scene):
            raise KeeperError("A forecast needs a hero and a villain.")
        scene = scene.without_board()
        # `playing` replaces this with the starting scene.
        self.scene = scene
        self.tactics = tactics
        self.seed = seed
        self.states = states or States(scene)
        self.endings: Counter[Ending] = Counter()
        self.fights = 0
        self.work = 0
        self._effort = _SIMPLE_EFFORT if tactics in ("spread", "focus") else _SENSIBLE_EFFORT
        self._most_work = MOST_WORK
        self._player: Fights | None = None

    def careless(self) -> Forecast | None:
        """Return an empty tally of this fight played carelessly, or None if this one is."""
        if self.tactics == CARELESS:
            return None
        other = Forecast(self.scene, CARELESS, self.seed)
        other._effort = other._effort._replace(fights=FIGHTS_FOR_3_POINTS)
        other._most_work = MOST_WORK // 4
        return other

    @property
    def share_played(self) -> float:
        """How much of a whole forecast has been played. It is 1 or more when all has."""
        share = self.fights / self._effort.fights
        if len(self.scene.fighters) <= CROWD:
            return share
        return max(share, min(self.work / self._most_work, self.fights / FEWEST_FIGHTS))

    def playing(self, fights: int | None = None) -> Iterator[None]:
        """Play on until there are that many fights, or by default a whole forecast's.

        It yields after each fight and each slow piece of work.
        """
        while (self.fights < fights) if fights else (self.share_played < 1):
            yield from self.playing_one()

    def playing_one(self) -> Iterator[None]:
        """Play one more fight, yielding after it and after each slow piece of work."""
        if self._player is None:
            self.scene = yield from starting_scene(self.scene)
            self._player = Fights(self.scene, self.states, self.tactics, self.seed)
        tables = self.states.tables_filled
        ending = yield from self._player.fight()
        self.endings[ending] += 1
        self.fights += 1
        self.work += self._effort.turn * len(self.scene.fighters) * ending.rounds
        self.work += self._effort.table * (self.states.tables_filled - tables)
        yield

    def stop(self) -> None:
        """Free what the tactician has worked out. The tally stays, and must not be played on."""
        self._player = None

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
        """The word for how hard the fight is, such as "fair"."""
        return verdict_for(self.heroes_win, self.undecided)

    @property
    def length(self) -> Length:
        """The word for how long the fight is, such as "slog"."""
        return length_for(self.mean_rounds)

    @property
    def margin(self) -> int:
        """The margin that the dice leave in each chance, in percentage points, 19 times in 20."""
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
    def rounds_deviation(self) -> float:
        """The standard deviation of the fights' lengths, in rounds."""
        mean = self.mean_rounds
        return sqrt(sum((each - mean) ** 2 * n for each, n in self.rounds.items()) / self.fights)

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
