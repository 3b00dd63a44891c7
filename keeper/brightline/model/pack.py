"""A pack and its entries. Brightline Core is one, and so is any homebrew."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, StrictInt, StringConstraints, model_validator

from keeper.brightline.model.choices import Abilities, DefenceRanks, Edges, Ids, Powers, SkillRanks
from keeper.brightline.model.effects import (
    ActionCost,
    Aftermath,
    Amount,
    Bonus,
    Count,
    Effect,
    Features,
    PlayEffect,
    PowerCheck,
    RankNote,
    RestEffect,
    ShownDc,
)
from keeper.brightline.model.traits import LONGEST_ID, ConditionId, Conditions, Id, Rank
from keeper.brightline.model.villain import Villain
from keeper.core.appearance import ColourId
from keeper.core.errors import FieldError
from keeper.core.ids import AS_ID
from keeper.core.record import Label, Name, Record, Remark, at_most
from keeper.core.words import id_of

Range = Literal["close", "ranged", "perception", "personal"]
Duration = Literal["instant", "sustained", "permanent"]
# What a Boost or Limit looks for in a power. All but the last two follow from its other fields.
Property = Literal[
    "attack",
    "rolls-to-hit",
    "harms",
    "affliction",
    "personal",
    "sustained",
    "instant",
    "has-target",
    "makes-things",
]
Properties = Annotated[tuple[Annotated[Property, AS_ID], ...], at_most(9)]
Sentence = Annotated[str, StringConstraints(max_length=200)]
MOST_TARGETS = 50
Targets = Annotated[StrictInt, Field(ge=1, le=MOST_TARGETS)]
# A pack's id and an entry's, with a slash between them, must fit in LONGEST_ID.
_LONGEST_OWN_ID = 90


class Named(Record):
    """A pack or an entry. Its id comes from its name unless given, and outlives a rename."""

    id: Annotated[Id, StringConstraints(max_length=_LONGEST_OWN_ID)] = ""
    name: Name

    @model_validator(mode="before")
    @classmethod
    def _id_from_name(cls, given: Any) -> Any:
        """Make an id from the name, if the file gives none."""
        if isinstance(given, dict) and "id" not in given and isinstance(given.get("name"), str):
            name = given["name"][:LONGEST_ID].replace("/", " ")
            return given | {"id": id_of(name)[:_LONGEST_OWN_ID] or "unnamed"}
        return given

    @model_validator(mode="after")
    def _id_is_usable(self) -> Self:
        """Raise if the id is empty or has a slash in it."""
        if not self.id or "/" in self.id:
            raise FieldError(("id",), "An id needs a letter or a digit, and can't hold “/”.")
        return self


class Entry(Named):
    summary: Sentence = ""
    description: Remark = ""
    # What only the table can rule on. It stays in sight on the sheet.
    reminder: Sentence = ""
    # For finding it: a heading, and whatever else a player might call it.
    category: Label = ""
    words: Remark = ""
    # The name of one of Font Awesome Free's solid icons.
    icon: Label = ""


class RankedRule(Entry):
    cost: Annotated[StrictInt, Field(ge=1, le=20)] = 1
    min_rank: Rank = 1
    max_rank: Rank = 20
    bonuses: Annotated[tuple[Bonus, ...], at_most(20)] = ()
    rest_effects: Annotated[tuple[RestEffect, ...], at_most(20)] = ()
    play_effect: PlayEffect | None = None

    @property
    def is_applied(self) -> bool:
        """Whether Keeper does something about it, besides charging for it."""
        return bool(self.bonuses or self.rest_effects or self.play_effect)

    @model_validator(mode="after")
    def _ranks_in_order(self) -> Self:
        """Raise if the lowest rank is above the highest."""
        if self.min_rank > self.max_rank:
            raise FieldError(("min_rank",), "The lowest rank is above the highest.")
        return self


class EdgeRule(RankedRule):
    max_rank: Rank = 1


class PowerRule(RankedRule):
    action: Annotated[ActionCost, AS_ID] = "standard"
    range: Annotated[Range, AS_ID] = "personal"
    duration: Annotated[Duration, AS_ID] = "instant"
    attack: Effect | None = None
    # End scene leaves the last rung of its affliction in place.
    last_rung_lasts: StrictBool = False
    targets: Targets = 1
    check: PowerCheck | None = None
    # It has an Active switch even outside a suite.
    switch: StrictBool = False
    properties: Properties = ()
    # The conditions that its owner has for as long as it is on.
    while_on: Conditions = ()
    at_rank: Annotated[tuple[RankNote, ...], at_most(20)] = ()
    dc: ShownDc | None = None
    # On a board, while it is on: what each rank doubles, and the squares that each adds to a move.
    doubles: Annotated[Literal["move", "reach"], AS_ID] | None = None
    adds_to_move: Count = 0

    def has(self, wanted: Property) -> bool:
        """Return whether the power has a property, either listed or following from its fields."""
        if wanted in self.properties or wanted in (self.range, self.duration):
            return True
        attack = self.attack
        return attack is not None and (
            wanted == "attack"
            or (wanted == "rolls-to-hit" and self.range != "perception")
            or wanted == ("harms" if attack.harm else "affliction")
        )


class ModifierRule(Entry):
    """A Boost or a Limit. A Limit's cost is taken off."""

    cost: Count = 1
    per: Annotated[Literal["rank", "once"], AS_ID] = "rank"
    # A power needs any one of these properties. If there are none, every power can take it.
    listed_for: Properties = ()
    excludes: Ids = ()
    needs: Ids = ()
    needs_range: Annotated[Range, AS_ID] | None = None
    sets_range: Annotated[Range, AS_ID] | None = None
    no_roll: StrictBool = False
    targets: Targets = 1
    attack_bonus: Amount = 0
    # Ranks added to a hit that beats the number needed by 5 or more.
    flurry: Count = 0
    piercing: StrictBool = False
    # The power does nothing when a d20 shows this or less.
    fails_on: Annotated[StrictInt, Field(ge=0, le=19)] = 0
    leaves: Aftermath | None = None
    fades: StrictBool = False
    features: Features = ()
    # A power that takes a move takes this action instead.
    sets_action: Annotated[ActionCost, AS_ID] | None = None
    while_on: Conditions = ()
    target_must_be: ConditionId | None = None
    # On a board, how many squares the power reaches. With 0, that is left to its range.
    reach: Annotated[StrictInt, Field(ge=0, le=99)] = 0

    @property
    def is_applied(self) -> bool:
        """Whether Keeper does something about it, besides charging for it."""
        aims = self.sets_range or self.no_roll or self.targets > 1 or self.attack_bonus
        plays = self.features or self.sets_action or self.while_on or self.target_must_be
        return bool(aims or plays or self.flurry or self.piercing or self.costs_a_use)

    @property
    def costs_a_use(self) -> bool:
        """Whether each use of the power risks or costs something because of it."""
        return bool(self.fails_on or self.leaves or self.fades or "readying" in self.features)


class Archetype(Entry):
    colour: ColourId | None = None
    abilities: Abilities = Field(default_factory=dict)
    defence_ranks: DefenceRanks = Field(default_factory=dict)
    skill_ranks: SkillRanks = Field(default_factory=dict)
    powers: Powers = ()
    edges: Edges = ()


SECTIONS = ("powers", "boosts", "limits", "edges", "archetypes")


class Pack(Named):
    kind: Literal["brightline-pack"] = "brightline-pack"
    author: Label = ""
    pack_version: Label = ""
    powers: Annotated[tuple[PowerRule, ...], at_most(500)] = ()
    boosts: Annotated[tuple[ModifierRule, ...], at_most(500)] = ()
    limits: Annotated[tuple[ModifierRule, ...], at_most(500)] = ()
    edges: Annotated[tuple[EdgeRule, ...], at_most(500)] = ()
    archetypes: Annotated[tuple[Archetype, ...], at_most(500)] = ()
    gear: Annotated[tuple[Entry, ...], at_most(500)] = ()
    villains: Annotated[tuple[Villain, ...], at_most(500)] = ()

    def ref(self, entry: Entry) -> str:
        """Return the id by which a hero names one of this pack's entries, such as "my-pack/zap"."""
        return f"{self.id}/{entry.id}"

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        """Raise if two entries in one section have the same id."""
        for section in (*SECTIONS, "gear"):
            seen = set()
            for index, entry in enumerate(getattr(self, section)):
                if entry.id in seen:
                    raise FieldError(
                        (section, index, "id"), f"Two entries have the id “{entry.id}”."
                    )
                seen.add(entry.id)
        return self
