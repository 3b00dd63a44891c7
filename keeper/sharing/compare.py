"""The one comparison, for History, conflicts, a GM's review and `keeper diff`."""

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.brightline.text.compare import compare_encounters, compare_heroes, compare_villains
from keeper.brightline.text.compare_packs import compare_packs
from keeper.burnbryte.character import Character
from keeper.burnbryte.compare import compare_burn_bryte
from keeper.core.comparison import Comparison, field_changes
from keeper.kinds import SavedFile


def compare(old: SavedFile, new: SavedFile) -> Comparison:
    match old, new:
        case Hero(), Hero():
            found = compare_heroes(old, new)
        case Villain(), Villain():
            found = compare_villains(old, new)
        case Encounter(), Encounter():
            found = compare_encounters(old, new)
        case Character(), Character():
            found = compare_burn_bryte(old, new)
        case Pack(), Pack():
            found = compare_packs(old, new)
        case _:
            return Comparison(other=("They are different kinds of file",))
    # Such as a new order. Two files that differ must never be called the same.
    return found if found.lines else found._replace(other=tuple(field_changes(old, new, ["id"])))
