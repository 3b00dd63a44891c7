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
    model: type[K]
    # Its home in the library.
    folder: str
    compare: Callable[[K, K], Comparison]
    # How it is against the rules, and any milder advice.
    problems: Callable[[K], Sequence[str]] = lambda _: ()
    advice: Callable[[K], Sequence[str]] = lambda _: ()
    # Whom an export of it is for, unless the user says.
    audience: Audience = "players"


# By the `kind` that a file gives. The lambdas let their modules load on first use.
KINDS: dict[str, Kind[Any]] = {
    "brightline-hero": Kind(
        Hero,
        "Heroes",
        lambda old, new: compare.compare_heroes(old, new),
        lambda hero: sheet_of(hero).problems,
        lambda hero: sheet_of(hero).advice,
    ),
    "brightline-villain": Kind(
        Villain, "Villains", lambda old, new: compare.compare_villains(old, new), audience="gm"
    ),
    "brightline-encounter": Kind(
        Encounter,
        "Encounters",
        lambda old, new: compare.compare_encounters(old, new),
        audience="gm",
    ),
    "brightline-pack": Kind(
        Pack,
        "Packs",
        lambda old, new: compare_packs.compare_packs(old, new),
        lambda pack: authoring.pack_problems(pack),
    ),
    "brightline-campaign": Kind(
        Campaign, "Encounters", lambda old, new: compare.compare_campaigns(old, new)
    ),
    "burn-bryte-character": Kind(
        Character,
        "Heroes",
        lambda old, new: burn_bryte.compare_burn_bryte(old, new),
        lambda character: character.problems,
    ),
}
FOLDERS: dict[type[SavedFile], str] = {each.model: each.folder for each in KINDS.values()}
