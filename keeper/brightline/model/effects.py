"""The closed set of things that a power, an Edge, a Boost or a Limit can do."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictInt, StringConstraints, model_validator

from keeper.brightline.model.traits import (
    DEFENCES,
    AbilityId,
    ConditionId,
    Conditions,
    DefenceId,
    Rank,
    Rest,
    RolledTrait,
    traits,
)
from keeper.core.ids import AS_ID, one_of
from keeper.core.record import CommonRecord, Label, Record, at_most

Amount = Annotated[StrictInt, Field(ge=-20, le=20)]
Count = Annotated[StrictInt, Field(ge=0, le=20)]
HarmType = Literal["kinetic", "energy", "mental"]
Ending = Literal["next-turn", "end-of-next-turn"]

# In place of a trait: the one that the player names, as for Enhance.
CHOSEN = "chosen"
THEIR_POWER = "power"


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


class Effect(CommonRecord):
    """What a hit does: harm of one type, or an affliction."""

    harm: Annotated[HarmType, AS_ID] | None = None
    affliction: Affliction | None = None

    @model_validator(mode="after")
    def _check_has_one_kind(self) -> Self:
        """Raise unless it has exactly one of `harm` and `affliction`."""
        if (self.harm is None) == (self.affliction is None):
            raise ValueError("Give either “harm” or “affliction”, and not both.")
        return self

    @property
    def resisted_with(self) -> str:
        """The defence that resists: an affliction's own, Nerve if mental, or else Durability."""
        if self.affliction:
            return self.affliction.resisted_with
        return "nerve" if self.harm == "mental" else "durability"

    @property
    def base_dc(self) -> int:
        """The DC to resist before the rank is added: 10 for an affliction, and 15 for harm."""
        return 10 if self.affliction else 15


class PowerCheck(Record):
    """The power's rank plus an ability, against 10 plus something of the target's."""

    ability: AbilityId = "sense"
    against: Label = ""
    # With a target at hand: their defence, or the rank of a power of theirs, which success stops.
    reads: Annotated[str, one_of("defence", lambda: (*DEFENCES, THEIR_POWER))] | None = None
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
    "check-bonus",
    "clear-dinged",
    "reroll",
    "heal",
    "regenerate",
    "immunity",
    "conceal",
    "opposed-check",
    "hold",
    "aid",
    "end-condition",
    "interpose",
    "takedown",
    "never-surprised",
    "helper",
    "field",
    "invent",
    "favour",
    "pool",
    "equipment",
]
ActionCost = Literal["standard", "move", "free", "none"]
Aid = Literal["check", "check-or-attack", "cover"]

AID_TEXT: dict[str, str] = {
    "check": "+{} on their next check",
    "check-or-attack": "+{} on their next check or attack",
    "cover": "Attacks on them lose {}",
}
HelperKind = Literal["ally", "copy", "object"]
Traits = Annotated[tuple[RolledTrait, ...], at_most(30)]


class PlayEffect(Record):
    """Something that Keeper offers or applies in play. Its size is flat + per_rank × rank."""

    does: Annotated[PlayEffectKind, AS_ID]
    per_rank: Count = 0
    flat: Count = 0
    # The rest each matter to only some kinds.
    from_rank: Count = 0
    shine: Count = 0
    # What it rerolls, or what resists its field.
    defence: DefenceId | None = None
    # What it adds to, or the traits of which it rolls the best. `against` is the other side's.
    traits: Traits = ()
    against: Traits = ()
    # What winning leaves, or what it ends.
    conditions: Conditions = ()
    # An opposed check's win counts only for the next attack, or knocks something away.
    result: Annotated[Literal["opening", "disarm"], AS_ID] | None = None
    gives: Annotated[Aid, AS_ID] | None = None
    # It reaches every ally, and not just one.
    everyone: StrictBool = False
    helper: Annotated[HelperKind, AS_ID] | None = None
    # An immunity that is always to this, and that Phase-Touch gets past.
    harm: Annotated[HarmType, AS_ID] | None = None
    # The circumstance in which a bonus counts.
    when: Label = ""


# What a Boost or a Limit can give a power, besides changing its numbers.
Feature = Literal[
    "any-rank",
    "fork",
    "spare-allies",
    "phase",
    "stack",
    "spread",
    "lasting",
    "undoable",
    "shake-off",
    "attack-again",
    "resist-again",
    "linger",
    "hit-on-failure",
    "resist-on-failure",
    "lend",
    "inborn",
    "gadget",
    "readying",
    "on-until-down",
    "on-when-down",
    "always-on",
]
Features = Annotated[tuple[Annotated[Feature, AS_ID], ...], at_most(30)]


class RankNote(Record):
    """What a power gives from this rank. `{rank}` and `{doubled}` (1, 2, 4…) are filled in."""

    rank: Rank = 1
    text: Annotated[str, StringConstraints(max_length=200)] = ""


class ShownDc(Record):
    """The check that others make against the power: that trait against 10 + per_rank × rank."""

    trait: RolledTrait = "notice"
    per_rank: Count = 1


class Aftermath(Record):
    """A condition that using a power leaves on its user."""

    condition: ConditionId
    until: Annotated[Ending, AS_ID] = "next-turn"
