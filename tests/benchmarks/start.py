"""Process start to first paint, and memory then."""

import subprocess
import sys
import time
from statistics import median

from keeper.storage.files import save
from tests.benchmarks.measuring import report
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


def medians(*calls):
    """Taken in turn, so that a busy moment falls on all alike."""
    rounds = [[call() for call in calls] for _ in range(22)][1:]
    return [
        [median(each) for each in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)
    ]


def run(scratch):
    save(path := scratch / "hero.json", archetype_hero("gadgeteer"))
    bare, keeper = medians(lambda: first_paint(BARE), lambda: first_paint(KEEPER, path))
    report("Start to first paint, hero open", keeper[0], "ms", baseline=bare[0], times=3.5)
    report("Memory at that point", keeper[1], "MB", baseline=bare[1], times=2.2)
