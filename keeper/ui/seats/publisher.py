"""Bringing the phones up to date, a seat at a time, between the window's own events."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QObject

from keeper.ui.widgets.jobs import Job

SLICE_SECONDS = 0.02


class Publisher(QObject):
    """Publishes each seat once for any number of changes, and starves none of them."""

    def __init__(self, publish: Callable[[str], object], parent: QObject) -> None:
        super().__init__(parent)
        self._publish = publish
        self._job = Job(self, SLICE_SECONDS)
        # The seats that are behind, with the longest behind first.
        self._behind: dict[str, None] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._behind)

    def publish_soon(self, seats: Iterable[str]) -> None:
        """Publish those seats once the window has dealt with what it is doing."""
        self._behind |= dict.fromkeys(seats)
        if self._behind:
            self._job.start(self._steps())

    def cancel(self) -> None:
        self._behind.clear()
        self._job.cancel()

    def _steps(self) -> Iterator[None]:
        while self._behind:
            seat = next(iter(self._behind))
            del self._behind[seat]
            self._publish(seat)
            yield None
