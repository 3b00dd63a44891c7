"""Timing, and reporting. Each figure's name ends with its unit."""

import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from pathlib import Path
from statistics import median, quantiles

RUNS = int(os.environ.get("KEEPER_RUNS", 5))
FOLDERS = ("KEEPER_LIBRARY", *(f"XDG_{e}_HOME" for e in ("CONFIG", "DATA", "STATE", "CACHE")))


def use_folders_in(scratch):
    """Put the library, and every other folder of the user's, in that one."""
    for each in FOLDERS:
        os.environ[each] = str(Path(scratch, each))


def report(what, figure, method):
    print(f"{what:<72}{figure:9.1f}  {method}", flush=True)


def report_median(what, figures):
    report(what, median(figures), f"median of {len(figures)}")


def report_p95(what, figures):
    figure = quantiles(figures, n=20, method="inclusive")[-1]
    report(what, figure, f"95th percentile of {len(figures)}")


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def report_runs(measure, *arguments, label=""):
    """Call `measure` in new processes, where no cache is warm, and report the figures by name.

    It returns a dict. A number is reported as the median of the runs, and a list as the 95th
    percentile of them all.
    """
    runs = [in_new_process(measure, *arguments) for _ in range(RUNS)]
    for name, first in runs[0].items():
        what, figures = f"{label}: {name}" if label else name, [each[name] for each in runs]
        if isinstance(first, list):
            report_p95(what, list(chain(*figures)))
        else:
            report_median(what, figures)


def milliseconds(act):
    start = time.perf_counter()
    act()
    return (time.perf_counter() - start) * 1000


def megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def settle():
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    # Layouts, then the paint that they call for.
    for _ in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def repainted(act, times=100, pause=0):
    """Return how long each of that many tries took to do it and paint the result."""
    from PySide6.QtTest import QTest

    found = []
    for n in range(times):
        found.append(milliseconds(lambda n=n: (act(n), settle())))
        if pause:
            QTest.qWait(pause)
    return found


def open_window(*paths):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from keeper.ui.shell.app import prepare
    from keeper.ui.shell.application import QT_ARGUMENTS
    from keeper.ui.shell.main_window import MainWindow

    if not QApplication.instance():
        prepare(QApplication(QT_ARGUMENTS))
    window = MainWindow(paths)
    window.showNormal()
    window.resize(1366, 768)
    QTest.qWait(400)
    return window


def wait_for(condition):
    from PySide6.QtWidgets import QApplication

    while not condition():
        QApplication.processEvents()
        time.sleep(0.001)
