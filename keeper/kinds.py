"""The kinds of file that Keeper keeps.

What differs between them is in this table, or else in a `match` that ends in `assert_never`, so
that mypy finds each place which a new kind has missed.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content import authoring
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.brightline.text import compare, compare_packs
from keeper.burnbryte import compare as burn_bryte
from keeper.burnbryte.character import Character
from keeper.core.audience import Audience
from keeper.core.comparison import Comparison

SavedFile = Hero | Villain | Encounter | Pack | Character | Campaign
K = TypeVar("K", bound=SavedFile)


class Kind(NamedTuple, Generic[K]):
    """What Keeper needs to know of one kind of file."""

    model: type[K]
    # The folder of the library that new files of this kind go in.
    folder: str
    compare: Callable[[K, K], Comparison]
    # These return the ways in which a file breaks the rules, and any milder advice.
    problems: Callable[[K], Sequence[str]] = lambda _: ()
    advice: Callable[[K], Sequence[str]] = lambda _: ()
    # Whom an export of it is for, unless the user says.
    audience: Audience = "players"


# By the `kind` that a file gives.
KINDS: dict[str, Kind[Any]] = {
    "brightline-hero": Kind(
        Hero,
        "Heroes",
        compare.compare_heroes,
        lambda hero: sheet_of(hero).problems,
        lambda hero: sheet_of(hero).advice,
    ),
    "brightline-villain": Kind(Villain, "Villains", compare.compare_villains, audience="gm"),
    "brightline-encounter": Kind(
        Encounter,
        "Encounters",
        compare.compare_encounters,
        audience="gm",
    ),
    "brightline-pack": Kind(
        Pack,
        "Packs",
        compare_packs.compare_packs,
        authoring.pack_problems,
    ),
    "brightline-campaign": Kind(Campaign, "Encounters", compare.compare_campaigns),
    "burn-bryte-character": Kind(
        Character,
        "Heroes",
        burn_bryte.compare_burn_bryte,
        lambda character: character.problems,
    ),
}
FOLDERS: dict[type[SavedFile], str] = {each.model: each.folder for each in KINDS.values()}
