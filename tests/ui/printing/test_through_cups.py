"""Printing through a CUPS of the test's own, to a queue whose default paper is Letter."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrinter

from keeper.ui.printing import printer_dialog
from tests.makers import dana_holt

DRIVER = Path("/usr/share/ppd/cupsfilters/Generic-PDF_Printer-PDF.ppd")
TOOLS = f"{os.environ['PATH']}{os.pathsep}/usr/sbin"
CUPSD = shutil.which("cupsd", path=TOOLS)
pytestmark = pytest.mark.skipif(not (CUPSD and DRIVER.exists()), reason="it needs CUPS")
OPEN = "Browsing No\n<Policy default>\n<Limit All>\nOrder deny,allow\n</Limit>\n</Policy>"


@pytest.fixture(scope="module")
def queue():
    """The file that its latest job goes to."""
    home = Path(os.environ["CUPS_SERVER"]).parent
    home.chmod(0o755)
    folders = {
        "ServerRoot": "etc",
        "RequestRoot": "spool",
        "CacheDir": "cache",
        "StateDir": "state",
    }
    for name in (*folders.values(), "out", "spool/tmp"):
        (home / name).mkdir(exist_ok=True)
    (home / "out").chmod(0o777)
    places = folders | {"TempDir": "spool/tmp", "Printcap": "printcap"}
    places |= {each: each for each in ("AccessLog", "ErrorLog", "PageLog")}
    lines = ["FileDevice Yes", *(f"{key} {home / name}" for key, name in places.items())]
    (files := home / "etc/cups-files.conf").write_text("\n".join(lines))
    (server := home / "etc/cupsd.conf").write_text(f"Listen {home}/socket\n{OPEN}")
    with subprocess.Popen([CUPSD, "-f", "-c", server, "-s", files]) as cups:
        try:
            while not (home / "socket").exists():
                assert cups.poll() is None
                time.sleep(0.05)
            add = ["-p", "Paper", "-E", "-v", f"file://{home}/out/job.pdf", "-P", DRIVER]
            subprocess.run(
                [shutil.which("lpadmin", path=TOOLS), *add], check=True, capture_output=True
            )
            yield home / "out/job.pdf"
        finally:
            cups.terminate()


def printed(keeper, queue):
    queue.unlink(missing_ok=True)
    keeper.click("Print")
    keeper.wait_for(lambda: "Sent to the printer." in keeper.words)
    keeper.wait_for(lambda: queue.exists() and b"%%EOF" in queue.read_bytes()[-80:])
    data = queue.read_bytes()
    queue.write_bytes(data[data.index(b"%PDF") : data.rindex(b"%%EOF") + 6])
    return PdfReader(queue).pages


@pytest.mark.parametrize(("changed_to", "points"), [("", [595, 842]), ("Legal", [612, 1008])])
def test_the_chosen_paper_reaches_the_printer_with_text_as_text(keeper, queue, changed_to, points):
    keeper.start_with(dana_holt(private_notes="Secret")).click("Print")
    keeper.choose("Paper", "A4")
    keeper.click("Print…")
    if changed_to:
        keeper.choose("Paper", changed_to)
    (page,) = printed(keeper, queue)
    assert [round(each) for each in page.mediabox[2:]] == points
    assert ("Dana Holt" in page.extract_text(), "Secret" in page.extract_text()) == (True, False)


def test_only_the_pages_that_were_asked_for_are_sent(keeper, queue):
    keeper.start_with(dana_holt()).click("Print")
    keeper.choose("Layout", "Full")
    keeper.click("Print…")
    keeper.type("Pages", "two")
    assert not keeper.find("Print").isEnabled()
    keeper.type("Pages", "2")
    assert ["Page 2" in page.extract_text() for page in printed(keeper, queue)] == [True]


def stand_in_for(program, script, tmp_path, monkeypatch):
    (folder := tmp_path / "programs").mkdir()
    (folder / program).write_text(f"#!/bin/sh\n{script}\n")
    (folder / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


@pytest.mark.parametrize("ticked", [True, False])
def test_black_and_white_and_reverse_order_reach_the_printer(
    keeper, queue, tmp_path, monkeypatch, ticked
):
    # As on macOS, where a QPrinter gives these answers whatever it was told.
    monkeypatch.setattr(QPrinter, "colorMode", lambda _: QPrinter.ColorMode.Color)
    monkeypatch.setattr(QPrinter, "pageOrder", lambda _: QPrinter.PageOrder.FirstPageFirst)
    call = tmp_path / "call.txt"
    stand_in_for("lp", f'echo "$@" >"{call}"; {shutil.which("lp")} "$@"', tmp_path, monkeypatch)
    keeper.start_with(dana_holt()).click("Print")
    keeper.choose("Layout", "Full")
    keeper.click("Print…")
    keeper.type("Pages", "1-2")
    if ticked:
        keeper.click("Black and white")
        keeper.click("Last page first")
    is_second = ["Page 2" in page.extract_text() for page in printed(keeper, queue)]
    assert is_second == [ticked, not ticked]
    assert ("-o print-color-mode=monochrome" in call.read_text()) == ticked


def test_preview_is_opened_only_when_its_file_is_whole(keeper, queue, tmp_path, monkeypatch):
    monkeypatch.setattr(printer_dialog, "HAS_PREVIEW", True)
    stand_in_for("open", f'cp "$3" "{tmp_path}"', tmp_path, monkeypatch)
    keeper.start_with(dana_holt(private_notes="Secret")).click("Print")
    keeper.click("Print…")
    keeper.click("Open in Preview")
    keeper.wait_for(lambda: "Opened in Preview." in keeper.words)
    (seen,) = tmp_path.glob("*.pdf")
    (page,) = PdfReader(seen).pages
    assert ("Dana Holt" in page.extract_text(), "Secret" in page.extract_text()) == (True, False)


def test_it_is_said_when_preview_does_not_open(keeper, queue, tmp_path, monkeypatch):
    monkeypatch.setattr(printer_dialog, "HAS_PREVIEW", True)
    stand_in_for("open", "echo No such app >&2; exit 1", tmp_path, monkeypatch)
    keeper.start_with(dana_holt()).click("Print")
    keeper.click("Print…")
    keeper.click("Open in Preview")
    keeper.wait_for(lambda: "No such app" in keeper.words)
    assert "Preview didn't open." in keeper.words
