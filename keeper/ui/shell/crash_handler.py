"""An exception that nothing expected: save, log, and say so plainly."""

from __future__ import annotations

import traceback
from types import TracebackType
from typing import TYPE_CHECKING

from keeper.storage.error_log import log, logging_failure
from keeper.ui.widgets.dialog import Dialog, tell

if TYPE_CHECKING:
    from keeper.ui.shell.main_window import MainWindow

TITLE = "Something went wrong"


def on_exception(
    window: MainWindow,
    kind: type[BaseException],
    error: BaseException,
    trace: TracebackType | None,
) -> None:
    unsaved = []
    for document in list(window.session.documents):
        unsaved.append(document.value.name)
        # One document's trouble must not cost the others theirs.
        with logging_failure("Saving after a fault", Exception):
            document.keep_version()
            if document.save():
                unsaved.pop()
    path = log("".join(traceback.format_exception(kind, error, trace)))
    where = f"The details are in {path}" if path else "The details couldn't be written to a log."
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
