"""Finishing a dialog's export or print job, without holding up the window."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import platformdirs

from keeper.kinds import SavedFile
from keeper.printing.options import PrintOptions
from keeper.sharing.export import EXPORTERS, export
from keeper.storage.file_names import safe_name
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.file_dialogs import pick_new_file
from keeper.ui.widgets.jobs import Job


def finish_with(dialog: Dialog, session: Session, work: Callable[[], list[str]], done: str) -> None:
    """Close the dialog, run `work` in the background, and then say `done` and its warnings.

    If it fails, tell the user why instead. The window owns the work, so that its outcome is told
    although the dialog has closed.
    """
    window = dialog.parentWidget()
    assert window

    def say_done(warnings: list[str]) -> None:
        session.navigator.say(" ".join([done, *warnings]))

    dialog.accept()
    session.navigator.say("Keeper is making it…")
    Job(window).start_in_thread(work, say_done, lambda e: tell(window, "That didn't work", str(e)))


def save_export(
    dialog: Dialog,
    session: Session,
    files: Sequence[SavedFile],
    options: PrintOptions,
    *,
    name: str,
    ending: str,
) -> None:
    """Ask where to save an export with that file ending, close the dialog and write it.

    `name` is the file name to suggest. If the user cancels, the dialog stays open.
    """
    kind = EXPORTERS[ending].name
    suggestion = platformdirs.user_documents_path() / (safe_name(name) + ending)
    if path := pick_new_file(dialog, f"Save the {kind}", suggestion, f"{kind} (*{ending})"):
        work = partial(export, files, options, path, overwrite=True)
        finish_with(dialog, session, work, f"Keeper saved {path}.")
