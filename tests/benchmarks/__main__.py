"""`python -m tests.benchmarks [PART…]` prints each figure, and how it was taken.

It needs Linux and a screen (Xvfb will do), and the machine to itself. With no part named, it runs
all but `seats_memory`. `KEEPER_RUNS=1` only checks that the parts work.
"""

import importlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.measuring import use_folders_in

PARTS = (
    "start",
    "commands",
    "window",
    "window_jobs",
    "export",
    "library",
    "organising",
    "encounter",
    "board",
    "seats",
    "maps",
    "adventure",
    "forecast",
    "make_it",
    "plans",
)


def run_part(name):
    # An installed Keeper has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as scratch:
        use_folders_in(scratch)
        importlib.import_module(f"tests.benchmarks.{name}").run(Path(scratch))
    print(f"The {name} part took {time.perf_counter() - start:.0f} s.\n", flush=True)


if len(sys.argv) == 2:
    run_part(sys.argv[1])
else:
    # A process for each, so that one part's memory and caches don't flatter the next.
    for part in sys.argv[1:] or PARTS:
        subprocess.run([sys.executable, "-m", "tests.benchmarks", part], check=True)
