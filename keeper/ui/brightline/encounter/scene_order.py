"""Reading and changing the order of an adventure's scenes, as the window has them."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from keeper.brightline.model.encounter import Encounter
from keeper.core.errors import KeeperError
from keeper.storage import adventures
from keeper.storage.error_log import logging_failure
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session


def scenes_in(session: Session, folder: Path) -> dict[Path, Encounter]:
    """Return what each of an adventure's scenes holds, in order. Any other folder has none."""
    read = session.documents.scopes.read
    scenes = {}
    if adventures.is_adventure(folder):
        with logging_failure("Listing an adventure's scenes"):
            for path in adventures.scenes_of(folder, read):
                if isinstance(kept := read(path), Encounter):
                    scenes[path] = kept
    return scenes


def save_order(session: Session, folder: Path, order: Sequence[Path]) -> bool:
    """Put an adventure's scenes in that order. If that fails, say why and return False."""
    ids = {path: scene.id for path, scene in scenes_in(session, folder).items()}
    try:
        adventures.set_order(folder, [adventures.SceneFile(e, ids.get(e, "")) for e in order])
    except KeeperError as error:
        session.navigator.say(f"The order of the scenes isn't saved. {error}")
        return False
    session.library.reordered.emit(folder)
    session.documents.show_afresh()
    return True


def create_scene(
    session: Session, scene: Encounter, folder: Path, after: Path | None = None
) -> Document[Encounter]:
    """Save a new encounter and return its document. In an adventure it goes last, or `after`."""
    order = list(scenes_in(session, folder))
    document = session.documents.create(scene, folder)
    if adventures.is_adventure(folder):
        order.insert(order.index(after) + 1 if after in order else len(order), document.path)
        save_order(session, folder, order)
    return document
