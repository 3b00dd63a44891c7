"""The tactician at a real scene: its next action in a turn, and its answer to a question."""

from collections import deque
from collections.abc import Iterator, Sequence
from random import Random

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.roster import Member, Roster
from keeper.brightline.analysis.forecast.states import States
from keeper.brightline.analysis.forecast.tables import Blow
from keeper.brightline.analysis.forecast.tactician.base import Tactician, action_of
from keeper.brightline.analysis.forecast.tactician.options import STANDARD, WHOLE_TURN, Option
from keeper.brightline.analysis.forecast.tactician.sensible import Sensible
from keeper.brightline.analysis.forecast.tactician.simple import Simple
from keeper.brightline.model.status import ACTION
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.events import Attacked, Event, Resisted
from keeper.brightline.play.harm import OUT
from keeper.brightline.play.questions import Question
from keeper.brightline.play.scene import Scene


def tactician_for(scene: Scene, states: States, tactics: Tactics, chance: Random) -> Tactician:
    """Return a tactician with those tactics, whose `preparing` has still to be run."""
    if tactics == "sensible":
        return Sensible(scene, states, chance)
    return Simple(scene, states, tactics, chance)


def left_after(left: int, option: Option, who: Member) -> int:
    """Return what remains of a turn after an option. Its main action ends it."""
    if option.cost & STANDARD or (option.cost and who.state.has_one_action):
        return 0
    return left & ~option.cost


def wants(
    tactician: Tactician, roster: Roster, question: Question, events: Sequence[Event]
) -> bool:
    """Return whether a tactician takes a choice. `events` are its action's, at least up to it."""
    who = roster.by_key.get(question.who)
    if question.why_not or who is None:
        return False
    so_far = events[: question.after]
    if question.kind == "takedown":
        return any(question.key.subject == (each.key,) for each in roster.standing[1 - who.side])
    if question.kind == "interpose":
        return _wants_to_interpose(tactician, roster, question, so_far)
    if question.is_reroll and so_far and isinstance(failure := so_far[-1], Resisted):
        blow = tactician.states.strikes.blow_of(failure.hit)
        # The roster may date from before this action, which may have put allies out since.
        resisted = (each for each in so_far if isinstance(each, Resisted))
        fallen = {each.who.key for each in resisted if OUT.intersection(each.lands)}
        is_alone = all(each is who or each.key in fallen for each in roster.standing[who.side])
        reroll = tactician.reroll(who, blow, failure.band.steps, is_alone=is_alone)
        return reroll is not None and question.key.subject == (reroll.ref,)
    return False


def _wants_to_interpose(
    tactician: Tactician, roster: Roster, question: Question, events: Sequence[Event]
) -> bool:
    """Return whether the ally who is asked takes the hit that the latest attack has made."""
    attacked = next(each for each in reversed(events) if isinstance(each, Attacked))
    for result in attacked.results:
        if result.hit and result.target and result.target.key == question.key.subject[-1]:
            target = roster.by_key.get(result.target.key)
            blow: Blow = tactician.states.strikes.blow_of(
                result.hit, also_leaves=attacked.attack.also_leaves
            )
            ally = roster.by_key[question.who]
            return bool(target and tactician.interposes(ally, target, blow, result.hit.dc.value))
    return False


class Player:
    """Plays real scenes of one fight with a tactician. Foes are measured as they first stand."""

    def __init__(
        self,
        scene: Scene,
        chance: Random,
        tactics: Tactics = "sensible",
        states: States | None = None,
    ) -> None:
        states = states or States(scene)
        self.tactician = tactician_for(scene, states, tactics, chance)
        self.roster = Roster(states)
        self._scene: Scene | None = None
        self._is_prepared = False
        # The round and the fighter of the turn being played, and how far it has got.
        self._turn: tuple[int, int] | None = None
        self._left = WHOLE_TURN
        self._done: list[Option] = []

    def look_at(self, scene: Scene) -> Roster:
        """Return the roster, brought up to date with a scene."""
        if scene is not self._scene:
            self.roster.read(scene, self._scene)
            self._scene = scene
        return self.roster

    def preparing(self) -> Iterator[None]:
        """Do the slow work ahead of the first choice, yielding after each piece. It is optional."""
        if not self._is_prepared:
            yield from self.tactician.preparing(self.look_at(self.tactician.scene))
            self._is_prepared = True

    def next_action(self, scene: Scene, key: int) -> BaseAction | None:
        """Return a fighter's next action in their turn, or None if there is nothing more to do.

        Each action that it returns is counted as taken, so ask again with the scene after it.
        """
        deque(self.preparing(), maxlen=0)
        roster = self.look_at(scene)
        who = roster.by_key.get(key)
        if self._turn != (scene.round, key):
            self._turn, self._left, self._done = (scene.round, key), WHOLE_TURN, []
        if who is None or who.state.out or roster.winner is not None or not self._left:
            return None
        if who.state.has_one_action and scene.get(key).status.times_used(ACTION):
            return None
        choice = self.tactician.choose(roster, who, self._left, self._done)
        if choice is None:
            return None
        self._left = left_after(self._left, choice[0], who)
        self._done.append(choice[0])
        return action_of(choice)

    def takes(self, before: Scene, question: Question, events: Sequence[Event]) -> bool:
        """Return whether to take a choice of an action that began in the scene `before`."""
        deque(self.preparing(), maxlen=0)
        return wants(self.tactician, self.look_at(before), question, events)

    def start_again(self) -> None:
        """Forget the turn being played, so that the same fight can be played from its start."""
        self._turn = None
        self._scene = None
        self.roster.line_up([])
