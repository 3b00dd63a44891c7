"""Hands files to the Keeper that is already running. It uses files, and no socket."""

from __future__ import annotations

import json
import os
import sys
import time
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs
from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject

from keeper.storage.error_log import log, logging_failure
from keeper.storage.safe_write import write_whole

ANSWER_SECONDS = 4
POLL_SECONDS = 0.02
_ANY_PROCESS = -1


def _let_running_keeper_come_forward() -> None:
    """Let another program take the foreground, which Windows allows only if this one says so."""
    if sys.platform == "win32":
        import ctypes  # noqa: PLC0415

        if not ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS):
            log("Windows wouldn't let the running Keeper come to the front.")


class SingleInstance(QObject):
    """A lock that lets one Keeper run on a library, and an inbox for later starts' files."""

    def __init__(self, library: Path) -> None:
        super().__init__()
        cache = platformdirs.user_cache_path("Keeper", appauthor=False)
        self._folder = cache / f"inbox-{zlib.crc32(os.fsencode(library)):08x}"
        with logging_failure("Making the folder for handing files over"):
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._lock = QLockFile(f"{self._folder}.lock")
        # Stale only when its process has gone, however old it is.
        self._lock.setStaleLockTime(0)

    def _lock_names_a_process(self) -> bool:
        """Return whether the lock file begins with a process id."""
        with logging_failure("Reading the lock file"):
            return Path(self._lock.fileName()).read_bytes()[:1].isdigit()
        return False

    def hand_over(self, paths: Sequence[Path]) -> bool:
        """Give the paths to a running Keeper, and return whether one took them.

        If none did, this process takes the lock and should open a window. It can wait several
        seconds for an answer.
        """
        if self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError:
            return False
        # A crash can leave a lock that names no process. Qt won't remove one that is really held.
        if not self._lock_names_a_process() and self._lock.removeStaleLockFile():
            self._lock.tryLock(0)
            return False
        request = self._folder / f"{os.getpid()}.json"
        _let_running_keeper_come_forward()
        with logging_failure("Handing files to the running Keeper"):
            write_whole(request, json.dumps([str(each.absolute()) for each in paths]).encode())
            deadline = time.monotonic() + ANSWER_SECONDS
            while time.monotonic() < deadline:
                if not request.exists():
                    return True
                time.sleep(POLL_SECONDS)
            request.unlink(missing_ok=True)
        # Nothing answered, so the lock is no reason for the next start to wait as well.
        self._lock.removeStaleLockFile()
        self._lock.tryLock(0)
        return False

    def listen(self, open_files: Callable[[list[Path]], object]) -> None:
        """Call `open_files` with the paths that each later start hands over.

        Do nothing unless this process holds the lock.
        """

        def take_requests() -> None:
            """Open the files that each request in the inbox names, and delete the request."""
            for request in self._folder.glob("*.json"):
                paths = None
                with logging_failure("Taking files from a second start", ValueError, TypeError):
                    data = request.read_bytes()
                    request.unlink()
                    paths = list(map(Path, json.loads(data)))
                if paths is not None:
                    open_files(paths)

        if self._lock.isLocked():
            QFileSystemWatcher([str(self._folder)], self).directoryChanged.connect(take_requests)
            take_requests()

    def close(self) -> None:
        """Release the lock."""
        self._lock.unlock()
