"""One fight with the forecast's tactics, played in full by the engine."""

from collections.abc import Generator, Iterator
from random import Random

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.fights import (
    HEROES,
    MOST_ROUNDS,
    VILLAINS,
    Ending,
    by_soonest_out,
    side_of,
    winning_side,
)
from keeper.brightline.analysis.forecast.states import States, is_out, second_winds
from keeper.brightline.analysis.forecast.tables import best_attack
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.action_rules.initiative import rolled_initiative
from keeper.brightline.play.actions import Leave, MakeAttack, NextTurn
from keeper.brightline.play.events import Event, Resisted
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import OUT
from keeper.brightline.play.playthrough import Faces, Playthrough, play_through, with_dice
from keeper.brightline.play.questions import Question
from keeper.brightline.play.scene import Scene
from keeper.core.dice import Rolling


class WatchedFight:
    """One fight from a `starting_scene`, played by the engine, with all its events kept."""

    def __init__(self, scene: Scene, states: States, tactics: Tactics, chance: Random) -> None:
        self.scene = scene
        self._states = states
        self._focus = tactics == "focus"
        self._chance = chance
        self.events: list[Event] = []
        # With focus, each side's foes by key, in the order in which it last chose to attack them.
        self._lined_up: dict[int, list[int]] = {}

    def _standing(self, side: int) -> list[Fighter]:
        """Return those on that side who are still in the fight."""
        return [e for e in self.scene.fighters if side_of(e) == side and not is_out(e)]

    def _wanted(self, result: Playthrough, question: Question) -> bool:
        """Return whether to accept an offer: any Takedown, or a reroll to stay in the fight."""
        latest = result.events[question.after - 1] if question.after else None
        if question.kind == "shine-reroll":
            deadly = isinstance(latest, Resisted) and not OUT.isdisjoint(latest.lands)
            return deadly and not question.why_not
        return question.kind == "takedown"

    def _do(self, action: BaseAction, faces: Faces | None = None) -> None:
        """Play an action, accept the offers that the tactics want, and record the result."""
        result = self._rolled(play_through(self.scene, action, faces))
        while wanted := next((e for e in result.questions if self._wanted(result, e)), None):
            result = self._rolled(result.taking(wanted))
        self.scene = result.after
        self.events += result.events

    def _rolled(self, rolling: Rolling[Playthrough]) -> Playthrough:
        """Run a roll to its end with this fight's dice, and return the result."""
        return with_dice(rolling, lambda: self._chance.randint(1, 20))

    def _targets(self, side: int) -> Generator[None, None, list[Fighter]]:
        """Return all of a side's standing foes, starting with the one to attack."""
        foes = self._standing(1 - side)
        if not self._focus:
            return self._chance.sample(foes, len(foes))
        if sorted(self._lined_up.get(side, ())) != sorted(each.key for each in foes):
            attackers = [self._states.of(each) for each in self._standing(side)]
            targets = [(self._states.of(each), each.status.dinged) for each in foes]
            order = yield from by_soonest_out(attackers, targets)
            self._lined_up[side] = [foes[at].key for at in order]
        return [self.scene.get(key) for key in self._lined_up[side]]

    def _take_turn(self, key: int) -> Iterator[None]:
        """Have a fighter take a Second Wind if they can, and then make their best attack."""
        if actions := second_winds(self.scene, self.scene.get(key)):
            self._do(actions[0])
        if not is_out(fighter := self.scene.get(key)):
            foes = yield from self._targets(side_of(fighter))
            state = self._states.of(fighter)
            if attack := best_attack(state, self._states.of(foes[0]), foes[0].status.dinged).attack:
                caught = tuple(each.key for each in foes[: attack.targets])
                at = state.place_of(attack)
                self._do(MakeAttack(actor=key, attack=at, targets=caught, overruled=True))

    def playing(self) -> Generator[None, None, Ending]:
        """Play the whole fight, yielding after each turn, and return how it ended."""
        fighters = self.scene.fighters
        if not self.scene.round:
            self._do(*rolled_initiative({e.key: self._chance.randint(1, 20) for e in fighters}))
        first = last = self.scene.round
        while self._winner() is None and self.scene.round < first + MOST_ROUNDS:
            last = self.scene.round
            if self.scene.turn is not None and self.scene.find(self.scene.turn):
                yield from self._take_turn(self.scene.turn)
            if self._winner() is None:
                self._next_turn()
            yield
        now = (self.scene.find(each.key) for each in fighters)
        out = tuple(each is None or is_out(each) for each in now)
        return Ending(self._winner(), last - first + 1, out)

    def _winner(self) -> int | None:
        """Return HEROES or VILLAINS, or None while both sides have someone standing."""
        return winning_side(
            heroes_stand=bool(self._standing(HEROES)), villains_stand=bool(self._standing(VILLAINS))
        )

    def _next_turn(self) -> None:
        """Go on to the next turn, even if the present one belongs to someone who was left out."""
        if self.scene.find(self.scene.turn):
            self._do(NextTurn())
        else:
            # It was a bystander's turn, and they take no part.
            self._do(Leave())
