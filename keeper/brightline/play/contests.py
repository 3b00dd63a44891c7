"""Opposed checks: both sides roll their best trait, and a tie goes to the defender."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from keeper.brightline.play.checks import Check, best_check
from keeper.brightline.play.events import Checked, Contest
from keeper.brightline.play.modifiers import NO_MODIFIERS, RollModifiers
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing


class CheckRoller(Protocol):
    """The type of `rolling.roll_check`, for the effects that it imports and so can't import it."""

    def __call__(
        self, play: Progress, who: int, check: Check, *, main: bool = ..., enough: int | None = ...
    ) -> Playing[Checked]: ...


class Challenge(NamedTuple):
    name: str
    challenger: int
    traits: Sequence[str]
    # None for someone who isn't in the scene.
    defender: int | None
    defenders_traits: Sequence[str]
    modifiers: RollModifiers = NO_MODIFIERS


def contest(play: Progress, challenge: Challenge, roll_check: CheckRoller) -> Playing[bool]:
    """Roll an opposed check, and return whether the challenger won. A tie goes to the defender.

    With no defender, only the challenger rolls and it returns False, as the GM decides. Someone
    Down loses, and nobody rolls.
    """
    who = play.get(challenge.challenger)
    defender = play.scene.find(challenge.defender)
    against = defender.participant if defender else None
    if who.is_down or (defender and defender.is_down):
        play.tell(Contest(who.participant, challenge.name, against, won=not who.is_down))
        return not who.is_down
    enough = None
    if defender:
        defence = best_check(defender, challenge.defenders_traits)._replace(can_fail=False)
        defended = yield from roll_check(play, defender.key, defence, main=False)
        enough = defended.roll.total.value + 1
    check = best_check(who, challenge.traits).plus(*challenge.modifiers.terms)
    checked = yield from roll_check(play, who.key, check, enough=enough)
    won = None if enough is None else checked.roll.total.value >= enough
    play.tell(Contest(who.participant, challenge.name, against, won))
    return bool(won)
