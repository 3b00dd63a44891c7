"""The one comparison, for History, conflicts, a GM's review and `keeper diff`."""

from keeper.core.comparison import Comparison, field_changes
from keeper.kinds import KINDS, SavedFile


def compare(old: SavedFile, new: SavedFile) -> Comparison:
    """Return the differences between two versions of a file."""
    if old.kind != new.kind:
        return Comparison(other=("They are different kinds of file",))
    found = KINDS[old.kind].compare(old, new)
    # Files that differ only in something like order must still never be called the same.
    return found if found.lines else found._replace(other=tuple(field_changes(old, new)))
