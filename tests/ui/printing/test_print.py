from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication

from tests.makers import arclight, dana_holt
from tests.pdfs import says


def test_a_sheet_is_previewed_saved_and_dropped_back_as_a_new_copy(keeper, tmp_path):
    keeper.start_with(arclight()).press("Ctrl+P")
    keeper.wait_for(lambda: "1 page\n" in keeper.words)
    keeper.choose("Layout", "Large")
    keeper.wait_for(lambda: " pages\n" in keeper.words)
    keeper.click("Copy as Markdown")
    assert QApplication.clipboard().text().startswith("# Arclight\n")
    keeper.will_pick(path := tmp_path / "arc.pdf")
    keeper.click("Save PDF…")
    keeper.wait_for(lambda: f"Saved {path}" in keeper.words)
    assert says(PdfReader(path), "Printed on the sheet.")
    keeper.drop(path)
    assert keeper.page.document.path.name == "Arclight 2.json"
    assert keeper.value == arclight().but(private_notes="")


def test_print_sends_every_page_to_the_chosen_printer(keeper, tmp_path, monkeypatch):
    def choose_a_file_as_the_printer(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printer.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", choose_a_file_as_the_printer)
    keeper.start_with(dana_holt()).click("Print")
    keeper.choose("Layout", "Full")
    keeper.click("Print…")
    keeper.wait_for(lambda: "Sent to the printer." in keeper.words)
    pages = PdfReader(tmp_path / "printer.pdf").pages
    assert [len(page["/Resources"]["/XObject"]) for page in pages] == [1, 1]
