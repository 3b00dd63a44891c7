"""A job whose work fills a forecast's tables, which are big enough to need care."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from keeper.brightline.analysis.forecast.states import States
from keeper.ui.widgets.jobs import Job

if TYPE_CHECKING:
    from PySide6.QtCore import QObject


def _put_off_full_collection() -> None:
    """Restart Python's count towards a full garbage collection, if one is nearly due.

    It would look through all the tables, and stall the window for half a second.
    """
    if gc.get_count()[2] >= gc.get_threshold()[2] - 2 > 0:
        gc.freeze()
        gc.unfreeze()


class ForecastJob(Job):
    """A job that frees the tables of its work a piece at a time, once that ends or is cancelled."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._in_use: list[States] = []
        self._unwanted: list[States] = []
        self._freeing = Job(self)
        self._paused: tuple[Iterator[object], Callable[[], object] | None] | None = None

    def start_filling(
        self,
        tables: list[States],
        steps: Iterator[object],
        after_slice: Callable[[], object] | None = None,
    ) -> None:
        """Start steps that fill these tables, as `start` does."""
        self.start(steps, after_slice)
        self._in_use = tables

    def run_slice(self) -> None:
        _put_off_full_collection()
        super().run_slice()

    def pause(self) -> None:
        """Stop the work where it is, and keep its tables, until `resume` or `cancel`."""
        if self._steps is not None:
            self._paused = (self._steps, self._after_slice)
            super().cancel()

    def resume(self) -> None:
        """Go on with the work that was paused, if any."""
        if self._paused:
            tables, self._in_use = self._in_use, []
            self.start_filling(tables, *self._paused)

    def cancel(self) -> None:
        super().cancel()
        self._paused = None
        self._unwanted += self._in_use
        self._in_use = []
        if self._unwanted and not self._freeing.is_running:
            self._freeing.start(self._free_tables(), _put_off_full_collection)

    def _free_tables(self) -> Iterator[None]:
        while self._unwanted:
            yield from self._unwanted.pop().emptying()
