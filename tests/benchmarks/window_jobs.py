"""An evening's jobs in one window, with the usual library and one ten times as large.

Each job is timed from the click to the repaint, and files stay open as they would for a GM.
"""

import os
import shutil
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from keeper.brightline.build.ranks import with_ranks
from keeper.brightline.model.board import Segment
from keeper.storage.files import save
from keeper.storage.history_index import history_of
from keeper.ui.files.history_dialog import open_history
from tests.benchmarks.inputs import SIZES, changed_copy, fill
from tests.benchmarks.measuring import (
    open_window,
    repainted,
    report_runs,
    settle,
    use_folders_in,
    wait_for,
)
from tests.playing import after

GEAR_TAB, PREPARE_TAB = 2, 1


class Evening:
    """A window, and how long each job in it has taken."""

    def __init__(self):
        self.window = open_window()
        self.figures = {}
        wait_for(lambda: self.window.session.library.has_settled)

    @property
    def page(self):
        return self.window.workspace.pages.page

    def time(self, what, act):
        [self.figures[f"{what} (ms)"]] = repainted(lambda _: act(), 1)

    def repeat(self, what, act):
        self.figures[f"{what} (ms)"] = repainted(act, 10)

    def open(self, what, path):
        self.time(f"opening {what}", lambda: self.window.open([path]))
        assert self.page.document.path == path

    def time_dialog(self, what, act):
        self.time(what, lambda: (act(), wait_for(QApplication.activeModalWidget)))
        QApplication.activeModalWidget().reject()
        settle()


def use_a_hero(evening, path, size, folder):
    window = evening.window
    evening.open("a hero", path)
    page, document = evening.page, evening.page.document
    hero = document.stored
    evening.time("the Gear tab", lambda: page.go_to_tab(GEAR_TAB))
    evening.repeat("an edit there", lambda n: document.apply("Cash", lambda h: h.but(cash_cents=n)))
    page.go_to_tab(0)

    history = history_of(path, hero)
    history.take(hero, "Kept")
    kept = history.versions()[0].path
    for number in range(50 * size):
        copy = Path(shutil.copy(kept, kept.with_name(f"20260101T000000{number:06}.json")))
        copy.with_suffix(".name").write_text(f"Night {number}")
    evening.time_dialog("History", lambda: open_history(window, window.session, document))

    save(theirs := folder / "theirs.json", changed_copy(hero))
    evening.time_dialog("Update's preview", lambda: window.open([theirs]))


def run_a_fight(evening, files):
    evening.open("a fight with a long brief", files.fight)
    evening.time("its Prepare tab", lambda: evening.page.go_to_tab(PREPARE_TAB))
    evening.open("a board in fog", files.board)
    page, document = evening.page, evening.page.document

    def draw_wall(at):
        board = document.value.board
        board = board.but(walls=[*board.walls, Segment((at, 1), (at, 2)).line])
        document.apply("Wall", lambda fight: fight.but(board=board))

    evening.time("drawing a wall", lambda: draw_wall(2))
    faces = {each.key: each.key % 20 + 1 for each in document.value.combatants}
    document.apply("Initiative", lambda fight: after(fight, "initiative", faces=faces))
    QTest.qWait(300)
    evening.repeat("a turn", lambda _: page.controller.next_turn())
    page.controller.settler.cancel()

    page.controller.party.wrap_up()
    wait_for(QApplication.activeModalWidget)
    buttons = QApplication.activeModalWidget().findChildren(QPushButton)
    evening.time("Wrap up", next(e for e in buttons if e.text() == "Wrap up").click)
    assert document.value.wrapped_up


def measure(library, files, size):
    with tempfile.TemporaryDirectory() as scratch:
        use_folders_in(scratch)
        copy = Path(shutil.copytree(library, os.environ["KEEPER_LIBRARY"]))
        files = files._make(copy / each.relative_to(library) for each in files)
        evening = Evening()
        use_a_hero(evening, files.hero, size, Path(scratch))
        evening.open("a pack", files.pack)
        evening.open("a campaign", files.campaign)
        evening.open("a first scene", files.adventure / "Scene 0.json")
        evening.open("the next scene", files.adventure / "Scene 1.json")
        run_a_fight(evening, files)
        evening.window.open([files.hero])
        edit = evening.page.document.apply
        evening.repeat(
            "editing a hero, with all those open",
            lambda n: edit("Aim", lambda hero: with_ranks(hero, "aim", 3 + n % 2)),
        )
        evening.window.close()
        return evening.figures


def run(scratch):
    for size, label in SIZES.items():
        library = scratch / label
        report_runs(measure, library, fill(library, size), size, label=label)
