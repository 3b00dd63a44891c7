"""Long work in Python, done a slice at a time between the window's events.

A thread would be worse: every call from Qt into Python would wait for the interpreter's lock.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, QTimer

SLICE_SECONDS = 0.005
_ENDED = object()
_USUAL_FULL_COLLECTION = gc.get_threshold()[2]


def _collect_fully_every(collections: int = _USUAL_FULL_COLLECTION) -> None:
    gc.set_threshold(*gc.get_threshold()[:2], collections)


class SlicedJob(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._timer = QTimer(self, interval=0)
        self.destroyed.connect(lambda: _collect_fully_every())
        self._timer.timeout.connect(self._work)
        self._steps: Iterator[Any] = iter(())
        self._progress: Callable[[], object] = tuple

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self, steps: Iterator[Any], progress: Callable[[], object]) -> None:
        """In place of any earlier work. `progress` is called after each slice, the last too."""
        self._steps, self._progress = steps, progress
        self._timer.start()

    def cancel(self) -> None:
        _collect_fully_every()
        self._timer.stop()
        self._steps = iter(())

    def _work(self) -> None:
        # A full collection would walk all that the work has built so far, and stall the window.
        _collect_fully_every(1_000_000)
        until = perf_counter() + SLICE_SECONDS
        while perf_counter() < until:
            if next(self._steps, _ENDED) is _ENDED:
                self.cancel()
                break
        self._progress()
