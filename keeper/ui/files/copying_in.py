"""How a player's file or PDF joins a campaign."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.pack import Pack
from keeper.core.errors import KeeperError
from keeper.core.words import first_of, listed
from keeper.sharing.carried import carry_pictures_from, files_in, is_zip
from keeper.storage.parts import Played
from keeper.storage.sendings import as_received
from keeper.ui.files import reviews
from keeper.ui.files.opening import is_sent_file
from keeper.ui.files.saving import close_document
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import tell

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

MOST_NAMED = 6


def _close_if_sent(parent: QWidget, session: Session, path: Path) -> None:
    """Close a player's file that is open from outside, so that nobody plays on it by mistake."""
    document = session.documents.at(path)
    if document and is_sent_file(session, document):
        close_document(parent, session, document)


def copy_in(parent: QWidget, session: Session, folder: Path, paths: Sequence[Path]) -> None:
    """Copy what those files hold into a campaign's folder, leaving the files where they are.

    For a character whom the campaign already has, offer an Update instead. Campaigns, packs and
    files that can't be read are left out, and the user is told.
    """
    copied = []
    for path in paths:
        if is_zip(path):
            from keeper.ui.files.adventures import open_adventure  # noqa: PLC0415

            open_adventure(parent, session, path, folder)
            continue
        try:
            files = files_in(path)
            for kept in files:
                carry_pictures_from(kept, path, folder / path.name)
        except KeeperError as error:
            tell(parent, "Can't add that", str(error))
            continue
        for kept in files:
            if isinstance(kept, Campaign | Pack):
                session.navigator.say(f"{kept.name} doesn't go in a campaign. Choose Open for it.")
            elif not (isinstance(kept, Played) and reviews.review(parent, session, kept, folder)):
                session.documents.close(session.documents.create(as_received(kept), folder))
                _close_if_sent(parent, session, path)
                copied.append(kept.name)
                names = listed(first_of(copied, MOST_NAMED))
                session.navigator.say(f"Keeper copied {names} into {folder.name}.")
