"""A stat block: final numbers, with no point build and no caps."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from keeper.brightline.model.effects import Effect, HarmType
from keeper.brightline.model.traits import ConditionId, Conditions, Scale, rulebook
from keeper.core.appearance import (
    VILLAIN_COLOURS,
    Appearance,
    Badge,
    badge_of,
    colour_for,
    emblem_in,
)
from keeper.core.ids import AS_ID, keyed_by
from keeper.core.record import CommonRecord, Label, Name, Notes, Portrait, Record, Remark, at_most
from keeper.core.words import dotted

LOWEST, HIGHEST = -20, 99

Figure = Annotated[StrictInt, Field(ge=LOWEST, le=HIGHEST)]
Role = Literal["villain", "mook", "bystander"]
Reach = Literal["close", "ranged", "no-roll"]
AttackSource = Literal["power", "weapon", "natural"]

ROLE_NAMES: dict[Role, str] = {"villain": "Villain", "mook": "Mook", "bystander": "Bystander"}
SOURCE_NAMES: dict[AttackSource, str] = {"power": "Power", "weapon": "Weapon", "natural": "Natural"}


class Defences(Record):
    evade: Figure = 0
    guard: Figure = 0
    vigor: Figure = 0
    durability: Figure = 0
    nerve: Figure = 0


class VillainAttack(Record):
    name: Name
    # Dampen and Nullify stop a power, and Disarm takes a weapon. None leaves it to the GM.
    source: Annotated[AttackSource, AS_ID] | None = None
    reach: Annotated[Reach, AS_ID] = "close"
    bonus: Figure = 0
    rank: Figure = 0
    effect: Effect = Field(default_factory=lambda: Effect(harm="kinetic"))
    targets: Annotated[StrictInt, Field(ge=1, le=50)] = 1
    flurry: StrictBool = False
    piercing: StrictBool = False
    unreliable: StrictBool = False
    # What a hit leaves besides, whether or not it is resisted.
    also_leaves: ConditionId | None = None
    note: Remark = ""


class OtherAction(Record):
    name: Name
    note: Remark = ""


class Villain(CommonRecord):
    kind: Literal["brightline-villain"] = "brightline-villain"
    name: Name
    id: Label = ""
    role: Annotated[Role, AS_ID] = "villain"
    scale: Scale = 10
    faction: Label = ""
    tags: Annotated[tuple[Name, ...], at_most(50)] = ()
    defences: Defences = Field(default_factory=Defences)
    # The part of Durability that Piercing ignores.
    protection: Annotated[StrictInt, Field(ge=0, le=HIGHEST)] = 0
    initiative: Figure = 0
    cannot_be: Conditions = ()
    immune_to: Annotated[tuple[Annotated[HarmType, AS_ID], ...], at_most(3)] = ()
    # Kinetic hits pass through, unless they have Phase-Touch.
    insubstantial: StrictBool = False
    skills: Annotated[dict[str, Figure], keyed_by("skill", lambda: rulebook().skills)] = Field(
        default_factory=dict
    )
    attacks: Annotated[tuple[VillainAttack, ...], at_most(600)] = ()
    actions: Annotated[tuple[OtherAction, ...], at_most(1_000)] = ()
    notes: Notes = ""
    private_notes: Notes = ""
    appearance: Appearance = Field(default_factory=Appearance)
    portrait: Portrait = ""

    @property
    def badge(self) -> Badge:
        """The colour and emblem that the GM chose, or else defaults for its faction and role."""
        colour = colour_for(self.faction or self.name, VILLAIN_COLOURS)
        usual = "person" if self.role == "bystander" else "skull"
        return badge_of(self.appearance, colour, emblem_in(self.name) or usual)

    @property
    def public_badge(self) -> Badge:
        """The badge that players see, whose defaults give away no faction or role."""
        return badge_of(self.appearance, "night", emblem_in(self.name) or "user")

    @property
    def subtitle(self) -> str:
        """The role, Scale and faction, on one line."""
        return dotted(ROLE_NAMES[self.role], f"Scale {self.scale}", self.faction)
