"""Saving a builder's draft as it changes, so that a quit or a kill doesn't lose it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer

from keeper.core.errors import KeeperError
from keeper.storage.drafts import BuildDraft, drop_draft, save_draft
from keeper.ui.session.document import SAVE_AFTER_MS
from keeper.ui.session.navigator import Navigator

if TYPE_CHECKING:
    from PySide6.QtWidgets import QDialog

KEPT_FOR_NEXT_START = "Keeper will offer that build again when it next starts."


class DraftSaver(QObject):
    """Keeps a dialog's draft on disk until it is finished or cancelled.

    Closing the dialog's window keeps the draft, because quitting and logging out do just that.
    """

    def __init__(
        self,
        dialog: QDialog,
        navigator: Navigator,
        path: Path,
        current: Callable[[], BuildDraft | None],
    ) -> None:
        """Watch the dialog. `current` returns its draft, or None while nothing has changed."""
        super().__init__(dialog)
        self._navigator = navigator
        self._path = path
        self._current = current
        self.was_closed = False
        self._timer = QTimer(self, singleShot=True, interval=SAVE_AFTER_MS)
        self._timer.timeout.connect(self._save)
        dialog.installEventFilter(self)
        dialog.rejected.connect(self._drop_if_cancelled)

    def save_soon(self) -> None:
        """Save in a moment. Further changes don't put that off."""
        if not self._timer.isActive():
            self._timer.start()

    def drop(self) -> None:
        """Remove the draft from the disk."""
        self._write(None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Note when the dialog's window is closed, and save at once when it is hidden."""
        if event.type() == QEvent.Type.Close:
            self.was_closed = True
        elif event.type() == QEvent.Type.Hide and self._timer.isActive():
            self._save()
        return False

    def _drop_if_cancelled(self) -> None:
        """Remove the draft if the user cancelled, rather than closed the window."""
        if not self.was_closed:
            self.drop()

    def _save(self) -> None:
        """Write the dialog's current draft to the disk now."""
        self._write(self._current())

    def _write(self, draft: BuildDraft | None) -> None:
        """Write that draft, or remove the file for None. A failure is shown to the user."""
        self._timer.stop()
        try:
            if draft is None:
                drop_draft(self._path)
            else:
                save_draft(self._path, draft)
        except KeeperError as error:
            self._navigator.say(f"Keeper can't keep a spare copy of this build. {error}")
