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
from keeper.core.words import counted, dotted

LOWEST, HIGHEST = -20, 99

Figure = Annotated[StrictInt, Field(ge=LOWEST, le=HIGHEST)]
Role = Literal["villain", "mook", "bystander"]
Reach = Literal["close", "ranged", "no-roll"]
AttackSource = Literal["power", "weapon", "natural"]
Moment = Literal["round-start", "reeling", "ally-down"]

MOST_USES = 20
MOMENT_NAMES: dict[Moment, str] = {
    "round-start": "at a round's start",
    "reeling": "on becoming Reeling",
    "ally-down": "when an ally goes Down",
}
ROLE_NAMES: dict[Role, str] = {"villain": "Villain", "mook": "Mook", "bystander": "Bystander"}
SOURCE_NAMES: dict[AttackSource, str] = {"power": "Power", "weapon": "Weapon", "natural": "Natural"}


class Defences(Record):
    evade: Figure = 0
    guard: Figure = 0
    vigor: Figure = 0
    durability: Figure = 0
    nerve: Figure = 0


def uses_text(uses: int) -> str:
    """Describe a limit, such as "Once a scene" or "3 times a scene"."""
    return {1: "Once", 2: "Twice"}.get(uses, f"{uses} times") + " a scene"


class Reinforcements(Record):
    """The helpers that an attack or action brings."""

    # Their stat block's name.
    name: Name
    count: Annotated[StrictInt, Field(ge=1, le=50)] = 1
    # 0 is at once, and 1 is as the next round starts.
    in_rounds: Annotated[StrictInt, Field(ge=0, le=99)] = 0

    @property
    def text(self) -> str:
        """Who comes and when, such as "Brings Thug × 2 in 1 round"."""
        delay = f" in {counted(self.in_rounds, 'round')}" if self.in_rounds else ""
        return f"Brings {self.name} × {self.count}{delay}"


class Deed(Record):
    """What a stat block's attacks and its other actions have in common."""

    name: Name
    # How often it can be used in a scene. 0 is no limit.
    uses: Annotated[StrictInt, Field(ge=0, le=MOST_USES)] = 0
    # The moment at which it happens by itself.
    when: Annotated[Moment, AS_ID] | None = None
    brings: Reinforcements | None = None

    @property
    def terms(self) -> list[str]:
        """A phrase each for its limit, its moment and its helpers, where it has them."""
        phrases = (
            uses_text(self.uses) if self.uses else "",
            f"Happens {MOMENT_NAMES[self.when]}" if self.when else "",
            self.brings.text if self.brings else "",
        )
        return [each for each in phrases if each]


class VillainAttack(Deed):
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
    # Its one action is a move and then the attack, on top of the turn's own move.
    includes_move: StrictBool = False
    # What a hit leaves besides, whether or not it is resisted.
    also_leaves: ConditionId | None = None
    note: Remark = ""


class OtherAction(Deed):
    note: Remark = ""

    @property
    def text(self) -> str:
        """Its note, limit, moment and helpers, on one line."""
        return dotted(self.note, *self.terms)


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
