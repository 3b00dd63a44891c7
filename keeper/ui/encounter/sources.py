"""The files that an encounter's copies came from."""

from __future__ import annotations

from pathlib import Path

from keeper.brightline.encounter import Combatant
from keeper.brightline.hero import Hero
from keeper.brightline.villain import Villain
from keeper.core.errors import KeeperError
from keeper.core.identity import same_character
from keeper.ui.common.desk import Desk


def source_of(desk: Desk, path: Path) -> str:
    """Within the library if it can be, so that it holds when the library moves."""
    root = desk.shelf.root
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)


def original_of(desk: Desk, combatant: Combatant) -> tuple[Path, Hero | Villain] | None:
    """Where it was, or else wherever its id is now."""
    copy = combatant.character
    if not (combatant.source or combatant.is_hero):
        return None
    moved = [Path(each.path) for each in desk.summaries_of() if copy.id and each.id == copy.id]
    if len(moved) > 1:
        # Only for one that never had a file is a guess better than saying that it is lost.
        moved = [] if combatant.source else [min(moved, key=lambda each: len(each.name))]
    for path in (desk.shelf.root / combatant.source, *moved) if combatant.source else moved:
        try:
            kept = desk.peek(path)
        except KeeperError:
            continue
        if isinstance(kept, Hero | Villain) and same_character(kept, copy):
            return path, kept
    return None
