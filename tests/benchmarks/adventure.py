"""Sending and opening a small adventure and a very large one, and the window meanwhile."""

import os
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QTimer

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.lineup import join
from keeper.core.brief import picture_line
from keeper.sharing.adventures.archive import write_adventure
from keeper.sharing.adventures.gathering import gather
from keeper.storage.library import add_to
from keeper.storage.scene_pictures import store_picture
from keeper.ui.files.adventures import open_adventure
from tests.benchmarks.measuring import (
    milliseconds,
    open_window,
    report_runs,
    use_folders_in,
    wait_for,
)
from tests.makers import archetype_hero, dummy

PICTURE_BYTES = 600_000


def make_adventure(folder, scenes, pictures):
    folder.mkdir()
    lineup = join(Encounter(name="Scene"), archetype_hero("gadgeteer"))
    lineup = join(lineup, dummy("Guard"), 8)
    for number in range(scenes):
        brief = "The guards change at midnight. " * 100
        if number < pictures:
            data = b"\xff\xd8\xff" + os.urandom(PICTURE_BYTES)
            brief += "\n\n" + picture_line(store_picture(folder / "any", data))
        add_to(folder, lineup.but(name=f"Scene {number}", id=str(number), brief=brief))


def time_one(window, scratch, scenes, pictures):
    session = window.session
    make_adventure(folder := scratch / str(scenes), scenes, pictures)
    path = folder.with_suffix(".zip")
    size = f"{scenes} scenes and {pictures} pictures"
    send = partial(write_adventure, path=path, overwrite=True)
    sending = milliseconds(lambda: send(gather(folder, scratch)))

    ticks = [time.perf_counter()]
    timer = QTimer(interval=1)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    before = session.navigator.document
    open_adventure(window, session, path, None)
    wait_for(lambda: session.navigator.document is not before)
    timer.stop()
    pause = max((later - earlier for earlier, later in pairwise(ticks)), default=0)
    return {
        f"Send {size} (ms)": sending,
        f"Open {size} (ms)": (time.perf_counter() - ticks[0]) * 1000,
        f"The window's longest pause while it opens {scenes} (ms)": pause * 1000,
    }


def measure(parent):
    use_folders_in(scratch := Path(tempfile.mkdtemp(dir=parent)))
    window = open_window()
    figures = time_one(window, scratch, 3, 3) | time_one(window, scratch, 100, 50)
    window.close()
    return figures


def run(scratch):
    report_runs(measure, scratch)
