"""Sending pages to a printer, laid out for the paper that it was given."""

from __future__ import annotations

import io
import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pypdf import PdfReader, PdfWriter
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPageLayout, QPainter, QTransform
from PySide6.QtPrintSupport import QPrinter

from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.printing.options import PrintOptions
from keeper.sharing.export import pages_of
from keeper.storage.safe_write import write_whole

PRINTER_PPI = 300
# In millimetres: eight cards, with their cut marks.
_LEAST_FOR_CARDS = (195, 265)
_REFUSED = "The printer didn't take the job. Save a PDF and print that instead."
_SIDES = {
    QPrinter.DuplexMode.DuplexNone: "one-sided",
    QPrinter.DuplexMode.DuplexShortSide: "two-sided-short-edge",
}


def _for_its_paper(printer: QPrinter, options: PrintOptions) -> PrintOptions:
    width, height = printer.pageLayout().fullRect(QPageLayout.Unit.Millimeter).size().toTuple()
    if options.layout == "cards":
        # They turn their own page.
        width, height = sorted((width, height))
        if width < _LEAST_FOR_CARDS[0] or height < _LEAST_FOR_CARDS[1]:
            raise KeeperError("Cards need A4, Letter or larger paper.")
    return replace(options, sheet_size=(width, height))


def _chosen(printer: QPrinter, count: int) -> list[int]:
    ranges = printer.pageRanges()
    if not (pages := [at for at in range(count) if ranges.isEmpty() or ranges.contains(at + 1)]):
        raise KeeperError(f"There is no such page: this is {counted(count, 'page')}.")
    return pages[::-1] if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst else pages


def _send_pdf(printer: QPrinter, whole: bytes) -> None:
    reader, writer = PdfReader(io.BytesIO(whole)), PdfWriter()
    writer.append(reader, pages=_chosen(printer, len(reader.pages)))
    writer.write(data := io.BytesIO())
    if name := printer.outputFileName():
        write_whole(Path(name), data.getvalue())
        return
    settings = (
        f"media={printer.pageLayout().pageSize().key()}",
        f"sides={_SIDES.get(printer.duplex(), 'two-sided-long-edge')}",
        f"collate={str(printer.collateCopies()).lower()}",
        "print-scaling=none",
        *(
            ["print-color-mode=monochrome"]
            if printer.colorMode() == QPrinter.ColorMode.GrayScale
            else []
        ),
    )
    call = [
        "lp",
        "-d",
        printer.printerName(),
        "-n",
        str(printer.copyCount()),
        "-t",
        printer.docName(),
    ]
    call += [word for each in settings for word in ("-o", each)]
    try:
        subprocess.run(call, input=data.getvalue(), capture_output=True, check=True, timeout=60)
    except subprocess.CalledProcessError as error:
        raise KeeperError(f"{_REFUSED} {error.stderr.decode(errors='replace').strip()}") from error
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise KeeperError(_REFUSED) from error


def _send_pictures(printer: QPrinter, pictures: Sequence[bytes]) -> None:
    pages, painter = _chosen(printer, len(pictures)), QPainter()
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


def send_to(printer: QPrinter, files: Sequence[SavedFile], options: PrintOptions) -> list[str]:
    """As a PDF, so that text stays text, wherever the system takes one. Gives any warnings."""
    options = _for_its_paper(printer, options)
    if printer.outputFileName() or (os.name == "posix" and shutil.which("lp")):
        _send_pdf(printer, (made := pages_of(files, options)).pages[0])
    else:
        _send_pictures(printer, (made := pages_of(files, options, PRINTER_PPI)).pages)
    return made.warnings
