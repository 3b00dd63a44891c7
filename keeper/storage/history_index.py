"""Which History belongs to which file.

A path alone is not a character, and neither is an id alone, so a History is kept under both:
`versions/PLACE/CHARACTER`. `versions/places/CHARACTER/PLACE` holds the path itself, which is how
a character that was moved outside Keeper is found again.
"""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import platformdirs

from keeper.core.errors import KeeperError
from keeper.core.identity import Identified, has_own_id, identity_of
from keeper.kinds import SavedFile
from keeper.storage.error_log import log, logging_failure
from keeper.storage.files import load
from keeper.storage.folders import json_files_under
from keeper.storage.history import History, Version, digest
from keeper.storage.history_upgrade import upgrade_history, version_1_history_of, version_1_root
from keeper.storage.safe_write import FileError, errors_about


def _root() -> Path:
    """Return the folder that holds every History."""
    return platformdirs.user_data_path("Keeper", appauthor=False) / "versions"


def _place_of(path: Path) -> str:
    """Return the digest of a file's real path, which names its folder of Histories."""
    return digest(os.fsencode(os.path.realpath(path)))


def character_key(kept: Identified) -> str:
    """Return the digest of a record's kind and identity, which names its History's folder."""
    return digest(f"{kept.kind}/{identity_of(kept)}".encode(errors="replace"))


def _history(place: str, character: str) -> History:
    return History(_root() / place / character)


def _note_path(place: str, character: str) -> Path:
    """Return the file that records the real path of one of a character's places."""
    return _root() / "places" / character / place


def _register(path: Path, character: str) -> History:
    """Record that a character is at that path, and return their History there."""
    place = _place_of(path)
    with errors_about(_root()):
        if not (note := _note_path(place, character)).exists():
            _root().mkdir(parents=True, exist_ok=True, mode=0o700)
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_bytes(os.fsencode(os.path.realpath(path)))
    return _history(place, character)


def _bring_over_version_1(path: Path, old: Path, *, keep: bool = False) -> None:
    """Upgrade a version 1 History for the file at that path, and log any failure.

    `old` is its folder, which is deleted afterwards unless `keep` is set.
    """
    with logging_failure("Upgrading a History"):
        upgrade_history(old, path, lambda kept: _register(path, character_key(kept)), keep=keep)


def _characters_at(path: Path) -> list[str]:
    """Return the key of each character with a History at a path. Upgrade any old one first."""
    place = _place_of(path)
    with errors_about(_root()):
        if (old := version_1_root() / place).is_dir():
            _bring_over_version_1(path, old)
        return [each.name for each in (_root() / place).glob("*")]


def history_of(path: Path, kept: Identified) -> History:
    """Return a character's History at that path, or raise if History can't be kept at all."""
    _characters_at(path)
    return _register(path, character_key(kept))


def latest_at(path: Path) -> tuple[History, Version, SavedFile] | None:
    """Return the History, newest readable version and record of whoever was last at a path."""
    found = []
    with logging_failure("Looking in History"):
        for character in _characters_at(path):
            history = _history(_place_of(path), character)
            if good := history.last_good():
                found.append((history, *good))
    return max(found, key=lambda each: each[1].when, default=None)


def _still_holds(path: Path, place: str, character: str) -> bool:
    """Return whether a character is still at that path. An unreadable file counts as them."""
    # Its place differs if only its letter case has changed, on a drive that ignores case.
    if not os.path.lexists(path) or _place_of(path) != place:
        return False
    try:
        return character_key(load(path)) == character
    except FileError:
        return True


def _left_behind(here: str, character: str) -> Iterator[tuple[Path, History]]:
    """Yield the path and History of each other place that a character is no longer at.

    `here` is the digest of the present place, and `character` is their `character_key`.
    """
    for note in sorted(_note_path(here, character).parent.iterdir()):
        path = Path(os.fsdecode(note.read_bytes()))
        if note.name != here and not _still_holds(path, note.name, character):
            yield path, _history(note.name, character)


def gather_history(path: Path, kept: SavedFile) -> History:
    """Return a file's History, after adding any that it left when moved outside Keeper."""
    own = history_of(path, kept)
    is_new = not own.versions()
    with errors_about(_root()):
        for was, left in _left_behind(_place_of(path), character_key(kept)):
            if not (good := left.last_good()):
                continue
            _, last = good
            # An id can be shared with a copy that has gone its own way, so more must agree.
            if last == kept or (is_new and has_own_id(kept) and last.name == kept.name):
                if was.parent.is_dir():
                    left.move_to(own)
                else:
                    # With its folder gone too, it may be on a drive that will come back.
                    left.copy_to(own)
    if not own.versions() and (old := version_1_history_of(kept)):
        _bring_over_version_1(path, old, keep=True)
    return own


def moving_history(old: Path, move: Callable[[], Path]) -> tuple[Path, bool]:
    """Call `move` to move a file or folder, and move its History after it.

    Return where it went, and whether all its History went with it.
    """
    # First, because after a change of letter case alone the old path leads to the new place.
    inside = json_files_under(old)[0] if old.is_dir() else [old]
    held = []
    followed = False
    with logging_failure("Finding the History of what is being moved"):
        held = [(path, _place_of(path), each) for path in inside for each in _characters_at(path)]
        followed = True
    new = move()
    try:
        for path, place, character in held:
            arrived = _register(new / path.relative_to(old), character)
            if arrived.folder != (left := _history(place, character)).folder:
                left.move_to(arrived)
                _note_path(place, character).unlink(missing_ok=True)
    except (KeeperError, OSError) as error:
        log(f"Moving History: {error}")
        followed = False
    return new, followed
