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
from keeper.storage.history import History, Version
from keeper.storage.safe_write import FileError, write_whole


def version_1_root() -> Path:
    return platformdirs.user_data_path("Keeper", appauthor=False) / "history"


def _was_saved_last(old: Path, path: Path) -> bool:
    """Return whether a file matches the digest that version 1 kept of its last save."""
    marker = old / "last-saved"
    saved = marker.read_bytes() if marker.exists() and path.is_file() else None
    return saved is not None and saved == sha256(read_bytes(path)).digest()


def version_1_history_of(kept: SavedFile) -> Path | None:
    """Return the folder of a version 1 History that ends with exactly this record, if any."""
    name = json.dumps(kept.name, ensure_ascii=False).encode()
    for folder in version_1_root().glob("*"):
        with logging_failure("Looking in an older History"):
            newest = max(folder.glob("*.json"), default=None)
            good = History(folder).last_good() if newest and name in read_bytes(newest) else None
            if good and good[1] == kept:
                return folder
    return None


def _is_earlier_version_of(owner: SavedFile, kept: SavedFile) -> bool:
    """Return whether `kept` belongs in the History of `owner`, the version that followed it."""
    # With no id on either side, a different name may only mean that it was renamed.
    may_be_renamed = owner.kind == kept.kind and not (owner.id or kept.id)
    return may_be_renamed or same_character(owner, kept)


def _copy_version(version: Version, folder: Path) -> None:
    """Copy a version, its name and the portraits beside it into a folder. Overwrite nothing."""
    folder.mkdir(parents=True, exist_ok=True)
    files = [*version.path.parent.glob("*.portrait"), version.path]
    if (label := version.path.with_suffix(".name")).exists():
        files.append(label)
    for each in files:
        if not (folder / each.name).exists():
            write_whole(folder / each.name, read_bytes(each))


def upgrade_history(
    old: Path, path: Path, history_of: Callable[[SavedFile], History], *, keep: bool
) -> None:
    """Copy each version in a version 1 folder into its own character's History.

    The old folder is then deleted, unless `keep` is set or a version may be readable later.
    """
    source = History(old)
    whole = True
    owner = saved = load(path) if _was_saved_last(old, path) else None
    for version in source.versions():
        try:
            kept = source.read(version)
        except FileError as fault:
            log(f"Upgrading a version: {fault}")
            whole = whole and not fault.may_pass
            continue
        if owner is None or not _is_earlier_version_of(owner, kept):
            owner = kept
        _copy_version(version, history_of(owner).folder)
    if saved:
        history_of(saved).note_saved(saved)
    if whole and not keep:
        shutil.rmtree(old)
