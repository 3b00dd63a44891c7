"""An exception that nothing expected: save, log, and say so plainly."""

from __future__ import annotations

import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType
from typing import TYPE_CHECKING

import platformdirs

from keeper import __version__
from keeper.ui.common.dialog import Dialog, tell

if TYPE_CHECKING:
    from keeper.ui.main_window import MainWindow

TITLE = "Something went wrong"
MOST_LOG_BYTES = 2**20


def _log(report: str) -> str:
    path = platformdirs.user_log_path("Keeper", appauthor=False) / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        full = path.exists() and path.stat().st_size > MOST_LOG_BYTES
        with path.open("w" if full else "a", encoding="utf-8", errors="replace") as file:
            file.write(f"\n{datetime.now():%Y-%m-%d %H:%M:%S} Keeper {__version__}\n{report}")
    except OSError:
        return "The details couldn't be written to a log."
    return f"The details are in {path}"


def on_exception(
    window: MainWindow,
    kind: type[BaseException],
    error: BaseException,
    trace: TracebackType | None,
) -> None:
    unsaved = []
    for document in list(window.desk.documents):
        unsaved.append(document.value.name)
        # One document's trouble must not cost the others theirs.
        with suppress(Exception):
            document.keep_version()
            if document.save():
                unsaved.pop()
    where = _log("".join(traceback.format_exception(kind, error, trace)))
    # A fault in painting comes again and again.
    if not any(
        each.windowTitle() == TITLE and each.isVisible() for each in window.findChildren(Dialog)
    ):
        state = (
            f"Not saved: {', '.join(unsaved)}. Use Save As." if unsaved else "Your work is saved."
        )
        tell(
            window,
            TITLE,
            "Keeper couldn't finish that. The fault is Keeper's, not yours.",
            state,
            where,
        )
