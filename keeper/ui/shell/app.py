"""Starting the window."""

from __future__ import annotations

import signal
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from keeper.brightline.model.catalog import core
from keeper.core.errors import KeeperError
from keeper.ui.shell.application import Application, has_screen
from keeper.ui.shell.crash_handler import on_exception
from keeper.ui.shell.main_window import MainWindow
from keeper.ui.shell.single_instance import SingleInstance
from keeper.ui.widgets.controls import explain_on_focus
from keeper.ui.widgets.fields import leave_shortcuts_on_focus

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from keeper.seats.addresses import SeatsRequest


def prepare(app: QApplication) -> None:
    """Name the application, and set up how every widget reacts to the focus."""
    app.setApplicationName("Keeper")
    app.setDesktopFileName("keeper")
    app.focusChanged.connect(explain_on_focus)
    leave_shortcuts_on_focus(app)


def _shut_down_on_signals(window: MainWindow) -> None:
    """Have Ctrl+C, a kill or a log-out save every document and close the window."""
    # Python runs a handler at the next timer, which is the save itself if an edit is waiting.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        if number := getattr(signal, name, None):
            # Queued, because a handler can interrupt anything, a save included.
            signal.signal(number, lambda *_: QTimer.singleShot(0, window, window.shut_down))


def _refuse(why: str) -> int:
    """Say on standard error why the window won't open, and return the exit status for that."""
    print(f"keeper: {why}", file=sys.stderr)
    return 2


def _open_seats(window: MainWindow, request: SeatsRequest) -> None:
    """Open the seats that the command line asks for and print their links, or else quit."""
    from keeper.ui.seats.at_start import open_seats  # noqa: PLC0415

    try:
        lines = open_seats(window, window.session, request)
    except KeeperError as error:
        window.shut_down(_refuse(str(error)))
    else:
        print(*lines, sep="\n", flush=True)


def run_window(library: Path, arguments: Sequence[str], seats: SeatsRequest | None = None) -> int:
    """Show the window with those files open, and return the exit status once it has closed.

    If Keeper is already running on this library, hand the files to it and return 0. If there is no
    screen, or `seats` can't be opened, say so on standard error and return 2.
    """
    if not has_screen():
        return _refuse("There is no screen to open a window on. See keeper --help.")
    app = Application()
    paths = [Path(each) for each in arguments]
    instance = SingleInstance(library)
    if instance.hand_over(paths):
        if seats:
            return _refuse("Keeper is already running. Choose Phones there, or quit it first.")
        return 0
    prepare(app)
    # Reading the core pack first builds the schemas that a hero's schema then reuses.
    core()
    window = MainWindow(paths, reopens=seats is None)
    if seats:
        # A party is known only once the library has been listed.
        window.session.library.when_settled(partial(_open_seats, window, seats))
    sys.excepthook = partial(on_exception, window, window.session.documents)
    app.file_opened.connect(window.open_from_outside)
    instance.listen(window.open_from_outside)
    window.show()
    app.commitDataRequest.connect(window.session.documents.save_all)
    _shut_down_on_signals(window)
    status = app.exec()
    instance.close()
    return status
