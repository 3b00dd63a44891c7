"""An exception that nothing expected: save, log, and say so plainly."""

from __future__ import annotations

import traceback
from types import TracebackType
from typing import TYPE_CHECKING

from keeper.storage.error_log import log, logging_failure
from keeper.ui.session.documents import OpenDocuments
from keeper.ui.widgets.dialog import Dialog, tell

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

_REPORT = "crash-report"


def _save_all(documents: OpenDocuments) -> list[str]:
    """Save each document and keep a version of it. Return the names of those left unsaved."""
    unsaved = []
    for document in list(documents):
        is_saved = False
        # One document's trouble must not cost the others theirs.
        with logging_failure("Saving after a fault", Exception):
            document.keep_version()
            is_saved = document.save()
        if not is_saved:
            unsaved.append(document.value.name)
    return unsaved


def on_exception(
    parent: QWidget,
    documents: OpenDocuments,
    kind: type[BaseException],
    error: BaseException,
    trace: TracebackType | None,
) -> None:
    """Save every document, log an unexpected exception, and tell the user of it."""
    unsaved = _save_all(documents)
    path = log("".join(traceback.format_exception(kind, error, trace)))
    where = f"The details are in {path}" if path else "The details couldn't be written to a log."
    # A fault in painting comes again and again, so only one report is shown at a time.
    if not any(each.isVisible() for each in parent.findChildren(Dialog, _REPORT)):
        state = (
            f"Not saved: {', '.join(unsaved)}. Use Save As." if unsaved else "Your work is saved."
        )
        blame = "Keeper couldn't finish that. The fault is Keeper's, not yours."
        tell(parent, "Something went wrong", blame, state, where).setObjectName(_REPORT)
