"""Stopping long work on another thread early, once nobody wants its result."""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Event
from time import sleep
from typing import TypeVar

T = TypeVar("T")

_cancelled: ContextVar[Event | None] = ContextVar("cancelled", default=None)


class WorkCancelledError(Exception):
    """The work was stopped at a `checkpoint`."""


def run_cancellably(work: Callable[[], T], cancelled: Event) -> T:
    """Return what `work` does, or raise WorkCancelledError once `cancelled` is set."""
    token = _cancelled.set(cancelled)
    try:
        return work()
    finally:
        _cancelled.reset(token)


def checkpoint() -> None:
    """Let other threads run, and stop if cancelled. Outside `run_cancellably` it does nothing."""
    if (cancelled := _cancelled.get()) is None:
        return
    # Otherwise the window would wait 5 ms for the interpreter's lock at each call from Qt.
    sleep(0)
    if cancelled.is_set():
        raise WorkCancelledError
