"""The files that one of Keeper's PDFs carries."""

import io
import logging
from functools import lru_cache
from pathlib import Path

from pypdf import PdfReader

from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.sharing.export import ATTACHMENT_ENDING
from keeper.storage.file_format import decode
from keeper.storage.files import read_bytes
from keeper.storage.safe_write import errors_about
from keeper.storage.scene_pictures import enclosed_in

MOST_PDF_BYTES = 256 * 2**20


def _attached(data: bytes) -> list[bytes]:
    """Return the contents of the Keeper files attached to a PDF, in order.

    Raise KeeperError if the PDF is damaged or locked.
    """
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        found = sorted(PdfReader(io.BytesIO(data)).attachment_list, key=lambda each: each.name)
        return [each.content for each in found if each.name.endswith(ATTACHMENT_ENDING)]
    except Exception as error:  # A damaged PDF can make pypdf raise nearly anything.
        raise KeeperError("This PDF is damaged or locked, or isn't a PDF.") from error


def files_in_pdf(path: Path) -> list[SavedFile]:
    """Return the files that a PDF carries, or raise if it carries none."""
    with errors_about(path):
        if not (attached := _attached(read_bytes(path, MOST_PDF_BYTES))):
            raise KeeperError(
                "This PDF carries no character. Only one from Keeper's Save PDF or "
                "“keeper export” does; printing to a PDF leaves it behind, and the players' "
                "copy of a villain or an encounter has none. Nor has an adventure's booklet."
            )
        return [decode(each) for each in attached]


@lru_cache(maxsize=1)
def _read_pictures(path: Path, _changed: int) -> dict[str, bytes]:
    """Return the pictures of a PDF's scenes. It is read once for all of them."""
    attached = _attached(read_bytes(path, MOST_PDF_BYTES))
    return {name: data for each in attached for name, data in enclosed_in(each).items()}


def pictures_in_pdf(path: Path) -> dict[str, bytes]:
    """Return the pictures of the scenes that a PDF carries, by name, or raise FileError."""
    with errors_about(path):
        return _read_pictures(path, path.stat().st_mtime_ns)
