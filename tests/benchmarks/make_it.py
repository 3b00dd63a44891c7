"""Make it, in the window, for four heroes against eight."""

import time

from PySide6.QtWidgets import QApplication, QPushButton

from keeper.storage.files import save
from tests.benchmarks.forecast import four_against_eight
from tests.benchmarks.measuring import milliseconds, open_window, report_runs, settle


def buttons(card, text):
    return [each for each in card.findChildren(QPushButton) if each.text() == text]


def measure(path):
    window = open_window(path)
    page = window.workspace.pages.page
    page.go_to_tab(2)
    settle()
    cards = page.stack.currentWidget().cards
    while cards.job.is_running:
        QApplication.processEvents()
    start, first, stall = time.perf_counter(), None, 0
    buttons(cards.make_it, "Fair")[0].click()
    while cards.make_it.job.is_running:
        stall = max(stall, milliseconds(QApplication.processEvents))
        if first is None and any(e.isVisible() for e in buttons(cards.make_it, "Apply")):
            first = time.perf_counter() - start
    whole = time.perf_counter() - start
    window.close()
    return {
        "the first change (ms)": (first or whole) * 1000,
        "the whole search (ms)": whole * 1000,
        "the longest stall (ms)": stall,
    }


def run(scratch):
    save(path := scratch / "make-it.json", four_against_eight())
    report_runs(measure, path, label="Make it fair")
