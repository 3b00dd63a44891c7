"""A Burn Bryte character as it is saved."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StrictInt

from keeper.core.appearance import HERO_COLOURS, Appearance, Badge, badge_of, colour_for, emblem_in
from keeper.core.bundled import bundled
from keeper.core.ids import AS_ID, keyed_by, one_of
from keeper.core.items import ItemId, with_ids
from keeper.core.lineage import Lineage
from keeper.core.record import Day, Label, Name, Notes, Portrait, Record, Remark, at_most

DIE_SIZES = (4, 6, 8, 10, 12)
GROUPS = ("mental", "physical", "social")
ALL_SKILLS = "all"
COMPLEXITIES = {2: "Easy", 3: "Moderate", 4: "Hard", 5: "Formidable", 6: "Epic", 7: "Ridiculous"}
MOST_POINTS = 99


class SkillRule(Record):
    name: str
    group: str
    starting_die: int


class Rules(Record):
    skills: dict[str, SkillRule]
    failure_prompts: tuple[str, ...]


@cache
def rules() -> Rules:
    """Return Burn Bryte's skills and failure prompts, from the bundled file."""
    return Rules.model_validate_json(bundled("rules/burn-bryte.json").read_bytes())


def _die_size(given: Any) -> int:
    """Return the size of a die that is given as 8 or as "d8", or raise if there is no such die."""
    for size in DIE_SIZES:
        if (type(given) is int and given == size) or given in (f"d{size}", f"D{size}"):
            return size
    raise ValueError("A die is 4, 6, 8, 10 or 12.")


Die = Annotated[int, BeforeValidator(_die_size)]
Points = Annotated[StrictInt, Field(ge=0, le=MOST_POINTS)]


class Adjustment(Record):
    name: Label = ""
    source: Annotated[Literal["ability", "condition", "equipment"], AS_ID] = "condition"
    applies_to: Annotated[
        str, one_of("skill or group", lambda: (ALL_SKILLS, *GROUPS, *rules().skills))
    ] = ALL_SKILLS
    amount: Annotated[StrictInt, Field(ge=-5, le=5)] = 1
    active: StrictBool = True
    id: ItemId = ""


class NovaAbility(Record):
    name: Label = ""
    cost: Points = 1
    text: Remark = ""
    id: ItemId = ""


class RaisedDie(Record):
    """One entry in the log of advancement: a skill's die, and the size that it was raised to."""

    date: Day
    skill: Annotated[str, one_of("skill", lambda: rules().skills)]
    die: Die
    note: Label = ""
    id: ItemId = ""


class Nova(Record):
    ticks: Annotated[
        tuple[Die, ...], at_most(20), AfterValidator(lambda sizes: tuple(sorted(set(sizes))))
    ] = ()
    points: Points = 0
    maximum: Points | None = None


class Character(Record):
    kind: Literal["burn-bryte-character"] = "burn-bryte-character"
    name: Name
    id: Label = ""
    skills: Annotated[
        dict[str, Die],
        keyed_by("skill", lambda: rules().skills),
        AfterValidator(lambda given: dict.fromkeys(rules().skills, DIE_SIZES[0]) | given),
    ] = Field(default_factory=dict, validate_default=True)
    # Only those that the player has renamed.
    skill_names: Annotated[
        dict[str, Label], keyed_by("skill", lambda: rules().skills, zeros=False)
    ] = Field(default_factory=dict)
    complexity: Annotated[StrictInt, Field(ge=min(COMPLEXITIES), le=max(COMPLEXITIES))] = 2
    in_combat: StrictBool = False
    adjustments: Annotated[tuple[Adjustment, ...], at_most(100), with_ids("name")] = ()
    nova: Nova = Field(default_factory=Nova)
    nova_abilities: Annotated[tuple[NovaAbility, ...], at_most(100), with_ids("name")] = ()
    raised_dice: Annotated[tuple[RaisedDie, ...], at_most(500), with_ids("skill", "die")] = ()
    notes: Notes = ""
    private_notes: Notes = ""
    appearance: Appearance = Field(default_factory=Appearance)
    lineage: Lineage | None = None
    portrait: Portrait = ""

    @property
    def badge(self) -> Badge:
        """The colour and emblem that they chose, or else defaults that come from their name."""
        colour = colour_for(self.name, HERO_COLOURS)
        return badge_of(self.appearance, colour, emblem_in(self.name) or "user-astronaut")

    def skill_name(self, skill: str) -> str:
        """Return the player's own name for the skill with that id, or else the rulebook's."""
        return self.skill_names.get(skill) or rules().skills[skill].name

    def scope_name(self, applies_to: str) -> str:
        """Return the name of what an adjustment applies to: a skill, a group or all skills."""
        if applies_to in self.skills:
            return self.skill_name(applies_to)
        return f"{applies_to.title()} skills"

    def skills_with(self, die: int) -> list[str]:
        """Return the names of the skills that have a die of that size."""
        return [self.skill_name(skill) for skill, size in self.skills.items() if size == die]

    @property
    def problems(self) -> list[str]:
        """A sentence for each die size that no skill has, and one if Nova is over its maximum."""
        missing = [size for size in DIE_SIZES if not self.skills_with(size)]
        found = [f"No skill has a d{size}, so no Nova point can be earned." for size in missing]
        points, most = self.nova.points, self.nova.maximum
        if most is not None and points > most:
            found.append(f"Nova points are {points}, over the maximum of {most}.")
        return found


def skills_in(group: str) -> list[str]:
    """Return the ids of the skills in a group: "mental", "physical" or "social"."""
    return [skill for skill, rule in rules().skills.items() if rule.group == group]


def new_character(name: str) -> Character:
    """Return a character with the starting spread of skill dice."""
    return Character(
        name=name, skills={key: rule.starting_die for key, rule in rules().skills.items()}
    )
