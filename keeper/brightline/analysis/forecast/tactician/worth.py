"""What a fighter is worth to their side, from what they deal in a turn and how long they last.

A side's strength is about the sum of the square roots of those two multiplied, as in Lanchester's
square law. So any action is worth what it adds to one side's sum and takes from the other's.
"""

from collections.abc import Iterator, Sequence
from math import sqrt
from operator import mul
from statistics import fmean

from keeper.brightline.analysis.forecast.roster import HEROES, VILLAINS, Member, Roster
from keeper.brightline.analysis.forecast.states import State
from keeper.brightline.analysis.forecast.tables import FACES, Blow, Strike
from keeper.brightline.analysis.forecast.tactician.options import Arsenal, Options
from keeper.brightline.analysis.odds import THROWS, FacesByDC, faces_by_steps
from keeper.brightline.play.turns import end_turn

# How many of each side stand for it when its foes are measured.
_MOST_MEASURED = 8
# Someone who can't attack must still be beaten, and nobody is taken to last for ever.
_LEAST_DEALT = 0.05
_LEAST_SPEED = 0.002
# What someone Entranced keeps of their worth while an ally is left to shake them.
_KEPT_WHEN_ENTRANCED = 0.75
# It is under 1, so that a hit which will only be healed is still better than none.
_RECOVERY_COUNTED = 0.9


def _some_of(members: Sequence[Member]) -> list[State]:
    """Return the plain states of a few members, evenly spread."""
    step = -(-len(members) // _MOST_MEASURED) or 1
    return [each.plain for each in members[::step]]


class Worth:
    """The worth of any state, measured against the foes who stood when the fight was joined."""

    def __init__(self, roster: Roster, options: Options) -> None:
        self._options = options
        self._foes = [_some_of(roster.standing[1 - side]) for side in (HEROES, VILLAINS)]
        self._speeds: dict[tuple[Arsenal, int], tuple[float, float]] = {}
        self._dealt: dict[tuple[Arsenal, int], float] = {}
        self._worths: dict[tuple[int, int], float] = {}
        self._losses: dict[tuple[Blow, int, int, bool], list[float]] = {}

    def measuring(self) -> Iterator[None]:
        """Pair each side's attacks with its foes, yielding after each fighter's."""
        for side in (HEROES, VILLAINS):
            for attacker in self._foes[1 - side]:
                for foe in self._foes[side]:
                    self._speed(self._options.arsenal(attacker), foe, 0)
                    yield

    def _speed(self, arsenal: Arsenal, target: State, dinged: int) -> tuple[float, float]:
        """Return one over the turns that an arsenal takes to put a target out, as a pair.

        The first is when aimed at them, and the second counts all whom an Area would catch too.
        """
        key = arsenal, target.key + dinged
        if key not in self._speeds:
            crowd = len(self._foes[HEROES if target in self._foes[HEROES] else VILLAINS])
            alone = in_all = 0.0
            for option, strike in arsenal.attacks:
                if not option.is_limited:
                    pairing = strike.on(target)
                    speed = pairing.endurance.speed(pairing.dcs, dinged) * strike.chance_to_work
                    alone = max(alone, speed)
                    in_all = max(in_all, speed * min(strike.attack.targets, (crowd + 1) / 2))
            self._speeds[key] = alone, in_all
        return self._speeds[key]

    def _lasts(self, plain: State, dinged: int, side: int) -> float:
        """Return how many turns of an average foe it takes to put someone out."""
        speeds = [self._speed(self._options.arsenal(e), plain, dinged)[0] for e in self._foes[side]]
        return 1 / (_LEAST_SPEED + fmean(speeds or [0]))

    def _deals(self, plain: State, side: int) -> float:
        """Return what someone deals in a turn, where their side's average is about 1."""
        arsenal = self._options.arsenal(plain)
        if (arsenal, side) not in self._dealt:
            lasting = [(each, self._lasts(each, 0, 1 - side)) for each in self._foes[side]]
            # A foe counts for as much of the fight as they last.
            dealt = sum(self._speed(arsenal, foe, 0)[1] * turns**2 for foe, turns in lasting)
            whole = sum(turns for _, turns in lasting) or 1
            self._dealt[arsenal, side] = _LEAST_DEALT + dealt / whole
        return self._dealt[arsenal, side]

    def of(self, plain: State, dinged: int, side: int) -> float:
        """Return what someone on that side is worth to it. Anyone who is out is worth nothing."""
        if plain.out:
            return 0
        key = plain.key + dinged, side
        found = self._worths.get(key)
        if found is None:
            found = sqrt(self._deals(plain, side) * self._lasts(plain, dinged, side))
            self._worths[key] = found
            plain.states.tables_filled += 1
        return found

    def losses(self, blow: Blow, target: Member, *, is_alone: bool) -> list[float]:
        """Return the worth that a blow takes from a target who fails by 0, 1, 2, 3 and 4 Steps."""
        plain, dinged, side = target.plain, target.dinged, target.side
        key = blow, plain.key + dinged, side, is_alone
        found = self._losses.get(key)
        if found is None:
            now = self.of(plain, dinged, side)
            found = self._losses[key] = []
            for steps in range(len(blow.on(plain).outs)):
                after, added = plain.after_hit(blow, steps)
                if after.is_only_entranced and not is_alone:
                    found.append(now * (1 - _KEPT_WHEN_ENTRANCED))
                else:
                    found.append(now - self._once_hit(after.plain, dinged, added, side))
        return found

    def _once_hit(self, plain: State, dinged: int, added: int, side: int) -> float:
        """Return the worth of someone just hit. Dinged that their next turn clears counts for less.

        It counts in full only if enough foes are there to add more before it has gone.
        """
        worth = self.of(plain, dinged + added, side)
        if plain.idle or not added:
            return worth
        _, change = plain.turn_outcomes(end_turn, added).draw(lambda: len(FACES))
        recovered = self.of(plain, dinged + added + change, side)
        return worth + _RECOVERY_COUNTED * (recovered - worth) / max(1, len(self._foes[side]))

    def loss_to_hits(self, blow: Blow, dcs: FacesByDC, target: Member, *, is_alone: bool) -> float:
        """Return the worth that a target loses on average to a blow that sets those DCs."""
        endurance = blow.on(target.plain)
        if endurance.immune:
            return 0
        losses = self.losses(blow, target, is_alone=is_alone)
        total = 0.0
        for faces, enough in endurance.faces_to_resist(dcs, target.dinged):
            total += faces * sum(map(mul, faces_by_steps(enough), losses))
        return total / THROWS

    def loss_to(self, strike: Strike, target: Member, *, is_alone: bool) -> float:
        """Return the worth that a target loses on average when that attack is made on them."""
        dcs = strike.on(target.plain).dcs
        return (
            self.loss_to_hits(strike.blow, dcs, target, is_alone=is_alone) * strike.chance_to_work
        )
