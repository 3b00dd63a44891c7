"""What each kind of play effect declares, so that the engine can find its rules."""

from collections.abc import Callable
from typing import Any, NamedTuple

from keeper.brightline.model.effects import ActionCost, PlayEffectKind
from keeper.brightline.model.status import Period, Status
from keeper.brightline.play.actions import EffectAction, UseEffect
from keeper.brightline.play.contests import CheckRoller
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.offers import Inputs, Obstacle, Option, cannot_act
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing


class EffectUse(NamedTuple):
    """One use of an effect: whose it is, and on whom."""

    # As they were before the use.
    user: Fighter
    active: ActivePlayEffect
    targets: tuple[Fighter, ...]
    roll_check: CheckRoller

    def change_targets(
        self, play: Progress, action: EffectAction, result: str, edit: Callable[[Status], Status]
    ) -> None:
        """Record the use, with its result in a sentence, and edit each target's status."""
        name = self.active.source.name
        title = f"{name} on {action.absent_name}" if action.absent_name else name
        targets = tuple(each.participant for each in self.targets)
        play.tell(ActionTaken(self.user.participant, title, targets, result))
        for target in self.targets:
            play.change_status(target.key, edit)


class Usable(NamedTuple):
    """The rules of an effect that is something to do. `Any` stands for its `action_type`."""

    # One that rolls and asks nothing returns None.
    handle: Callable[[Progress, EffectUse, Any], Playing[None] | None]
    action_type: type[EffectAction] = UseEffect
    # What it costs as an Edge. A power has its own cost.
    cost: ActionCost = "standard"
    verb: Callable[[ActivePlayEffect], str] = lambda active: "Use"
    label: Callable[[Fighter, ActivePlayEffect], str] = lambda user, active: active.source.name
    # It is given the number of targets that the power can have.
    inputs: Callable[[ActivePlayEffect, int], Inputs | None] = lambda active, targets: None
    # Why it can't be used at all, and why it can't be used as chosen.
    unavailable: Callable[[Fighter, ActivePlayEffect], Obstacle | None] = lambda user, active: (
        cannot_act(user)
    )
    obstacle: Callable[[EffectUse, Any], Obstacle | None] = lambda use, action: None
    options: Callable[[EffectUse, Any], list[Option]] = lambda use, action: []


class AttackEdge(NamedTuple):
    """The rules of an effect that is chosen before an attack roll, for each point that is taken."""

    to_hit: int
    to_rank: int = 0
    # What each point trades. With no such sentence, it is taken whole or not at all.
    trade: str = ""
    # Returns the attacker's status once they have taken that many points.
    pay: Callable[[Status, ActivePlayEffect, int], Status] = lambda status, active, amount: status
    # Taking it uses up the attacker's move.
    takes_move: bool = False


class EffectRules(NamedTuple):
    """How the engine reaches one kind of effect.

    One that applies by itself has neither part: its module's docstring says what calls it.
    """

    does: PlayEffectKind
    usable: Usable | None = None
    attack_edge: AttackEdge | None = None
    # For one that has only so many uses: when they come back, and how many there are.
    renews: Period | None = None
    uses: Callable[[ActivePlayEffect], int] = lambda active: 1
