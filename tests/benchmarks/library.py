"""Listing and searching a big library."""

import json
import os
import time
from itertools import cycle

from keeper.brightline.content.bestiary import bestiary
from keeper.storage.file_format import encode
from keeper.storage.files import save
from tests.benchmarks.measuring import (
    megabytes,
    milliseconds,
    open_window,
    repainted,
    report_runs,
)
from tests.benchmarks.start import KEEPER, first_paint, report_starts
from tests.makers import archetype_hero


def fill(root, count, with_portraits):
    """Ten folders of villains. A portrait is about 110 kB, as a detailed photo's is."""
    from PySide6.QtGui import QImage

    from keeper.ui.widgets.pictures import portrait_of

    noise = QImage(os.urandom(3 * 96 * 96), 96, 96, 3 * 96, QImage.Format.Format_RGB888)
    portrait = portrait_of(noise.scaled(400, 400)) if with_portraits else ""
    for n, villain in zip(range(count), cycle(bestiary().values()), strict=False):
        (folder := root / "Villains" / f"Campaign {n % 10}").mkdir(parents=True, exist_ok=True)
        villain = villain.but(name=f"{villain.name} {n}", portrait=portrait)
        (folder / f"{villain.name}.json").write_bytes(encode(villain))


def measure(root, count):
    from PySide6.QtWidgets import QApplication

    def plain():
        for path in root.rglob("*.json"):
            json.loads(path.read_bytes())

    # Start on an empty library, so that only the listing is measured.
    root.rename(aside := root.with_name("aside"))
    (villain := root.with_name("open.json")).write_bytes(encode(bestiary()["halcyon"]))
    window = open_window(villain)
    aside.rename(root)
    library, before, baseline = window.session.library, megabytes(), milliseconds(plain)

    start, first, stalls = time.perf_counter(), None, []
    library.has_settled = False
    library.look()
    while not library.has_settled:
        stalls.append(milliseconds(QApplication.processEvents))
        if first is None and len(library.summaries) > 20:
            first = time.perf_counter() - start
    whole = time.perf_counter() - start
    assert len(window.session.documents.summaries_of()) == count + 1

    typed = ["t", "th", "the", "the ", "the s", "the st", "a", "af", "aft", "zz"]
    window.workspace.browser.show_folder(root)
    search = window.workspace.library.search
    figures = {
        "reading and json.loads of the same files (ms)": baseline,
        "first rows (ms)": first * 1000,
        "the whole listing (ms)": whole * 1000,
        "its longest stall (ms)": max(stalls),
        "a search keystroke (ms)": repainted(lambda n: search.setText(typed[n]), 10, pause=80),
        "memory that it all adds (MB)": megabytes() - before,
    }
    window.close()
    return figures


def run(scratch):
    from PySide6.QtGui import QGuiApplication

    _app = QGuiApplication([])
    for label, count, portraits in (
        ("500 files", 500, False),
        ("5,000 files", 5_000, False),
        ("5,000 with portraits", 5_000, True),
    ):
        fill(root := scratch / label, count, portraits)
        os.environ["KEEPER_LIBRARY"] = str(root)
        report_runs(measure, root, count, label=label)
    save(hero := scratch / "hero.json", archetype_hero("brick"))
    report_starts({"with those 5,000 files": lambda: first_paint(KEEPER, hero)})
