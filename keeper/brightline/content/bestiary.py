"""The villains, Mooks and encounters that come with Keeper."""

from collections.abc import Iterable
from functools import cache

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.core.bundled import bundled


@cache
def bestiary() -> dict[str, Villain]:
    """By id. It is apart from the core pack so that opening a hero doesn't wait for it."""
    pack = Pack.model_validate_json(bundled("packs/brightline-bestiary.json").read_bytes())
    return {villain.id: villain for villain in pack.villains}


BUNDLED_ENCOUNTERS = ("checkpoint-north-7",)


@cache
def bundled_encounter(name: str) -> Encounter:
    return Encounter.model_validate_json(bundled(f"encounters/{name}.json").read_bytes())


def ready_villains(packs: Iterable[Pack]) -> list[tuple[str, Villain]]:
    """The bestiary's and then each pack's, each with where it comes from if that is a pack."""
    homebrew = [(f"Homebrew: {pack.name}", each) for pack in packs for each in pack.villains]
    return [*(("", each) for each in bestiary().values()), *homebrew]


CREDIT = "Bundled villains' words, attacks and numbers are Keeper's, where the rulebook has none."


@cache
def _credits() -> set[str]:
    inside = (
        e.character for name in BUNDLED_ENCOUNTERS for e in bundled_encounter(name).combatants
    )
    endings = (each.notes.rpartition(" (") for each in (*bestiary().values(), *inside))
    return {f" ({ending}" for _, _, ending in endings if "Keeper's" in ending}


def without_credit(notes: str) -> str:
    """For where one line at the foot of the page says it for everyone."""
    for each in _credits() if "Keeper's" in notes else ():
        notes = notes.replace(each, "")
    return notes
