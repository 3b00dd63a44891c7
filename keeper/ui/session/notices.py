"""What stays at the top of a page until it is dealt with. A toast is lost on someone typing."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal


class Notice(NamedTuple):
    text: str
    verb: str = ""
    act: Callable[[], object] | None = None


class Notices(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.by_topic: dict[str, Notice] = {}

    def post(self, topic: str, notice: Notice) -> None:
        self.by_topic[topic] = notice
        self.changed.emit()

    def dismiss(self, topic: str) -> None:
        self.by_topic.pop(topic, None)
        self.changed.emit()
