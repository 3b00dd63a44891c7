"""How any part asks the window to show or say something, without holding the window."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from keeper.ui.session.document import Document


class OpenSeats(NamedTuple):
    """How the seats stand while they are open."""

    # How many have a phone, and the encounter and key of each of those that is in one.
    present: int
    combatants: frozenset[tuple[Document[Any], int]]
    is_frozen: bool
    # This computer has left the network that they are open on.
    is_cut_off: bool


class Navigator(QObject):
    """Signals that ask the window to show or say something, and what it has in sight."""

    # Text, and whether Undo takes back what it tells of.
    message = Signal(str, bool)
    # A document, and whether to start in Edit.
    document_wanted = Signal(object, bool)
    # A document whose page must exist, though it needn't be in sight.
    page_needed = Signal(object)
    # A hero or a villain, to be read or to be shared. The open encounter's board can be shared too.
    sheet_wanted = Signal(object)
    share_wanted = Signal(object)
    # A folder, and the files to copy into it.
    copies_wanted = Signal(object, object)
    # An incoming character, the files that it could update, and what to call with the one updated.
    update_wanted = Signal(object, object, object)
    # The title of a tab of the side panel.
    side_tab_wanted = Signal(str)
    # A page has changed how much of the window it wants.
    room_wanted = Signal()
    # Another `document` has come into sight, or none has.
    document_changed = Signal(object)
    # The window is closing for good.
    quitting = Signal()
    # The Phones window, for a document's heroes, or with None for the seats that are open.
    seats_wanted = Signal(object)
    seats_changed = Signal()
    # Each of these carries a path.
    folder_wanted = Signal(object)
    trash_wanted = Signal(object)
    table_opened = Signal(object)
    map_opened = Signal(object)
    picture_opened = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # What is in sight. The window keeps these up to date.
        self.document: Document[Any] | None = None
        self.folder: Path | None = None
        self.seats: OpenSeats | None = None

    def note_seats(self, seats: OpenSeats | None) -> None:
        """Tell the pages how the seats stand. None means that they are closed."""
        if seats != self.seats:
            self.seats = seats
            self.seats_changed.emit()

    def say(self, text: str, *, undoable: bool = False) -> None:
        """Show a brief message, with an Undo button if it is `undoable`."""
        self.message.emit(text, undoable)

    def show(self, document: Document[Any], *, editing: bool = False) -> None:
        """Bring a document's page into sight, in Edit if `editing` is set."""
        self.document_wanted.emit(document, editing)
