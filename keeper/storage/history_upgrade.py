"""Version 1 kept one History for each path, whoever had been there. This sorts it by character."""

import json
import shutil
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

import platformdirs

from keeper.core.identity import same_character
from keeper.kinds import SavedFile
from keeper.storage.error_log import log, logging_failure
from keeper.storage.files import load, read_bytes
from keeper.storage.history import History
from keeper.storage.safe_write import FileError, write_whole


def version_1_root() -> Path:
    return platformdirs.user_data_path("Keeper", appauthor=False) / "history"


def _was_saved_last(old: Path, path: Path) -> bool:
    """Version 1 kept only a digest of its last save."""
    marker = old / "last-saved"
    saved = marker.read_bytes() if marker.exists() and path.is_file() else None
    return saved is not None and saved == sha256(read_bytes(path)).digest()


def version_1_history_of(kept: SavedFile) -> Path | None:
    """One that ends with exactly this record. It doesn't say which path it was for."""
    name = json.dumps(kept.name, ensure_ascii=False).encode()
    for folder in version_1_root().glob("*"):
        with logging_failure("Looking in an older History"):
            newest = max(folder.glob("*.json"), default=None)
            good = History(folder).last_good() if newest and name in read_bytes(newest) else None
            if good and good[1] == kept:
                return folder
    return None


def upgrade_history(
    old: Path, path: Path, history_of: Callable[[SavedFile], History], *, keep: bool
) -> None:
    """The old folder goes only when every version is in its new place, and never with `keep`."""
    source, whole = History(old), True
    owner = saved = load(path) if _was_saved_last(old, path) else None
    for version in source.versions():
        try:
            kept = source.read(version)
        except FileError as fault:
            log(f"Upgrading a version: {fault}")
            whole = whole and not fault.may_pass
            continue
        # One with no id can have been renamed, so it stays with the version that follows it.
        renamed = owner and owner.kind == kept.kind and not (owner.id or kept.id)
        if not (owner and (renamed or same_character(owner, kept))):
            owner = kept
        (folder := history_of(owner).folder).mkdir(parents=True, exist_ok=True)
        label = version.path.with_suffix(".name")
        for each in (*old.glob("*.portrait"), version.path, *filter(Path.exists, [label])):
            if not (folder / each.name).exists():
                write_whole(folder / each.name, read_bytes(each))
    if saved:
        history_of(saved).note_saved(saved)
    if whole and not keep:
        shutil.rmtree(old)
