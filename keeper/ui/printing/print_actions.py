"""Reading what is to be printed, and opening its preview."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.printing.options import Source
from keeper.storage.adventures import is_adventure
from keeper.storage.summaries import Summary
from keeper.ui.session.session import Session
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

Found = list[tuple[Path, SavedFile]]


def _paths_of(session: Session, chosen: Sequence[Summary]) -> list[Path]:
    """Return the chosen files and all in the chosen folders, less a sync's copies.

    A copy is kept if it alone is chosen.
    """
    found: dict[str, Summary] = {}
    for each in chosen:
        files = session.library.files_under(each.path) if each.is_folder else [each]
        found.update((file.path, file) for file in files)
    one_file = len(chosen) == 1 and not chosen[0].is_folder
    paths = [Path(each.path) for each in found.values() if one_file or not each.is_copy]
    if left_out := len(found) - len(paths):
        copies = "a copy of another file" if left_out == 1 else f"{left_out} copies of other files"
        session.navigator.say(f"Keeper left out {copies}.")
    return paths


def read_listed(
    parent: QWidget,
    session: Session,
    chosen: Sequence[Summary],
    done: Callable[[list[SavedFile]], object],
) -> None:
    """Read the chosen files and all in the chosen folders, and call `done` with them."""
    paths = _paths_of(session, chosen)
    for_each(parent, "Reading", paths, session.documents.peek, done, cancelled=lambda _: None)


def _read_with_paths(
    parent: QWidget, session: Session, paths: Sequence[Path], done: Callable[[Found], object]
) -> None:
    """Read the files, and call `done` with each one's path and value."""

    def read(path: Path) -> tuple[Path, SavedFile]:
        return path, session.documents.peek(path)

    for_each(parent, "Reading", paths, read, done, cancelled=lambda _: None)


def print_adventure(parent: QWidget, session: Session, folder: Path) -> None:
    """Read an adventure's files, and open the print preview of its booklet."""
    from keeper.sharing.adventures.booklet import booklet_of  # noqa: PLC0415

    def open_preview(found: Found) -> None:
        try:
            files, source = booklet_of(folder, found)
        except KeeperError as error:
            session.navigator.say(str(error))
        else:
            print_files(parent, session, files, source.adventure, source)

    paths = [Path(e.path) for e in session.library.files_under(str(folder)) if not e.is_copy]
    _read_with_paths(parent, session, paths, open_preview)


def print_listed(parent: QWidget, session: Session, chosen: Sequence[Summary], title: str) -> None:
    """Read the chosen files and folders, and open their print preview.

    It is named for a lone file, or else by `title`, or if that is "" by the number of files. A lone
    adventure prints as its booklet.
    """
    from keeper.sharing.export import source_of  # noqa: PLC0415

    def open_preview(found: Found) -> None:
        files = [kept for _, kept in found]
        name = files[0].name if len(files) == 1 else title or counted(len(files), "file")
        print_files(parent, session, files, name, source_of(found))

    if len(chosen) == 1 and is_adventure(Path(chosen[0].path)):
        print_adventure(parent, session, Path(chosen[0].path))
    else:
        _read_with_paths(parent, session, _paths_of(session, chosen), open_preview)


def print_files(
    parent: QWidget,
    session: Session,
    files: Sequence[SavedFile],
    title: str,
    source: Source | None = None,
) -> None:
    """Open the print preview of those files, or of a blank sheet if there are none."""
    from keeper.ui.printing import print_dialog  # noqa: PLC0415

    print_dialog.PrintDialog(parent, session, files, title, source=source or Source()).start()
