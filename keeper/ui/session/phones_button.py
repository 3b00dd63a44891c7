"""The button that opens the Phones window, and says how the seats stand."""

from __future__ import annotations

from typing import Any

from PySide6.QtWidgets import QWidget

from keeper.core.words import counted
from keeper.ui.session.document import Document
from keeper.ui.session.navigator import Navigator, OpenSeats
from keeper.ui.widgets.controls import ButtonLook, button, explain, restyle, show_if
from keeper.ui.widgets.layout import row

PHONES_TIP = "Let players play their heroes from their own phones"


def _caption(seats: OpenSeats | None, scene: Document[Any] | None) -> str:
    """Return "Phones", and how many are there, or away from that `scene`, or what is amiss."""
    if seats is None:
        return "Phones"
    if seats.is_cut_off:
        return "Phones · No network"
    if seats.is_frozen:
        return "Phones · Frozen"
    is_here = any(each is scene for each, _ in seats.combatants)
    is_elsewhere = scene is not None and seats.present and not is_here
    return f"Phones · {seats.present} elsewhere" if is_elsewhere else f"Phones · {seats.present}"


class PhonesButton(QWidget):
    """Phones, for a document's heroes. With no document, it shows only while seats are open."""

    def __init__(
        self, navigator: Navigator, document: Document[Any] | None = None, *, is_scene: bool = False
    ) -> None:
        super().__init__()
        self._navigator = navigator
        self._document = document
        self._scene = document if is_scene else None
        look: ButtonLook = "open" if document is None else ""
        self._button = button("", lambda: navigator.seats_wanted.emit(document), look)
        self.setLayout(row(self._button))
        navigator.seats_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        seats = self._navigator.seats
        if self._document is None:
            is_frozen = seats is not None and seats.is_frozen
            self._button.setText("Seats frozen" if is_frozen else "Seats open")
            restyle(self._button, "state", "frozen" if is_frozen else "")
            show_if(self, seats is not None)
            # The menu bar measures its corner at once, before any layout has caught up.
            self.updateGeometry()
        else:
            self._button.setText(_caption(seats, self._scene))
        if seats is None:
            explain(self._button, PHONES_TIP)
        else:
            explain(self._button, f"Seats are open, with {counted(seats.present, 'player')}")
