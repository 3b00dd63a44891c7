"""Saving a change to a file that no window has open."""

from pathlib import Path

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.kinds import SavedFile
from keeper.storage.live import LiveFiles, with_sheet_edit
from keeper.storage.safe_write import FileError
from keeper.storage.tracked_file import TrackedFile


def _replace(path: Path, before: SavedFile, after: SavedFile) -> None:
    """Save `after` over a file, and keep `before` in History.

    Raise FileError if the file no longer holds `before`, or can't be written.
    """
    file, there = TrackedFile.read(path)
    if there != before:
        raise FileError(path, "Another program changed the file.")
    if after != before:
        file.keep_safe(before)
        file.save(after)
        file.close(after if file.fault is None else before)
        if file.fault:
            raise file.fault


def save_edit(live: LiveFiles, path: Path, stored: SavedFile, edited: SavedFile) -> None:
    """Save an edit of what a file shows. A held hero's play state goes to their fight.

    `stored` is what the file held when read. Raise FileError if a file has changed since, or can't
    be written.
    """
    shown = live.shown(path, stored)
    fight = live.fight_taking(path, stored, edited)
    # The fight first. If the hero's file then fails, the edit can be made again and not be lost.
    if fight and isinstance(shown, Hero) and isinstance(edited, Hero):
        encounter = live.scopes.read(fight.path)
        assert isinstance(encounter, Encounter)
        held = live.shown(fight.path, encounter)
        if (after := with_sheet_edit(held, fight.combatant.key, shown, edited)) != held:
            _replace(fight.path, encounter, after)
    _replace(path, stored, live.stored_after(path, stored, shown, edited))
