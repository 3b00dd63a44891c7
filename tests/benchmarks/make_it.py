"""Make it, in the window, for four heroes against eight."""

import time

from PySide6.QtWidgets import QApplication, QPushButton

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.play import lineup
from keeper.storage.files import save
from tests.benchmarks.forecast import full_fight
from tests.benchmarks.measuring import milliseconds, open_window, report, settle


def buttons(card, text):
    return [each for each in card.findChildren(QPushButton) if each.text() == text]


def run(scratch):
    encounter = lineup.join(full_fight(), bestiary()["second-dawn-acolyte"], 3)
    save(path := scratch / "make-it.json", encounter)
    window = open_window(path)
    page = window.workspace.pages.page
    page.go_to_tab(2)
    settle()
    cards = page.stack.currentWidget().cards
    while cards.job.is_running:
        QApplication.processEvents()
    for wanted in ("Fair", "Desperate"):
        start, first, stall = time.perf_counter(), None, 0
        buttons(cards.make_it, wanted)[0].click()
        while cards.make_it.job.is_running:
            stall = max(stall, milliseconds(QApplication.processEvents))
            if first is None and any(e.isVisible() for e in buttons(cards.make_it, "Apply")):
                first = time.perf_counter() - start
        whole = time.perf_counter() - start
        report(
            f"{wanted} in 5 to 7 rounds: the first change", (first or whole) * 1000, "ms", 10_000
        )
        report("The whole search", whole * 1000, "ms", 10_000)
        report("The longest stall", stall, "ms", 50)
    window.close()
