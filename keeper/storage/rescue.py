"""Edits that can't reach their file wait in the data folder, in case Keeper is shut down first."""

from pathlib import Path

import platformdirs

from keeper.kinds import SavedFile
from keeper.storage.error_log import logging_failure
from keeper.storage.files import load, save
from keeper.storage.library import fresh_id
from keeper.storage.safe_write import FileError


def _folder() -> Path:
    return platformdirs.user_data_path("Keeper", appauthor=False) / "unsaved"


class Rescue:
    """The spare copy of one document's unsaved edits."""

    def __init__(self, path: Path | None = None, held: SavedFile | None = None) -> None:
        self._path = path
        self.held = held

    def hold(self, kept: SavedFile) -> None:
        """Save a spare copy of a record. A failure is logged, and leaves `held` as it was."""
        with logging_failure("Keeping a spare copy of unsaved edits"):
            if kept is not self.held:
                self._path = self._path or _folder() / f"{fresh_id()}.json"
                self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                save(self._path, kept, overwrite=True)
                self.held = kept

    def drop(self) -> None:
        """Delete the spare copy, if there is one."""
        if self._path:
            with logging_failure("Removing a spare copy"):
                self._path.unlink(missing_ok=True)
        self._path = self.held = None


def left_behind() -> tuple[list[Rescue], list[FileError]]:
    """Return the spare copies that an earlier run left, and an error for each unreadable one."""
    found, faults = [], []
    for path in sorted(_folder().glob("*.json")):
        try:
            found.append(Rescue(path, load(path)))
        except FileError as fault:
            faults.append(fault)
    return found, faults
