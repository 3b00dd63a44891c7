"""What every tactician does, whether it is asked about a roster or about a real scene."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.roster import Member, Roster
from keeper.brightline.analysis.forecast.states import State, States
from keeper.brightline.analysis.forecast.tables import Blow
from keeper.brightline.analysis.forecast.tactician.options import Option, Options
from keeper.brightline.analysis.forecast.tactician.played import PLAYED
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.checks import Reroll
from keeper.brightline.play.rolling import rerolls_for
from keeper.brightline.play.scene import Scene

# An option, and its targets.
Choice = tuple[Option, Sequence[Member]]


def action_of(choice: Choice) -> BaseAction:
    """Return a choice as an action for the engine."""
    option, targets = choice
    return option.action.but(targets=[each.key for each in targets]) if targets else option.action


class Tactician(ABC):
    """Makes every choice in a fight, for both sides."""

    def __init__(self, scene: Scene, states: States, tactics: Tactics, chance: Random) -> None:
        self.scene = scene
        self.states = states
        self.chance = chance
        self.played = PLAYED[tactics]
        self.options = Options(self.played)
        self._rerolls: dict[tuple[State, Blow], list[Reroll]] = {}

    def preparing(self, roster: Roster) -> Iterator[None]:
        """Do the slow work that the first choices need, yielding after each piece."""
        for member in roster.members:
            self.options.arsenal(member.state)
            yield

    def rerolls_left(self, state: State, blow: Blow) -> list[Reroll]:
        """Return the ways in which someone could pay to resist that blow again, Shine first."""
        found = self._rerolls.get((state, blow))
        if found is None:
            ways = rerolls_for(state.fighter, blow.hit.effect.resisted_with)
            found = [each for each in ways if not each.why_not(state.fighter.status)]
            self._rerolls[state, blow] = found
        return found

    @abstractmethod
    def choose(self, roster: Roster, who: Member, left: int, done: list[Option]) -> Choice | None:
        """Return what a fighter does next, or None to end their turn.

        `left` has the parts of the turn that remain, and `done` what they have tried in it.
        """

    @abstractmethod
    def reroll(self, who: Member, blow: Blow, steps: int, *, is_alone: bool) -> Reroll | None:
        """Return how someone who has failed to resist by `steps` rerolls, or None if they don't.

        `is_alone` says that they are the last of their side who isn't out.
        """

    def interposes(self, ally: Member, target: Member, blow: Blow, dc: int) -> bool:
        """Return whether an ally takes a hit of that DC in place of its target."""
        return False
