"""Export beside dungeonsheets, and the preview.

The baseline needs `makesheets` (pip install dungeonsheets==0.19.0, and pdftk) on the PATH.
"""

import shutil
import subprocess
import sys

from keeper.storage.files import save
from keeper.ui.printing.print_dialog import PrintDialog
from tests.benchmarks.measuring import (
    RUNS,
    milliseconds,
    open_window,
    repainted,
    report_median,
    report_p95,
    wait_for,
)
from tests.makers import archetype_hero, portrait

FIGHTER = """
dungeonsheets_version = "0.19.0"
name = "Fighter"
classes = ["Fighter"]
levels = [3]
subclasses = [None]
race = "Human"
background = "Soldier"
hp_max = 28
weapons = ["Longsword"]
"""


def run(scratch):
    save(path := scratch / "hero.json", archetype_hero("gadgeteer", portrait=portrait(512, 512)))
    (scratch / "fighter.py").write_text(FIGHTER)

    def report_command(what, *command):
        def call():
            subprocess.run(command, cwd=scratch, check=True, capture_output=True)

        report_median(what, [milliseconds(call) for _ in range(RUNS)])

    ours = (sys.executable, "-m", "keeper", "export", path, "-o", "hero.pdf", "--force")
    report_command("keeper export of a new hero (ms)", *ours)
    if shutil.which("makesheets"):
        report_command("dungeonsheets' export of a fighter (ms)", "makesheets", "fighter.py")

    window = open_window(path)
    window.workspace.print_current()
    dialog = window.findChild(PrintDialog)
    wait_for(lambda: dialog.view.pages)

    def refresh(n):
        shown = dialog.view.pages
        dialog._paper.setCurrentIndex(1 - dialog._paper.currentIndex())
        wait_for(lambda: dialog.view.pages is not shown)

    report_p95("A preview refresh (ms)", repainted(refresh, 20))
    window.close()
