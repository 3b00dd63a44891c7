"""The library: ordinary folders of ordinary files."""

import os
from pathlib import Path

import platformdirs

from keeper.brightline.content import authoring
from keeper.brightline.model.pack import Pack
from keeper.kinds import FOLDERS, SavedFile
from keeper.storage import file_names
from keeper.storage.files import save
from keeper.storage.safe_write import FileError, errors_about
from keeper.storage.settings import Settings


class LibraryGone(FileError):
    def __init__(self, root: Path) -> None:
        super().__init__(root, "The library isn't there. Is its drive plugged in?")


def home_folder(root: Path, kept: SavedFile) -> Path:
    return root / FOLDERS[type(kept)]


def fresh_id() -> str:
    return os.urandom(8).hex()


def with_fresh_id(kept: SavedFile) -> SavedFile:
    if isinstance(kept, Pack):
        # Heroes' files spell a pack's id out, so it is one that can be read.
        return authoring.with_id(kept, f"{authoring.slug(kept.name)[:40]}-{fresh_id()[:6]}")
    return kept.but(id=fresh_id())


def library_root(settings: Settings) -> Path:
    chosen = os.environ.get("KEEPER_LIBRARY") or settings.library
    root = Path(chosen).expanduser() if chosen else platformdirs.user_documents_path() / "Keeper"
    return Path(os.path.realpath(root))


def library_fault(root: Path, *, was_there: bool) -> FileError | None:
    """Why it can't be used. One that was there and is now gone or bare is not a new, empty one."""
    try:
        with errors_about(root), os.scandir(root) as entries:
            gone = was_there and next(entries, None) is None
    except FileError as fault:
        if not isinstance(fault.__cause__, FileNotFoundError):
            return fault
        gone = was_there
    return LibraryGone(root) if gone else None


def make_homes(root: Path) -> None:
    """For a new library, so that there is a place for everything."""
    with errors_about(root):
        for name in FOLDERS.values():
            (root / name).mkdir(parents=True, exist_ok=True)


def add_to(
    folder: Path, kept: SavedFile, mark: str = "", names: "file_names.FreeNames | None" = None
) -> Path:
    """Saves a new file, named for what it holds. Share `names` across a batch."""
    with errors_about(folder):
        folder.mkdir(parents=True, exist_ok=True)
    save(path := (names or file_names.FreeNames()).claim(folder, f"{kept.name} {mark}"), kept)
    return path
