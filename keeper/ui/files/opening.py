"""Opening whatever the user chooses or drops."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.burnbryte.character import Character
from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.sharing.carried import carry_pictures_from, is_zip, reader_of
from keeper.sharing.maps import is_map
from keeper.sharing.tables.endings import TABLE_ENDINGS
from keeper.storage import sendings
from keeper.storage.campaigns import campaign_folder
from keeper.storage.library import home_folder
from keeper.storage.rescue import left_behind
from keeper.storage.summaries import Summary
from keeper.storage.tracked_file import TrackedFile
from keeper.ui.files import copies, other_versions, recovering
from keeper.ui.session import file_jobs
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets import file_dialogs
from keeper.ui.widgets.portrait_button import is_picture

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

AFTER_PAINTING_MS = 200
COPY_TOPIC = "copy"
OPENABLE = (
    "Keeper files, adventures, PDFs, phone sheets, tables and maps "
    "(*.json *.zip *.pdf *.html *.csv *.tsv *.xlsx *.ods *.dd2vtt *.uvtt *.df2vtt);;All files (*)"
)


def choose_and_open(parent: QWidget, session: Session) -> None:
    """Ask for files with the system's dialog, and open them."""
    open_files(
        parent, session, file_dialogs.pick_files(parent, "Open", session.library.root, OPENABLE)
    )


def open_files(
    parent: QWidget, session: Session, paths: Iterable[Path], *, review: bool = True
) -> None:
    """Open each file in the way that suits it, and then report any that wouldn't open.

    With `review`, a file from outside the library is checked against the user's own.
    """
    faults = []
    for path in paths:
        try:
            _open_one(parent, session, path, review)
        except KeeperError as error:
            faults.append((path, error))
    if faults:
        recovering.report_damage(parent, session, faults)


def _open_one(parent: QWidget, session: Session, path: Path, review: bool) -> None:
    """Open a table, a map, an adventure, a PDF, a phone sheet, a picture or a Keeper file.

    A table is offered for import, a map becomes an encounter, the files in a PDF or a phone sheet
    join the library, and a picture becomes a portrait. With `review`, a Keeper file from outside
    the library is installed if it is a pack, and compared with the user's own if it is a character.
    Raise KeeperError if it won't open.
    """
    path = session.library.listed_as(path)
    if path.suffix.lower() in TABLE_ENDINGS:
        session.navigator.table_opened.emit(path)
    elif is_map(path):
        session.navigator.map_opened.emit(path)
    elif is_zip(path):
        from keeper.ui.files.adventures import open_adventure  # noqa: PLC0415

        open_adventure(parent, session, path, _campaign_in_sight(session))
    elif read := reader_of(path):
        files = read(path)
        for each in files:
            carry_pictures_from(each, path, home_folder(session.library.root, each) / path.name)
        session.library.when_settled(
            partial(_add_carried_files, parent, session, files, _campaign_in_sight(session))
        )
    elif document := session.documents.at(path):
        campaign = _campaign_in_sight(session)
        session.navigator.show(document)
        if review:
            _review_soon(parent, session, document, campaign)
    elif is_picture(path):
        session.navigator.picture_opened.emit(path)
    elif review and not _in_library(session, path):
        _open_from_elsewhere(parent, session, path)
    else:
        document = session.documents.open(path)
        session.navigator.show(document)
        _look_for_changes_soon(parent, session, document)


def _look_for_changes_soon(parent: QWidget, session: Session, document: Document[Any]) -> None:
    """Arrange for `_look_for_changes` to run once the document's page has been painted."""
    look = partial(_look_for_changes, parent, session, document, document.stored)
    QTimer.singleShot(AFTER_PAINTING_MS, document, look)


def _look_for_changes(
    parent: QWidget, session: Session, document: Document[Any], opened: SavedFile
) -> None:
    """Post a notice if the file has changed since Keeper last had it, or has a copy.

    `opened` is what the file held when it was opened. A sync can put old work over new while Keeper
    is closed, or leave a copy beside it.
    """
    if last := document.file.last_known(opened):
        when, mine = last
        other_versions.tell_of_replacement(parent, session, document, opened, when=when, mine=mine)
    document.save_state_changed.emit()
    session.library.when_settled(partial(_offer_to_settle, parent, session, document))


def _offer_to_settle(parent: QWidget, session: Session, document: Document[Any]) -> None:
    """Post a notice if an open document is a copy or has one, and otherwise dismiss that notice."""
    if document not in session.documents:
        return
    path = str(document.path)
    for copy in session.library.summaries.values():
        if copy.copy_of and path in (copy.path, copy.copy_of):
            document.notices.post(COPY_TOPIC, copies.copy_notice(parent, session, document, copy))
            return
    if COPY_TOPIC in document.notices.by_topic:
        document.notices.dismiss(COPY_TOPIC)


def note_copies(
    parent: QWidget, session: Session, found: Sequence[Summary], gone: Sequence[str]
) -> None:
    """Update open documents' notices when the library finds a copy of one, or loses one.

    `found` is the files that it has just listed, and `gone` is the paths that it has just lost.
    """
    touched = {path for each in found if each.copy_of for path in (each.path, each.copy_of)}
    for document in session.documents:
        if str(document.path) in touched or (gone and COPY_TOPIC in document.notices.by_topic):
            _offer_to_settle(parent, session, document)


def offer_rescued(parent: QWidget, session: Session) -> None:
    """Offer any edits that Keeper couldn't save before it was last shut down."""
    rescues, faults = left_behind()
    if rescues or faults:
        recovering.offer_rescued(parent, session, rescues, faults)


def _in_library(session: Session, path: Path) -> bool:
    """Return whether a path, or the file that it links to, is inside the library."""
    names = (path.absolute(), Path(os.path.realpath(path)))
    return any(each.is_relative_to(session.library.root) for each in names)


def _campaign_in_sight(session: Session) -> Path | None:
    """Return the folder of the campaign that the page in sight is of or is in, or else None."""
    navigator = session.navigator
    if navigator.folder:
        return campaign_folder(navigator.folder)
    return campaign_folder(navigator.document.path.parent) if navigator.document else None


def _add_carried_files(
    parent: QWidget, session: Session, files: Sequence[SavedFile], campaign: Path | None
) -> None:
    """Add the files that a PDF or a phone sheet carries to the library, and show the first.

    Packs are installed. A lone character goes in the `campaign` folder, if one is given, but for
    one whom the user already has there, an Update is offered instead.
    """
    from keeper.ui.brightline.packs import installing  # noqa: PLC0415
    from keeper.ui.files import reviews  # noqa: PLC0415

    for pack in (each for each in files if isinstance(each, Pack)):
        installing.install(parent, session, pack)
    rest = [each for each in files if not isinstance(each, Pack)]
    if not rest:
        return
    first, *others = rest
    # One player's PDF is for the campaign in sight. Anything else goes where its kind belongs.
    played = first if isinstance(first, Hero | Character) and not others else None
    if played and reviews.review(parent, session, played, campaign):
        return
    folder = campaign if played else None
    session.navigator.show(session.documents.create(sendings.as_received(first), folder))
    session.navigator.say(
        f"Keeper added a copy of {first.name} to {folder.name if folder else 'the library'}."
    )
    if others:
        places = [(home_folder(session.library.root, each), each) for each in others]
        file_jobs.add_all(parent, session, "Copying", places)


def _open_from_elsewhere(parent: QWidget, session: Session, path: Path) -> None:
    """Open a file from outside the library, or install it if it is a pack.

    For a character who isn't in a campaign's folder, offer to update the user's own file of them,
    or to copy them into the campaign in sight or the library. Raise KeeperError if it won't open.
    """
    from keeper.ui.brightline.packs import installing  # noqa: PLC0415

    file, kept = TrackedFile.read(path)
    if isinstance(kept, Pack):
        installing.install(parent, session, kept)
        return
    campaign = _campaign_in_sight(session)
    document = session.documents.hold(file, kept)
    session.navigator.show(document)
    _look_for_changes_soon(parent, session, document)
    _review_soon(parent, session, document, campaign)


def is_sent_file(session: Session, document: Document[Any]) -> bool:
    """Return whether an open document is a character's file from outside the library.

    A hero of a campaign that is kept outside the library is at home where they are.
    """
    path = document.path
    is_played = isinstance(document.value, Hero | Character)
    return is_played and not (_in_library(session, path) or campaign_folder(path.parent))


def _review_soon(
    parent: QWidget, session: Session, document: Document[Any], campaign: Path | None
) -> None:
    """Arrange to review a document once the library is listed, if it is a file that was sent."""
    if is_sent_file(session, document):
        session.library.when_settled(
            lambda: _review_if_still_open(parent, session, document, campaign)
        )


def _review_if_still_open(
    parent: QWidget, session: Session, document: Document[Any], campaign: Path | None
) -> None:
    """Offer to update from an outside file, or to copy it into `campaign` or the library.

    Do nothing if the file has been closed meanwhile.
    """
    from keeper.ui.files import reviews  # noqa: PLC0415

    if document in session.documents:
        reviews.review_file(parent, session, document, campaign)
