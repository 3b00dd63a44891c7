"""Each command as a whole process, on the usual input and on one ten times as large."""

import shutil
import subprocess
import sys

from keeper.storage.files import load, save
from tests.benchmarks.inputs import SIZES, add_adventure, changed_copy, fill
from tests.benchmarks.measuring import RUNS, milliseconds, report_median


def commands(folder, size):
    """Write the inputs, and return each command by name. They write in the folder `out`."""
    files = fill(folder / "library", size)
    job = add_adventure(folder / "Job", 2 * size)
    save(theirs := folder / "theirs.json", changed_copy(load(files.hero)))
    shutil.copy(files.hero, folder / "own.json")
    return {
        "new": ("new", "--archetype", "brick", "--name", "Bo", "-o", "out/new.json"),
        "show a hero": ("show", files.hero),
        "check the library": ("check", folder / "library"),
        "odds": ("odds", files.hero, "halcyon"),
        "advise --plans": ("advise", files.hero, "--plans", "--scale", "11"),
        "forecast, 20 fights": ("forecast", files.fight, "--tactics", "spread", "--fights", "20"),
        "diff": ("diff", files.hero, theirs),
        "update": ("update", "out/own.json", theirs, "--prefer", "theirs"),
        "export a hero's PDF": ("export", files.hero, "-o", "out/hero.pdf"),
        "export a phone sheet": ("export", files.hero, "-o", "out/hero.html"),
        "export a board's picture": ("export", files.board, "-o", "out/board.png"),
        f"export a booklet of {2 * size} scenes": ("export", job, "-o", "out/job.pdf"),
        "export a workbook": ("export", files.villains, "-o", "out/villains.xlsx"),
        "import that workbook": ("import", "out/villains.xlsx", "--into", "out/villains"),
    }


def keeper(arguments, folder):
    call = [sys.executable, "-m", "keeper", *arguments]
    done = subprocess.run(call, cwd=folder, capture_output=True, text=True, check=False)
    # A status of 1 is an answer, such as that two files differ.
    assert done.returncode in (0, 1) and not done.stderr, done.stderr


def run(scratch):
    for size, label in SIZES.items():
        (folder := scratch / label).mkdir()
        calls = commands(folder, size)
        times = {name: [] for name in calls}
        for _ in range(RUNS):
            (out := folder / "out").mkdir()
            shutil.copy(folder / "own.json", out)
            for name, call in calls.items():
                times[name].append(milliseconds(lambda c=call, f=folder: keeper(c, f)))
            shutil.rmtree(out)
        for name, each in times.items():
            report_median(f"{label}: keeper {name} (ms)", each)
