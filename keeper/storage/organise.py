"""Moving and renaming in the library. Nothing here overwrites anything."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from keeper.core.errors import KeeperError
from keeper.storage.files import walk_in_order
from keeper.storage.library import free_path, safe_name
from keeper.storage.safe_write import faults_of


def new_folder(parent: Path, name: str) -> Path:
    with faults_of(parent):
        parent.mkdir(parents=True, exist_ok=True)
        (path := free_path(parent, name, "")).mkdir()
    return path


def _parts(path: Path, name: str = "") -> tuple[str, str]:
    called = Path(name or path.name)
    return (called.name, "") if path.is_dir() else (called.stem, called.suffix)


def move(path: Path, folder: Path, name: str = "") -> Path:
    """Into that folder, under a free name."""
    with faults_of(path):
        if folder == path.parent:
            return path
        if folder.is_relative_to(path):
            raise KeeperError("A folder can't go inside itself.")
        folder.mkdir(parents=True, exist_ok=True)
        target = free_path(folder, *_parts(path, name))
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


def untrash(trashed: Path, was: Path) -> None:
    if trashed == was or not trashed.name:
        raise KeeperError(f"The system didn't say where it put {was.name}. Look in its trash.")
    move(trashed, was.parent, was.name)
    # Linux keeps a note of each thing in the trash, which would now be about nothing.
    with suppress(OSError):
        (trashed.parent.parent / "info" / f"{trashed.name}.trashinfo").unlink()


def folder_copy(top: Path) -> dict[Path, Path]:
    """Make a copy of its folders, and give the new folder for each of its files."""
    copy = new_folder(top.parent, f"{top.name} (copy)")
    places: dict[Path, Path] = {}
    with faults_of(copy):
        for parent, _, names in walk_in_order(top):
            (folder := copy / Path(parent).relative_to(top)).mkdir(exist_ok=True)
            places |= {Path(parent, name): folder for name in names}
    return places


def copy_into(path: Path, folder: Path) -> None:
    with faults_of(path):
        shutil.copy2(path, free_path(folder, *_parts(path)))
