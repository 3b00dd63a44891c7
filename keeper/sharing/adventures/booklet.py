"""Which of an adventure's files go into its booklet."""

from collections.abc import Sequence
from pathlib import Path

from keeper.brightline.model.villain import Villain
from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.printing.options import Source
from keeper.sharing.adventures.gathering import scenes_in_order


def booklet_of(
    folder: Path, found: Sequence[tuple[Path, SavedFile]]
) -> tuple[list[SavedFile], Source]:
    """Return the scenes in the GM's order and then the villains, of the files beneath a folder.

    Raise KeeperError if there is no scene.
    """
    outermost_first = sorted(found, key=lambda each: each[0].parent.parts)
    scenes = scenes_in_order(dict(outermost_first))
    if not scenes:
        raise KeeperError("This adventure has no scene to print yet.")
    villains = (kept for _, kept in found if isinstance(kept, Villain))
    return [*scenes.values(), *villains], Source(tuple(scenes), folder.resolve().name)
