"""How a player's file or PDF joins a campaign."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.core.errors import KeeperError
from keeper.sharing.carried import reader_of
from keeper.storage.files import load
from keeper.ui.files import reviews
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import tell

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def copy_in(parent: QWidget, session: Session, folder: Path, paths: Sequence[Path]) -> None:
    """Copies, so that the player's own file stays where it is. One who is known is reviewed."""
    for path in paths:
        try:
            files = read(path) if (read := reader_of(path)) else [load(path)]
        except KeeperError as error:
            tell(parent, "Can't add that", str(error))
            continue
        for kept in files:
            if isinstance(kept, Campaign | Pack):
                session.navigator.say(f"{kept.name} doesn't go in a campaign. Choose Open for it.")
            elif not (
                isinstance(kept, Hero) and reviews.review_within(parent, session, kept, folder)
            ):
                session.documents.close(session.documents.create(kept, folder))
                session.navigator.say(f"Copied {kept.name} into {folder.name}.")
