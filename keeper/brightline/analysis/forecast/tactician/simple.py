"""Spread and focus: each turn is the one attack that would put its target out soonest."""

from collections import Counter, defaultdict
from math import floor
from random import Random

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.roster import Member, Roster
from keeper.brightline.analysis.forecast.states import State, States
from keeper.brightline.analysis.forecast.tables import Blow
from keeper.brightline.analysis.forecast.tactician.base import Choice, Tactician
from keeper.brightline.analysis.forecast.tactician.options import Arsenal, Option
from keeper.brightline.play.checks import SHINE, Reroll
from keeper.brightline.play.scene import Scene

# One over the number of attacks that it takes to put a target out, the attack, and its targets.
_Best = tuple[float, Option | None, int]


class Simple(Tactician):
    """Attacks any foe with spread, and with focus the one whom the side would put out soonest."""

    def __init__(self, scene: Scene, states: States, tactics: Tactics, chance: Random) -> None:
        super().__init__(scene, states, tactics, chance)
        self._focus = tactics == "focus"
        # By arsenal, and then by the target's plain key plus Dinged.
        self._best: defaultdict[Arsenal, dict[int, _Best]] = defaultdict(dict)
        # With focus, each side's standing foes when it last chose, and the order that it chose.
        self._lined_up: dict[int, tuple[list[Member], list[Member]]] = {}
        # Each state's arsenal, and what it does before attacking if it is Dinged.
        self._turns: dict[State, tuple[Arsenal, list[Option]]] = {}

    def _best_attack(self, arsenal: Arsenal, target: Member) -> _Best:
        """Return the attack that would put the target out soonest, if used again and again."""
        key = target.plain.key + target.dinged
        found = self._best[arsenal].get(key)
        if found is None:
            merits = {}
            for option, strike in arsenal.attacks:
                pairing = strike.on(target.plain)
                if pairing.is_possible:
                    speed, lands = pairing.endurance.speed_and_chance(pairing.dcs, target.dinged)
                    works = strike.chance_to_work
                    merits[option] = speed * works, lands * works, strike.attack.targets
            best = max(merits, key=merits.__getitem__, default=None)
            found = (merits[best][0], best, merits[best][2]) if best else (0.0, None, 0)
            self._best[arsenal][key] = found
            self.states.tables_filled += 1
        return found

    def _by_soonest_out(self, roster: Roster, side: int) -> list[Member]:
        """Return a side's foes by how soon it would put each out, chosen afresh as they change."""
        foes = roster.standing[1 - side]
        standing_then, order = self._lined_up.get(side, ([], []))
        if standing_then != foes:
            arsenals = Counter(self.options.arsenal(each.plain) for each in roster.standing[side])

            def speed(foe: Member) -> float:
                return sum(n * self._best_attack(each, foe)[0] for each, n in arsenals.items())

            order = sorted(foes, key=speed, reverse=True)
            self._lined_up[side] = foes.copy(), order
        return order

    def choose(self, roster: Roster, who: Member, left: int, done: list[Option]) -> Choice | None:
        """Return a Second Wind if one is ready, and otherwise the best attack."""
        turn = self._turns.get(who.state)
        if turn is None:
            recoveries = self.options.kit(who.state, is_dinged=True).options
            turn = self._turns[who.state] = self.options.arsenal(who.state), recoveries
        arsenal, recoveries = turn
        if recoveries and who.dinged and not done:
            return recoveries[0], ()
        if self._focus:
            foes = self._by_soonest_out(roster, who.side)
            target = foes[0]
        else:
            foes = roster.standing[1 - who.side]
            target = foes[floor(self.chance.random() * len(foes))]
        known = self._best[arsenal].get(target.plain.key + target.dinged)
        _, option, most = known or self._best_attack(arsenal, target)
        if option is None:
            return None
        if most == 1:
            return option, (target,)
        return option, self._caught_with(target, foes, most)

    def _caught_with(self, target: Member, foes: list[Member], most: int) -> list[Member]:
        """Return a target and the others whom an Area catches: the next with focus, or else any."""
        others = [each for each in foes if each is not target]
        if not self._focus and len(others) >= most:
            others = self.chance.sample(others, most - 1)
        return [target, *others[: most - 1]]

    def reroll(self, who: Member, blow: Blow, steps: int, *, is_alone: bool) -> Reroll | None:
        """Return Shine if the failure would put them out, and they have some."""
        if blow.on(who.plain).outs[steps] and SHINE in self.rerolls_left(who.state, blow):
            return SHINE
        return None
