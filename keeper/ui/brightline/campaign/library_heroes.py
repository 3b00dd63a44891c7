"""Copying heroes whom the library already has into a campaign."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from keeper.core.errors import KeeperError
from keeper.core.identity import identity_of
from keeper.core.words import in_order
from keeper.storage.summaries import Summary
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, allow
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.layout import scrolling_card
from keeper.ui.widgets.painted import Content, TickRow

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def heroes_outside(session: Session, folder: Path) -> list[Summary]:
    """Return the files of the heroes whom the campaign in that folder lacks."""
    heroes = [each for each in session.documents.summaries_of("hero") if not each.is_copy]
    own = {identity_of(each) for each in heroes if Path(each.path).is_relative_to(folder)}
    return [each for each in heroes if identity_of(each) not in own]


def _hero_tick(hero: Summary) -> TickRow:
    """Return a row to tick, with the hero's name and the folder that they are in."""
    tick = TickRow()
    tick.show_content(Content(hero.name, detail=f"In {Path(hero.path).parent.name}"))
    return tick


class CopyHeroesDialog(Dialog):
    """Lists the heroes whom a campaign lacks, and copies in those who are ticked."""

    def __init__(self, parent: QWidget, session: Session, folder: Path) -> None:
        super().__init__(parent, f"Copy heroes into {folder.name}", 480, 420)
        self._page = parent
        self._session = session
        self._folder = folder
        self._ticks = {
            Path(each.path): _hero_tick(each)
            for each in sorted(heroes_outside(session, folder), key=lambda e: in_order(e.name))
        }
        about = "The campaign gets a copy of each. The originals stay as they are."
        self.add(Text(about, tone="muted", wrap=True), (scrolling_card(*self._ticks.values()), 1))
        self._main = self.add_buttons("Copy in", self._copy)
        for tick in self._ticks.values():
            tick.toggled.connect(self._allow_copying)
        self._allow_copying()
        self.first_focus = next(iter(self._ticks.values()), None)

    @property
    def _chosen(self) -> list[Path]:
        return [path for path, tick in self._ticks.items() if tick.isChecked()]

    def _allow_copying(self) -> None:
        allow(self._main, "" if self._chosen else "Tick a hero first")

    def _copy(self) -> None:
        """Copy the ticked heroes in, once any edits to them are saved."""
        try:
            for path in self._chosen:
                self._session.documents.saved_under(path)
        except KeeperError as error:
            tell(self._page, "Can't copy that", str(error))
            return
        self._session.navigator.copies_wanted.emit(self._folder, self._chosen)
