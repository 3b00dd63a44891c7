"""What points are spent on. A hero and an archetype both hold these."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StringConstraints

from keeper.brightline.model.effects import HarmType
from keeper.brightline.model.traits import (
    ABILITIES,
    BOUGHT_DEFENCES,
    Id,
    Rank,
    enhanceable,
    rulebook,
)
from keeper.core.ids import AS_ID, keyed_by, one_of
from keeper.core.items import ItemId
from keeper.core.record import CommonRecord, Label, Record, Remark, at_most

ABILITY_RANKS = (-5, 20)
DEFENCE_RANKS = (0, 20)
SKILL_RANKS = (0, 40)

Ids = Annotated[tuple[Id, ...], at_most(100), AfterValidator(lambda ids: tuple(sorted(set(ids))))]


# The name of a suite or a form.
LONGEST_GROUP_NAME = 40
GroupName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_GROUP_NAME)]


def group_key(name: str) -> str:
    """Return a suite's or form's name in a spelling that ignores case and Unicode variants."""
    return unicodedata.normalize("NFKC", name).casefold()


class Power(CommonRecord):
    power: Id
    rank: Rank = 1
    boosts: Ids = ()
    limits: Ids = ()
    suite: GroupName = ""
    # A form has a switch besides its powers' own. One that the pool pays for is a Variable loadout.
    form: GroupName = ""
    # None means build points. A power that is had for the scene goes when the scene ends.
    paid_by: Annotated[Literal["pool", "scene"], AS_ID] | None = None
    # For a lent power: a code for the lender and their power, which tells one loan from another.
    loan: Label = ""
    # None only until the list of powers that holds it is validated.
    active: StrictBool | None = None
    label: Label = ""
    note: Remark = ""
    target: Annotated[str, one_of("ability, defence or skill", enhanceable)] | None = None
    # For Immunity: the whole kinds of hit that it covers, at ten ranks each.
    covers: Annotated[tuple[Annotated[HarmType, AS_ID], ...], at_most(3)] = ()
    faded: Annotated[StrictInt, Field(ge=0, le=20)] = 0
    from_archetype: StrictBool = False
    # Empty in an archetype. A hero's list of powers gives each one.
    id: ItemId = ""

    @property
    def suite_key(self) -> str:
        """A key that all the members of its suite share, or "" if it is in none."""
        return group_key(self.suite)

    @property
    def form_key(self) -> str:
        """A key that all the members of its form share, or "" if it is in none.

        Powers that the pool pays for and that name no loadout make one between them.
        """
        return group_key(self.form) or ("loadout" if self.paid_by == "pool" else "")


class Edge(Record):
    edge: Id
    rank: Rank = 1
    from_archetype: StrictBool = False


def _settle_switches(powers: tuple[Power, ...]) -> tuple[Power, ...]:
    """Switch on each power that doesn't say, unless its suite has an active or earlier member."""
    taken = {power.suite_key for power in powers if power.active}
    settled = []
    for power in powers:
        if power.active is None:
            power = power.but(active=not power.suite or power.suite_key not in taken)
        taken.add(power.suite_key)
        settled.append(power)
    return tuple(settled)


Abilities = Annotated[
    dict[str, Annotated[StrictInt, Field(ge=ABILITY_RANKS[0], le=ABILITY_RANKS[1])]],
    keyed_by("ability", lambda: ABILITIES, zeros=False),
]
DefenceRanks = Annotated[
    dict[str, Annotated[StrictInt, Field(ge=DEFENCE_RANKS[0], le=DEFENCE_RANKS[1])]],
    keyed_by("defence that can be bought", lambda: BOUGHT_DEFENCES, zeros=False),
]
SkillRanks = Annotated[
    dict[str, Annotated[StrictInt, Field(ge=SKILL_RANKS[0], le=SKILL_RANKS[1])]],
    keyed_by("skill", lambda: rulebook().skills, zeros=False),
]
Powers = Annotated[tuple[Power, ...], at_most(500), AfterValidator(_settle_switches)]
Edges = Annotated[tuple[Edge, ...], at_most(500)]
