"""The kinds of file that Keeper keeps.

What differs between them is in this table, or else in a `match` that ends in `assert_never`, so
that mypy finds each place which a new kind has missed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.authoring import pack_problems
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.brightline.text.compare import (
    compare_campaigns,
    compare_encounters,
    compare_heroes,
    compare_villains,
)
from keeper.brightline.text.compare_packs import compare_packs
from keeper.burnbryte.character import Character
from keeper.burnbryte.compare import compare_burn_bryte
from keeper.core.comparison import Comparison

SavedFile = Hero | Villain | Encounter | Pack | Character | Campaign
K = TypeVar("K", bound=SavedFile)


@dataclass(frozen=True)
class Kind(Generic[K]):
    model: type[K]
    # Its home in the library.
    folder: str
    compare: Callable[[K, K], Comparison]
    # How it is against the rules, and any milder advice.
    problems: Callable[[K], Sequence[str]] = lambda _: ()
    advice: Callable[[K], Sequence[str]] = lambda _: ()


# By the `kind` that a file gives.
KINDS: dict[str, Kind[Any]] = {
    "brightline-hero": Kind(
        Hero,
        "Heroes",
        compare_heroes,
        lambda hero: sheet_of(hero).problems,
        lambda hero: sheet_of(hero).advice,
    ),
    "brightline-villain": Kind(Villain, "Villains", compare_villains),
    "brightline-encounter": Kind(Encounter, "Encounters", compare_encounters),
    "brightline-pack": Kind(Pack, "Packs", compare_packs, pack_problems),
    "brightline-campaign": Kind(Campaign, "Encounters", compare_campaigns),
    "burn-bryte-character": Kind(
        Character, "Heroes", compare_burn_bryte, lambda character: character.problems
    ),
}
FOLDERS: dict[type[SavedFile], str] = {each.model: each.folder for each in KINDS.values()}
