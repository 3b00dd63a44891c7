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

# A pack's id is the start of its name and a few random characters.
_PACK_SLUG_LENGTH = 40
_PACK_SUFFIX_LENGTH = 6


class LibraryGone(FileError):
    def __init__(self, root: Path) -> None:
        super().__init__(root, "The library isn't there. Is its drive plugged in?")


def home_folder(root: Path, kept: SavedFile) -> Path:
    """Return the library's folder for that kind of file."""
    return root / FOLDERS[type(kept)]


def fresh_id() -> str:
    """Return 16 random hexadecimal digits."""
    return os.urandom(8).hex()


def with_fresh_id(kept: SavedFile) -> SavedFile:
    """Return the record under a new random id. A pack's id starts with a slug of its name."""
    if isinstance(kept, Pack):
        # Heroes' files spell a pack's id out, so it is one that can be read.
        slug = authoring.slug(kept.name)[:_PACK_SLUG_LENGTH]
        return authoring.with_id(kept, f"{slug}-{fresh_id()[:_PACK_SUFFIX_LENGTH]}")
    return kept.but(id=fresh_id())


def library_root(settings: Settings) -> Path:
    """Return the library's folder: from KEEPER_LIBRARY, the settings, or else Documents."""
    chosen = os.environ.get("KEEPER_LIBRARY") or settings.library
    root = Path(chosen).expanduser() if chosen else platformdirs.user_documents_path() / "Keeper"
    return Path(os.path.realpath(root))


def library_fault(root: Path, *, was_there: bool) -> FileError | None:
    """Return why the library can't be used, or None if it can.

    One that `was_there` and is now missing or empty has gone, and is not a new library.
    """
    try:
        with errors_about(root), os.scandir(root) as entries:
            gone = was_there and next(entries, None) is None
    except FileError as fault:
        if not isinstance(fault.__cause__, FileNotFoundError):
            return fault
        gone = was_there
    return LibraryGone(root) if gone else None


def make_homes(root: Path) -> None:
    """Make the library's folder for each kind of file."""
    with errors_about(root):
        for name in FOLDERS.values():
            (root / name).mkdir(parents=True, exist_ok=True)


def add_to(
    folder: Path, kept: SavedFile, mark: str = "", names: "file_names.FreeNames | None" = None
) -> Path:
    """Save a new file, named for its record and `mark`, and return its path.

    Share `names` across a batch, so that the folder is listed only once.
    """
    with errors_about(folder):
        folder.mkdir(parents=True, exist_ok=True)
    path = (names or file_names.FreeNames()).claim(folder, f"{kept.name} {mark}")
    save(path, kept)
    return path
