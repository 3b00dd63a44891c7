"""Listing the library's files and reading those that have changed, without ever waiting long."""

import time
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from keeper.storage.disk_readers import DiskReaders, Finished
from keeper.storage.files import read_bytes
from keeper.storage.folders import is_folder, is_json, walk
from keeper.storage.safe_write import FileError
from keeper.storage.summaries import Stamp, Summary, stamp_of, summary_from, unread_summary

# The listing goes on without files that have kept it waiting this long. They join when they come.
PATIENCE_SECONDS = 2.0
# A file that can't be read is tried again after this long, then twice as long, and so on.
FIRST_RETRY_SECONDS = 1.5
MOST_TRIES = 8
# More would hold more files' bytes in memory than the window can take in.
MOST_IN_HAND = 128
STILL_COMING = "It is taking a long time to read. Its drive may be downloading it, or offline."
# No path is empty, so this names the walk among the reads.
_WALK = ""
# No file has this stamp, so one that is given it seems to have changed.
_STALE_STAMP = (-1, -1, -1)


class Walked(NamedTuple):
    # Each file's stamp, and None for each folder. A folder comes before what is in it.
    stamps: dict[str, Stamp | None]
    # Why each folder that can't be read can't.
    faults: dict[str, str]


class _Failure(NamedTuple):
    tries: int
    next_try: float


def _walk_library(root: Path) -> Walked:
    """Return the stamps of the JSON files and folders in the library, and any faults."""
    found = Walked({}, {})
    for entry in walk(root):
        if isinstance(entry, FileError):
            found.faults[str(entry.path)] = entry.reason
        elif is_folder(entry):
            found.stamps[entry.path] = None
        elif is_json(entry.name):
            found.stamps[entry.path] = stamp_of(entry)
    return found


class LibraryScan:
    """Finds the library's changed files on other threads, and summarises them on its caller's."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._readers = DiskReaders()
        # Each file's stamp when it was last read or tried.
        self.stamps: dict[str, Stamp | None] = {}
        self.folder_faults: dict[str, str] = {}
        self.has_reread = False
        self._failures: dict[str, _Failure] = {}
        self._to_read: deque[str] = deque()
        self._in_hand: set[str] = set()
        self._is_walk_wanted = False
        self._last_heard = time.monotonic()
        self._given_up_on: set[str] = set()

    def start(self) -> None:
        """Walk the library again. A walk that is under way may be out of date, and won't count."""
        self._is_walk_wanted = True
        self._last_heard = time.monotonic()

    def try_again(self) -> None:
        """Read each file that couldn't be read at the next walk, however often it has failed."""
        self._failures = dict.fromkeys(self._failures, _Failure(0, 0))

    def read_again(self, path: str) -> None:
        """Have the next walk read that file if it is there, and report it gone if it isn't."""
        self.stamps[path] = _STALE_STAMP

    @property
    def is_walking(self) -> bool:
        """Whether a walk of the library is under way, or has been asked for."""
        return self._is_walk_wanted or _WALK in self._in_hand

    @property
    def is_overdue(self) -> bool:
        """Whether nothing has come from the disk for `PATIENCE_SECONDS`."""
        return time.monotonic() - self._last_heard > PATIENCE_SECONDS

    @property
    def is_finished(self) -> bool:
        """Whether every file has been read, or listed as one that is still to come."""
        return not self.is_walking and all(e in self._given_up_on for e in self._unfinished())

    def _unfinished(self) -> Iterator[str]:
        """Yield each path that is being read, or is waiting its turn."""
        yield from self._in_hand
        yield from self._to_read

    def _queue_work(self) -> None:
        """Give the readers a walk if one is wanted, and as many files as there is room for."""
        if self._is_walk_wanted and _WALK not in self._in_hand:
            self._is_walk_wanted = False
            self._in_hand.add(_WALK)
            self._readers.start(_WALK, partial(_walk_library, self._root))
        while self._to_read and len(self._in_hand) < MOST_IN_HAND:
            path = self._to_read.popleft()
            self._in_hand.add(path)
            self._readers.start(path, partial(read_bytes, Path(path), patient=False))

    def _is_retry_due(self, path: str) -> bool:
        """Return whether it is time to try an unreadable file again."""
        failure = self._failures.get(path)
        return bool(failure and failure.tries < MOST_TRIES and failure.next_try <= time.monotonic())

    def _handle_walk(self, walked: Walked) -> Iterator[tuple[str, Summary | None]]:
        """Yield the paths that have gone and the new folders, and queue changed files."""
        self.folder_faults = walked.faults
        # Backwards, so that a folder goes after what was in it.
        for path in sorted(self.stamps.keys() - walked.stamps.keys(), reverse=True):
            del self.stamps[path]
            self._failures.pop(path, None)
            yield path, None
        unfinished = set(self._unfinished())
        for path, stamp in walked.stamps.items():
            is_changed = path not in self.stamps or self.stamps[path] != stamp
            if path in unfinished or not (is_changed or self._is_retry_due(path)):
                continue
            if is_changed:
                self.has_reread |= path in self.stamps
                self._failures.pop(path, None)
            self.stamps[path] = stamp
            if stamp is None:
                yield path, Summary(path, Path(path).name, "folder")
            else:
                self._to_read.append(path)

    def _handle_read(self, path: str, read: bytes | Exception) -> Summary | None:
        """Return the summary of a file that was read, and schedule a retry if reading failed."""
        summary = summary_from(path, read)
        if summary and summary.unread:
            tries = self._failures.get(path, _Failure(0, 0)).tries
            next_try = time.monotonic() + FIRST_RETRY_SECONDS * 2**tries
            self._failures[path] = _Failure(tries + 1, next_try)
        else:
            self._failures.pop(path, None)
        return summary

    def _handle_finished(self, finished: Finished) -> Iterator[tuple[str, Summary | None]]:
        """Yield each path and summary that a finished walk or read brings.

        If the walk raised an exception, it is raised again here.
        """
        path, result = finished
        self._in_hand.remove(path)
        self._given_up_on.discard(path)
        self._last_heard = time.monotonic()
        if path != _WALK:
            if path in self.stamps:
                yield path, self._handle_read(path, result)
        elif isinstance(result, Exception):
            raise result
        elif not self._is_walk_wanted:
            yield from self._handle_walk(result)

    def news(self, wait: float) -> Iterator[tuple[str, Summary | None]]:
        """Yield each path whose summary is ready, with None if it has gone or isn't Keeper's.

        It ends when it is finished, or when nothing more has come within `wait` seconds.
        """
        self._queue_work()
        while finished := self._readers.next_finished(0 if self.is_finished else wait):
            yield from self._handle_finished(finished)
            self._queue_work()

    def overdue(self) -> Iterator[Summary]:
        """Stop waiting for files that have been too long, and yield a summary that says so."""
        if self.is_overdue and not self.is_walking:
            late = set(self._unfinished()) - self._given_up_on
            self._given_up_on |= late
            yield from (unread_summary(path, STILL_COMING) for path in sorted(late))
