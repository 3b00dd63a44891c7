"""Taking the party on from one scene to another."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play import holding, lineup
from keeper.core.words import in_order
from keeper.storage import adventures
from keeper.storage.error_log import logging_failure
from keeper.storage.library import fresh_id, home_folder
from keeper.ui.brightline.encounter.hero_files import HeroFiles
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.brightline.encounter.scene_order import create_scene
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session

if TYPE_CHECKING:
    from PySide6.QtGui import QUndoStack


class GoingOn:
    """Finds where an encounter's party can go next, and takes them there."""

    def __init__(
        self, session: Session, document: Document[Encounter], screen: PlayerScreen
    ) -> None:
        self._session = session
        self._document = document
        self._screen = screen
        self._files = HeroFiles(session, document)

    def next_scene(self) -> tuple[Path, str] | None:
        """Return the file and name of the adventure's next scene, if there is one."""
        read = self._session.documents.scopes.read
        with logging_failure("Looking for the next scene"):
            if path := adventures.next_scene(self._document.path, read):
                return path, read(path).name
        return None

    def others(self) -> list[tuple[Path, str]]:
        """Return the file and name of each other encounter that has the same heroes' files."""
        documents = self._session.documents
        listed = sorted(documents.summaries_of("encounter"), key=lambda e: in_order(e.title))
        return [
            (path, title)
            for path, title in ((Path(each.path), each.title) for each in listed)
            if path != self._document.path and documents.scopes.scope_for(path) == self._files.scope
        ]

    def _with_the_party(self, there: Encounter, at: Path) -> Encounter:
        """Return the encounter `there`, whose file is `at`, with this one's heroes as they stand.

        While the player view or the phones are on, those who were waiting there are hidden.
        """
        here, scopes = self._document.value, self._session.documents.scopes
        for key, (file, hero) in self._files.found().items():
            here = here.replacing(here.get(key).but(file=scopes.reference_to(file, hero, at)))
        # The player view must not show who is waiting there before the GM has looked.
        waiting = lineup.with_others_hidden(there) if self._screen.is_watched else there
        arrived = lineup.carry_party(here, waiting)
        return holding.started(arrived, arrived, fresh_id) if here.holds_heroes else arrived

    def show(self, there: Document[Encounter]) -> None:
        """Show that encounter's page, and take the player view and the phones there too."""
        self._screen.go_on(self._document, there)
        self._session.navigator.show(there)

    def go_to_new(self, name: str) -> None:
        """Create an encounter of that name with the party in it, and show it."""
        library, path = self._session.library, self._document.path
        there = Encounter(name=name, id=fresh_id())
        is_kept = library.folder_beside(path) or self._files.scope != library.root
        folder = path.parent if is_kept else home_folder(library.root, there)
        there = self._with_the_party(there, folder / path.name)
        self.show(create_scene(self._session, there, folder, after=path))

    def go_to(self, there: Document[Encounter]) -> None:
        """Bring the party into that encounter, and show it."""

        def with_the_party(stored: Encounter) -> Encounter:
            """Return what the other encounter's file holds once the party has arrived."""
            arrived = self._with_the_party(there.value, there.path)
            return holding.with_earlier_state(arrived, stored)

        there.apply_to_file("The party arrives", with_the_party)
        self.show(there)

    def come_back(self, arrival: QUndoStack | None) -> None:
        """Undo the last step of `arrival`, if given, then show this scene and undo its own."""
        if self._document not in self._session.documents:
            self._session.navigator.say("That scene has been closed, so its Wrap up stands.")
            return
        if arrival:
            arrival.undo()
        left = self._session.navigator.document
        self.show(self._document)
        self._screen.come_back(left, self._document)
        self._document.undo_stack.undo()
