"""Sending pages to a printer, laid out for the paper that it was given."""

from __future__ import annotations

import atexit
import io
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING

from pypdf import PdfReader, PdfWriter
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPageLayout, QPainter, QTransform
from PySide6.QtPrintSupport import QPrinter

from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.printing.options import PrintOptions
from keeper.sharing.export import pages_of
from keeper.storage.file_names import safe_name
from keeper.storage.safe_write import write_whole

if TYPE_CHECKING:
    from keeper.printing.typeset import Typeset

# It makes a picture of each page at that many pixels to the inch, or with None one PDF.
PageMaker = Callable[[PrintOptions, float | None], "Typeset"]

PRINTER_PPI = 300
# In millimetres: eight cards, with their cut marks.
_LEAST_FOR_CARDS = (195, 265)
_REFUSED = "The printer didn't take the job. Save a PDF and print that instead."
_NO_PREVIEW = "Preview didn't open. Save a PDF and open that instead."
_SIDES = {
    QPrinter.DuplexMode.DuplexNone: "one-sided",
    QPrinter.DuplexMode.DuplexShortSide: "two-sided-short-edge",
}


@dataclass(frozen=True)
class PrintRequest:
    """A printer that is set up, and the choices that a QPrinter can't hold on macOS."""

    printer: QPrinter
    black_and_white: bool = False
    last_page_first: bool = False
    # The pages go to macOS's Preview instead of the printer.
    in_preview: bool = False


def _options_for_paper(printer: QPrinter, options: PrintOptions) -> PrintOptions:
    """Return the options with the printer's paper size. Raise if cards won't fit it."""
    width, height = printer.pageLayout().fullRect(QPageLayout.Unit.Millimeter).size().toTuple()
    if options.layout in ("cards", "miniatures"):
        # These layouts turn the page sideways themselves.
        width, height = sorted((width, height))
    if options.layout == "cards":
        least_width, least_height = _LEAST_FOR_CARDS
        if width < least_width or height < least_height:
            raise KeeperError("Cards need A4, Letter or larger paper.")
    return replace(options, sheet_size=(width, height))


def _chosen_pages(request: PrintRequest, count: int) -> list[int]:
    """Return the indexes of the pages to print, in order. Raise if there are none."""
    ranges = request.printer.pageRanges()
    pages = [at for at in range(count) if ranges.isEmpty() or ranges.contains(at + 1)]
    if not pages:
        raise KeeperError(f"There is no such page: this is {counted(count, 'page')}.")
    return pages[::-1] if request.last_page_first else pages


def _run_program(call: list[str], data: bytes, failure: str) -> None:
    """Run the command `call` with `data` as its input, and wait for up to a minute.

    If it can't start, fails or runs out of time, raise KeeperError with `failure` and any complaint
    that it made on failing.
    """
    try:
        subprocess.run(call, input=data, capture_output=True, check=True, timeout=60)
    except subprocess.CalledProcessError as error:
        raise KeeperError(f"{failure} {error.stderr.decode(errors='replace').strip()}") from error
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise KeeperError(failure) from error


def _open_in_preview(title: str, pdf: bytes) -> None:
    """Write the PDF to a temporary folder and open it in macOS's Preview, or raise KeeperError."""
    # Preview reads the file for as long as it shows it, so it stays until Keeper closes.
    folder = Path(mkdtemp(prefix="keeper-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    path = folder / f"{safe_name(title)}.pdf"
    write_whole(path, pdf)
    _run_program(["open", "-a", "Preview", str(path)], b"", _NO_PREVIEW)


def _lp_command(request: PrintRequest) -> list[str]:
    """Return the `lp` command that prints its input with the request's settings."""
    printer = request.printer
    settings = [
        f"media={printer.pageLayout().pageSize().key()}",
        f"sides={_SIDES.get(printer.duplex(), 'two-sided-long-edge')}",
        f"collate={str(printer.collateCopies()).lower()}",
        "print-scaling=none",
    ]
    if request.black_and_white:
        settings.append("print-color-mode=monochrome")
    call = ["lp", "-d", printer.printerName(), "-t", printer.docName()]
    call += ["-n", str(printer.copyCount())]
    for setting in settings:
        call += ["-o", setting]
    return call


def _send_pdf(request: PrintRequest, whole: bytes) -> None:
    """Send the chosen pages of a PDF to Preview, to the printer's output file, or to `lp`.

    Raise KeeperError if it has none of those pages, or they can't be sent.
    """
    reader = PdfReader(io.BytesIO(whole))
    writer = PdfWriter()
    writer.append(reader, pages=_chosen_pages(request, len(reader.pages)))
    data = io.BytesIO()
    writer.write(data)
    if request.in_preview:
        _open_in_preview(request.printer.docName(), data.getvalue())
    elif name := request.printer.outputFileName():
        write_whole(Path(name), data.getvalue())
    else:
        _run_program(_lp_command(request), data.getvalue(), _REFUSED)


def _send_pictures(request: PrintRequest, pictures: Sequence[bytes]) -> None:
    """Print the chosen pages by painting a picture of each, turned to fit the paper.

    Raise KeeperError if there are no such pages, or the printer refuses the job.
    """
    printer = request.printer
    pages = _chosen_pages(request, len(pictures))
    painter = QPainter()
    if request.black_and_white:
        printer.setColorMode(QPrinter.ColorMode.GrayScale)
    if not painter.begin(printer):
        raise KeeperError(_REFUSED)
    paper = printer.paperRect(QPrinter.Unit.DevicePixel)
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    for printed, at in enumerate(pages * copies):
        if printed > 0:
            printer.newPage()
        image = QImage.fromData(pictures[at])
        if (image.width() > image.height()) != (paper.width() > paper.height()):
            image = image.transformed(QTransform().rotate(90))
        painter.drawImage(QRectF(paper), image)
    painter.end()


def send_pages(request: PrintRequest, options: PrintOptions, make: PageMaker) -> list[str]:
    """Print the pages that `make` sets for the printer's paper, and return any warnings.

    They go as a PDF wherever the system takes one, so that text stays text, and otherwise as
    pictures. Raise KeeperError if cards won't fit the paper, none of the chosen pages exists, or
    printing fails.
    """
    options = _options_for_paper(request.printer, options)
    has_lp = os.name == "posix" and shutil.which("lp")
    if request.in_preview or request.printer.outputFileName() or has_lp:
        made = make(options, None)
        _send_pdf(request, made.pages[0])
    else:
        made = make(options, PRINTER_PPI)
        _send_pictures(request, made.pages)
    return made.warnings


def send_to(request: PrintRequest, files: Sequence[SavedFile], options: PrintOptions) -> list[str]:
    """Typeset and print the files, and return any warnings. Raise as `send_pages` does."""
    if options.layout == "miniatures":
        # The sheets are cut out and laid side by side.
        request.printer.setDuplex(QPrinter.DuplexMode.DuplexNone)
    return send_pages(request, options, partial(pages_of, files))
