"""What stays at the top of a page until it is dealt with. A message is lost on someone typing."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal


class Notice(NamedTuple):
    """A message, with a button called `verb` if there is something to `act` on."""

    text: str
    verb: str = ""
    act: Callable[[], object] | None = None
    # It stays when the document is edited.
    lasts: bool = True


class Notices(QObject):
    """A document's notices, at most one on each topic."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.by_topic: dict[str, Notice] = {}

    def post(self, topic: str, notice: Notice) -> None:
        """Show a notice, in place of any other on that topic."""
        self.by_topic[topic] = notice
        self.changed.emit()

    def dismiss_stale(self) -> None:
        """Remove the notices that were to stay only until the document was edited."""
        for topic in [topic for topic, each in self.by_topic.items() if not each.lasts]:
            self.dismiss(topic)

    def dismiss(self, topic: str) -> None:
        """Remove the notice on that topic, if there is one."""
        self.by_topic.pop(topic, None)
        self.changed.emit()
