"""The button that opens the Phones window, and says how the seats stand."""

from __future__ import annotations

from typing import Any

from PySide6.QtWidgets import QWidget

from keeper.core.words import counted
from keeper.ui.session.document import Document
from keeper.ui.session.navigator import Navigator, OpenSeats
from keeper.ui.widgets.controls import ButtonLook, button, explain, show_if
from keeper.ui.widgets.layout import row

PHONES_TIP = "Let players play their heroes from their own phones"


def _caption(seats: OpenSeats | None) -> str:
    """Return "Phones", and while seats are open how many are there or what is amiss."""
    if seats is None:
        return "Phones"
    if seats.is_cut_off:
        return "Phones · No network"
    return "Phones · Frozen" if seats.is_frozen else f"Phones · {seats.present}"


class PhonesButton(QWidget):
    """Phones, for a document's heroes. With no document, it shows only while seats are open."""

    def __init__(self, navigator: Navigator, document: Document[Any] | None = None) -> None:
        super().__init__()
        self._navigator = navigator
        self._is_reminder = document is None
        look: ButtonLook = "open" if self._is_reminder else ""
        self._button = button("", lambda: navigator.seats_wanted.emit(document), look)
        self.setLayout(row(self._button))
        navigator.seats_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        seats = self._navigator.seats
        if self._is_reminder:
            self._button.setText("Seats frozen" if seats and seats.is_frozen else "Seats open")
            show_if(self, seats is not None)
        else:
            self._button.setText(_caption(seats))
        if seats is None:
            explain(self._button, PHONES_TIP)
        else:
            explain(self._button, f"Seats are open, with {counted(seats.present, 'player')}")
