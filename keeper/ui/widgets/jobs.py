"""The one way to do long work without holding up the window.

Work in Python is written as steps, and runs a slice at a time between the window's events. A
thread would be worse for it, because every call from Qt into Python would wait for the
interpreter's lock. Only work that waits on the disk or on Typst, or that can't be cut into steps,
goes to the thread.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from enum import Enum, auto
from functools import cache
from threading import Event
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from keeper.core.cancelling import run_cancellably
from keeper.core.errors import KeeperError

T = TypeVar("T")

SLICE_SECONDS = 0.005
WAIT_MS = 10


class SliceEnd(Enum):
    """Why a slice of work stopped."""

    OUT_OF_TIME = auto()
    # A step yields this when it can't go on yet. The next slice then starts after `WAIT_MS`.
    WAITING = auto()
    FINISHED = auto()


def run_for(seconds: float, steps: Iterator[object]) -> SliceEnd:
    """Take steps until the time is up, a step has to wait, or there are no more."""
    deadline = perf_counter() + seconds
    while perf_counter() < deadline:
        step = next(steps, SliceEnd.FINISHED)
        if isinstance(step, SliceEnd):
            return step
    return SliceEnd.OUT_OF_TIME


class _Worker(QObject):
    """The thread that all jobs share.

    It outlives them all, so that the thread never signals an object that is being deleted.
    """

    # A function to call in the window's thread.
    finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.pool = ThreadPoolExecutor(1, "keeper")
        self.finished.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, function: Callable[[], object]) -> None:
        function()


@cache
def _shared_worker() -> _Worker:
    return _Worker()


class Job(QObject):
    """One piece of long work at a time. Starting more, or deleting the parent, cancels it."""

    def __init__(self, parent: QObject, slice_seconds: float = SLICE_SECONDS) -> None:
        super().__init__(parent)
        self._slice_seconds = slice_seconds
        self._steps: Iterator[object] | None = None
        self._after_slice: Callable[[], object] | None = None
        self._future: Future[Any] | None = None
        self._cancelled = Event()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.run_slice)

    @property
    def is_running(self) -> bool:
        return self._steps is not None or self._future is not None

    def start(
        self, steps: Iterator[object], after_slice: Callable[[], object] | None = None
    ) -> None:
        """Take the steps a slice at a time, and call `after_slice` after each, the last too.

        Any work that the job was doing is cancelled.
        """
        self.cancel()
        self._steps = steps
        self._after_slice = after_slice
        self._timer.start(0)

    def start_in_thread(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[KeeperError], object],
    ) -> None:
        """Call `work` in another thread, and then `done` or `failed` in the window's.

        `work` must touch no widget. If the job is cancelled, the work stops at its next
        `checkpoint`, or else runs to its end, and nothing is told of the outcome.
        """

        def report_outcome() -> None:
            """Unless cancelled, call `done`, or `failed` for a KeeperError. Raise any other."""
            if self._future is not future or not isValid(self):
                return
            self._future = None
            if isinstance(error := future.exception(), KeeperError):
                failed(error)
            else:
                done(future.result())

        self.cancel()
        worker = _shared_worker()
        self._cancelled = Event()
        self._future = future = worker.pool.submit(run_cancellably, work, self._cancelled)
        future.add_done_callback(lambda _: worker.finished.emit(report_outcome))

    def cancel(self) -> None:
        """Drop the work. What a thread has begun stops if it can, and its outcome is ignored."""
        self._timer.stop()
        self._steps = None
        if self._future is not None:
            self._future.cancel()
            self._cancelled.set()
            self._future = None

    def run_slice(self) -> None:
        """Run the next slice of the steps now, if there are any, and then call `after_slice`."""
        steps = self._steps
        if steps is None:
            return
        end = run_for(self._slice_seconds, steps)
        if self._steps is not steps:
            # One of the steps has cancelled the job, or started it on other work.
            return
        if end is SliceEnd.FINISHED:
            self.cancel()
        else:
            self._timer.start(WAIT_MS if end is SliceEnd.WAITING else 0)
        if self._after_slice:
            self._after_slice()
