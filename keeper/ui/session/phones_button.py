"""The button that opens the Phones window, and says how the seats stand."""

from __future__ import annotations

from typing import Any

from PySide6.QtWidgets import QWidget

from keeper.core.words import counted, dotted
from keeper.ui.session.document import Document
from keeper.ui.session.navigator import Navigator
from keeper.ui.widgets.controls import button, explain, show_if
from keeper.ui.widgets.layout import row

PHONES_TIP = "Let players play their heroes from their own phones"


class PhonesButton(QWidget):
    """Phones, for a document's heroes. With no document, it shows only while seats are open."""

    def __init__(self, navigator: Navigator, document: Document[Any] | None = None) -> None:
        super().__init__()
        self._navigator = navigator
        self._is_reminder = document is None
        look = "" if document else "open"
        self._button = button("", lambda: navigator.seats_wanted.emit(document), look)
        self.setLayout(row(self._button))
        navigator.seats_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        seats = self._navigator.seats
        if self._is_reminder:
            show_if(self, seats is not None)
        if seats is None:
            self._button.setText("Phones")
            explain(self._button, PHONES_TIP)
            return
        count = len(seats.present)
        if self._is_reminder:
            self._button.setText("Seats frozen" if seats.is_frozen else "Seats open")
        else:
            self._button.setText(dotted("Phones", "Frozen" if seats.is_frozen else str(count)))
        explain(self._button, f"Seats are open, with {counted(count, 'phone')} there")
