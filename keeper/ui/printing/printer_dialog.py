"""Choosing a printer."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QPageLayout, QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

from keeper.printing.options import PrintOptions
from keeper.ui.printing import sending
from keeper.ui.widgets.controls import allow
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.fields import Choice, Stepper, line_field, tick_box
from keeper.ui.widgets.layout import labelled, row

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

# On Linux, Qt's dialog throws the chosen paper away. On macOS it never tells of black and white or
# of reverse order, and it opens Preview at once, before the pages have been made.
HAS_SYSTEM_DIALOG = sys.platform == "win32"
HAS_PREVIEW = sys.platform == "darwin"


class PrinterDialog(Dialog):
    """Keeper's own choice of printer, paper and pages, for Linux and macOS."""

    def __init__(
        self,
        parent: QWidget,
        printer: QPrinter,
        send: Callable[[sending.PrintRequest], object],
        *,
        one_sided: bool = False,
    ) -> None:
        super().__init__(parent, "Print")
        self._printer = printer
        self._one_sided = one_sided
        self._wanted_paper = printer.pageLayout().pageSize()
        names = QPrinterInfo.availablePrinterNames()
        self._queue = Choice("Printer", ((e, e) for e in names), QPrinterInfo.defaultPrinterName())
        self._paper = Choice("Paper")
        self._copies = Stepper("Copies", 1, 99, 1)
        self._pages = line_field("Pages", "All, or such as 1-2,5", most=60)
        self._both_sides = tick_box("Print on both sides")
        self._black_and_white = tick_box("Black and white")
        self._last_page_first = tick_box("Last page first")
        copies = ("Copies", row(self._copies, None))
        ticks = (("", e) for e in (self._both_sides, self._black_and_white, self._last_page_first))
        self.add(labelled(self._queue, self._paper, copies, self._pages, *ticks))
        self._send_buttons = [self.add_buttons("Print", lambda: send(self._request()))]
        if HAS_PREVIEW:
            self._send_buttons.append(
                self.add_other("Open in Preview", lambda: send(self._request(in_preview=True)))
            )
        self._queue.currentIndexChanged.connect(self._show_printer_options)
        self._pages.textChanged.connect(self._check_pages)
        self._show_printer_options()

    def _show_printer_options(self) -> None:
        """Offer the chosen printer's papers, and two-sided printing if it has that."""
        queue = QPrinterInfo.printerInfo(self._queue.value)
        others = (e for e in queue.supportedPageSizes() if not e.isEquivalentTo(self._wanted_paper))
        self._paper.offer((each, each.name()) for each in (self._wanted_paper, *others))
        duplex = QPrinter.DuplexMode
        if self._one_sided:
            allow(self._both_sides, "These sheets are laid side by side")
            return
        has_duplex = duplex.DuplexLongSide in queue.supportedDuplexModes()
        self._both_sides.setChecked(has_duplex and queue.defaultDuplexMode() != duplex.DuplexNone)
        allow(self._both_sides, "" if has_duplex else "This printer can't")

    @property
    def _ranges(self) -> QPageRanges:
        """The pages that were typed. It is empty if none were, or if they can't be read."""
        return QPageRanges.fromString("".join(self._pages.text().replace("–", "-").split()))

    def _check_pages(self) -> None:
        """Disable printing while the typed pages can't be read."""
        is_unreadable = self._pages.text().strip() and self._ranges.isEmpty()
        for each in self._send_buttons:
            allow(
                each, "Give pages such as 1-2,5, or leave it empty for all" if is_unreadable else ""
            )

    def _request(self, in_preview: bool = False) -> sending.PrintRequest:
        """Set the printer up as the dialog says, and return the request to print on it."""
        printer = self._printer
        duplex = QPrinter.DuplexMode
        printer.setPrinterName(self._queue.value)
        printer.setPageSize(self._paper.value)
        printer.setCopyCount(self._copies.value())
        printer.setPageRanges(self._ranges)
        printer.setDuplex(
            duplex.DuplexLongSide if self._both_sides.isChecked() else duplex.DuplexNone
        )
        return sending.PrintRequest(
            printer,
            black_and_white=self._black_and_white.isChecked(),
            last_page_first=self._last_page_first.isChecked(),
            in_preview=in_preview,
        )


def choose_printer(
    parent: QWidget,
    title: str,
    options: PrintOptions,
    send: Callable[[sending.PrintRequest], object],
) -> None:
    """Ask for a printer and its settings, and call `send` unless the user cancels.

    `title` names the print job. If no printer is set up, tell the user instead.
    """
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    sizes = QPageSize.PageSizeId
    printer.setPageSize(QPageSize(sizes.A4 if options.paper == "a4" else sizes.Letter))
    if options.layout == "cards":
        printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    printer.setDocName(title)
    printer.setFullPage(True)
    if not QPrinterInfo.availablePrinterNames():
        tell(
            parent, "No printer is set up", "Add one in your system's settings, or choose Save PDF."
        )
    elif not HAS_SYSTEM_DIALOG:
        PrinterDialog(parent, printer, send, one_sided=options.layout == "miniatures").present()
    elif QPrintDialog(printer, parent).exec():
        grey = printer.colorMode() == QPrinter.ColorMode.GrayScale
        reverse = printer.pageOrder() == QPrinter.PageOrder.LastPageFirst
        send(sending.PrintRequest(printer, black_and_white=grey, last_page_first=reverse))
