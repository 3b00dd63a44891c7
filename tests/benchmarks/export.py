"""Export beside dungeonsheets, and the preview.

The baseline needs `makesheets` (pip install dungeonsheets==0.19.0, and pdftk) on the PATH.
"""

import base64
import shutil
import subprocess
import sys
from itertools import cycle

from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.brightline.play.lineup import join
from keeper.core.brief import picture_line
from keeper.storage.adventures import set_order
from keeper.storage.files import save
from keeper.storage.library import add_to
from keeper.storage.scene_pictures import store_picture
from keeper.ui.printing.print_dialog import PrintDialog
from tests.benchmarks.measuring import milliseconds, open_window, repainted, report, wait_for
from tests.benchmarks.start import medians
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


def adventure(folder, scenes):
    """Make an adventure whose scenes each have a brief, a picture and another villain."""
    set_order(folder)
    example = bundled_encounter("checkpoint-north-7")
    for number, villain in zip(range(scenes), cycle(bestiary().values())):
        picture = store_picture(folder / "any", base64.b64decode(portrait(1920, 1080 + number)))
        scene = join(example, villain).with_brief(f"{picture_line(picture)}\n{example.brief_text}")
        add_to(folder, scene.but(name=f"Scene {number}", id=str(number)))
    return folder


def run(scratch):
    save(path := scratch / "hero.json", archetype_hero("gadgeteer", portrait=portrait(512, 512)))
    (scratch / "fighter.py").write_text(FIGHTER)

    def timed(*command):
        return lambda: [
            milliseconds(
                lambda: subprocess.run(command, cwd=scratch, check=True, capture_output=True)
            )
        ]

    ours = timed(sys.executable, "-m", "keeper", "export", path, "-o", "hero.pdf", "--force")
    if shutil.which("makesheets"):
        (keeper,), (theirs,) = medians(ours, timed("makesheets", "fighter.py"))
        report("keeper export, against dungeonsheets", keeper, "ms", baseline=theirs, times=1 / 3)
    else:
        report("keeper export (no makesheets for a baseline)", medians(ours)[0][0], "ms")

    for scenes in (3, 30):
        folder = adventure(scratch / f"Adventure {scenes}", scenes)
        booklet = timed(sys.executable, "-m", "keeper", "export", folder, "-o", "b.pdf", "--force")
        report(f"keeper export of a booklet of {scenes} scenes", medians(booklet)[0][0], "ms")

    window = open_window(path)
    window.workspace.print_current()
    dialog = window.findChild(PrintDialog)
    wait_for(lambda: dialog.view.pages)

    def refresh(n):
        shown = dialog.view.pages
        dialog._paper.setCurrentIndex(1 - dialog._paper.currentIndex())
        wait_for(lambda: dialog.view.pages is not shown)

    report("A preview refresh", repainted(refresh, 20), "ms", 150)
    window.close()
