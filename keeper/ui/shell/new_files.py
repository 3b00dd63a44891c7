"""Every way to make a file."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.brightline.model.encounter import Encounter, bundled_encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.traits import DEFENCES
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import new_character
from keeper.kinds import FOLDERS, SavedFile
from keeper.storage.library import duplicate_of, with_fresh_id
from keeper.ui.session.document import Document
from keeper.ui.session.page import Page
from keeper.ui.widgets.dialog import (
    ask_name,
)

if TYPE_CHECKING:
    from keeper.ui.shell.main_window import MainWindow


class NewFiles:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._session = window.session

    def create(self, kept: SavedFile, folder: Path | None = None) -> None:
        self._window.show_document(self._session.create(with_fresh_id(kept), folder))

    def _place_for(self, kind: type[SavedFile], folder: Path | None) -> Path:
        """The folder in sight, unless that is the home of some other kind of file."""
        root = self._session.library.root
        home = root / FOLDERS[kind]
        others = [root / name for name in FOLDERS.values() if root / name != home]
        return (
            home
            if folder is None or folder == root or any(map(folder.is_relative_to, others))
            else folder
        )

    def _new_named(self, title: str, make: Callable[[str], SavedFile], folder: Path | None) -> None:
        def create(name: str) -> None:
            self.create(kept := make(name), self._place_for(type(kept), folder))
            if page := self._window.pages.page:
                page.set_editing(True)

        ask_name(self._window, title, "Create", "", create)

    def hero(self, folder: Path | None = None) -> None:
        from keeper.ui.brightline.builder.setup_dialog import Builder

        Builder(
            self._window,
            self._session,
            None,
            lambda hero: self.create(hero, self._place_for(Hero, folder)),
        )

    def villain(self, folder: Path | None = None) -> None:
        self._new_named(
            "New villain",
            lambda name: Villain(name=name, defences=dict.fromkeys(DEFENCES, 10)),
            folder,
        )

    def encounter(self, folder: Path | None = None) -> None:
        self._new_named("New encounter", lambda name: Encounter(name=name), folder)

    def checkpoint(self) -> None:
        self.create(bundled_encounter("checkpoint-north-7"))

    def burn_bryte(self, folder: Path | None = None) -> None:
        self._new_named("New Burn Bryte character", new_character, folder)

    def pack(self) -> None:
        self._new_named("New homebrew pack", lambda name: Pack(name=name, pack_version="1"), None)

    def make_villain(self, hero: Hero) -> None:
        from keeper.brightline.build.conversion import villain_from

        self.create(villain_from(hero))

    def save_as_archetype(self, page: Page[Any]) -> None:
        from keeper.ui.brightline.packs.installing import save_as_archetype

        save_as_archetype(self._window, page.document.value)

    def import_table(self, folder: Path | None = None, path: Path | None = None) -> None:
        from keeper.ui.library.import_dialog import ImportDialog

        ImportDialog(self._window, self._session, self._place_for(Villain, folder), path)

    def duplicate(self, document: Document[Any]) -> None:
        self.create(duplicate_of(document.value), self._session.folder_beside(document.path))
