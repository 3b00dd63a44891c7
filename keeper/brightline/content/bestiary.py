"""The villains, Mooks and encounters that come with Keeper."""

from collections.abc import Iterable
from functools import cache

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.core.bundled import bundled


@cache
def bestiary() -> dict[str, Villain]:
    """Return the bundled villains by id.

    They are kept apart from the core pack, so that opening a hero doesn't wait for them.
    """
    pack = Pack.model_validate_json(bundled("packs/brightline-bestiary.json").read_bytes())
    return {villain.id: villain for villain in pack.villains}


BUNDLED_ENCOUNTERS = ("checkpoint-north-7",)


@cache
def bundled_encounter(name: str) -> Encounter:
    """Return an encounter that comes with Keeper. `name` is one of `BUNDLED_ENCOUNTERS`."""
    return Encounter.model_validate_json(bundled(f"encounters/{name}.json").read_bytes())


def ready_villains(packs: Iterable[Pack]) -> list[tuple[str, Villain]]:
    """Return the bestiary's villains and then each pack's, as pairs of origin and villain.

    The origin is "Homebrew: " and the pack's name, or "" for the bestiary.
    """
    homebrew = [(f"Homebrew: {pack.name}", each) for pack in packs for each in pack.villains]
    return [*(("", each) for each in bestiary().values()), *homebrew]


CREDIT = "Bundled villains' words, attacks and numbers are Keeper's, where the rulebook has none."


@cache
def _credits() -> set[str]:
    """Return the bracketed remarks, ending bundled villains' notes, that say what is Keeper's."""
    characters: list[Hero | Villain] = list(bestiary().values())
    for name in BUNDLED_ENCOUNTERS:
        characters += [each.character for each in bundled_encounter(name).combatants]
    endings = (each.notes.rpartition(" (")[-1] for each in characters)
    return {f" ({ending}" for ending in endings if "Keeper's" in ending}


def without_credit(notes: str) -> str:
    """Remove a bundled villain's credit from notes, for a page that has CREDIT at its foot."""
    # Most notes have no credit, and needn't wait for the bestiary to load.
    if "Keeper's" not in notes:
        return notes
    for each in _credits():
        notes = notes.replace(each, "")
    return notes
