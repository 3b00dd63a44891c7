"""Abilities, defences, skills and conditions: the words that every other rule is written in."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictInt, StringConstraints

from keeper.core.bundled import bundled
from keeper.core.ids import one_of
from keeper.core.record import Record, at_most
from keeper.core.words import id_of, listed

ABILITIES = ("might", "grit", "agility", "aim", "combat", "mind", "sense", "heart")
DEFENCES = ("evade", "guard", "vigor", "durability", "nerve")
BOUGHT_DEFENCES = ("evade", "guard", "vigor", "nerve")
# The two that an attack roll is made against, and that conditions lower.
DODGING_DEFENCES = ("evade", "guard")
INITIATIVE = "initiative"
CLOSE_ATTACKS = "close-attacks"
RANGED_ATTACKS = "ranged-attacks"
HURL_RANK = "hurl-rank"


class Topic(Record):
    name: str
    description: str


class Trait(Topic):
    ability: str = ""


class Condition(Topic):
    icon: str
    implies: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    check_penalty: int = 0
    defences: Literal["halved", "zero"] | None = None
    stops_actions: bool = False
    # Its holder's turn has one action, which may be a move.
    one_action: bool = False
    # 1 switches sustained powers off, and 2 does so even for those that are Steadfast.
    switches_off: int = 0


class Rulebook(Record):
    """What homebrew cannot change."""

    abilities: dict[str, Trait]
    defences: dict[str, Trait]
    skills: dict[str, Trait]
    conditions: dict[str, Condition]
    basics: tuple[Topic, ...]
    twists: tuple[str, ...]
    # What each band of a check means for the GM, from the best to the worst.
    bands: tuple[str, ...]


@cache
def rulebook() -> Rulebook:
    """Return the abilities, defences, skills and conditions that come with Keeper."""
    return Rulebook.model_validate_json(bundled("rules/brightline.json").read_bytes())


@cache
def traits() -> dict[str, Trait]:
    """Return every number that a power or an Edge can add to, by id."""
    book = rulebook()
    return {
        **book.abilities,
        **book.defences,
        **book.skills,
        INITIATIVE: Trait(name="Initiative", description="Who acts first.", ability="agility"),
        CLOSE_ATTACKS: Trait(name="Close attacks", description="Every attack roll up close."),
        RANGED_ATTACKS: Trait(name="Ranged attacks", description="Every attack roll at range."),
        HURL_RANK: Trait(name="Hurl's rank", description="How hard a thrown thing hits."),
    }


def name_of(trait: str) -> str:
    """Return a trait's name as it is shown, given its id. Raise KeyError if it is unknown."""
    return traits()[trait].name


def needed_to_hit(defence: int) -> int:
    """Return the total that an attack roll needs: 10 + the target's Evade or Guard."""
    return 10 + defence


def condition_names(conditions: Collection[str]) -> str:
    """Return the names of those conditions as a list in words, joined with "and"."""
    return listed(rulebook().conditions[condition].name for condition in conditions)


def condition_options() -> dict[str, str]:
    """Return every condition's name, by its id."""
    return {key: rule.name for key, rule in rulebook().conditions.items()}


def enhanceable() -> tuple[str, ...]:
    """Return the ids of all abilities, defences and skills: what can be rolled or enhanced."""
    return (*ABILITIES, *DEFENCES, *rulebook().skills)


@lru_cache(maxsize=256)
def _in_rulebook_order(conditions: tuple[str, ...]) -> tuple[str, ...]:
    """Return those conditions once each, in the rulebook's order."""
    return tuple(each for each in rulebook().conditions if each in conditions)


LONGEST_ID = 200
Id = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_ID), AfterValidator(id_of)]
AbilityId = Annotated[str, one_of("ability", lambda: ABILITIES)]
DefenceId = Annotated[str, one_of("defence", lambda: DEFENCES)]
ConditionId = Annotated[str, one_of("condition", lambda: rulebook().conditions)]
Conditions = Annotated[
    tuple[ConditionId, ...],
    at_most(50),
    AfterValidator(_in_rulebook_order),
]
RolledTrait = Annotated[str, one_of("ability, defence or skill", enhanceable)]
# Someone's number within one fight.
Key = Annotated[StrictInt, Field(ge=0, le=10**9)]
# Tells one of a character's powers or attacks from the others.
PowerKey = Annotated[str, StringConstraints(min_length=1, max_length=220)]
HIGHEST_SCALE = 20
Scale = Annotated[StrictInt, Field(ge=1, le=HIGHEST_SCALE)]
Rank = Annotated[StrictInt, Field(ge=1, le=20)]

Rest = Literal["new-session", "catch-your-breath"]
REST_NAMES: dict[Rest, str] = {
    "new-session": "New Session",
    "catch-your-breath": "Catch Your Breath",
}
