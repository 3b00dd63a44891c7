"""Asking before a fight that hasn't been wrapped up goes to the trash with its heroes' harm."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.encounter import Encounter
from keeper.core.words import first_of
from keeper.storage.error_log import logging_failure
from keeper.storage.live import ENCOUNTER, Fight, LiveFiles
from keeper.ui.session import file_jobs
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import Dialog, lines_card

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

MOST_NAMED = 12


def _heroes_changed_in(live: LiveFiles, path: Path) -> Iterator[tuple[Path, Fight]]:
    """Yield the file and the fight of each hero whom that encounter holds and has changed."""
    encounter = live.scopes.read(path)
    if isinstance(encounter, Encounter):
        for file, hero in live.scopes.hero_files(path, encounter).values():
            fight = live.fight_holding(file, hero)
            if fight and fight.path == path and live.shown(file, hero) != hero:
                yield file, fight


def ask_before_trashing(
    parent: QWidget, session: Session, paths: Sequence[Path], trash: Callable[[], object]
) -> None:
    """Call `trash`, asking first if `paths` hold a fight that hasn't been wrapped up.

    It asks only if a hero whose own file is staying would lose the harm or Shine from that fight.
    """

    def is_being_trashed(path: Path) -> bool:
        """Return whether a path is one of those being trashed, or is inside one."""
        return any(map(path.is_relative_to, paths))

    live = session.documents.live
    fights = list[Fight]()
    for listed in live.scopes.listing(ENCOUNTER, session.library.root):
        if is_being_trashed(listed.path):
            with logging_failure("Looking at a fight that is being trashed"):
                changed = _heroes_changed_in(live, listed.path)
                fights += [fight for file, fight in changed if not is_being_trashed(file)]
    if not fights:
        trash()
        return
    dialog = Dialog(parent, f"“{fights[0].name}” hasn't been wrapped up", 520)
    names = first_of([each.combatant.name for each in fights], MOST_NAMED)
    dialog.add(
        lines_card([f"Without it, these lose the harm and Shine from it: {', '.join(names)}"])
    )
    dialog.add_other("Trash it anyway", trash)
    dialog.add_buttons(
        "Go to the fight", partial(file_jobs.show_file, parent, session, fights[0].path)
    )
    dialog.present()
