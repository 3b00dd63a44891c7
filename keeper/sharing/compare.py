"""The one comparison, for History, conflicts, a GM's review and `keeper diff`."""

from keeper.core.comparison import Comparison, field_changes
from keeper.kinds import KINDS, SavedFile


def compare(old: SavedFile, new: SavedFile) -> Comparison:
    if old.kind != new.kind:
        return Comparison(other=("They are different kinds of file",))
    found = KINDS[old.kind].compare(old, new)
    # Such as a new order. Two files that differ must never be called the same.
    return found if found.lines else found._replace(other=tuple(field_changes(old, new)))
