"""Exports that carry Keeper's own files, and so open again."""

from collections.abc import Callable
from pathlib import Path

from keeper.kinds import SavedFile
from keeper.sharing import pdf_import
from keeper.sharing.phone import reading


def reader_of(path: Path) -> Callable[[Path], list[SavedFile]] | None:
    """None for any other sort of file."""
    ending = path.suffix.lower()
    if ending in (".html", ".htm"):
        return reading.files_in_page
    return pdf_import.files_in_pdf if ending == ".pdf" else None
