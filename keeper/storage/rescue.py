"""Edits that can't reach their file wait in the data folder, in case Keeper is shut down first."""

from contextlib import suppress
from pathlib import Path

import platformdirs

from keeper.core.errors import KeeperError
from keeper.kinds import Kept
from keeper.storage.files import load, save
from keeper.storage.library import fresh_id


def _folder() -> Path:
    return platformdirs.user_data_path("Keeper", appauthor=False) / "unsaved"


class Rescue:
    def __init__(self, path: Path | None = None, held: Kept | None = None) -> None:
        self._path = path
        self.held = held

    def hold(self, kept: Kept) -> None:
        # The same full disk may refuse this too, and the user has already been told.
        with suppress(KeeperError, OSError):
            if kept is not self.held:
                self._path = self._path or _folder() / f"{fresh_id()}.json"
                self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                save(self._path, kept, overwrite=True)
                self.held = kept

    def drop(self) -> None:
        if self._path:
            with suppress(OSError):
                self._path.unlink()
        self._path = self.held = None


def left_behind() -> list[Rescue]:
    found = []
    for path in sorted(_folder().glob("*.json")):
        with suppress(KeeperError):
            found.append(Rescue(path, load(path)))
    return found
