"""Moving and renaming in the library. Nothing here overwrites anything."""

import errno
import os
import shutil
from pathlib import Path

from keeper.core.errors import KeeperError
from keeper.storage.error_log import logging_failure
from keeper.storage.file_names import FreeNames, free_path, path_for_renaming, safe_name
from keeper.storage.files import load
from keeper.storage.folders import is_folder, is_json, walk
from keeper.storage.safe_write import FileError, errors_about, retrying
from keeper.storage.scene_pictures import carry_pictures, has_pictures_beside


def new_folder(parent: Path, name: str) -> Path:
    """Make a folder of that name, numbered if the name is taken, and return its path."""
    with errors_about(parent):
        parent.mkdir(parents=True, exist_ok=True)
        path = free_path(parent, name, "")
        path.mkdir()
    return path


def _stem_and_suffix(path: Path, name: str = "") -> tuple[str, str]:
    """Split `name`, or else the path's own name. A folder's name has no suffix."""
    called = Path(name or path.name)
    return (called.name, "") if path.is_dir() else (called.stem, called.suffix)


def _move_whole(path: Path, target: Path) -> None:
    """Rename a file or folder, or copy and delete it if the target is on another drive."""
    try:
        retrying(lambda: path.rename(target), path)
    except OSError as error:
        # Only between drives: for a file in use, shutil would leave a second copy behind.
        if error.errno != errno.EXDEV:
            raise
        shutil.move(path, target)


def _carry_pictures_of(path: Path, target: Path) -> None:
    """Copy the pictures of a file that is about to move, if it is a scene that can be read."""
    if not (is_json(path.name) and has_pictures_beside(path)):
        return
    try:
        kept = load(path)
    except FileError:
        # A damaged file can still be moved, and its pictures stay where they are.
        return
    carry_pictures(kept, path, target)


def move(path: Path, folder: Path, names: FreeNames, name: str = "") -> Path:
    """Move a file or folder into that folder under a free name, and return its new path.

    `name` replaces its own name, if given. One that is in that folder already stays as it is. Raise
    FileError if the move fails, or would put a folder inside itself.
    """
    with errors_about(path):
        if folder == path.parent:
            return path
        if folder.is_relative_to(path):
            raise KeeperError("A folder can't go inside itself.")
        folder.mkdir(parents=True, exist_ok=True)
        target = names.claim(folder, *_stem_and_suffix(path, name))
        _carry_pictures_of(path, target)
        if path.is_symlink():
            # A relative link would point at nothing from its new folder.
            target.symlink_to(os.path.realpath(path))
            path.unlink()
        else:
            _move_whole(path, target)
    return target


def rename(path: Path, name: str) -> Path:
    """Rename a file or folder, keeping its ending, and return its new path.

    A name that is taken gets a number. Raise FileError if the renaming fails.
    """
    with errors_about(path):
        stem, suffix = _stem_and_suffix(path)
        if safe_name(name) == stem:
            return path
        return retrying(lambda: path.rename(path_for_renaming(path, name, suffix)), path)


def untrash(trashed: Path, was: Path, names: FreeNames) -> Path:
    """Move something from the system's trash back to where it was, and return its path.

    It gets a number if its old name is taken. Raise KeeperError if it is no longer in the trash.
    """
    if not os.path.lexists(trashed):
        raise KeeperError(f"Keeper can't find {was.name} in the system's trash. Look for it there.")
    back = move(trashed, was.parent, names, was.name)
    # Linux keeps a note of each thing in the trash, which would now be about nothing.
    with logging_failure("Removing the trash's note"):
        (trashed.parent.parent / "info" / f"{trashed.name}.trashinfo").unlink(missing_ok=True)
    return back


def copy_folders(top: Path) -> tuple[dict[Path, Path], list[Path]]:
    """Make an empty copy of a folder and its folders. Return the copy of each, and the files.

    The copy is beside `top`, named "NAME (copy)". Raise FileError if a folder can't be read or
    made.
    """
    found = list(walk(top))
    if fault := next((each for each in found if isinstance(each, FileError)), None):
        raise fault
    copies = {top: new_folder(top.parent, f"{top.name} (copy)")}
    files = []
    with errors_about(copies[top]):
        for entry in (each for each in found if not isinstance(each, FileError)):
            path = Path(entry.path)
            if is_folder(entry):
                copies[path] = copies[path.parent] / path.name
                copies[path].mkdir()
            else:
                files.append(path)
    return copies, files
