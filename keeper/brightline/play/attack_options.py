"""The choices that go with an attack, besides which attack it is and at whom."""

from typing import Annotated

from pydantic import (
    StrictBool,
)

from keeper.brightline.model.traits import (
    ConditionId,
)
from keeper.brightline.play.action_parts import (
    Place,
    Ranks,
)
from keeper.brightline.play.modifiers import NO_MODIFIERS, RollModifiers, Situational
from keeper.core.record import Record, at_most


class EdgeTaken(Record):
    """How much is taken of an Edge that changes an attack, such as Heavy Hitter."""

    source: Place
    amount: Ranks


class AttackOptions(Record):
    modifiers: RollModifiers = NO_MODIFIERS
    # The table says that the target is Prone, though Keeper doesn't have them so.
    prone_target: StrictBool = False
    edges: Annotated[tuple[EdgeTaken, ...], at_most(100)] = ()
    # For Precise, the ranks left unused.
    held_back: Ranks = 0
    # For Fork, the ranks that go to the second target. With none, half do.
    forked: Ranks | None = None
    # The table's own changes: to the hit's rank, to each resistance, and a condition besides.
    rank_change: Situational = 0
    resistance_change: Situational = 0
    also_leaves: ConditionId | None = None

    def amount_of(self, source: int) -> int:
        """Return how much is taken of the Edge at that place among the sheet's sources."""
        return next((each.amount for each in self.edges if each.source == source), 0)


NO_OPTIONS = AttackOptions()
