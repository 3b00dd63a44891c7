"""Finding a file again after it may have been renamed or moved."""

from pathlib import Path

from keeper.core.identity import same_character
from keeper.kinds import SavedFile
from keeper.storage.safe_write import FileError
from keeper.ui.session.session import Session


class FileTracker:
    """A file's place, followed through Keeper's own moves and found by id after any other."""

    def __init__(self, session: Session, path: Path, kept: SavedFile) -> None:
        self._documents = session.documents
        self._path = path
        self._kept = kept
        self._moves_seen = len(self._documents.moves)

    def path_now(self) -> Path:
        """Return where the file is. This raises if it is gone, or holds somebody else."""
        for old, new in self._documents.moves[self._moves_seen :]:
            if self._path.is_relative_to(old):
                self._path = new / self._path.relative_to(old)
        self._moves_seen = len(self._documents.moves)
        if not self._path.exists():
            scopes = self._documents.scopes
            found = scopes.files_of(self._kept, scopes.scope_for(self._path))
            if len(found) == 1:
                self._path = found[0]
        if not same_character(self._documents.stored(self._path), self._kept):
            raise FileError(self._path, f"It no longer holds {self._kept.name}.")
        return self._path
