"""Every way to make a file."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.brightline.build import conversion
from keeper.brightline.content.bestiary import bundled_encounter
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.burnbryte.character import new_character
from keeper.core.errors import KeeperError
from keeper.kinds import FOLDERS, SavedFile
from keeper.storage import organise
from keeper.storage.campaigns import start_campaign
from keeper.storage.library import duplicate_of, fresh_id, with_fresh_id
from keeper.ui.brightline.builder import setup_dialog
from keeper.ui.brightline.campaign import party
from keeper.ui.brightline.villain import new_dialog
from keeper.ui.library import import_dialog
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import add_item
from keeper.ui.widgets.dialog import (
    ask_name,
    tell,
)

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu, QWidget


def create(
    session: Session, kept: SavedFile, folder: Path | None = None, *, editing: bool = False
) -> None:
    session.navigator.show(session.documents.create(with_fresh_id(kept), folder), editing=editing)


def _folder_in_sight(session: Session) -> Path | None:
    """The one that is listed, or else the campaign of the open file."""
    document = session.navigator.document
    return session.navigator.folder or session.campaigns.folder_of(
        document.path if document else None
    )


def _place_for(session: Session, kind: type[SavedFile], folder: Path | None) -> Path:
    """The folder in sight, unless that is the home of some other kind of file."""
    root = session.library.root
    if folder and kind is not Pack and session.campaigns.of(folder / "any"):
        return folder
    home = root / FOLDERS[kind]
    others = [root / name for name in FOLDERS.values() if root / name != home]
    return (
        home
        if folder is None or folder == root or any(map(folder.is_relative_to, others))
        else folder
    )


def _new_named(
    parent: QWidget,
    session: Session,
    title: str,
    make: Callable[[str], SavedFile],
    folder: Path | None,
) -> None:
    def make_it(name: str) -> None:
        create(session, kept := make(name), _place_for(session, type(kept), folder), editing=True)

    ask_name(parent, title, "Create", "", make_it)


def new_hero(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    place = _place_for(session, Hero, folder or _folder_in_sight(session))
    campaign = session.campaigns.of(place / "any")
    packs, scale = (session.packs.in_use(campaign), campaign.scale) if campaign else (None, 10)
    setup_dialog.Builder(
        parent, session, None, lambda hero: create(session, hero, place), packs, scale
    )


def new_villain(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    place = _place_for(session, Villain, folder)
    new_dialog.ask_villain(parent, lambda made: create(session, made, place, editing=True))


def with_the_party(session: Session, encounter: Encounter, place: Path) -> Encounter:
    """In a campaign, an encounter starts with its heroes."""
    home, root = session.campaigns.folder_of(place / "any"), session.library.root
    for path, hero in party.read_party(session, home).items() if home else ():
        source = path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)
        encounter = lineup.join(encounter, hero, source=source)
    return encounter


def new_encounter(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    place = _place_for(session, Encounter, folder)
    _new_named(
        parent,
        session,
        "New encounter",
        lambda name: with_the_party(session, Encounter(name=name), place),
        folder,
    )


def new_campaign(parent: QWidget, session: Session) -> None:
    def make(name: str) -> None:
        try:
            session.library.prepare()
            folder = organise.new_folder(session.library.root, name)
            session.navigator.show(
                session.documents.open(start_campaign(folder, Campaign(name=name, id=fresh_id())))
            )
        except KeeperError as error:
            tell(parent, "Can't make that campaign", str(error))
        session.library.look()

    ask_name(parent, "New campaign", "Create", "", make)


def new_checkpoint(session: Session, folder: Path | None = None) -> None:
    place = _place_for(session, Encounter, folder)
    create(session, with_the_party(session, bundled_encounter("checkpoint-north-7"), place), place)


def new_burn_bryte(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    _new_named(parent, session, "New Burn Bryte character", new_character, folder)


def new_pack(parent: QWidget, session: Session) -> None:
    _new_named(
        parent, session, "New homebrew pack", lambda name: Pack(name=name, pack_version="1"), None
    )


def make_villain(session: Session, hero: Hero) -> None:

    create(session, conversion.villain_from(hero))


def import_table(
    parent: QWidget, session: Session, folder: Path | None = None, path: Path | None = None
) -> None:

    import_dialog.ImportDialog(parent, session, _place_for(session, Villain, folder), path)


def duplicate(session: Session, document: Document[Any]) -> None:
    create(session, duplicate_of(document.value), session.library.folder_beside(document.path))
    session.navigator.say(f"This is a copy of {document.value.name}.")


def new_folder(parent: QWidget, session: Session, inside: Path) -> None:
    def make(name: str) -> None:
        try:
            session.library.prepare()
            session.navigator.folder_wanted.emit(organise.new_folder(inside, name))
        except KeeperError as error:
            tell(parent, "Can't make that folder", str(error))
        session.library.look()

    ask_name(parent, f"New folder in {inside.name}", "Create", "", make)


def fill_new_menu(
    parent: QWidget, session: Session, menu: QMenu, folder: Path | None = None
) -> None:
    menu.clear()
    folder = folder or _folder_in_sight(session)
    add_item(menu, "Hero…", partial(new_hero, parent, session, folder))
    add_item(menu, "Burn Bryte character…", partial(new_burn_bryte, parent, session, folder))
    add_item(menu, "Villain…", partial(new_villain, parent, session, folder))
    add_item(menu, "Encounter…", partial(new_encounter, parent, session, folder))
    add_item(menu, "Checkpoint North-7", partial(new_checkpoint, session, folder))
    add_item(menu, "Campaign…", partial(new_campaign, parent, session))
    add_item(menu, "Homebrew pack…", partial(new_pack, parent, session))
    menu.addSeparator()
    add_item(menu, "Folder…", partial(new_folder, parent, session, folder or session.library.root))
    add_item(menu, "Villains from a table…", partial(import_table, parent, session, folder))
