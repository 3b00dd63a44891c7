"""The library: ordinary folders of ordinary files."""

import os
import re
from pathlib import Path

import platformdirs

from keeper.kinds import FOLDERS, Kept
from keeper.storage.files import save
from keeper.storage.safe_write import faults_of
from keeper.storage.settings import Settings

# A library can be synced to any system, so names obey the strictest of them.
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.IGNORECASE)


def library_root(settings: Settings) -> Path:
    chosen = os.environ.get("KEEPER_LIBRARY") or settings.library
    root = Path(chosen).expanduser() if chosen else platformdirs.user_documents_path() / "Keeper"
    return Path(os.path.realpath(root))


def safe_name(name: str) -> str:
    stem = " ".join(_UNSAFE.sub(" ", name).split())
    stem = stem.encode(errors="ignore")[:180].decode(errors="ignore").strip(". ") or "Unnamed"
    return f"_{stem}" if _RESERVED.fullmatch(stem) else stem


def free_path(folder: Path, name: str, suffix: str = ".json") -> Path:
    """A safe path for that name which nothing has yet, even in another letter case."""
    with faults_of(folder):
        taken = {each.casefold() for each in os.listdir(folder)}  # noqa: PTH208
    stem, count = safe_name(name), 1
    while (found := f"{stem}{f' {count}' if count > 1 else ''}{suffix}").casefold() in taken:
        count += 1
    return folder / found


def home_folder(root: Path, kept: Kept) -> Path:
    return root / FOLDERS[type(kept)]


def add_to(folder: Path, kept: Kept) -> Path:
    """Save as a new file, named for what it holds."""
    with faults_of(folder):
        folder.mkdir(parents=True, exist_ok=True)
    path = free_path(folder, kept.name)
    save(path, kept)
    return path


def fresh_id() -> str:
    return os.urandom(8).hex()


def duplicate_of(kept: Kept) -> Kept:
    return kept.but(name=f"{kept.name[:73]} (copy)", id=fresh_id())
