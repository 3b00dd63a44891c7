"""The kinds of file that Keeper keeps."""

from typing import TypeVar

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import Character

SavedFile = Hero | Villain | Encounter | Pack | Character
K = TypeVar("K", bound=SavedFile)

KINDS: dict[str, type[SavedFile]] = {
    "brightline-hero": Hero,
    "brightline-villain": Villain,
    "brightline-encounter": Encounter,
    "brightline-pack": Pack,
    "burn-bryte-character": Character,
}
FOLDERS: dict[type[SavedFile], str] = {
    Hero: "Heroes",
    Villain: "Villains",
    Encounter: "Encounters",
    Pack: "Packs",
    Character: "Heroes",
}
