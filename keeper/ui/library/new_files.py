"""Every way to make a file."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.board.making import board_summary
from keeper.brightline.build import conversion
from keeper.brightline.content.bestiary import bundled_encounter
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import new_character
from keeper.core.errors import KeeperError
from keeper.kinds import FOLDERS, SavedFile
from keeper.sharing.maps import is_map
from keeper.storage import adventures, organise
from keeper.storage.campaigns import campaign_folder, start_campaign
from keeper.storage.drafts import new_draft_path
from keeper.storage.library import fresh_id, with_fresh_id
from keeper.ui.brightline.encounter.scene_order import create_scene
from keeper.ui.session.notices import Notice
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import add_item
from keeper.ui.widgets.dialog import (
    ask_name,
    tell,
)

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu, QWidget

    from keeper.sharing.maps.reading import ImportedMap
    from keeper.ui.brightline.builder.setup_dialog import Builder

# A new hero's Scale, where no campaign sets one.
USUAL_SCALE = 10
# The topic of the notice that offers to rename a ready-made hero.
_SUGGESTED_NAME = "suggested name"


def create(
    session: Session, kept: SavedFile, folder: Path | None = None, *, editing: bool = False
) -> None:
    """Save a new file under a fresh id, in `folder` or else its kind's home, and show it.

    With `editing`, its page opens in Edit.
    """
    session.navigator.show(session.documents.create(with_fresh_id(kept), folder), editing=editing)


def _beside_if_adventure(session: Session, folder: Path) -> Path:
    """Return the folder above an adventure, or any other folder as it is.

    A campaign's folder or the library's is never left, even if it is an adventure too.
    """
    is_outermost = folder in (session.library.root, campaign_folder(folder))
    return folder.parent if adventures.is_adventure(folder) and not is_outermost else folder


def _folder_in_sight(session: Session, home: Path) -> Path:
    """Return the folder that is listed, or else the open file's, or else `home`.

    Unless it is in a campaign, the open file's folder is passed over if it is outside the library,
    or within the home folder of another kind of file. An adventure is passed over for the folder
    above it, because what is in it is played and sent with it.
    """
    root = session.library.root
    document = session.navigator.document
    if session.navigator.folder:
        return _beside_if_adventure(session, session.navigator.folder)
    if document is None:
        return home
    folder = _beside_if_adventure(session, document.path.parent)
    if campaign_folder(folder):
        return folder
    # Having a villain open is no reason to file a new hero among the villains.
    among_others = any(
        folder.is_relative_to(root / name) for name in FOLDERS.values() if root / name != home
    )
    return folder if folder.is_relative_to(root) and not among_others else home


def _place_for(session: Session, kind: type[SavedFile], folder: Path | None) -> Path:
    """Return the folder for a new file of this kind: `folder`, or if None the one in sight.

    The kind's own home is used in place of the library's top folder or another kind's home. A pack
    always goes within the packs' home, and a campaign never goes inside another campaign.
    """
    root = session.library.root
    home = root if kind is Campaign else root / FOLDERS[kind]
    folder = folder or _folder_in_sight(session, home)
    if kind is Pack:
        # Anywhere else it wouldn't be installed.
        return folder if folder.is_relative_to(home) else home
    campaign = campaign_folder(folder)
    if campaign is None:
        is_subfolder = folder not in (root, *(root / name for name in FOLDERS.values()))
        return folder if is_subfolder else home
    if kind is Campaign:
        return campaign.parent if root in campaign.parents else root
    return folder


def _ask_name_and_create(
    parent: QWidget,
    session: Session,
    title: str,
    make: Callable[[str], SavedFile],
    folder: Path | None,
) -> None:
    """Ask for a name, then create the file that `make` returns and open it to edit."""

    def create_named(name: str) -> None:
        kept = make(name)
        create(session, kept, _place_for(session, type(kept), folder), editing=True)

    ask_name(parent, title, "Create", "", create_named)


def open_setup(parent: QWidget, session: Session, folder: Path, draft_path: Path) -> Builder:
    """Open the setup of a new hero for that folder. Its draft is saved at `draft_path`."""
    from keeper.ui.brightline.builder import setup_dialog  # noqa: PLC0415

    campaign = session.campaigns.of(folder / "any")
    dialog = setup_dialog.Builder(
        parent,
        session,
        hero=None,
        done=partial(create, session, folder=folder),
        packs=session.packs.in_use(campaign) if campaign else None,
        scale=campaign.scale if campaign else USUAL_SCALE,
        spare=setup_dialog.Spare(draft_path, folder),
    )
    dialog.present()
    return dialog


def new_hero(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    """Open Character setup to make a Brightline hero."""
    place = _place_for(session, Hero, folder)
    open_setup(parent, session, place, new_draft_path(session.library.root))


def play_archetype(parent: QWidget, session: Session, ref: str) -> None:
    """Create and show a finished hero of a core archetype, and offer to rename them."""
    from keeper.brightline.build.ready_heroes import ready_hero  # noqa: PLC0415
    from keeper.brightline.play.rest import take_rest  # noqa: PLC0415

    taken = (each.name for each in session.documents.summaries_of())
    hero = take_rest(ready_hero(ref, taken), "new-session")
    document = session.documents.create(with_fresh_id(hero))

    def rename(name: str) -> None:
        """Give the hero that name, and their file too."""
        document.apply("Rename", lambda old: old.but(name=name))
        # The name may be the same, and so no edit.
        document.notices.dismiss(_SUGGESTED_NAME)
        path = document.path
        try:
            session.documents.relocate(path, lambda: organise.rename(path, name))
        except KeeperError as error:
            session.navigator.say(f"The hero's file keeps its old name. {error}")
        session.library.look()

    def ask() -> None:
        ask_name(parent, "Name your hero", "Rename", document.value.name, rename)

    archetype = hero.catalog.archetypes[ref].name
    told = f"Your {archetype} is ready to play. The name is only a suggestion."
    document.notices.post(_SUGGESTED_NAME, Notice(told, "Rename…", ask, lasts=False))
    session.navigator.show(document)


def new_villain(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    """Ask for a name, a role and a Scale, then create that villain and open it to edit."""
    from keeper.ui.brightline.villain import new_dialog  # noqa: PLC0415

    place = _place_for(session, Villain, folder)
    new_dialog.ask_villain(parent, lambda made: create(session, made, place, editing=True))


def _add_scene(session: Session, scene: Encounter, folder: Path | None) -> None:
    """Save an encounter under a fresh id, last in its adventure if it has one, and show it."""
    place = _place_for(session, Encounter, folder)
    session.navigator.show(create_scene(session, scene.but(id=fresh_id()), place))


def new_encounter(
    parent: QWidget, session: Session, folder: Path | None = None, title: str = "New encounter"
) -> None:
    """Ask for a name under that title, and create an encounter."""
    ask_name(
        parent, title, "Create", "", lambda name: _add_scene(session, Encounter(name=name), folder)
    )


def new_adventure(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    """Ask for a name, then create an adventure with no scenes yet and show it."""
    place = _place_for(session, Encounter, folder)
    inside = place.parent if adventures.is_adventure(place) else place

    def create_adventure(name: str) -> None:
        try:
            session.library.prepare()
            adventures.set_order(own := organise.new_folder(inside, name))
            session.navigator.folder_wanted.emit(own)
        except KeeperError as error:
            tell(parent, "Can't make that adventure", str(error))
        session.library.look()

    ask_name(parent, "New adventure", "Create", "", create_adventure)


def new_campaign(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    """Ask for a name, then create a campaign in a folder of its own and show it."""

    def create_campaign(name: str) -> None:
        try:
            session.library.prepare()
            own = organise.new_folder(_place_for(session, Campaign, folder), name)
            path = start_campaign(own, Campaign(name=name, id=fresh_id()))
            session.navigator.show(document := session.documents.open(path))
            document.keep_version()
        except KeeperError as error:
            tell(parent, "Can't make that campaign", str(error))
        session.library.look()

    ask_name(parent, "New campaign", "Create", "", create_campaign)


def new_checkpoint(session: Session, folder: Path | None = None) -> None:
    """Create a copy of the bundled encounter Checkpoint North-7, and show it."""
    _add_scene(session, bundled_encounter("checkpoint-north-7"), folder)


def new_burn_bryte(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    """Ask for a name, and create a Burn Bryte character."""
    _ask_name_and_create(parent, session, "New Burn Bryte character", new_character, folder)


def new_pack(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    """Ask for a name, and create an empty homebrew pack."""
    _ask_name_and_create(
        parent, session, "New homebrew pack", lambda name: Pack(name=name, pack_version="1"), folder
    )


def make_villain(session: Session, hero: Hero) -> None:
    """Create a villain's stat block from a hero, and show it."""

    create(session, conversion.villain_from(hero))


def import_table(
    parent: QWidget, session: Session, folder: Path | None = None, path: Path | None = None
) -> None:
    """Open the dialog that imports villains from a table, reading `path` if it is given."""
    from keeper.ui.library import import_dialog  # noqa: PLC0415

    import_dialog.ImportDialog(parent, session, _place_for(session, Villain, folder), path).start()


def import_map(parent: QWidget, session: Session, path: Path | None = None) -> None:
    """Create an encounter on the map or picture at `path`, or else on one that the user picks."""
    from keeper.ui.brightline.encounter.board_files import map_files  # noqa: PLC0415

    chosen = path or map_files.choose_map(parent)
    if chosen is None:
        return
    place = _place_for(session, Encounter, None)

    def any_scene() -> Path:
        session.library.prepare()
        return place / "any"

    def create_on(found: ImportedMap) -> None:
        document = create_scene(session, found.as_encounter(), place)
        # A bare picture's grid is only a guess, and Edit is where that is fitted.
        session.navigator.show(document, editing=not is_map(chosen))
        if is_map(chosen):
            session.navigator.say(f"Keeper made {found.name}, with {board_summary(found.board)}.")
        else:
            session.navigator.say(f"Keeper made {found.name}. Now fit the grid to its picture.")

    map_files.load_map(parent, chosen, any_scene, create_on)


def new_folder(parent: QWidget, session: Session, folder: Path | None = None) -> None:
    """Ask for a name, and create a folder inside the one given or in sight."""
    inside = folder or _folder_in_sight(session, session.library.root)

    def create_folder(name: str) -> None:
        try:
            session.library.prepare()
            session.navigator.folder_wanted.emit(organise.new_folder(inside, name))
        except KeeperError as error:
            tell(parent, "Can't make that folder", str(error))
        session.library.look()

    ask_name(parent, f"New folder in {inside.name}", "Create", "", create_folder)


def fill_new_menu(
    parent: QWidget, session: Session, menu: QMenu, folder: Path | None = None
) -> None:
    """Replace a menu's items with one for each thing that can be created."""
    menu.clear()
    add_item(menu, "Hero…", partial(new_hero, parent, session, folder))
    add_item(menu, "Villain…", partial(new_villain, parent, session, folder))
    add_item(menu, "Encounter…", partial(new_encounter, parent, session, folder))
    add_item(menu, "Adventure…", partial(new_adventure, parent, session, folder))
    add_item(menu, "Checkpoint North-7", partial(new_checkpoint, session, folder))
    add_item(menu, "Campaign…", partial(new_campaign, parent, session, folder))
    add_item(menu, "Homebrew pack…", partial(new_pack, parent, session, folder))
    add_item(menu, "Burn Bryte character…", partial(new_burn_bryte, parent, session, folder))
    menu.addSeparator()
    add_item(menu, "Folder…", partial(new_folder, parent, session, folder))
    add_item(menu, "Villains from a table…", partial(import_table, parent, session, folder))
