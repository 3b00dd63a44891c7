"""The library: ordinary folders of ordinary files."""

import os
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

import platformdirs

from keeper.brightline.authoring import slug, with_id
from keeper.brightline.pack import Pack
from keeper.kinds import FOLDERS, Kept
from keeper.storage.files import save
from keeper.storage.safe_write import faults_of
from keeper.storage.settings import Settings

# A library can be synced to any system, so names obey the strictest of them.
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.IGNORECASE)
_COPY_MARK = re.compile(r"\((my edits|restored|recovered)\)( [0-9]+)?$")


def library_root(settings: Settings) -> Path:
    chosen = os.environ.get("KEEPER_LIBRARY") or settings.library
    root = Path(chosen).expanduser() if chosen else platformdirs.user_documents_path() / "Keeper"
    return Path(os.path.realpath(root))


def safe_name(name: str) -> str:
    stem = " ".join(_UNSAFE.sub(" ", name).split())
    stem = stem.encode(errors="ignore")[:180].decode(errors="ignore").strip(". ") or "Unnamed"
    return f"_{stem}" if _RESERVED.fullmatch(stem) else stem


def _names_in(folder: Path) -> set[str]:
    with faults_of(folder):
        return {_alike(each) for each in os.listdir(folder)}  # noqa: PTH208


def _alike(name: str) -> str:
    """Windows and macOS take these for one name."""
    return unicodedata.normalize("NFC", name).casefold()


def _free_name(taken: set[str], name: str, suffix: str) -> str:
    stem, count = safe_name(name), 1
    while _alike(found := f"{stem}{f' {count}' if count > 1 else ''}{suffix}") in taken:
        count += 1
    return found


def free_path(folder: Path, name: str, suffix: str = ".json", besides: str = "") -> Path:
    """A safe path for that name, which nothing has yet. `besides` is about to give its name up."""
    taken = _names_in(folder)
    path = folder / _free_name(taken - {_alike(besides)}, name, suffix)
    clashes = os.path.lexists(path) and not path.samefile(folder / besides)
    return folder / _free_name(taken, name, suffix) if clashes else path


def home_folder(root: Path, kept: Kept) -> Path:
    return root / FOLDERS[type(kept)]


class Adder:
    """Saves new files, each named for what it holds. It lists a folder once for a whole batch."""

    def __init__(self) -> None:
        self._taken: dict[Path, set[str]] = {}

    def add(self, folder: Path, kept: Kept, mark: str = "") -> Path:
        if folder not in self._taken:
            with faults_of(folder):
                folder.mkdir(parents=True, exist_ok=True)
            self._taken[folder] = _names_in(folder)
        path = folder / _free_name(self._taken[folder], f"{kept.name} {mark}", ".json")
        self._taken[folder].add(_alike(path.name))
        save(path, kept)
        return path


def add_to(folder: Path, kept: Kept, mark: str = "") -> Path:
    return Adder().add(folder, kept, mark)


# Lists ask at every repaint, and the title bar at every edit.
@lru_cache(maxsize=512)
def marked_name(path: Path | str, name: str) -> str:
    """With whatever tells this file from other copies of the same thing."""
    stem = Path(path).stem
    if mark := _COPY_MARK.search(stem):
        return f"{name} {mark[0]}"
    start, _, count = stem.rpartition(" ")
    return f"{name} ({count})" if count.isdigit() and start == safe_name(name) else name


def make_homes(root: Path) -> None:
    """For a new library, so that there is a place for everything."""
    with faults_of(root):
        if not root.exists():
            for name in FOLDERS.values():
                (root / name).mkdir(parents=True, exist_ok=True)


def fresh_id() -> str:
    return os.urandom(8).hex()


def with_fresh_id(kept: Kept) -> Kept:
    if isinstance(kept, Pack):
        # Heroes' files spell a pack's id out, so it is one that can be read.
        return with_id(kept, f"{slug(kept.name)[:40]}-{fresh_id()[:6]}")
    return kept.but(id=fresh_id())


def duplicate_of(kept: Kept, *, renamed: bool = True) -> Kept:
    return with_fresh_id(kept).but(name=f"{kept.name[:73]} (copy)" if renamed else kept.name)
