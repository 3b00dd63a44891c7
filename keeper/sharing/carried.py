"""Exports that carry Keeper's own files, and so open again."""

from collections.abc import Callable
from pathlib import Path

from keeper.kinds import SavedFile
from keeper.storage.files import load
from keeper.storage.safe_write import errors_about
from keeper.storage.scene_pictures import carry_pictures, picture_names_of, store_picture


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


def carry_pictures_from(kept: SavedFile, source: Path, target: Path) -> None:
    """Keep a scene's pictures beside `target`, from the PDF or the file that it came in.

    One that is missing stays missing. Raise FileError if one can't be written.
    """
    if not picture_names_of(kept):
        return
    if source.suffix.lower() != ".pdf":
        carry_pictures(kept, source, target)
        return
    from keeper.sharing.pdf_import import pictures_in_pdf  # noqa: PLC0415

    for name in picture_names_of(kept):
        if data := pictures_in_pdf(source).get(name):
            with errors_about(target.parent):
                target.parent.mkdir(parents=True, exist_ok=True)
            store_picture(target, data)
