"""Every way to make a file."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.brightline.build import conversion
from keeper.brightline.content.bestiary import bundled_encounter
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import new_character
from keeper.core.errors import KeeperError
from keeper.kinds import FOLDERS, SavedFile
from keeper.storage import organise
from keeper.storage.library import duplicate_of, with_fresh_id
from keeper.ui.brightline.builder import setup_dialog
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


def _place_for(session: Session, kind: type[SavedFile], folder: Path | None) -> Path:
    """The folder in sight, unless that is the home of some other kind of file."""
    root = session.library.root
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

    setup_dialog.Builder(
        parent,
        session,
        None,
        lambda hero: create(session, hero, _place_for(session, Hero, folder)),
    )


def new_villain(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    place = _place_for(session, Villain, folder)
    new_dialog.ask_villain(parent, lambda made: create(session, made, place, editing=True))


def new_encounter(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    _new_named(parent, session, "New encounter", lambda name: Encounter(name=name), folder)


def new_checkpoint(session: Session) -> None:
    create(session, bundled_encounter("checkpoint-north-7"))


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
    folder = folder or session.navigator.folder
    add_item(menu, "Hero…", partial(new_hero, parent, session, folder))
    add_item(menu, "Burn Bryte character…", partial(new_burn_bryte, parent, session, folder))
    add_item(menu, "Villain…", partial(new_villain, parent, session, folder))
    add_item(menu, "Encounter…", partial(new_encounter, parent, session, folder))
    add_item(menu, "Checkpoint North-7", partial(new_checkpoint, session))
    add_item(menu, "Homebrew pack…", partial(new_pack, parent, session))
    menu.addSeparator()
    add_item(menu, "Folder…", partial(new_folder, parent, session, folder or session.library.root))
    add_item(menu, "Villains from a table…", partial(import_table, parent, session, folder))
