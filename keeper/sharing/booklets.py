"""Which of an adventure's files go into its booklet."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.printing.options import Source
from keeper.storage.adventures import SceneFile, in_order


class Booklet(NamedTuple):
    # The scenes in the GM's order, and then any villains who have files of their own.
    files: list[SavedFile]
    source: Source
    warnings: list[str]


def booklet_of(folder: Path, found: Sequence[tuple[Path, SavedFile]]) -> Booklet:
    """Return an adventure's booklet, from the files beneath its folder.

    Raise KeeperError if it has no scene.
    """
    scenes = {
        path: kept for path, kept in found if isinstance(kept, Encounter) and path.parent == folder
    }
    if not scenes:
        raise KeeperError("This adventure has no scene to print yet.")
    order = [e.path for e in in_order(folder, (SceneFile(p, e.id) for p, e in scenes.items()))]
    villains = [kept for _, kept in found if isinstance(kept, Villain)]
    warnings = []
    if others := sum(isinstance(kept, Encounter | Pack) for _, kept in found) - len(scenes):
        warnings.append(
            "The booklet has no packs, and no encounters from folders inside the adventure, "
            f"so it leaves out {counted(others, 'file')}."
        )
    source = Source(tuple(order), folder.resolve().name)
    return Booklet([*(scenes[each] for each in order), *villains], source, warnings)
