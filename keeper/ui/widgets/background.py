"""Work that would otherwise hold up the window."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from keeper.core.errors import KeeperError

T = TypeVar("T")


class _Worker(QObject):
    """It outlives every owner, so its thread never signals an object that is being deleted."""

    finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.pool = ThreadPoolExecutor(1, "keeper")
        self.finished.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def _run(self, report: Callable[[], object]) -> None:
        report()


@cache
def _worker() -> _Worker:
    return _Worker()


def in_background(
    owner: QObject,
    work: Callable[[], T],
    done: Callable[[T], object],
    failed: Callable[[KeeperError], object],
) -> Future[T]:
    """`done` or `failed` runs in the window's thread, unless it is cancelled or `owner` goes."""

    def report() -> None:
        if future.cancelled() or not isValid(owner):
            return
        if isinstance(error := future.exception(), KeeperError):
            failed(error)
        else:
            done(future.result())

    future = _worker().pool.submit(work)
    future.add_done_callback(lambda _: _worker().finished.emit(report))
    return future
