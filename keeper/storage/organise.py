"""Moving and renaming in the library. Nothing here overwrites anything."""

import os
import shutil
from pathlib import Path

from keeper.core.errors import KeeperError
from keeper.storage.library import free_path, safe_name
from keeper.storage.safe_write import faults_of


def new_folder(parent: Path, name: str) -> Path:
    with faults_of(parent):
        parent.mkdir(parents=True, exist_ok=True)
        (path := free_path(parent, name, "")).mkdir()
    return path


def _parts(path: Path) -> tuple[str, str]:
    return (path.name, "") if path.is_dir() else (path.stem, path.suffix)


def move(path: Path, folder: Path) -> Path:
    """Into that folder, under a free name."""
    with faults_of(path):
        if folder == path.parent:
            return path
        if folder.is_relative_to(path):
            raise KeeperError("A folder can't go inside itself.")
        folder.mkdir(parents=True, exist_ok=True)
        target = free_path(folder, *_parts(path))
        if path.is_symlink():
            # A relative link would point at nothing from its new folder.
            target.symlink_to(os.path.realpath(path))
            path.unlink()
        else:
            shutil.move(path, target)
    return target


def rename(path: Path, name: str) -> Path:
    with faults_of(path):
        stem, suffix = _parts(path)
        if safe_name(name) == stem:
            return path
        return path.rename(free_path(path.parent, name, suffix, besides=path.name))
