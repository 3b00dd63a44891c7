"""Work that would otherwise hold up the window."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from keeper.core.errors import KeeperError

T = TypeVar("T")


@cache
def _worker() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "keeper")


def in_background(
    owner: QObject,
    work: Callable[[], T],
    done: Callable[[T], object],
    failed: Callable[[KeeperError], object],
) -> Future[T]:
    """`done` or `failed` runs in the window's thread, unless it is cancelled or `owner` goes."""
    future = _worker().submit(work)
    timer = QTimer(owner, interval=5)

    def look() -> None:
        if not future.done():
            return
        timer.stop()
        timer.deleteLater()
        if future.cancelled():
            return
        if isinstance(error := future.exception(), KeeperError):
            failed(error)
        else:
            done(future.result())

    timer.timeout.connect(look)
    timer.start()
    return future
