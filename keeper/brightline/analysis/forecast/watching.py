"""One fight with the forecast's tactics, played in full by the engine."""

from collections.abc import Generator, Iterator
from random import Random

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.fights import MOST_ROUNDS, Ending, ending_of
from keeper.brightline.analysis.forecast.outcomes import d20
from keeper.brightline.analysis.forecast.states import States
from keeper.brightline.analysis.forecast.tactician.played import PLAYED
from keeper.brightline.analysis.forecast.tactician.turns import Player
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.action_rules.initiative import rolled_initiative
from keeper.brightline.play.actions import Leave, NextTurn
from keeper.brightline.play.compelled import compulsion_of
from keeper.brightline.play.events import ActionTaken, Event
from keeper.brightline.play.playthrough import Faces, Playthrough, play_through, with_dice
from keeper.brightline.play.questions import Question
from keeper.brightline.play.scene import Scene
from keeper.core.dice import Rolling


def _is_idle_notice(scene: Scene, event: Event) -> bool:
    """Return whether an event only says who chooses a turn, which here is never played."""
    if not isinstance(event, ActionTaken) or (who := scene.find(event.who.key)) is None:
        return False
    compulsion = compulsion_of(scene, who)
    return compulsion is not None and event.name == compulsion.name


class WatchedFight:
    """One fight from a `starting_scene`, played by the engine, with all its events kept."""

    def __init__(self, scene: Scene, states: States, tactics: Tactics, chance: Random) -> None:
        self._start = scene._replace(is_forecast=not PLAYED[tactics].whole_scene)
        self.scene = self._start
        self._tactics = tactics
        self._chance = chance
        self._player = Player(self._start, chance, tactics, states)
        self.events: list[Event] = []

    def _wanted(self, result: Playthrough) -> Question | None:
        """Return the first choice still on offer that the tactician takes, if any."""
        takes = self._player.takes
        return next((e for e in result.questions if takes(result.before, e, result.events)), None)

    def _do(self, action: BaseAction, faces: Faces | None = None) -> None:
        """Play an action, accept the offers that the tactics want, and record the result."""
        dice = self._chance.getstate()
        result = self._rolled(play_through(self.scene, action, faces))
        while wanted := self._wanted(result):
            # The dice fall as if the choice had been taken when it came up.
            self._chance.setstate(dice)
            taken = result.taken | {wanted.key}
            result = self._rolled(play_through(self.scene, action, faces, taken))
        self.scene = result.after
        self.events += [each for each in result.events if not _is_idle_notice(result.after, each)]

    def _rolled(self, rolling: Rolling[Playthrough]) -> Playthrough:
        """Run a roll to its end with this fight's dice, and return the result."""
        return with_dice(rolling, lambda: d20(self._chance))

    def _take_turn(self, turn: int) -> Iterator[None]:
        """Play the turn of everyone in a fighter's squad, yielding after each action."""
        for key in self.scene.squad_keys(turn):
            while action := self._player.next_action(self.scene, key):
                # Spread and focus take no notice of who can be seen.
                self._do(action if self._tactics == "sensible" else action.but(overruled=True))
                yield

    def playing(self) -> Generator[None, None, Ending]:
        """Play the whole fight from its start, yielding often, and return how it ended."""
        self.scene, self.events = self._start, []
        self._player.start_again()
        yield from self._player.preparing()
        keys = [each.key for each in self.scene.fighters]
        if not self.scene.round:
            self._do(*rolled_initiative({key: d20(self._chance) for key in keys}))
        first = last = self.scene.round
        while not self._is_won() and self.scene.round < first + MOST_ROUNDS:
            last = self.scene.round
            if self.scene.turn is not None:
                yield from self._take_turn(self.scene.turn)
            if not self._is_won():
                self._next_turn()
            if self._is_won():
                # A second hit or a moment can end the fight as a new round starts.
                last = self.scene.round
            yield
        return ending_of(self._player.look_at(self.scene), keys, last - first + 1, self._tactics)

    def _is_won(self) -> bool:
        return self._player.look_at(self.scene).winner is not None

    def _next_turn(self) -> None:
        """Go on to the next turn, even if the present one belongs to someone who was left out."""
        if self.scene.find(self.scene.turn):
            self._do(NextTurn())
        else:
            # It was a bystander's turn, and they take no part.
            self._do(Leave())
