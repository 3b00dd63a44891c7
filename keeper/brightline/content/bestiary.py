"""The villains and Mooks that come with Keeper."""

from functools import cache

from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.core.bundled import bundled


@cache
def bestiary() -> dict[str, Villain]:
    """By id. It is apart from the core pack so that opening a hero doesn't wait for it."""
    pack = Pack.model_validate_json(bundled("packs/brightline-bestiary.json").read_bytes())
    return {villain.id: villain for villain in pack.villains}
