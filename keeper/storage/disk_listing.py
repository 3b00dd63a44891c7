"""Finding characters and fights by reading the disk, where no window keeps a list of them."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from keeper.brightline.model.encounter import Encounter
from keeper.core.identity import identity_of
from keeper.kinds import SavedFile
from keeper.storage.copies import is_a_copy
from keeper.storage.error_log import logging_failure
from keeper.storage.files import load
from keeper.storage.folders import json_files_under
from keeper.storage.library import library_root
from keeper.storage.live import LiveFiles
from keeper.storage.safe_write import errors_about
from keeper.storage.scopes import Listed, Scopes
from keeper.storage.settings import load_settings

# How each file that Keeper saves begins.
_SAVED_KIND = re.compile(rb'\{\n  "kind": "([a-z-]+)"')
_BYTES_THAT_HOLD_THE_KIND = 64


def listed(path: Path, kept: SavedFile) -> Listed | None:
    """Return a file's entry for a listing, or None for an encounter that holds no hero."""
    if isinstance(kept, Encounter) and not kept.holds_heroes:
        return None
    return Listed(path, kept.kind, kept.id, kept.name, identity_of(kept))


def _may_be(kind: str, path: Path) -> bool:
    """Return False if the first bytes of a file show that it is of another kind."""
    with errors_about(path), path.open("rb") as file:
        found = _SAVED_KIND.match(file.read(_BYTES_THAT_HOLD_THE_KIND))
    return not found or found[1].decode() == kind


def listed_under(
    kind: str, folder: Path, read: Callable[[Path], SavedFile] = load
) -> Iterator[Listed]:
    """Yield each readable file of that kind beneath a folder, less any sync's copies."""
    if not folder.is_dir():
        return
    paths, _ = json_files_under(folder)
    for path in paths:
        with logging_failure("Looking through a folder"):
            if path.is_file() and _may_be(kind, path) and (kept := read(path)).kind == kind:
                found = listed(path, kept)
                if found and not is_a_copy(path, kept):
                    yield found


def live_files_on_disk() -> LiveFiles:
    """Return the live files for one command. It reads each folder and each file once at most."""
    read = cache(load)

    @cache
    def listing(kind: str, scope: Path) -> list[Listed]:
        return list(listed_under(kind, scope, read))

    return LiveFiles(Scopes(library_root(load_settings()), listing, read))
