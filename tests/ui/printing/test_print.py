from unittest import mock

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication

from keeper.core.errors import KeeperError
from keeper.printing.options import PrintOptions
from keeper.ui.printing.sending import PrintRequest, send_to
from tests.makers import arclight, dana_holt, without_lineage
from tests.pdfs import says


def test_a_sheet_is_previewed_saved_and_dropped_back_to_get_a_lost_hero(keeper, tmp_path):
    keeper.start_with(arclight()).press("Ctrl+P")
    keeper.wait_for(lambda: "1 page\n" in keeper.words)
    keeper.choose("Layout", "Large")
    keeper.wait_for(lambda: " pages\n" in keeper.words)
    keeper.click("Copy as Markdown")
    assert QApplication.clipboard().text().startswith("# Arclight\n")
    keeper.will_pick(path := tmp_path / "arc.pdf")
    keeper.click("Save PDF…")
    keeper.wait_for(lambda: f"saved {path}" in keeper.words)
    assert says(PdfReader(path), "Printed on the sheet.")
    keeper.drop(path)
    assert "That file has nothing new. This is the Arclight in your library." in keeper.words
    assert (keeper.listed, without_lineage(keeper.value)) == (["Arclight"], arclight())
    keeper.on_file(keeper.page.document.path, "Move to the trash")
    keeper.list_again()
    keeper.drop(path)
    assert without_lineage(keeper.saved) == arclight().but(private_notes="")


@pytest.mark.parametrize("takes_pdfs", [True, False])
def test_pages_are_laid_out_again_for_the_printers_paper(prepared, tmp_path, takes_pdfs):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path := tmp_path / "printer.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.Legal))
    printer.setFullPage(True)
    if not takes_pdfs:
        # As on Windows, where only Qt can reach the printer.
        printer.outputFileName = str
    with mock.patch("shutil.which", return_value=None):
        send_to(PrintRequest(printer), [dana_holt()], PrintOptions("sheet", "a4"))
    (page,) = PdfReader(path).pages
    assert [round(each) for each in page.mediabox[2:]] == [612, 1008]
    if takes_pdfs:
        assert "Dana Holt" in page.extract_text()
    else:
        (picture,) = page["/Resources"]["/XObject"].values()
        assert (picture["/Width"], picture["/Height"]) == (2550, 4200)


def test_cards_are_never_cut_off_by_small_paper(prepared, tmp_path):
    (printer := QPrinter()).setOutputFileName(str(tmp_path / "printer.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    with pytest.raises(KeeperError, match="Cards need A4"):
        send_to(PrintRequest(printer), [dana_holt()], PrintOptions("cards"))


def test_the_preview_says_what_a_saved_pdf_holds_in_each_layout(keeper):
    keeper.start_with(arclight()).press("Ctrl+P")
    keeper.wait_for(lambda: "1 page\n" in keeper.words)
    assert "A saved PDF holds the whole hero, with the journal" in keeper.words
    assert "nothing marked private unless you tick Include private notes" in keeper.words
    assert keeper.top.minimumSizeHint().width() < 900
    keeper.choose("Layout", "Blank")
    keeper.wait_for(lambda: "Keeper is making" not in keeper.words)
    assert "A saved PDF holds" not in keeper.words
