"""Printing the heroes' codes as cards, or saving them as a PDF."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import platformdirs
from PySide6.QtCore import QLocale

from keeper.printing.options import PrintOptions, local_paper
from keeper.seats.codes import PrintedSeat, card_pages, printed_seat
from keeper.storage.safe_write import write_whole
from keeper.ui.printing.printer_dialog import choose_printer
from keeper.ui.printing.sending import PrintRequest, send_pages
from keeper.ui.seats.host import Seat
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.file_dialogs import pick_new_file
from keeper.ui.widgets.jobs import Job

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

TITLE = "Codes for phones"


def _cards(seats: Sequence[Seat]) -> list[PrintedSeat]:
    return [printed_seat(each.hero, each.link) for each in seats]


def _options(session: Session) -> PrintOptions:
    return PrintOptions(
        paper=session.preferences.settings.paper or local_paper(QLocale.system().name())
    )


def _finish(dialog: QWidget, session: Session, work: Callable[[], list[str]], done: str) -> None:
    """Run `work` in the background, and then say `done` and its warnings, or why it failed."""
    # The main window owns the work, so that its outcome is told although the dialog has closed.
    window = dialog.parentWidget()
    assert window
    Job(window).start_in_thread(
        work,
        lambda warnings: session.navigator.say(" ".join([done, *warnings])),
        lambda error: tell(window, "That didn't work", str(error)),
    )


def print_cards(dialog: QWidget, session: Session, seats: Sequence[Seat]) -> None:
    """Ask for a printer, and print a card for each seat."""
    options = _options(session)

    def send(request: PrintRequest) -> None:
        work = partial(send_pages, request, options, partial(card_pages, _cards(seats)))
        done = "Opened in Preview." if request.in_preview else "Sent to the printer."
        _finish(dialog, session, work, done)

    choose_printer(dialog, TITLE, options, send)


def save_cards(dialog: QWidget, session: Session, seats: Sequence[Seat]) -> None:
    """Ask where to save a PDF with a card for each seat, and write it."""
    suggestion = platformdirs.user_documents_path() / f"{TITLE}.pdf"
    path = pick_new_file(dialog, "Save the PDF", suggestion, "PDF (*.pdf)")
    if not path:
        return
    cards, options = _cards(seats), _options(session)

    def write() -> list[str]:
        made = card_pages(cards, options)
        write_whole(path, made.pages[0])
        return made.warnings

    _finish(dialog, session, write, f"Keeper saved {path}.")
