"""Sending pages to a printer, laid out for the paper that it was given."""

from __future__ import annotations

import atexit
import io
import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp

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


def _for_its_paper(printer: QPrinter, options: PrintOptions) -> PrintOptions:
    width, height = printer.pageLayout().fullRect(QPageLayout.Unit.Millimeter).size().toTuple()
    if options.layout == "cards":
        # They turn their own page.
        width, height = sorted((width, height))
        if width < _LEAST_FOR_CARDS[0] or height < _LEAST_FOR_CARDS[1]:
            raise KeeperError("Cards need A4, Letter or larger paper.")
    return replace(options, sheet_size=(width, height))


def _chosen(request: PrintRequest, count: int) -> list[int]:
    ranges = request.printer.pageRanges()
    if not (pages := [at for at in range(count) if ranges.isEmpty() or ranges.contains(at + 1)]):
        raise KeeperError(f"There is no such page: this is {counted(count, 'page')}.")
    return pages[::-1] if request.last_page_first else pages


def _run(call: list[str], data: bytes, failure: str) -> None:
    try:
        subprocess.run(call, input=data, capture_output=True, check=True, timeout=60)
    except subprocess.CalledProcessError as error:
        raise KeeperError(f"{failure} {error.stderr.decode(errors='replace').strip()}") from error
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise KeeperError(failure) from error


def _open_in_preview(title: str, pdf: bytes) -> None:
    # Preview reads the file for as long as it shows it, so it stays until Keeper closes.
    folder = Path(mkdtemp(prefix="keeper-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    write_whole(path := folder / f"{safe_name(title)}.pdf", pdf)
    _run(["open", "-a", "Preview", str(path)], b"", _NO_PREVIEW)


def _lp_call(request: PrintRequest) -> list[str]:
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
    return call + [word for each in settings for word in ("-o", each)]


def _send_pdf(request: PrintRequest, whole: bytes) -> None:
    reader, writer = PdfReader(io.BytesIO(whole)), PdfWriter()
    writer.append(reader, pages=_chosen(request, len(reader.pages)))
    writer.write(data := io.BytesIO())
    if request.in_preview:
        _open_in_preview(request.printer.docName(), data.getvalue())
    elif name := request.printer.outputFileName():
        write_whole(Path(name), data.getvalue())
    else:
        _run(_lp_call(request), data.getvalue(), _REFUSED)


def _send_pictures(request: PrintRequest, pictures: Sequence[bytes]) -> None:
    printer = request.printer
    pages, painter = _chosen(request, len(pictures)), QPainter()
    if request.black_and_white:
        printer.setColorMode(QPrinter.ColorMode.GrayScale)
    if not painter.begin(printer):
        raise KeeperError(_REFUSED)
    paper = printer.paperRect(QPrinter.Unit.DevicePixel)
    for count, at in enumerate(
        pages * (1 if printer.supportsMultipleCopies() else printer.copyCount())
    ):
        if count:
            printer.newPage()
        image = QImage.fromData(pictures[at])
        if (image.width() > image.height()) != (paper.width() > paper.height()):
            image = image.transformed(QTransform().rotate(90))
        painter.drawImage(QRectF(paper), image)
    painter.end()


def send_to(request: PrintRequest, files: Sequence[SavedFile], options: PrintOptions) -> list[str]:
    """As a PDF, so that text stays text, wherever the system takes one. Gives any warnings."""
    options = _for_its_paper(request.printer, options)
    has_lp = os.name == "posix" and shutil.which("lp")
    if request.in_preview or request.printer.outputFileName() or has_lp:
        _send_pdf(request, (made := pages_of(files, options)).pages[0])
    else:
        _send_pictures(request, (made := pages_of(files, options, PRINTER_PPI)).pages)
    return made.warnings
