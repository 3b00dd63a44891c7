import os
import time
from pathlib import Path
from statistics import quantiles


def report(what, figure, unit, limit=None, baseline=None, times=None):
    """The target is `limit`, or `times` the baseline."""
    line = f"{what:<58}{figure:8.1f} {unit:<3}"
    if baseline is not None:
        line += f" baseline {baseline:.1f}, {figure / baseline:.2f}×"
    if times:
        line += f" (target {times:.2f}×: {'met' if figure <= times * baseline else 'MISSED'})"
    if limit:
        line += f" (target {limit}: {'met' if figure <= limit else 'MISSED'})"
    print(line, flush=True)


def report_repainted(what, figure, bare_repaint, limit=16):
    """Report an edit or a turn. It may take `limit` ms, or 1.5 bare repaints if that is more."""
    report(what, figure, "ms", round(max(limit, 1.5 * bare_repaint), 1), bare_repaint)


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


def p95(figures):
    return quantiles(figures, n=20, method="inclusive")[-1]


def repainted(act, times=100, pause=0):
    """The 95th percentile of doing it and painting the result."""
    from PySide6.QtTest import QTest

    found = []
    for n in range(times):
        found.append(milliseconds(lambda n=n: (act(n), settle())))
        if pause:
            QTest.qWait(pause)
    return p95(found)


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
