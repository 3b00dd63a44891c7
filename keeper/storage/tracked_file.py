"""Keeps an open file in step with the disk: saving, versions, and meeting another program's."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple

from keeper.core.record import sharing_parts
from keeper.kinds import K, SavedFile
from keeper.storage import file_names, history_index
from keeper.storage.error_log import log, logging_failure
from keeper.storage.files import ChangedElsewhere, OpenFile, Vanished, save
from keeper.storage.rescue import Rescue
from keeper.storage.safe_write import FileError, errors_about

if TYPE_CHECKING:
    from keeper.storage.history import History, Version

VERSION_EVERY_SECONDS = 600
EARLIER = "(earlier)"


class Reloaded(NamedTuple):
    """Another program changed the file while no edit was waiting."""

    theirs: SavedFile
    # What it replaced had come from outside too, and the user had not edited it.
    again: bool


class Conflict(NamedTuple):
    """Both changed it. Theirs stays at this path, and the edits have moved to a copy."""

    path: Path
    theirs: SavedFile


def _share_a_history(one: SavedFile, other: SavedFile) -> bool:
    """Return whether History files two records under the same character."""
    return history_index.character_key(one) == history_index.character_key(other)


class TrackedFile(Generic[K]):
    """An open document's file, with its History and a spare copy of edits that can't be saved."""

    def __init__(self, file: OpenFile, on_disk: K | None) -> None:
        """Track a file that holds `on_disk`, which is None if it is new and couldn't be written."""
        self._file = file
        self._on_disk = on_disk
        self._looked_back = on_disk is None
        self._last_known: tuple[Version, SavedFile] | None = None
        self.fault: FileError | None = None
        self.history_fault: FileError | None = None
        # The file is gone, or something has spoilt it: only the open document has what it held.
        self.stranded = False
        self._from_outside: K | None = None
        self._versioned_at: float | None = None
        self._rescue = Rescue()

    @classmethod
    def read(cls, path: Path) -> tuple[TrackedFile[SavedFile], SavedFile]:
        """Open a file and return its tracker and its record, or raise FileError."""
        file = OpenFile(path)
        kept = file.read()
        return TrackedFile(file, kept), kept

    @property
    def path(self) -> Path:
        return self._file.path

    def follow(self, path: Path) -> None:
        """Use the path that the file has been moved to."""
        self._file.path = path

    def touched(self) -> bool:
        """Return whether the file may have changed since the last call, without reading it."""
        return self._file.touched()

    def lacks(self, value: K) -> bool:
        """Return whether that value still needs saving."""
        return self.stranded or value != self._on_disk

    def has_spare(self, value: K) -> bool:
        """Return whether a spare copy holds that value, so that it would survive a shutdown."""
        return self._rescue.held == value

    def _find_last_known(self) -> None:
        """Note what History last had at this path, once, before this opening adds to it."""
        if not self._looked_back and self._on_disk:
            last_known = history_index.gather_history(self.path, self._on_disk).last_good()
            if latest := history_index.latest_at(self.path):
                _, version, last_here = latest
                if not _share_a_history(last_here, self._on_disk):
                    last_known = (version, last_here)
            self._last_known = last_known
            self._looked_back = True

    def last_known(self, opened: K) -> tuple[Version, SavedFile] | None:
        """Return what Keeper last had here, if something else has put `opened` in its place."""
        self._in_history(self._on_disk or opened, lambda history: history.versions())
        return self._last_known if self._last_known and self._last_known[1] != opened else None

    def history(self, value: K) -> History:
        """Return that value's History.

        If an edit has changed the id, copy the old one's into it. Raise FileError if History can't
        be kept.
        """
        self._find_last_known()
        history = history_index.history_of(self.path, value)
        if self._on_disk and not _share_a_history(self._on_disk, value):
            history_index.history_of(self.path, self._on_disk).copy_to(history)
        return history

    def _in_history(self, value: K, act: Callable[[History], object]) -> bool:
        """Call `act` with the value's History, and return whether it worked.

        A failure is left in `history_fault`.
        """
        # A failure of History must not stop the file itself from being saved.
        try:
            act(self.history(value))
        except FileError as fault:
            if not self.history_fault:
                log(f"Keeping a version: {fault}")
            self.history_fault = fault
        else:
            self.history_fault = None
        return self.history_fault is None

    def keep_version(self, value: K) -> bool:
        """Add that value to History, and return whether that worked."""
        outside = value == self._from_outside
        if kept := self._in_history(value, lambda history: history.take(value, outside=outside)):
            self._versioned_at = time.monotonic()
        return kept

    def keep_safe(self, value: K) -> Path | None:
        """Keep a value that is about to be replaced in History, and return None.

        If History fails, save the value beside the file and return that path.
        """
        if self.keep_version(value):
            return None
        beside = file_names.free_path(self.path.parent, f"{self.path.stem} {EARLIER}")
        save(beside, value)
        return beside

    def _keep_original(self) -> None:
        """Put a typed file's own bytes in History, since saving drops its comments and layout."""
        if (was := self._on_disk) and (original := self._file.original(was)):
            self._in_history(was, lambda history: history.take(was, original=original))

    def _write(self, value: K) -> None:
        """Save a value and keep History up to date, or raise if the file has changed or gone."""
        if self._on_disk and self._versioned_at is None:
            self.keep_version(self._on_disk)
        # Checked even with nothing to write: a file may be back, as when a drive is plugged in.
        self._file.check()
        if value != self._on_disk:
            self._keep_original()
            # First, so that no moment has a save that History lacks.
            self._in_history(value, lambda history: history.note_saved(value))
            self._file.write(value)
        self._on_disk = value
        self.stranded = False
        since = self._versioned_at
        if since is None or time.monotonic() - since > VERSION_EVERY_SECONDS:
            self.keep_version(value)

    def save(self, value: K) -> Reloaded | Conflict | None:
        """Save a value if it needs it, and return any change that another program has made.

        A failure is left in `fault`, and the value is then kept as a spare copy.
        """
        news = None
        try:
            try:
                if self.lacks(value):
                    self._write(value)
                else:
                    self._file.check()
            except ChangedElsewhere:
                news = self._handle_outside_change(value)
        except FileError as fault:
            self.stranded = self.stranded or isinstance(fault, Vanished)
            self.fault = fault
            self._rescue.hold(value)
        else:
            self.fault = None
            self._rescue.drop()
        return news

    def _read_other_version(self, other: OpenFile, mine: K) -> K:
        """Return what another program wrote. If it is spoilt, mark the file stranded and raise."""
        try:
            theirs = other.read()
            if not isinstance(theirs, type(mine)):
                raise FileError(self.path, "It now holds another kind of file.")
        except FileError as fault:
            if fault.may_pass:
                raise
            self.stranded = True
            reason = f"Another program spoilt the file. {fault.reason}"
            raise FileError(self.path, reason) from fault
        return theirs

    def _handle_outside_change(self, mine: K) -> Reloaded | Conflict | None:
        """Take up another program's version, or move unsaved edits to a copy if both changed.

        Return Reloaded for the first and Conflict for the second, or None if theirs equals `mine`.
        """
        other = OpenFile(self.path)
        theirs = self._read_other_version(other, mine)
        if mine not in (theirs, self._on_disk):
            self.keep_version(mine)
            self._move_to(
                file_names.free_path(self.path.parent, f"{self.path.stem} (my edits)"), mine
            )
            with logging_failure("Keeping another program's version"):
                history_index.history_of(other.path, theirs).take(theirs, outside=True)
            return Conflict(other.path, theirs)
        again = mine == self._from_outside
        if theirs != mine:
            if again:
                self.keep_version(mine)
            else:
                self.keep_safe(mine)
            self._from_outside = theirs = sharing_parts(mine, theirs)
            # So that theirs is kept too, before the next change replaces it.
            self._versioned_at = None
        self._file = other
        self._on_disk = theirs
        self.stranded = False
        return Reloaded(theirs, again) if theirs != mine else None

    def _move_to(self, path: Path, value: K) -> None:
        """Save a value at that path and track that file from now on, with a copy of its History."""
        was = self.path
        self._file.write_as(path, value)
        self._on_disk = value
        self.fault = None
        self.stranded = False
        self._rescue.drop()

        def copy_history_into(history: History) -> None:
            history_index.history_of(was, value).copy_to(history)
            history.note_saved(value)

        self._in_history(value, copy_history_into)

    def save_as(self, path: Path, value: K) -> None:
        """Save a value at another path, after keeping in History whatever it replaces.

        That file is the one tracked from then on. Raise FileError if either step fails.
        """
        keep_before_overwriting(path)
        self._move_to(path, value)

    def put_back(self, value: K) -> None:
        """Write a lost or spoilt file at its own path again. Whatever is there is set aside."""
        with errors_about(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists():
                self.path.rename(file_names.free_path(self.path.parent, self.path.name, ".damaged"))
        self._move_to(self.path, value)

    def close(self, value: K) -> None:
        """Keep a last version in History, and delete the spare copy. This doesn't save the file."""
        self.keep_version(value)
        self._rescue.drop()


def keep_before_overwriting(path: Path) -> None:
    """Put any Keeper file at that path into History, or raise if History can't keep it."""
    file = OpenFile(path)
    try:
        there = file.read()
    except FileError:
        # The user has agreed to replace it, and it is nothing that History could hold.
        return
    try:
        history_index.history_of(path, there).take(there, original=file.original(there))
    except FileError as fault:
        reason = f"History can't keep the file that this would replace. {fault.reason}"
        raise FileError(path, reason) from fault
