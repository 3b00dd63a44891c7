"""What many fights come to."""

from __future__ import annotations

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
# The least chance of winning for each.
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
CROWD, MOST_TURNS, TURNS_FOR_A_TABLE, FEWEST_FIGHTS = 30, 850_000, 220, 10


def verdict_for(chance: float) -> Verdict:
    """By the figure that is shown, so that the word never disagrees with it."""
    return next(word for word, least in VERDICTS.items() if round(chance, 2) >= least)


def can_forecast(scene: Scene) -> bool:
    return {"heroes", "villains"} <= {e.side for e in scene.fighters if not e.helper}


class Forecast:
    """It sharpens as `playing` goes on, and can be read at any point after the first fight."""

    def __init__(
        self, scene: Scene, tactics: Tactics = "spread", seed: int = 0, states: States | None = None
    ) -> None:
        if not can_forecast(scene):
            raise KeeperError("A forecast needs a hero and a villain.")
        # Once it is playing, this is the starting scene.
        self.scene, self.tactics, self._seed = scene, tactics, seed
        self.states = states or States(scene)
        self.endings: Counter[Ending] = Counter()
        self.fights = 0

    def playing(self, fights: int | None = None) -> Iterator[None]:
        """That many fights: by default 10,000, or fewer for a crowd."""
        self.scene = yield from starting_scene(self.scene)
        table = Fights(self.scene, self.states, self.tactics, self._seed)
        size, turns = len(self.scene.fighters), 0
        most_turns = MOST_TURNS if fights is None and size > CROWD else inf
        while self.fights < (fights or FIGHTS) and (
            turns < most_turns or self.fights < FEWEST_FIGHTS
        ):
            tables = self.states.tables_filled
            ending = yield from table.fight()
            self.endings[ending] += 1
            self.fights += 1
            turns += size * ending.rounds + TURNS_FOR_A_TABLE * (self.states.tables_filled - tables)
            yield

    def _share(self, winner: int | None) -> float:
        return sum(n for each, n in self.endings.items() if each.winner == winner) / self.fights

    @property
    def heroes_win(self) -> float:
        return self._share(HEROES)

    @property
    def villains_win(self) -> float:
        return self._share(VILLAINS)

    @property
    def undecided(self) -> float:
        return self._share(None)

    @property
    def verdict(self) -> Verdict:
        return verdict_for(self.heroes_win)

    @property
    def margin(self) -> int:
        """In points. 19 times in 20, each chance is at least this close."""
        return ceil(98 / sqrt(self.fights))

    @property
    def heroes_down_in_wins(self) -> Counter[int]:
        heroes = [at for at, each in enumerate(self.scene.fighters) if each.is_hero]
        counts: Counter[int] = Counter()
        for each, n in self.endings.items():
            if each.winner == HEROES:
                counts[sum(each.out[at] for at in heroes)] += n
        return counts

    @property
    def nobody_down(self) -> float:
        return self.heroes_down_in_wins[0] / self.fights

    @property
    def rounds(self) -> Counter[int]:
        counts: Counter[int] = Counter()
        for each, n in self.endings.items():
            counts[each.rounds] += n
        return counts

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * n for rounds, n in self.rounds.items()) / self.fights

    @property
    def usual_rounds(self) -> tuple[int, int]:
        """The middle two thirds."""
        lengths, counts = zip(*sorted(self.rounds.items()), strict=True)
        running = list(zip(lengths, accumulate(counts), strict=True))
        low, high = (next(r for r, n in running if n >= self.fights * part / 6) for part in (1, 5))
        return low, high

    @property
    def down(self) -> list[tuple[Fighter, float]]:
        """Each one's chance of ending out of the fight."""
        patterns: Counter[tuple[bool, ...]] = Counter()
        for each, n in self.endings.items():
            patterns[each.out] += n
        return [
            (fighter, sum(n for out, n in patterns.items() if out[at]) / self.fights)
            for at, fighter in enumerate(self.scene.fighters)
        ]
