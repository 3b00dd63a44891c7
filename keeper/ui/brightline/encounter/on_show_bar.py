"""The strip at the foot of the GM's window that says what the players are being shown."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QMainWindow, QStatusBar, QWidget

from keeper.ui.widgets.controls import Elided, Text, button, named
from keeper.ui.widgets.layout import Flow, boxed, row
from keeper.ui.widgets.theme import GAP, PAD


class OnShowBar(QStatusBar):
    """Names each thing on show, with a button to take it away, whichever page is in sight."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        named(self, "On show").setSizeGripEnabled(False)
        self._labels: list[str] = []
        self._acts: list[Callable[[], object]] = []
        self._strip: QWidget | None = None
        if isinstance(window, QMainWindow):
            window.setStatusBar(self)
        self.hide()

    def _entry(self, label: str, at: int) -> QWidget:
        """Return one thing's name and its button."""
        name = f"Take away: {label}"
        take = button("Take away", lambda: self._acts[at](), "small", name=name)
        return boxed(row(Elided(label), take))

    def show_things(self, things: Sequence[tuple[str, Callable[[], object]]]) -> None:
        """List these things, each a label and what takes it away. With none, the bar goes."""
        labels = [label for label, _ in things]
        self._acts = [act for _, act in things]
        if labels == self._labels:
            return
        self._labels = labels
        if self._strip:
            self.removeWidget(self._strip)
            self._strip.deleteLater()
        entries = Flow(*(self._entry(label, at) for at, label in enumerate(labels)), gap=2 * PAD)
        box = row(Text("On show to the players:", "strong"), (entries, 1))
        box.setContentsMargins(PAD, 2, GAP, 2)
        self._strip = boxed(box, "note")
        self.addWidget(self._strip, 1)
        self.setVisible(bool(things))
