import errno
import os

from pypdf import PdfReader, PdfWriter

from keeper.storage.files import load, save
from keeper.storage.library import add_to
from tests.makers import arclight, dana_holt, without_lineage


def test_a_folder_becomes_one_bookmarked_pdf_that_imports_again(command, library, tmp_path):
    for hero in (arclight(), dana_holt()):
        add_to(library, hero)
    assert command("export", library, "-o", out := tmp_path / "all.pdf")[0] == 0
    assert [each.title for each in PdfReader(out).outline] == ["Arclight", "Dana Holt"]
    assert "Page" not in PdfReader(out).pages[1].extract_text()
    assert command("import", out, "--into", library)[0] == 0
    assert without_lineage(load(library / "Dana Holt 2.json")) == dana_holt()
    assert load(library / "Arclight.json") == arclight()


def test_a_failed_write_leaves_the_old_pdf_whole(command, tmp_path, monkeypatch):
    save(hero := tmp_path / "dana.json", dana_holt())
    (out := tmp_path / "dana.pdf").write_bytes(b"old")
    assert command("export", hero, "-o", out)[0] == 2

    def full(_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(os, "fsync", full)
    assert command("export", hero, "-o", out, "--force") == (
        2,
        "",
        f"keeper: {out}: The disk is full.\n",
    )
    assert out.read_bytes() == b"old"


def test_any_other_pdf_gets_a_clear_message(command, tmp_path):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    writer.write(other := tmp_path / "other.pdf")
    assert "carries no character" in command("import", other, "--into", tmp_path)[2]
    other.write_bytes(b"%PDF-1.7 nonsense")
    assert "damaged" in command("import", other, "--into", tmp_path)[2]
