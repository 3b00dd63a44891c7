"""Listing and searching a big library."""

import json
import os
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from statistics import median

from keeper.brightline.content.bestiary import bestiary
from keeper.storage.file_format import encode
from keeper.storage.files import save
from tests.benchmarks.measuring import (
    megabytes,
    milliseconds,
    open_window,
    repainted,
    report,
    settle,
)
from tests.benchmarks.start import KEEPER, first_paint, medians
from tests.makers import archetype_hero


def fill(root, count, with_portraits, folders=10):
    """Folders of villains. A portrait is about 110 kB, as a detailed photo's is."""
    from PySide6.QtGui import QImage

    from keeper.ui.widgets.pictures import portrait_of

    noise = QImage(os.urandom(3 * 96 * 96), 96, 96, 3 * 96, QImage.Format.Format_RGB888)
    portrait = portrait_of(noise.scaled(400, 400)) if with_portraits else ""
    for n, villain in zip(range(count), cycle(bestiary().values()), strict=False):
        (folder := root / "Villains" / f"Campaign {n % folders}").mkdir(parents=True, exist_ok=True)
        villain = villain.but(name=f"{villain.name} {n}", portrait=portrait)
        (folder / f"{villain.name}.json").write_bytes(encode(villain))


def measure(root, label, count):
    from PySide6.QtWidgets import QApplication

    def plain():
        for path in root.rglob("*.json"):
            json.loads(path.read_bytes())

    # Start on an empty library, so that only the listing is measured.
    root.rename(aside := root.with_name("aside"))
    (villain := root.with_name("open.json")).write_bytes(encode(bestiary()["halcyon"]))
    window = open_window(villain)
    library, before, stalls = window.session.library, megabytes(), []

    def listing(first_rows=None):
        start, library.has_settled = time.perf_counter(), False
        library.look()
        while not library.has_settled:
            stalls.append(milliseconds(QApplication.processEvents))
            if first_rows == [] and len(library.summaries) > 20:
                first_rows.append((time.perf_counter() - start) * 1000)
        return (time.perf_counter() - start) * 1000

    rounds = []
    for at in range(5):
        if at:
            root.rename(aside)
            listing()
        aside.rename(root)
        rounds.append((milliseconds(plain), listing(first_rows := []), *first_rows))
    baseline, whole, first = map(median, zip(*rounds, strict=True))
    assert len(window.session.documents.summaries_of()) == count + 1
    window.workspace.browser.show_folder(root / "Encounters")
    settle()
    stalls.append(milliseconds(lambda: window.workspace.browser.show_folder(root)))
    listing()
    report(f"First rows, {label}", first, "ms")
    report(f"Whole listing, {label}", whole, "ms", baseline=baseline, times=3)
    report(f"Longest stall, {label}", max(stalls), "ms", 50)
    typed = ["t", "th", "the", "the ", "the s", "the st", "a", "af", "aft", "zz"]
    keystroke = repainted(
        lambda n: window.workspace.library.search.setText(typed[n % len(typed)]), pause=80
    )
    report(f"A search keystroke, {label}", keystroke, "ms", 16 if count <= 500 else 50)
    report(f"Memory growth, {label}", megabytes() - before, "MB", 50)
    window.close()


def run(scratch):
    from PySide6.QtGui import QGuiApplication

    _app = QGuiApplication([])
    for label, count, portraits, folders in (
        ("500 files", 500, False, 10),
        ("500 with portraits", 500, True, 10),
        ("5000 in one folder", 5_000, False, 1),
        ("5000 files", 5_000, False, 10),
        ("5000 with portraits", 5_000, True, 10),
    ):
        fill(root := scratch / label, count, portraits, folders)
        os.environ["KEEPER_LIBRARY"] = str(root)
        subprocess.run([sys.executable, "-m", __name__, label, str(count)], check=True)
    save(hero := scratch / "hero.json", archetype_hero("brick"))

    def start_with(library):
        os.environ["KEEPER_LIBRARY"] = str(library)
        return first_paint(KEEPER, hero)

    big, empty = medians(lambda: start_with(root), lambda: start_with(scratch / "none"))
    report("First paint with 5000 files, against none", big[0], "ms", baseline=empty[0])


if __name__ == "__main__":
    measure(Path(os.environ["KEEPER_LIBRARY"]), sys.argv[1], int(sys.argv[2]))
