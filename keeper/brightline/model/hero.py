"""A hero as it is saved: choices, never derived numbers."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictInt, model_validator

from keeper.brightline.model.catalog import (
    ENTRY_NOUNS,
    Catalog,
    Place,
    catalog_with,
    core,
    references,
)
from keeper.brightline.model.choices import Abilities, DefenceRanks, Edges, Powers, SkillRanks
from keeper.brightline.model.kept_plan import MOST_KEPT_PLANS, KeptPlan
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.status import Helper, Status
from keeper.brightline.model.story import Story
from keeper.brightline.model.traits import LONGEST_ID, Id, Key, Rest, Scale
from keeper.brightline.model.villain import Villain
from keeper.core.appearance import HERO_COLOURS, Appearance, Badge, badge_of, colour_for, emblem_in
from keeper.core.errors import FieldError, unknown
from keeper.core.ids import AS_ID
from keeper.core.items import ItemId, with_ids
from keeper.core.lineage import Lineage
from keeper.core.money import MOST_CENTS
from keeper.core.record import Day, Label, Name, Notes, Portrait, Record, Remark, at_most
from keeper.core.words import id_of

MOST_BOUGHT = 200
MOST_OTHERS = 200
MOST_ADVANCES = 10_000
MOST_HANDOVERS = 200
# The fields that points are spent on, and what they refer to.
BOUGHT = ("abilities", "defence_ranks", "skill_ranks", "powers", "edges", "homebrew")
MOST_QUANTITY = 99_999
Quantity = Annotated[StrictInt, Field(ge=0, le=MOST_QUANTITY)]


class Twist(Record):
    text: Remark = ""
    id: ItemId = ""


class Gear(Record):
    name: Label = ""
    quantity: Quantity = 1
    note: Remark = ""
    # Each one's cost, against what the Equipment Edge allows.
    points: Annotated[StrictInt, Field(ge=0, le=99)] = 0
    # The name of the homebrew pack that it came from.
    pack: Label = ""
    id: ItemId = ""


class Resource(Record):
    name: Label = ""
    current: Quantity = 0
    maximum: Quantity = 0
    refilled_by: Annotated[Rest, AS_ID] | None = None
    id: ItemId = ""


class Advance(Record):
    date: Day
    # From and to.
    scale: Annotated[tuple[Scale, ...], Field(min_length=2, max_length=2)] | None = None
    # Extra build points: a house rule.
    points: Annotated[StrictInt, Field(ge=-999, le=999)] = 0
    note: Label = ""
    # Each change to the build, in words.
    bought: Annotated[tuple[Remark, ...], at_most(MOST_BOUGHT)] = ()
    id: ItemId = ""


class Other(Record):
    """A helper or a target in the scene that a hero plays from their own sheet."""

    key: Key
    name: Name
    character: Villain
    harm: Status | None = None
    helper: Helper | None = None


class Hero(Record):
    kind: Literal["brightline-hero"] = "brightline-hero"
    name: Name
    # Tells the same hero apart from a namesake, whatever the file is called.
    id: Label = ""
    player: Label = ""
    scale: Scale = 10
    archetype: Id | None = None
    abilities: Abilities = Field(default_factory=dict)
    defence_ranks: DefenceRanks = Field(default_factory=dict)
    skill_ranks: SkillRanks = Field(default_factory=dict)
    powers: Annotated[Powers, with_ids("power", "label")] = ()
    edges: Edges = ()
    twists: Annotated[tuple[Twist, ...], at_most(100), with_ids()] = ()
    advancement: Annotated[tuple[Advance, ...], at_most(MOST_ADVANCES), with_ids()] = ()
    plans: Annotated[tuple[KeptPlan, ...], at_most(MOST_KEPT_PLANS), with_ids()] = ()
    status: Status = Field(default_factory=Status)
    others: Annotated[tuple[Other, ...], at_most(MOST_OTHERS)] = ()
    difficulty: Annotated[StrictInt, Field(ge=0, le=99)] = 15
    cash_cents: Annotated[StrictInt, Field(ge=-MOST_CENTS, le=MOST_CENTS)] = 0
    gear: Annotated[tuple[Gear, ...], at_most(500), with_ids("name")] = ()
    resources: Annotated[tuple[Resource, ...], at_most(100), with_ids("name")] = ()
    notes: Notes = ""
    private_notes: Notes = ""
    story: Story = Field(default_factory=Story)
    homebrew: Annotated[tuple[Pack, ...], at_most(200)] = ()
    appearance: Appearance = Field(default_factory=Appearance)
    # The ids of the latest awards, gifts and fights' outcomes, so that none is taken twice.
    handed_over: Annotated[tuple[Label, ...], at_most(MOST_HANDOVERS)] = ()
    lineage: Lineage | None = None
    portrait: Portrait = ""

    @property
    def badge(self) -> Badge:
        """The colour and emblem that they chose, or else defaults that suit them."""
        archetype = self.catalog.archetypes[self.archetype] if self.archetype else None
        archetype_icon = archetype.icon if archetype else ""
        rules = self.catalog.powers
        main = max(self.powers, key=lambda each: each.rank * rules[each.power].cost, default=None)
        power_icon = rules[main.power].icon if main else ""
        emblem = archetype_icon or emblem_in(self.name) or power_icon or "mask"
        archetype_colour = archetype.colour if archetype else None
        colour = archetype_colour or colour_for(self.name, HERO_COLOURS)
        return badge_of(self.appearance, colour, emblem)

    @property
    def catalog(self) -> Catalog:
        """The core rules, together with the homebrew that this hero carries."""
        return catalog_with(self.homebrew)

    @property
    def build(self) -> tuple[object, ...]:
        """Their Scale and all that they bought, for telling whether two builds are the same."""
        return self.scale, *(getattr(self, each) for each in BOUGHT)

    def recording(self, *handovers: str) -> Self:
        """Return the hero with those ids of awards, gifts or outcomes noted as taken.

        Only the latest `MOST_HANDOVERS` are kept.
        """
        ids = list(dict.fromkeys((*self.handed_over, *handovers)))
        return self.but(handed_over=ids[-MOST_HANDOVERS:])

    def references(self) -> list[tuple[Place, str, str]]:
        """Return the place, catalog section and id of each rule that the hero names."""
        found = list(references(self.powers, self.edges))
        if self.archetype is not None:
            found.append((("archetype",), "archetypes", self.archetype))
        return found

    @model_validator(mode="before")
    @classmethod
    def _exposing_powers_start_off(cls, given: Any) -> Any:
        """Switch off each core power that gives its owner a condition, unless the file says on."""
        if not (isinstance(given, dict) and isinstance(given.get("powers"), list)):
            return given

        def with_default_switch(power: Any) -> Any:
            """Return a power's raw fields, with `active` off by default if it gives a condition."""
            if not isinstance(power, dict):
                return power
            rule = core().powers.get(id_of(str(power.get("power"))[:LONGEST_ID]))
            if rule and rule.while_on:
                return {"active": False} | power
            return power

        return given | {"powers": list(map(with_default_switch, given["powers"]))}

    @model_validator(mode="after")
    def _names_known_entries(self) -> Self:
        """Raise if a pack's id or a helper's key is repeated, or a rule is unknown."""
        catalog = self.catalog
        if len(catalog.packs) < len(self.homebrew):
            raise FieldError(("homebrew",), "Two packs have the same id.")
        if len({each.key for each in self.others} - {0}) < len(self.others):
            raise FieldError(("others",), "Each needs a key of its own, above 0.")
        named = self.references()
        for at, pack in enumerate(self.homebrew):
            for count, archetype in enumerate(pack.archetypes):
                for place, section, ref in references(archetype.powers, archetype.edges):
                    named.append((("homebrew", at, "archetypes", count, *place), section, ref))
        for place, section, ref in named:
            if ref not in (known := getattr(catalog, section)):
                others = (name for name in ENTRY_NOUNS if ref in getattr(catalog, name))
                hint = "".join(f" That one belongs in “{name}”." for name in others)
                raise FieldError(place, unknown(ENTRY_NOUNS[section], ref, known) + hint)
        return self
