"""Printing and sharing a board from the window."""

from PIL import Image
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication

from keeper.brightline.content.bestiary import bundled_encounter
from keeper.brightline.model.encounter import Encounter
from keeper.printing.options import PrintOptions
from keeper.ui.printing.sending import PrintRequest, send_to


def field(side):
    return Encounter(name="Field", board={"columns": side, "rows": side})


def test_a_large_map_states_its_pages_and_is_saved_whole(keeper, tmp_path):
    keeper.start_with(field(50)).press("Ctrl+P")
    keeper.choose("Paper", "A4")
    keeper.choose("Layout", "Map for miniatures")
    keeper.wait_for(lambda: "41 pages, of which the preview shows 13" in keeper.words)
    assert "It is the whole map, with no fog" in keeper.words
    keeper.will_pick(path := tmp_path / "field.pdf")
    keeper.click("Save PDF…")
    keeper.wait_for(lambda: f"saved {path}" in keeper.words)
    assert len(PdfReader(path).pages) == 41


def test_a_map_past_the_limit_is_refused_and_the_other_layouts_still_print(keeper):
    keeper.start_with(field(300)).press("Ctrl+P")
    keeper.choose("Layout", "Map for miniatures")
    assert "The limit is 400." in keeper.words
    assert not keeper.find("Save PDF…").isEnabled()
    keeper.choose("Layout", "Sheet")
    keeper.wait_for(lambda: "2 pages\n" in keeper.words)
    assert keeper.find("Save PDF…").isEnabled()
    assert "The limit is" not in keeper.words


def test_a_printer_gets_the_sheets_at_its_own_size_and_on_one_side(prepared, tmp_path):
    (printer := QPrinter()).setOutputFileName(str(path := tmp_path / "printer.pdf"))
    printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide)
    send_to(PrintRequest(printer), [field(7)], PrintOptions("miniatures"))
    assert printer.duplex() == QPrinter.DuplexMode.DuplexNone
    paper = printer.paperRect(QPrinter.Unit.Point)
    assert abs(PdfReader(path).pages[1].mediabox.width - paper.width()) < 1


def test_a_board_is_shared_as_the_players_see_it_or_as_the_gm_does(keeper, tmp_path):
    keeper.start_with(bundled_encounter("checkpoint-north-7"))
    keeper.click("More")
    keeper.pick("Share the board…")
    keeper.wait_for(lambda: "only what the players can see" in keeper.words)
    keeper.click("Copy the picture")
    copied = QApplication.clipboard().image()
    # This is in a ruined house, which is under the fog.
    house = (2100, 400)
    assert copied.pixelColor(*house).lightness() < 60
    keeper.choose("Who it is for", "A GM")
    keeper.wait_for(lambda: "everyone who is hidden" in keeper.words)
    keeper.will_pick(path := tmp_path / "board.png")
    keeper.click("Save the picture…")
    keeper.wait_for(lambda: f"saved {path}" in keeper.words)
    with Image.open(path) as saved:
        assert saved.convert("L").getpixel(house) > 100
