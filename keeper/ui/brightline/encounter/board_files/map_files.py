"""Choosing a picture or a map file, and reading it with progress and Cancel."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from keeper.core.errors import KeeperError
from keeper.sharing.maps import MAP_ENDINGS, is_map
from keeper.storage.safe_write import errors_about
from keeper.storage.scene_pictures import store_picture
from keeper.ui.widgets.controls import button, named
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.file_dialogs import pick_files
from keeper.ui.widgets.jobs import Job

if TYPE_CHECKING:
    from keeper.sharing.maps.reading import ImportedMap

PROGRESS_EVERY_MS = 50
_PATTERNS = " ".join(f"*{each}" for each in (".png", ".jpg", ".jpeg", ".webp", *MAP_ENDINGS))


def choose_map(parent: QWidget) -> Path | None:
    """Ask for a picture or a map file, and return it, or None if the user cancels."""
    kinds = f"Pictures and Universal VTT maps ({_PATTERNS})"
    paths = pick_files(parent, "Picture or map file", platformdirs.user_downloads_path(), kinds)
    return paths[0] if paths else None


def load_map(
    parent: QWidget, path: Path, scene: Callable[[], Path], done: Callable[[ImportedMap], object]
) -> None:
    """Read a picture or a map file on another thread, keep its picture, and give it to `done`.

    The picture goes beside the file that `scene` returns. If the user cancels or the file is
    refused, nothing is written.
    """
    window = parent.window()
    dialog = Dialog(window, f"Reading {path.name}")
    bar = named(QProgressBar(maximum=100, textVisible=False), "Reading the map")
    dialog.add(bar)
    dialog.foot.addWidget(cancel := button("Cancel", dialog.reject))
    share = 0.0

    def note_progress(now: float) -> None:
        nonlocal share
        share = now

    def read() -> ImportedMap:
        from keeper.sharing.maps import reading  # noqa: PLC0415

        return (reading.read_map if is_map(path) else reading.read_picture)(path, note_progress)

    def refuse(error: KeeperError) -> None:
        dialog.reject()
        tell(window, "Can't make a board of that", str(error))

    def keep(found: ImportedMap) -> None:
        """Store the map's picture and pass the map on, or say why it can't be stored."""
        try:
            if found.picture:
                with errors_about(beside := scene()):
                    beside.parent.mkdir(parents=True, exist_ok=True)
                store_picture(beside, found.picture)
        except KeeperError as error:
            refuse(error)
            return
        dialog.accept()
        done(found)

    timer = QTimer(dialog)
    timer.timeout.connect(lambda: bar.setValue(round(100 * share)))
    timer.start(PROGRESS_EVERY_MS)
    job = Job(dialog)
    dialog.finished.connect(job.cancel)
    job.start_in_thread(read, keep, refuse)
    dialog.present(cancel)
