"""What every kind of action is made of: its base classes, and the bounds of its fields."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt

from keeper.brightline.model.encounter import MOST_COMBATANTS
from keeper.brightline.model.traits import (
    Key,
)
from keeper.core.record import Record, at_most

DIFFICULTIES = (-10, 99)
HIT_RANKS = (-5, 99)
THEIR_NUMBERS = (-20, 99)


def _check_distinct(keys: tuple[int, ...]) -> tuple[int, ...]:
    """Return the keys unchanged. Raise ValueError if one is repeated."""
    if len(set(keys)) < len(keys):
        raise ValueError("Somebody is named twice.")
    return keys


Keys = Annotated[tuple[Key, ...], at_most(MOST_COMBATANTS), AfterValidator(_check_distinct)]
# A place in one of a fighter's lists: attacks, powers, marks, or the sheet's sources.
Place = Annotated[StrictInt, Field(ge=0, le=9999)]
Ranks = Annotated[StrictInt, Field(ge=0, le=999)]
# What the GM says that a target has, when the target isn't in the scene.
TheirNumber = Annotated[StrictInt, Field(ge=THEIR_NUMBERS[0], le=THEIR_NUMBERS[1])]
ShinePurchase = Literal["detail", "nudge"]
Healing = Literal["dinged", "rattled", "reeling", "down"]


class BaseAction(Record):
    # The fighter on whose behalf it is asked.
    actor: Key = 0
    # The GM allows it, in spite of an obstacle.
    overruled: StrictBool = False

    # Its result is about whose turn it is, so what it changes on the way needs no announcing.
    passes_the_turn: ClassVar[bool] = False
    # It is what a turn is spent on, so a client may offer the next turn with its result.
    fills_a_turn: ClassVar[bool] = False
    # It is played with no dice at hand, so an attack that it sets off is left to the client.
    never_rolls: ClassVar[bool] = False
    # What to tell the user if it changes nothing.
    unchanged_message: ClassVar[str] = ""

    @property
    def actors(self) -> tuple[int, ...]:
        """The keys of all who do it, in order."""
        return (self.actor,)

    def is_reviewed(self, *, lone: bool) -> bool:
        """Return whether its result is shown for approval before it is kept."""
        return False

    @property
    def log_note(self) -> str:
        """The sentence that a fight's log has for an action with no event, or else ""."""
        return ""


class GroupAction(BaseAction):
    """An action that several can do at once, such as a squad."""

    also_by: Keys = ()

    @property
    def actors(self) -> tuple[int, ...]:
        return (self.actor, *self.also_by)


class TargetedAction(BaseAction):
    targets: Keys = ()
