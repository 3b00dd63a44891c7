"""Printing through a CUPS of the test's own, to a queue whose default paper is Letter."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from pypdf import PdfReader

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
