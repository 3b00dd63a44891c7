"""Reading the disk on other threads, since a file on a cloud drive can wait for its download."""

import queue
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

MOST_THREADS = 32
# A read that takes longer than this is waiting for something, and the next needn't wait behind it.
SLOW_SECONDS = 0.05
IDLE_SECONDS = 5


class Finished(NamedTuple):
    key: str
    # What the work returned, or else the exception that it raised.
    result: Any


class DiskReaders:
    """Runs work in order on one thread, and on more while the disk keeps them waiting.

    These are daemon threads and no `ThreadPoolExecutor`, which would keep Keeper from closing until
    the last download had come.
    """

    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[tuple[str, Callable[[], object]]] = queue.SimpleQueue()
        self._finished: queue.SimpleQueue[Finished] = queue.SimpleQueue()
        # When each thread began the work that it has in hand.
        self._began: dict[threading.Thread, float] = {}
        self._threads: list[threading.Thread] = []

    def start(self, key: str, work: Callable[[], object]) -> None:
        """Queue some work. `next_finished` starts the threads, and gives its result by this key."""
        self._waiting.put((key, work))

    def _run_queued_work(self) -> None:
        """Do queued work on this thread, until none has come for `IDLE_SECONDS`."""
        thread = threading.current_thread()
        while True:
            try:
                key, work = self._waiting.get(timeout=IDLE_SECONDS)
            except queue.Empty:
                return
            self._began[thread] = time.monotonic()
            try:
                result = work()
            except Exception as error:  # It is handed to whoever asked for the work.
                result = error
            del self._began[thread]
            self._finished.put(Finished(key, result))

    def _add_threads_if_held_up(self) -> None:
        """Start a first thread for queued work, or double them if every one is being slow."""
        self._threads = [each for each in self._threads if each.is_alive()]
        now = time.monotonic()
        if all(now - self._began.get(each, now) > SLOW_SECONDS for each in self._threads):
            wanted = min(self._waiting.qsize(), len(self._threads) or 1)
            for _ in range(min(wanted, MOST_THREADS - len(self._threads))):
                self._threads.append(threading.Thread(target=self._run_queued_work, daemon=True))
                self._threads[-1].start()

    def next_finished(self, wait: float) -> Finished | None:
        """Return the next piece of work to have finished, after waiting that long at most."""
        if self._finished.empty():
            self._add_threads_if_held_up()
        try:
            return self._finished.get(timeout=max(wait, 0))
        except queue.Empty:
            return None
