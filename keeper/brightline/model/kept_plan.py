"""A plan for a later Scale, as it is saved with its hero: only what it changes."""

from typing import Annotated, Self

from pydantic import Field, StrictInt, model_validator

from keeper.brightline.model.choices import ABILITY_RANKS, DEFENCE_RANKS, SKILL_RANKS, Power
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.traits import ABILITIES, BOUGHT_DEFENCES, Id, Scale, rulebook
from keeper.core.ids import one_of
from keeper.core.items import ItemId
from keeper.core.record import Name, Record, Remark, at_most

MOST_KEPT_PLANS = 20


def bought_traits() -> dict[str, tuple[int, int]]:
    """Return the lowest and highest rank of each ability, defence and skill that is bought."""
    return (
        dict.fromkeys(ABILITIES, ABILITY_RANKS)
        | dict.fromkeys(BOUGHT_DEFENCES, DEFENCE_RANKS)
        | dict.fromkeys(rulebook().skills, SKILL_RANKS)
    )


class TraitChange(Record):
    trait: Annotated[str, one_of("ability, defence or skill", bought_traits)]
    was: StrictInt = 0
    now: StrictInt = 0

    @model_validator(mode="after")
    def _check_ranks(self) -> Self:
        """Raise if either rank is one that the trait can't have."""
        low, high = bought_traits()[self.trait]
        if not (low <= self.was <= high and low <= self.now <= high):
            raise ValueError(f"Its ranks must be from {low} to {high}.")
        return self


class EdgeChange(Record):
    """An Edge's change of rank. Rank 0 is not having it."""

    edge: Id
    was: Annotated[StrictInt, Field(ge=0, le=20)] = 0
    now: Annotated[StrictInt, Field(ge=0, le=20)] = 0


class PowerChange(Record):
    """A power before and after. A new one has no `was`, and one that is removed has no `now`."""

    was: Power | None = None
    now: Power | None = None
    # For a new power: how many of its name the hero had, so that one bought since is recognised.
    namesakes: Annotated[StrictInt, Field(ge=0, le=500)] = 0

    @model_validator(mode="after")
    def _check_has_a_power(self) -> Self:
        """Raise if it has neither `was` nor `now`."""
        if self.was is None and self.now is None:
            raise ValueError("Give “was”, “now” or both.")
        return self


class KeptPlan(Record):
    name: Name = "My plan"
    scale: Scale
    traits: Annotated[tuple[TraitChange, ...], at_most(100)] = ()
    powers: Annotated[tuple[PowerChange, ...], at_most(1_000)] = ()
    edges: Annotated[tuple[EdgeChange, ...], at_most(1_000)] = ()
    # The Twists that it adds.
    twists: Annotated[tuple[Remark, ...], at_most(100)] = ()
    # The entries that its powers and Edges use, so that it never depends on what is installed.
    homebrew: Annotated[tuple[Pack, ...], at_most(200)] = ()
    id: ItemId = ""

    @property
    def title(self) -> str:
        """Its name and Scale, such as "“Hit harder” for Scale 12"."""
        return f"“{self.name}” for Scale {self.scale}"
