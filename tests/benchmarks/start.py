"""Process start to first paint, and memory then."""

import subprocess
import sys
import time

from keeper.storage.files import save
from tests.benchmarks.measuring import RUNS, report_median
from tests.makers import archetype_hero
from tests.probing import keeper_with

# Both programs stop at the end of the first paint of their window.
PROBE = """
import os, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

class Probe(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, stop)
        return False

def stop():
    print(open("/proc/self/statm").read().split()[1], flush=True)
    os._exit(0)

show = QMainWindow.show
def probed_show(window):
    window.installEventFilter(Probe(window))
    show(window)
QMainWindow.show = probed_show
"""
BARE = (
    PROBE + "app = QApplication([]); w = QMainWindow(); w.resize(1366, 768); w.show(); app.exec()"
)
KEEPER = keeper_with(PROBE)


def first_paint(program, *arguments):
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", program, *arguments], stdout=subprocess.PIPE
    ) as child:
        pages = int(child.stdout.readline())
        return (time.perf_counter() - start) * 1000, pages / 256


def report_starts(programs):
    """Start each of those named programs in turn, so that a busy moment falls on all alike."""
    _warming_up, *rounds = [[start() for start in programs.values()] for _ in range(RUNS + 1)]
    for name, runs in zip(programs, zip(*rounds, strict=True), strict=True):
        times, sizes = zip(*runs, strict=True)
        report_median(f"Start to first paint, {name} (ms)", times)
        report_median("  Memory then (MB)", sizes)


def run(scratch):
    save(path := scratch / "hero.json", archetype_hero("gadgeteer"))
    report_starts(
        {
            "a bare Qt window": lambda: first_paint(BARE),
            "Keeper with a hero open": lambda: first_paint(KEEPER, path),
        }
    )
