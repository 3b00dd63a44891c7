"""Exports that carry Keeper's own files, and so open again."""

from collections.abc import Callable
from pathlib import Path

from keeper.kinds import SavedFile
from keeper.storage.files import load


def is_zip(path: Path) -> bool:
    """Return whether a path has the ending of an adventure's one file."""
    return path.suffix.lower() == ".zip"


def reader_of(path: Path) -> Callable[[Path], list[SavedFile]] | None:
    """Return the function that reads a PDF's or a phone sheet's files, or None for other paths."""
    ending = path.suffix.lower()
    if ending in (".html", ".htm"):
        from keeper.sharing.phone.reading import files_in_page  # noqa: PLC0415

        return files_in_page
    if ending == ".pdf":
        from keeper.sharing.pdf_import import files_in_pdf  # noqa: PLC0415

        return files_in_pdf
    return None


def files_in(path: Path) -> list[SavedFile]:
    """Return what a PDF or a phone sheet carries, or else what one of Keeper's own files holds."""
    read = reader_of(path)
    return read(path) if read else [load(path)]
