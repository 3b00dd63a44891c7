"""Exports that carry Keeper's own files, and so open again."""

from collections.abc import Callable
from pathlib import Path

from keeper.kinds import SavedFile
from keeper.sharing import pdf_import
from keeper.sharing.phone import reading
from keeper.storage.files import load


def reader_of(path: Path) -> Callable[[Path], list[SavedFile]] | None:
    """None for any other sort of file."""
    ending = path.suffix.lower()
    if ending in (".html", ".htm"):
        return reading.files_in_page
    return pdf_import.files_in_pdf if ending == ".pdf" else None


def files_in(path: Path) -> list[SavedFile]:
    """Return what a PDF or a phone sheet carries, or else what one of Keeper's own files holds."""
    read = reader_of(path)
    return read(path) if read else [load(path)]
