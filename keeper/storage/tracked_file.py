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


class TrackedFile(Generic[K]):
    def __init__(self, file: OpenFile, on_disk: K | None) -> None:
        """`on_disk` is None for a new file that couldn't be written."""
        self._file, self._on_disk = file, on_disk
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
        kept = (file := OpenFile(path)).read()
        return TrackedFile(file, kept), kept

    @property
    def path(self) -> Path:
        return self._file.path

    def follow(self, path: Path) -> None:
        """After it has been moved."""
        self._file.path = path

    def touched(self) -> bool:
        return self._file.touched()

    def lacks(self, value: K) -> bool:
        return self.stranded or value != self._on_disk

    def has_spare(self, value: K) -> bool:
        """Whether edits that couldn't be saved would survive a shutdown."""
        return self._rescue.held == value

    def _look_back(self) -> None:
        """Once, before this opening adds to History. Until then it is as Keeper left it."""
        if not self._looked_back and self._on_disk:
            own = history_index.gather_history(self.path, self._on_disk).last_good()
            latest = history_index.latest_at(self.path)
            displaced = latest and history_index.character_key(
                latest[2]
            ) != history_index.character_key(self._on_disk)
            self._last_known = latest[1:] if latest and displaced else own
            self._looked_back = True

    def last_known(self, opened: K) -> tuple[Version, SavedFile] | None:
        """What Keeper last had here, if something else has since put `opened` in its place."""
        self._in_history(self._on_disk or opened, lambda history: history.versions())
        return self._last_known if self._last_known and self._last_known[1] != opened else None

    def history(self, value: K) -> History:
        """If an edit has given the character another id, their History comes along."""
        self._look_back()
        history = history_index.history_of(self.path, value)
        if self._on_disk and history_index.character_key(
            self._on_disk
        ) != history_index.character_key(value):
            history_index.history_of(self.path, self._on_disk).copy_to(history)
        return history

    def _in_history(self, value: K, act: Callable[[History], object]) -> bool:
        # History is a second line of defence: its failure must not stop the first.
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
        outside = value == self._from_outside
        if kept := self._in_history(value, lambda history: history.take(value, outside=outside)):
            self._versioned_at = time.monotonic()
        return kept

    def keep_safe(self, value: K) -> Path | None:
        """Before it is replaced. If History fails it goes beside the file, at the path given."""
        if self.keep_version(value):
            return None
        save(beside := file_names.free_path(self.path.parent, f"{self.path.stem} {EARLIER}"), value)
        return beside

    def _keep_original(self) -> None:
        """Put a typed file's own bytes in History, since saving drops its comments and layout."""
        if (was := self._on_disk) and (original := self._file.original(was)):
            self._in_history(was, lambda history: history.take(was, original=original))

    def _write(self, value: K) -> None:
        if self._on_disk and self._versioned_at is None:
            self.keep_version(self._on_disk)
        # By itself, for a file that is back as it was, as when a drive is plugged in again.
        self._file.check()
        if value != self._on_disk:
            self._keep_original()
            # First, so that no moment has a save that History lacks.
            self._in_history(value, lambda history: history.note_saved(value))
            self._file.write(value)
        self._on_disk, self.stranded = value, False
        since = self._versioned_at
        if since is None or time.monotonic() - since > VERSION_EVERY_SECONDS:
            self.keep_version(value)

    def save(self, value: K) -> Reloaded | Conflict | None:
        """Also looks for another program's changes. A failure is left in `fault`."""
        news = None
        try:
            try:
                if self.lacks(value):
                    self._write(value)
                else:
                    self._file.check()
            except ChangedElsewhere:
                news = self._meet_other_version(value)
        except FileError as fault:
            self.stranded = self.stranded or isinstance(fault, Vanished)
            self.fault = fault
            self._rescue.hold(value)
        else:
            self.fault = None
            self._rescue.drop()
        return news

    def _read_other_version(self, other: OpenFile, mine: K) -> K:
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

    def _meet_other_version(self, mine: K) -> Reloaded | Conflict | None:
        theirs = self._read_other_version(other := OpenFile(self.path), mine)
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
            (self.keep_version if again else self.keep_safe)(mine)
            self._from_outside = theirs = sharing_parts(mine, theirs)
            # So that theirs is kept too, before the next change replaces it.
            self._versioned_at = None
        self._file, self._on_disk, self.stranded = other, theirs, False
        return Reloaded(theirs, again) if theirs != mine else None

    def _move_to(self, path: Path, value: K) -> None:
        was = self.path
        self._file.write_as(path, value)
        self._on_disk, self.fault, self.stranded = value, None, False
        self._rescue.drop()

        def carry_on(history: History) -> None:
            history_index.history_of(was, value).copy_to(history)
            history.note_saved(value)

        self._in_history(value, carry_on)

    def save_as(self, path: Path, value: K) -> None:
        keep_before_overwriting(path)
        self._move_to(path, value)

    def put_back(self, value: K) -> None:
        """Write a stranded file to its own name again. Whatever is there is set aside."""
        with errors_about(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists():
                self.path.rename(file_names.free_path(self.path.parent, self.path.name, ".damaged"))
        self._move_to(self.path, value)

    def close(self, value: K) -> None:
        """For when it is saved, or the user has chosen to leave it unsaved."""
        self.keep_version(value)
        self._rescue.drop()


def keep_before_overwriting(path: Path) -> None:
    """If one of Keeper's files is there, it goes into History, or else it isn't overwritten."""
    try:
        there = (file := OpenFile(path)).read()
    except FileError:
        # The user has agreed to replace it, and it is nothing that History could hold.
        return
    try:
        history_index.history_of(path, there).take(there, original=file.original(there))
    except FileError as fault:
        reason = f"History can't keep the file that this would replace. {fault.reason}"
        raise FileError(path, reason) from fault
