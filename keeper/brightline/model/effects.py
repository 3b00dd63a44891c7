"""The closed set of things that a power, an Edge, a Boost or a Limit can do."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from keeper.brightline.model.traits import (
    AbilityId,
    ConditionId,
    Conditions,
    DefenceId,
    Rest,
    traits,
)
from keeper.core.ids import AS_ID, one_of
from keeper.core.record import Label, Record, at_most

Amount = Annotated[StrictInt, Field(ge=-20, le=20)]
Count = Annotated[StrictInt, Field(ge=0, le=20)]
HarmType = Literal["kinetic", "energy", "mental"]
Ending = Literal["next-turn", "end-of-next-turn"]

# In place of a trait: the one that the player names, as for Enhance.
CHOSEN = "chosen"


class Bonus(Record):
    to: Annotated[str, one_of("number on the sheet", lambda: (*traits(), CHOSEN))]
    per_rank: Amount = 0
    flat: Amount = 0
    # Piercing ignores it.
    pierceable: StrictBool = False


class Affliction(Record):
    resisted_with: DefenceId
    ladder: Annotated[
        tuple[Annotated[Conditions, Field(min_length=1)], ...], Field(min_length=1, max_length=4)
    ]


class Effect(Record):
    """What a hit does: harm of one type, or an affliction."""

    harm: Annotated[HarmType, AS_ID] | None = None
    affliction: Affliction | None = None

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if (self.harm is None) == (self.affliction is None):
            raise ValueError("Give either “harm” or “affliction”, and not both.")
        return self

    @property
    def resisted_with(self) -> str:
        if self.affliction:
            return self.affliction.resisted_with
        return "nerve" if self.harm == "mental" else "durability"

    @property
    def base_dc(self) -> int:
        return 10 if self.affliction else 15


class PowerCheck(Record):
    """The power's rank plus an ability, against 10 plus something of the target's."""

    ability: AbilityId = "sense"
    against: Label = ""
    # What each Step of success gives.
    steps: Annotated[tuple[Label, ...], at_most(3)] = ()


class RestEffect(Record):
    rest: Annotated[Rest, AS_ID] = "new-session"
    does: Annotated[Literal["gain-shine", "clear-dinged", "end-condition"], AS_ID] = "gain-shine"
    per_rank: Count = 0
    flat: Count = 0
    condition: ConditionId | None = None


PlayEffectKind = Literal[
    "attack-bonus",
    "first-attack-bonus",
    "trade-attack-for-rank",
    "trade-defence-for-attack",
    "clear-dinged",
    "reroll",
    "heal",
    "regenerate",
]


class PlayEffect(Record):
    """Something that Keeper offers in play. Its size is flat + per_rank × rank."""

    does: Annotated[PlayEffectKind, AS_ID]
    per_rank: Count = 0
    flat: Count = 0
    # For "reroll": the defence whose failed checks it rerolls.
    defence: DefenceId | None = None


class Aftermath(Record):
    """A condition that using a power leaves on its user."""

    condition: ConditionId
    until: Annotated[Ending, AS_ID] = "next-turn"
